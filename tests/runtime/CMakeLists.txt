find_package(Threads REQUIRED)
set(internal_headers ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/runtime/core)

# The cases that every back end must pass. They need nothing but the runtime and a driver.
add_library(conformance STATIC
  conformance/fixture.c conformance/launches.c conformance/lifetimes.c conformance/memory.c
  conformance/images.c conformance/refusals.c conformance/regions.c conformance/validation.c
  conformance/waits.c)
kstub_set_test_options(conformance)
target_include_directories(conformance INTERFACE conformance)
target_link_libraries(conformance PUBLIC Threads::Threads)
kstub_can_emulate(can_emulate)
if(can_emulate)
  set(emulate EMULATE)
endif()
kstub_add_kernels(conformance NAME conf ${emulate}
  SOURCES inputs/conformance.cu inputs/conformance.cl inputs/conformance_host.c)
kstub_add_kernels(conformance NAME pictures SOURCES inputs/pictures.cl)

kstub_add_test(conformance_host SOURCES conformance_test.c LIBRARIES conformance)
set_tests_properties(conformance_host PROPERTIES ENVIRONMENT CONFORMANCE_DEVICE=host)
kstub_add_test_run(conformance_opencl test_conformance_host --jobs 1)
kstub_add_oclgrind_run(conformance_oclgrind test_conformance_host)
set_tests_properties(conformance_opencl conformance_oclgrind PROPERTIES
                     ENVIRONMENT CONFORMANCE_DEVICE=opencl)
kstub_add_test_run(conformance_cuda test_conformance_host --jobs 1)
set_tests_properties(conformance_cuda PROPERTIES
                     ENVIRONMENT "CONFORMANCE_DEVICE=cuda;CONFORMANCE_NEEDS=an NVIDIA GPU")

kstub_add_test(conformance_late_opencl SOURCES conformance_test.c conformance/late_opencl.c
               LIBRARIES conformance queue_model ${CMAKE_DL_LIBS})
target_include_directories(test_conformance_late_opencl PRIVATE ${internal_headers})
set_target_properties(test_conformance_late_opencl PROPERTIES ENABLE_EXPORTS ON)
set_tests_properties(conformance_late_opencl PROPERTIES
                     ENVIRONMENT "CONFORMANCE_DEVICE=opencl;CONFORMANCE_CASES=_waits")

kstub_add_test(conformance_cuda_double SOURCES conformance_test.c emulation.c
               LIBRARIES conformance cuda_double)
target_include_directories(test_conformance_cuda_double PRIVATE ${internal_headers})
set_tests_properties(conformance_cuda_double PROPERTIES ENVIRONMENT CONFORMANCE_DEVICE=cuda)

# Linked with the library's objects, so that it can reach inside a shared one too.
kstub_add_test(runtime
  SOURCES checked_test.c cuda_image_test.c cuda_launch_test.c cuda_options_test.c device_test.c
          faults_test.c opencl_spy.c opencl_test.c opencl_traits_test.c support.c texture_test.c
          wraps_test.c $<TARGET_OBJECTS:kstub_runtime>
  LIBRARIES conformance cuda_double $<TARGET_PROPERTY:kstub_runtime,LINK_LIBRARIES>)
target_include_directories(test_runtime PRIVATE ${internal_headers})
target_link_options(test_runtime PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=free)
set_target_properties(test_runtime PROPERTIES ENABLE_EXPORTS ON)
kstub_add_kernels(test_runtime NAME demo SOURCES inputs/gpu.cu inputs/tunable.cl inputs/second.cl)
# Stubs with no image, which no compiler is needed for.
add_custom_command(
  OUTPUT clusters/clusters.kstub.c clusters/clusters.kstub.h
  COMMAND kstubgen gen --name clusters -o clusters "${CMAKE_CURRENT_SOURCE_DIR}/inputs/clusters.cu"
  DEPENDS kstubgen inputs/clusters.cu
  VERBATIM)
target_sources(test_runtime PRIVATE clusters/clusters.kstub.c)
target_include_directories(test_runtime PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/clusters")

find_program(TEST_CLANG NAMES clang clang-19 clang-14)
find_path(TEST_CUDA_INCLUDE cuda.h PATHS /usr/local/cuda/include)
kstub_add_test(runtime_headers SOURCES headers_test.c)
add_dependencies(test_runtime_headers kstub_runtime)
target_compile_definitions(test_runtime_headers PRIVATE
  "CLANG=\"${TEST_CLANG}\""
  "CUDA_INCLUDE=\"-idirafter '${TEST_CUDA_INCLUDE}'\""
  "LIBRARY=\"$<TARGET_FILE:kstub_runtime>\"")

add_subdirectory(emulator)
add_subdirectory(programs)
