kstub_add_test(gen_emit SOURCES comments.c compile.c golden.c headers.c macros.c mirrors.c
               mustache.c vendor_types.c
               LIBRARIES kstubgen_core)

kstub_add_test(pack SOURCES pack.c)
kstub_add_kernels(test_pack NAME packed SOURCES inputs/pack.cl PACK_ONLY)

if(KSTUB_HOST_BACKEND)
  kstub_add_test(families SOURCES families.c)
  kstub_add_kernels(test_families NAME planes SOURCES inputs/families.c)
  kstub_add_test(aligned SOURCES aligned.c)
  kstub_add_kernels(test_aligned NAME wide SOURCES inputs/aligned.c inputs/aligned.cl)
endif()
