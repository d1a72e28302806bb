kstub_add_test(tiling SOURCES rules.c planners.c channels.c LIBRARIES kstub::runtime)

set(examples "${PROJECT_SOURCE_DIR}/examples")
kstub_add_test(tiling_kernels SOURCES kernels.c languages.c)
kstub_add_kernels(test_tiling_kernels NAME cover SOURCES inputs/cover.cl inputs/cover_host.c)
kstub_add_kernels(test_tiling_kernels NAME layout SOURCES ${examples}/transpose/layout.cu
                  ${examples}/transpose/layout.cl ${examples}/transpose/layout_host.c)
kstub_add_kernels(test_tiling_kernels NAME sums SOURCES ${examples}/reduce/sums.cu
                  ${examples}/reduce/sums.cl ${examples}/reduce/sums_host.c)
if(KSTUB_BUILD_EXAMPLES)
  add_dependencies(test_tiling_kernels saxpy transpose reduce)
  target_compile_definitions(test_tiling_kernels PRIVATE
                             "EXAMPLES_DIR=\"${PROJECT_BINARY_DIR}/examples\"")
endif()
