if(NOT TARGET kstubgen OR NOT KSTUB_INSTALL)
  return()
endif()

add_custom_target(run_bench_scaling
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/measure.sh" "${PROJECT_BINARY_DIR}"
  DEPENDS kstubgen kstub-devices
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
