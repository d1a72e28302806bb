# The code of docs/recipes.md, as cases of kstub_gpu. It is written against the toolkit's headers.
if(nvcc_folder)
  find_path(KSTUB_TOOLKIT_INCLUDE nvrtc.h HINTS "${nvcc_folder}/../include")
  find_library(KSTUB_NVRTC nvrtc HINTS "${nvcc_folder}/.." PATH_SUFFIXES lib64 lib)
endif()
if(nvcc_folder AND EXISTS "${KSTUB_TOOLKIT_INCLUDE}/cuda.h")
  file(STRINGS "${KSTUB_TOOLKIT_INCLUDE}/cuda.h" has_tensor_maps REGEX CUtensorMap LIMIT_COUNT 1)
endif()
if(NOT has_tensor_maps OR NOT KSTUB_NVRTC)
  kstub_add_skipped_test(gpu_recipes "for want of nvcc, with NVRTC, from CUDA 12 or later")
  return()
endif()

set(page "${PROJECT_SOURCE_DIR}/docs/recipes.md")
set(snippets scale.cu graph.inc launch_ex.inc tensor_map.inc nvrtc.inc)
list(TRANSFORM snippets PREPEND "${CMAKE_CURRENT_BINARY_DIR}/")
list(GET snippets 0 scale)
add_custom_command(
  OUTPUT ${snippets}
  COMMAND "${PROJECT_SOURCE_DIR}/tests/support/extract-snippets" "${page}" .
  DEPENDS "${page}" VERBATIM)

add_library(gpu_recipes STATIC recipes.c stand_ins.c)
kstub_set_test_options(gpu_recipes)
target_include_directories(gpu_recipes PRIVATE .. "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(gpu_recipes SYSTEM PRIVATE "${KSTUB_TOOLKIT_INCLUDE}")
target_compile_definitions(gpu_recipes PRIVATE "SCALE_CU=\"${scale}\"" "NVRTC=\"${KSTUB_NVRTC}\""
                           INTERFACE WITH_RECIPES)
target_compile_options(gpu_recipes PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-psabi>)
kstub_add_kernels(gpu_recipes NAME demo SOURCES "${scale}" inputs/scale_host.c)
kstub_add_kernels(gpu_recipes NAME tma SOURCES inputs/fetch.cu inputs/fetch_host.c
                  CUDA_ARCHITECTURES 90)
target_link_libraries(gpu_cases PUBLIC gpu_recipes)
