if(NOT TARGET kstubgen OR NOT KSTUB_INSTALL OR NOT TARGET cuda_double)
  return()
endif()

add_custom_target(run_bench_loading
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/measure.sh" "${PROJECT_BINARY_DIR}"
          "$<TARGET_FILE:cuda_double>" "${KSTUB_DARKTABLE_KERNELS}"
  DEPENDS kstubgen kstub-devices cuda_double
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
