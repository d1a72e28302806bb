kstub_add_test(annotation_parser
  SOURCES parsing.c comments_test.c expressions_test.c annotation_file_test.c
  LIBRARIES kstubgen_core)
