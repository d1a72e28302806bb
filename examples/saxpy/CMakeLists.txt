add_executable(saxpy main.c)
kstub_add_kernels(saxpy NAME blas SOURCES blas.cu blas.cl blas_host.c)
kstub_register_example(saxpy)
