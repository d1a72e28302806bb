kstub_add_test(gen_cli SOURCES command_line.c output.c)
