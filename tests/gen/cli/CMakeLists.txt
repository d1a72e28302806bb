kstub_add_test(gen_cli SOURCES command_line.c output.c signatures.c)

# AddressSanitizer can't start under a cap on the address space.
kstub_add_test(gen_limits SOURCES limits.c)
set_tests_properties(gen_limits PROPERTIES LABELS unsanitized)
