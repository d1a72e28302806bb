find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_library(test_support STATIC support/scratch.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC PkgConfig::CRITERION)
target_compile_definitions(test_support PUBLIC
  "PROJECT_DIR=\"${PROJECT_SOURCE_DIR}\""
  "KSTUBGEN=\"${PROJECT_BINARY_DIR}/bin/kstubgen\"")
kstub_set_test_options(test_support)

# kstub_add_test(<name> SOURCES <file>... [LIBRARIES <target>...])
# A Criterion program, test_<name>, that ctest runs as <name>.
function(kstub_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE test_support ${arg_LIBRARIES})
  kstub_set_test_options(test_${name})
  if(TARGET kstubgen)
    add_dependencies(test_${name} kstubgen)
  endif()
  add_test(NAME ${name} COMMAND test_${name} --jobs 1)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt gen/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
