# The emulator's test kernels, with the same expected values, built for a GPU. Some of their
# instructions need compute capability 9.0.
set(tests "${PROJECT_SOURCE_DIR}/tests")
add_custom_target(kstub_gpu_comparison)
if(cuda_compiler STREQUAL "nvcc")
  set(comparison_options --expt-relaxed-constexpr)
endif()

# add_comparison(<name> <folder of the tests> SOURCES <file>... KERNELS <module> <file>...)
function(add_comparison name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;KERNELS")
  list(POP_FRONT arg_KERNELS module)
  list(TRANSFORM arg_SOURCES PREPEND "${tests}/${folder}/")
  list(TRANSFORM arg_KERNELS PREPEND "${tests}/${folder}/inputs/")
  kstub_add_test(${name} SOURCES ${arg_SOURCES} LIBRARIES m)
  target_compile_definitions(test_${name} PRIVATE ON_GPU=1)
  target_compile_options(test_${name} PRIVATE -frounding-math -ffp-contract=off)
  kstub_add_kernels(test_${name} NAME ${module} SOURCES ${arg_KERNELS} CUDA_ARCHITECTURES 90-virtual
                    CUDA_OPTIONS ${comparison_options} NO_CHECK)
  add_dependencies(kstub_gpu_comparison test_${name})
endfunction()

add_comparison(gpu_instructions emulate SOURCES fixture.c instructions_test.c programs_test.c
               KERNELS m instructions.cu programs.cu)
add_comparison(gpu_functions cuda_headers SOURCES emulated.c numbers_test.c threads_test.c
               KERNELS functions numbers.cu threads.cu)
add_comparison(gpu_textures runtime/emulator SOURCES kernels_test.c KERNELS probes probes.cu)
kstub_add_kernels(test_gpu_textures NAME video SOURCES "${examples}/adopt_cuda/video.cu"
                  HOST_HEADERS "${examples}/adopt_cuda/levels.h" NO_CHECK)
