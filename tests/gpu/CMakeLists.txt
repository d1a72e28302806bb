set(examples "${PROJECT_SOURCE_DIR}/examples")
kstub_compile_ptx(video_ptx "${examples}/adopt_cuda/video.cu"
                  DEPENDS "${examples}/adopt_cuda/levels.h")
if(NOT video_ptx)
  kstub_add_skipped_test(gpu "there is no CUDA compiler (nvcc or clang)")
  return()
endif()
_kstub_cuda_compiler_kind(cuda_compiler)

# add_gpu_example(<folder> <arguments of kstub_add_kernels>...): an example, as a library whose
# main() is <folder>_main(). Its calls are checked where it is built as a program.
function(add_gpu_example name)
  add_library(gpu_${name} STATIC "${examples}/${name}/main.c")
  target_compile_definitions(gpu_${name} PRIVATE main=${name}_main)
  list(TRANSFORM ARGN PREPEND "${examples}/${name}/" REGEX "\\.")
  kstub_add_kernels(gpu_${name} NO_CHECK ${ARGN})
  kstub_set_test_options(gpu_${name})
  target_link_libraries(gpu_cases PUBLIC gpu_${name})
endfunction()

add_library(gpu_cases STATIC cases.c examples.c features.c launch_options.c main.c memory.c
            timing.c "${video_ptx}")
kstub_set_test_options(gpu_cases)
target_link_libraries(gpu_cases PUBLIC conformance ${CMAKE_DL_LIBS})
if(cuda_compiler STREQUAL "nvcc")
  target_compile_definitions(gpu_cases PRIVATE WITH_NVCC)
  set(toolkit_definition WITH_TOOLKIT)
  set(for_clusters CUDA_ARCHITECTURES 90-virtual)
endif()
# GCC notes that it has passed over-aligned structs differently before version 4.6.
target_compile_options(gpu_cases PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-psabi>)
kstub_add_kernels(gpu_cases NAME probes
  SOURCES inputs/probes.cu inputs/cooperative.cu inputs/large.cu inputs/timed.cu
          inputs/globals.cu inputs/probes_host.c inputs/globals_host.c
  HOST_HEADERS inputs/probe_types.h
  DEFINITIONS ${toolkit_definition}
  MAX_PARAM_BYTES 32764)
kstub_add_kernels(gpu_cases NAME steps SOURCES inputs/steps.cu inputs/steps_host.c
  DEFINITIONS ${toolkit_definition} ${for_clusters})

# A case runs the manual's recipe as it stands there.
set(manual "${PROJECT_SOURCE_DIR}/docs/runtime.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" page)
if(NOT page MATCHES "<!-- file: options_recipe.inc -->\n```c\n([^`]*)```")
  message(FATAL_ERROR "${manual} has lost its recipe for launch options")
endif()
file(CONFIGURE OUTPUT recipe/options_recipe.inc CONTENT "@CMAKE_MATCH_1@" @ONLY)
target_include_directories(gpu_cases PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/recipe")

add_gpu_example(saxpy NAME blas SOURCES blas.cu blas_host.c)
add_gpu_example(transpose NAME layout SOURCES layout.cu layout_host.c)
add_gpu_example(reduce NAME sums SOURCES sums.cu sums_host.c)
add_gpu_example(adopt_cuda NAME video SOURCES video.cu HOST_HEADERS levels.h PACK_ONLY)
set(descriptor 200)
target_sources(gpu_adopt_cuda PRIVATE "${examples}/adopt_cuda/driver.c")
target_compile_definitions(gpu_adopt_cuda PRIVATE "PTX_FILE=\"/proc/self/fd/${descriptor}\"")
set_source_files_properties(examples.c PROPERTIES
  OBJECT_DEPENDS "${video_ptx}"
  COMPILE_DEFINITIONS "VIDEO_PTX=\"${video_ptx}\";VIDEO_PTX_DESCRIPTOR=${descriptor}")

# The library's own objects, however it is built, less the host back end: pthreadpool comes only as
# a shared library. Nothing is then taken from either library, and the linker drops them.
set(runtime "${PROJECT_SOURCE_DIR}/runtime")
add_executable(kstub_gpu "${runtime}/backends/host/absent.c" "${runtime}/workers/serial.c")
kstub_set_test_options(kstub_gpu)
target_include_directories(kstub_gpu PRIVATE "${runtime}/core")
target_link_libraries(kstub_gpu PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:kstub_runtime>,EXCLUDE,\\.dir/(.*/)?(backends/host|workers)/>" gpu_cases)
target_link_options(kstub_gpu PRIVATE LINKER:--as-needed)

if(cuda_compiler STREQUAL "nvcc")
  file(REAL_PATH "${KSTUB_CUDA_COMPILER}" nvcc)
  cmake_path(GET nvcc PARENT_PATH nvcc_folder)
  find_library(KSTUB_CUDART_STATIC cudart_static HINTS "${nvcc_folder}/.." PATH_SUFFIXES lib64 lib)
endif()
if(cuda_compiler STREQUAL "nvcc" AND KSTUB_CUDART_STATIC)
  # Without exceptions and guarded statics, it needs no C++ library.
  add_custom_command(
    OUTPUT chevrons.o
    COMMAND "${KSTUB_CUDA_COMPILER}" -c -O3 -std=c++17 -arch=compute_75 "-I${runtime}/include"
            -Xcompiler=-fPIC,-fno-exceptions,-fno-threadsafe-statics
            -MD -MF chevrons.d -MT "${CMAKE_CURRENT_BINARY_DIR}/chevrons.o"
            -o chevrons.o "${CMAKE_CURRENT_SOURCE_DIR}/chevrons.cu"
    DEPENDS chevrons.cu
    DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/chevrons.d"
    VERBATIM)
  target_sources(kstub_gpu PRIVATE chevrons.o)
  target_link_libraries(kstub_gpu PRIVATE "${KSTUB_CUDART_STATIC}" rt)
endif()

add_subdirectory(recipes)

kstub_add_test_run(gpu kstub_gpu)
set_tests_properties(gpu PROPERTIES RUN_SERIAL ON)
add_test(NAME gpu_is_self_contained
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/needs-only-libc" $<TARGET_FILE:kstub_gpu>)

add_executable(kstub_gpu_on_double emulation.c)
kstub_set_test_options(kstub_gpu_on_double)
set_target_properties(kstub_gpu_on_double PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(kstub_gpu_on_double PRIVATE gpu_cases cuda_double)
target_link_options(kstub_gpu_on_double PRIVATE LINKER:--wrap=kstub_module_create)
add_test(NAME gpu_on_double COMMAND kstub_gpu_on_double)
set_tests_properties(gpu_on_double PROPERTIES FAIL_REGULAR_EXPRESSION "skipped [a-z]+/")

include(comparison.cmake)
