find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_library(test_support STATIC support/main.c support/scratch.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC PkgConfig::CRITERION)
target_compile_definitions(test_support PUBLIC
  "PROJECT_DIR=\"${PROJECT_SOURCE_DIR}\""
  "KSTUBGEN=\"${PROJECT_BINARY_DIR}/bin/kstubgen\"")
kstub_set_test_options(test_support)

find_program(KSTUB_OCLGRIND oclgrind)

# kstub_add_test_run(<name> <command>...)
# Has ctest run a command. One that skips all its work prints "skipped: REASON" and exits with 77.
function(kstub_add_test_run name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# kstub_add_skipped_test(<name> <reason>)
# Stands for a test that this machine can't build, so that it doesn't go missing unseen.
function(kstub_add_skipped_test name reason)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: ")
endfunction()

# kstub_add_oclgrind_run(<name> <Criterion program's target>)
function(kstub_add_oclgrind_run name target)
  if(NOT KSTUB_OCLGRIND)
    kstub_add_skipped_test(${name} "Oclgrind isn't installed")
    return()
  endif()
  # Oclgrind preloads itself, ahead of AddressSanitizer, deletes an image as another type, and
  # reports faults without failing.
  kstub_add_test_run(${name} ${KSTUB_OCLGRIND} sh -c
                     [[ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0:new_delete_type_mismatch=0" exec "$0" "$@"]]
                     $<TARGET_FILE:${target}> --jobs 1)
  set_tests_properties(${name} PROPERTIES
                       FAIL_REGULAR_EXPRESSION "Invalid (read|write);OCLGRIND FATAL")
endfunction()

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
  kstub_add_test_run(${name} test_${name} --jobs 1)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt gen/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
