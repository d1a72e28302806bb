list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}")
find_package(LibClang REQUIRED)

file(GLOB scan_sources CONFIGURE_DEPENDS *.c calls/*.c program/*.c)
add_library(kstubgen_scan STATIC ${scan_sources})
target_link_libraries(kstubgen_scan PUBLIC kstubgen_core LibClang::LibClang ${CMAKE_DL_LIBS})
kstub_set_source_options(kstubgen_scan)

set(runtime_include "${PROJECT_SOURCE_DIR}/runtime/include")
file(GLOB runtime_headers CONFIGURE_DEPENDS RELATIVE "${runtime_include}"
     "${runtime_include}/kstub/*.h")
kstub_embed_files(kstubgen_scan runtime_headers "${runtime_include}" ${runtime_headers})

set(cuda_folder "${CMAKE_CURRENT_SOURCE_DIR}/cuda_headers")
file(GLOB cuda_headers CONFIGURE_DEPENDS RELATIVE "${cuda_folder}" "${cuda_folder}/*.h")
kstub_embed_files(kstubgen_scan cuda_headers "${cuda_folder}" ${cuda_headers})
