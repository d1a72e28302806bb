if(TARGET kstubgen)
  kstub_add_test(audit SOURCES command.c config.c fixture.c patterns.c scale.c
                 LIBRARIES kstubgen_core)
endif()
