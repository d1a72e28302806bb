# This launch is wrong, so it isn't audited by the build. docs/audit.md shows what the audit says.
find_path(KSTUB_OPENCL_HEADERS CL/cl.h)
if(KSTUB_OPENCL_HEADERS)
  add_library(audit_example OBJECT blur.c)
  kstub_set_test_options(audit_example)
endif()
