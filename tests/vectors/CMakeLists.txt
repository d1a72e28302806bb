kstub_add_test(vectors SOURCES compilers.c views.c LIBRARIES cuda_double)
kstub_add_kernels(test_vectors NAME lanes SOURCES inputs/lanes.cl inputs/lanes_host.c)
