add_executable(transpose main.c)
kstub_add_kernels(transpose NAME layout SOURCES layout.cu layout.cl layout_host.c)
kstub_register_example(transpose)
