kstub_add_test(gen_support SOURCES containers.c diagnostics.c LIBRARIES kstubgen_core)
