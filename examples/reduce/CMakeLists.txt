add_executable(reduce main.c)
kstub_add_kernels(reduce NAME sums SOURCES sums.cu sums.cl sums_host.c)
kstub_register_example(reduce)
