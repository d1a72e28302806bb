if(NOT TARGET kstubgen OR NOT KSTUB_INSTALL)
  return()
endif()

add_executable(bare_parse bare_parse.c)
target_link_libraries(bare_parse PRIVATE LibClang::LibClang)
kstub_set_test_options(bare_parse)

get_target_property(libclang LibClang::LibClang IMPORTED_LOCATION)
cmake_path(GET libclang PARENT_PATH libraries)
file(GLOB resource_includes "${libraries}/clang/*/include")
list(GET resource_includes 0 resource_include)
add_custom_target(run_bench_scan
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/measure.sh" "${PROJECT_BINARY_DIR}" $<TARGET_FILE:bare_parse>
          "${resource_include}"
  DEPENDS kstubgen kstub-devices bare_parse
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
