find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND)
  message(STATUS "Leaving out examples/adopt_opencl, which needs OpenCL's headers and loader")
  return()
endif()

add_executable(adopt_opencl main.c)
target_link_libraries(adopt_opencl PRIVATE OpenCL::OpenCL)
target_compile_definitions(adopt_opencl PRIVATE CL_TARGET_OPENCL_VERSION=120
                           "KERNEL_FILE=\"${CMAKE_CURRENT_SOURCE_DIR}/filters.cl\"")

# The one line that adoption adds.
kstub_add_kernels(adopt_opencl NAME filters SOURCES filters.cl)

kstub_register_example(adopt_opencl BACKENDS opencl)
