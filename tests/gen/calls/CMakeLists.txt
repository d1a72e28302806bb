if(TARGET kstubgen)
  kstub_add_test(calls SOURCES fixture.c table.c callers.c flags.c manifest.c LIBRARIES kstubgen_core)
endif()
