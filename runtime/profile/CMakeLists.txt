target_sources(kstub_runtime PRIVATE profile.c report.c)
