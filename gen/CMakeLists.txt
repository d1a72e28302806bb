find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.14)

# Everything that doesn't need libclang. It uses the runtime's headers, but not its library.
file(GLOB core_sources CONFIGURE_DEPENDS support/*.c model/*.c check/*.c emit/*.c)
add_library(kstubgen_core STATIC ${core_sources})
target_include_directories(kstubgen_core PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(kstubgen_core PUBLIC PkgConfig::JANSSON Threads::Threads m)
kstub_set_source_options(kstubgen_core)
set(folder ${PROJECT_SOURCE_DIR}/templates)
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.mustache)
kstub_embed_files(kstubgen_core template_files ${folder} ${templates})

add_subdirectory(scan)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(kstubgen ${cli_sources})
target_link_libraries(kstubgen PRIVATE kstubgen_scan kstubgen_core)
target_compile_definitions(kstubgen PRIVATE "KSTUBGEN_VERSION=\"${PROJECT_VERSION}\"")
set_target_properties(kstubgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
kstub_set_source_options(kstubgen)
kstub_embed_files(kstubgen help_files ${CMAKE_CURRENT_SOURCE_DIR}/cli/help
                  kstubgen.txt scan.txt gen.txt check.txt unit.txt)
