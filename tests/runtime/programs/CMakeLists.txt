# Linked with the library's objects, as test_runtime is, for the spy and the failing allocations.
kstub_add_test(opencl_programs
  SOURCES cache_faults_test.c cache_inputs_test.c cache_test.c cached.c tuning_test.c
          ../opencl_spy.c ../support.c $<TARGET_OBJECTS:kstub_runtime>
  LIBRARIES kstub::runtime $<TARGET_PROPERTY:kstub_runtime,LINK_LIBRARIES>)
target_include_directories(test_opencl_programs PRIVATE .. ${internal_headers})
target_link_options(test_opencl_programs PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=free)
set_target_properties(test_opencl_programs PROPERTIES ENABLE_EXPORTS ON)
kstub_add_kernels(test_opencl_programs NAME plain SOURCES inputs/answer.cl)
kstub_add_kernels(test_opencl_programs NAME floating SOURCES inputs/floating.cl)
kstub_add_kernels(test_opencl_programs NAME fixed SOURCES inputs/fixed.cl)
kstub_add_kernels(test_opencl_programs NAME tuned SOURCES inputs/answer.cl inputs/tuned.cl)
