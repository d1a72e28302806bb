if(NOT TARGET kstubgen)
  return()
endif()

file(GLOB kernels "${KSTUB_DARKTABLE_KERNELS}/*.cl")
if(NOT KSTUB_DARKTABLE_KERNELS OR NOT kernels)
  add_custom_target(run_bench_cache
    COMMAND "${CMAKE_COMMAND}" -E echo "skipped: KSTUB_DARKTABLE_KERNELS doesn't name a folder"
    VERBATIM)
  return()
endif()

add_executable(bench_cache main.c)
kstub_add_kernels(bench_cache NAME darktable SOURCES ${kernels})
kstub_set_test_options(bench_cache)
add_custom_target(run_bench_cache COMMAND bench_cache USES_TERMINAL)
