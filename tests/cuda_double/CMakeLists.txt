find_package(Threads REQUIRED)

set(runtime ${PROJECT_SOURCE_DIR}/runtime)
set(model ${runtime}/backends/emulator/model)

# The order in which queued work runs. The tests also put it in front of OpenCL.
add_library(queue_model STATIC ${model}/queue.c ${runtime}/platform/clock.c)
kstub_set_test_options(queue_model)
set_target_properties(queue_model PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(queue_model PRIVATE ${runtime} ${runtime}/include)
target_link_libraries(queue_model PRIVATE Threads::Threads)

# A strict stand-in for the CUDA driver: the emulator's model, under the driver's own names. A
# program finds it through LD_LIBRARY_PATH, or by linking it, which also gives it cuda_double.h.
file(GLOB model_sources CONFIGURE_DEPENDS ${model}/*.c)
list(REMOVE_ITEM model_sources ${model}/queue.c)
add_library(cuda_double SHARED ${model_sources} faults.c launches.c ptx.c queries.c)
kstub_set_test_options(cuda_double)
target_compile_definitions(cuda_double PRIVATE KSTUB_MODEL_IS_LIBCUDA)
target_include_directories(cuda_double PRIVATE ${runtime} ${runtime}/include)
set_target_properties(cuda_double PROPERTIES
  OUTPUT_NAME cuda
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/cuda_double)
target_include_directories(cuda_double PUBLIC .)
target_link_libraries(cuda_double PRIVATE queue_model Threads::Threads)
# An RPATH, unlike a RUNPATH, wins over a real driver's folder in LD_LIBRARY_PATH.
target_link_options(cuda_double INTERFACE LINKER:--disable-new-dtags)

kstub_add_test(cuda_double SOURCES double_test.c LIBRARIES cuda_double)

kstub_add_test_run(ptxas "${CMAKE_CURRENT_SOURCE_DIR}/assemble-images" "${PROJECT_BINARY_DIR}")
set_tests_properties(ptxas PROPERTIES LABELS unsanitized)
