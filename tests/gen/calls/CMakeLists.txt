if(TARGET kstubgen)
  kstub_add_test(calls SOURCES fixture.c table.c callers.c compilers.c flags.c manifest.c walker.c
                 vectors.c LIBRARIES kstubgen_scan)
endif()
