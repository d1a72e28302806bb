target_sources(kstub_runtime PRIVATE normalise.c plan.c tiling.c)
