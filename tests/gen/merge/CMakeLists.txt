kstub_add_test(gen_merge SOURCES variants.c names.c qualifiers.c)
