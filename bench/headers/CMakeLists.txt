if(NOT TARGET kstubgen OR NOT KSTUB_INSTALL)
  return()
endif()

add_custom_target(run_bench_headers
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/measure.sh" "${PROJECT_BINARY_DIR}" "${KSTUB_DARKTABLE_KERNELS}"
  DEPENDS kstubgen kstub-devices
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
