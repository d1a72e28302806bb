add_executable(sharpen main.c)
kstub_add_kernels(sharpen NAME filters SOURCES filters.cl CHECK_BODIES)
kstub_register_example(sharpen BACKENDS opencl oclgrind)
