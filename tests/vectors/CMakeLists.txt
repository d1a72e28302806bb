find_path(TEST_OPENCL_INCLUDE CL/cl.h)
if(NOT TEST_OPENCL_INCLUDE)
  kstub_add_skipped_test(vectors "CL/cl.h isn't installed")
  return()
endif()

kstub_add_test(vectors SOURCES compilers.c views.c LIBRARIES cuda_double)
kstub_add_kernels(test_vectors NAME lanes SOURCES inputs/lanes.cl inputs/lanes_host.c)
