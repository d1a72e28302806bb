file(GLOB scan_tests CONFIGURE_DEPENDS *.c)
kstub_add_test(scan SOURCES ${scan_tests} LIBRARIES kstubgen_scan)
