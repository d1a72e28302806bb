kstub_add_test(emulator_device SOURCES backend_test.c choice_test.c tables.c
               LIBRARIES kstub::runtime cuda_double Threads::Threads)
target_compile_definitions(test_emulator_device PRIVATE "DEVICES=\"$<TARGET_FILE:kstub-devices>\""
                           "DOUBLE_FOLDER=\"$<TARGET_FILE_DIR:cuda_double>\"")
add_dependencies(test_emulator_device kstub-devices)

if(NOT can_emulate)
  kstub_add_skipped_test(conformance_emulator "the emulator needs clang")
  kstub_add_skipped_test(emulator_stubs "the emulator needs clang")
  return()
endif()

# The emulator is listed only if KSTUB_DEVICE names it.
kstub_add_test_run(conformance_emulator test_conformance_host --jobs 1)
set_tests_properties(conformance_emulator PROPERTIES
                     ENVIRONMENT "CONFORMANCE_DEVICE=emulator;KSTUB_DEVICE=emulator")

set(adopt_cuda "${PROJECT_SOURCE_DIR}/examples/adopt_cuda")
kstub_add_test(emulator_stubs SOURCES globals_test.c kernels_test.c)
kstub_add_kernels(test_emulator_stubs NAME probes SOURCES inputs/probes.cu EMULATE)
kstub_add_kernels(test_emulator_stubs NAME video SOURCES "${adopt_cuda}/video.cu"
                  HOST_HEADERS "${adopt_cuda}/levels.h" EMULATE)
