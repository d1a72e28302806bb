kstub_add_test(annotation_parser
  SOURCES parsing.c comments_test.c expressions_test.c annotation_file_test.c
  LIBRARIES kstubgen_core)

kstub_add_test(checks
  SOURCES annotations_test.c launchable_test.c host_types_test.c image_test.c
  LIBRARIES kstubgen_core)
target_compile_definitions(test_checks PRIVATE "C_COMPILER=\"${CMAKE_C_COMPILER}\"")

# Random kernels are written at build time, so that their callers get this build's sanitizers.
# Judge other seeds on Oclgrind: PoCL 3.1 misreads some structs aligned to 16 bytes or more that
# follow other large arguments, also when plain clSetKernelArg calls pass them.
set(KSTUB_TEST_SEED 2 CACHE STRING "The seed of the random kernels in tests/gen/checks")
mark_as_advanced(KSTUB_TEST_SEED)
foreach(subject IN ITEMS expressions signatures)
  add_executable(write_${subject} write_${subject}.c)
  target_link_libraries(write_${subject} PRIVATE test_support)
  kstub_set_test_options(write_${subject})
  add_custom_command(OUTPUT ${subject}.cl ${subject}.c
    COMMAND write_${subject} ${KSTUB_TEST_SEED} ${subject}.cl ${subject}.c
    DEPENDS write_${subject} VERBATIM)
  add_custom_target(random_${subject} DEPENDS ${subject}.cl ${subject}.c)
endforeach()

set(written ${CMAKE_CURRENT_BINARY_DIR})
kstub_add_test(random_kernels
  SOURCES evaluation_test.c signatures_test.c ${written}/expressions.c ${written}/signatures.c)
target_include_directories(test_random_kernels PRIVATE .)
target_compile_options(test_random_kernels PRIVATE -Wno-psabi)
kstub_add_kernels(test_random_kernels NAME evaluated
                  SOURCES ${written}/expressions.cl inputs/shapes.cl)
kstub_add_kernels(test_random_kernels NAME random SOURCES ${written}/signatures.cl)
add_dependencies(test_random_kernels_evaluated_stubs random_expressions)
add_dependencies(test_random_kernels_random_stubs random_signatures)

find_program(KSTUB_OCLGRIND oclgrind)
if(KSTUB_OCLGRIND)
  add_test(NAME random_kernels_oclgrind
           COMMAND ${KSTUB_OCLGRIND} $<TARGET_FILE:test_random_kernels> --jobs 1)
  set_tests_properties(random_kernels_oclgrind PROPERTIES LABELS unsanitized)
endif()
