find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.14)
pkg_check_modules(COMPRESSION REQUIRED IMPORTED_TARGET libzstd liblz4)

# Everything that doesn't need libclang. It uses the runtime's headers, but not its library.
file(GLOB core_sources CONFIGURE_DEPENDS support/*.c model/*.c annotations/*.c link/*.c check/*.c
     image/*.c emulate/*.c emulate/*/*.c vulkan/*.c manifest/*.c emit/*.c)
add_library(kstubgen_core STATIC ${core_sources})
target_include_directories(kstubgen_core PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(kstubgen_core PUBLIC PkgConfig::JANSSON PkgConfig::COMPRESSION Threads::Threads m)
kstub_set_source_options(kstubgen_core)
set(folder ${PROJECT_SOURCE_DIR}/templates)
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.mustache)
kstub_embed_files(kstubgen_core template_files ${folder} ${templates})

# Everything that does.
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/clang")
find_package(LibClang REQUIRED)

file(GLOB scan_sources CONFIGURE_DEPENDS clang/*.c scan/*.c scan/*/*.c proof/*.c calls/*.c
     audit/*.c audit/*/*.c)
add_library(kstubgen_scan STATIC ${scan_sources})
target_link_libraries(kstubgen_scan PUBLIC kstubgen_core LibClang::LibClang ${CMAKE_DL_LIBS})
kstub_set_source_options(kstubgen_scan)

set(runtime_include "${PROJECT_SOURCE_DIR}/runtime/include")
file(GLOB runtime_headers CONFIGURE_DEPENDS RELATIVE "${runtime_include}"
     "${runtime_include}/kstub/*.h" "${runtime_include}/kstub/emulated/*.h")
kstub_embed_files(kstubgen_scan runtime_headers "${runtime_include}" ${runtime_headers})

set(cuda_folder "${CMAKE_CURRENT_SOURCE_DIR}/scan/cuda/headers")
file(GLOB cuda_headers CONFIGURE_DEPENDS RELATIVE "${cuda_folder}" "${cuda_folder}/*.h")
# These, like the subfolders, serve only to compile and to find launches. Signatures do without them.
list(FILTER cuda_headers EXCLUDE
     REGEX "^(cublas.*|cuda_gl_interop|cuda_profiler_api|library_types|math_constants|omp)\\.h$")
kstub_embed_files(kstubgen_scan cuda_headers "${cuda_folder}" ${cuda_headers})
file(GLOB_RECURSE body_headers CONFIGURE_DEPENDS RELATIVE "${cuda_folder}" "${cuda_folder}/*.h")
list(REMOVE_ITEM body_headers ${cuda_headers})
kstub_embed_files(kstubgen_scan cuda_body_headers "${cuda_folder}" ${body_headers})

set(folder "${CMAKE_CURRENT_SOURCE_DIR}/proof/preambles")
file(GLOB preambles CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.h")
kstub_embed_files(kstubgen_scan proof_preambles "${folder}" ${preambles})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(kstubgen ${cli_sources})
target_link_libraries(kstubgen PRIVATE kstubgen_scan kstubgen_core)
target_compile_definitions(kstubgen PRIVATE "KSTUBGEN_VERSION=\"${PROJECT_VERSION}\"")
set_target_properties(kstubgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
kstub_set_source_options(kstubgen)
kstub_embed_files(kstubgen help_files ${CMAKE_CURRENT_SOURCE_DIR}/cli/help
                  kstubgen.txt scan.txt gen.txt check.txt audit.txt unit.txt)
