/* CUtensorMap and the narrow floats are each one type in all modules. */
#include "compile.h"
#include "support/cuda.h"

/* As the toolkit lays it out, for machines that have none. */
#define FP8 "struct __nv_fp8_e4m3 { unsigned char __x; };\n"

static void generate_two(const char *fp8)
{
    write_file("k.cu", formatted("#include <cuda.h>\n%s__global__ void k(CUtensorMap map, "
                                 "const __nv_fp8_e4m3 *in, __nv_fp8_e4m3 zero) {}\n",
                                 fp8));
    assert_success(kstubgen("gen --name a -o . k.cu"));
    assert_success(kstubgen("gen --name b -o . k.cu"));
}

static struct outcome check_calls(const char *params, const char *body)
{
    write_file("user.c", formatted("#include \"a.kstub.h\"\n#include \"b.kstub.h\"\n"
                                   "void use(a_args_k *a, b_args_k *b, %s)\n{\n%s}\n",
                                   params, body));
    return kstubgen("check --manifest a.kstub.json --manifest b.kstub.json user.c");
}

Test(vendor_types, pass_between_modules_under_any_of_their_names)
{
    generate_two(FP8);
    assert_success(check_calls("kstub_tensor_map *map, a_CUtensorMap *own, kstub_mem_fp8_e4m3 *in, "
                               "a_mem___nv_fp8_e4m3 *out, kstub_fp8_e4m3 x, a___nv_fp8_e4m3 y",
                               "a_pack_k(a, *map, in, x); b_pack_k(b, *map, in, x);\n"
                               "b_pack_k(b, *own, out, y);\n"
                               "(void)a_shared___nv_fp8_e4m3_of(1);\n"));
    assert_compiles("user.c");
}

Test(vendor_types, keep_the_tags_of_release_0_1)
{
    generate_two(FP8);
    assert_success(check_calls("struct a_CUtensorMap *map, union a_mem___nv_fp8_e4m3 *in, "
                               "struct b___nv_fp8_e4m3 x, union b_mem_CUtensorMap *maps",
                               "struct a_shared___nv_fp8_e4m3 s = b_shared___nv_fp8_e4m3_of(1);\n"
                               "struct b_shared_CUtensorMap t = kstub_shared_tensor_map_of(1);\n"
                               "kstub_mem_tensor_map *same = maps;\n"
                               "a_pack_k(a, *map, in, x); b_pack_k(b, *map, in, x);\n"
                               "(void)s; (void)t; (void)same;\n"));
    assert_compiles("user.c");
}

static void generate_with_alignment(const char *module, int align)
{
    write_file("k.cu", formatted("typedef struct CUtensorMap_st {\n"
                                 "    alignas(%d) unsigned long long opaque[16];\n} CUtensorMap;\n"
                                 "struct Job { int n; CUtensorMap map; };\n"
                                 "__global__ void k(CUtensorMap map, const Job *jobs) {}\n",
                                 align));
    assert_success(kstubgen("gen --name %s -o . k.cu", module));
}

/* The headers assert their own layouts, so compiling them shows that each Job kept its own. */
Test(vendor_types, tensor_maps_of_two_toolkits_share_a_file)
{
    for (int align = 64; align <= 128; align *= 2) {
        generate_with_alignment("a", align);
        generate_with_alignment("b", align == 64 ? 128 : 64);
        assert_success(check_calls("kstub_tensor_map *first, a_Job *job, struct b_CUtensorMap *map",
                                   "a_pack_k(a, *first, NULL); a_pack_k(a, job->map, NULL);\n"
                                   "b_pack_k(b, *map, NULL);\n"));
        assert_compiles("user.c");

        struct outcome outcome = check_calls("kstub_tensor_map *map", "b_pack_k(b, *map, NULL);\n");
        assert_refused(outcome, "user.c:5:", "argument-type");
        assert_contains(outcome.err, "toolkit aligns it differently");
    }
}

Test(vendor_types, a_wrong_argument_is_told_what_to_do)
{
    generate_two(FP8);
    struct outcome outcome = check_calls("struct Map { int n; } *map, kstub_mem_u8 *bytes",
                                         "a_pack_k(a, *map, bytes, 1.5f);\n");
    assert_refused(outcome, "user.c:5:", "argument-type");
    assert_contains(outcome.err, "declare a 'kstub_tensor_map'");
    assert_contains(outcome.err, "declare the memory as 'kstub_mem_fp8_e4m3'");
    assert_contains(outcome.err, "'(kstub_fp8_e4m3){bits}'");
}

Test(vendor_types, are_not_known_by_name_alone)
{
    generate_two("struct __nv_fp8_e4m3 { float __x; };\n");
    assert_lacks(read_file("a.kstub.h"), "kstub_fp8");
}

Test(vendor_types, are_those_of_the_toolkit)
{
    const char *nvcc = nvcc_command();
    const char *types =
        assert_success(run("cat \"$(dirname \"$(realpath \"$(command -v nvcc)\")\")\""
                           "/../include/cuda_fp[468].h | "
                           "sed -n 's/^struct \\(__nv_fp.*\\);/\\1/p' | tee types"))
            .out;
    assert_contains(types, "__nv_fp8x2_e5m2");
    assert_success(run("{ sed -E 's/__nv_(fp.).*/#include <cuda_\\1.h>/' types | uniq; "
                       "echo '#include <cuda.h>'; echo '__global__ void k('; sed 's/$/,/' types; "
                       "echo 'CUtensorMap map) {}'; } >k.cu"));
    assert_success(kstubgen("unit k.cu >unit.cu && %s unit.cu", nvcc));
    assert_success(kstubgen("gen --name m -o . k.cu"));
    assert_success(run("{ echo '#include \"m.kstub.h\"'; echo 'extern kstub_tensor_map map;'; "
                       "sed 's/__nv_\\(.*\\)/extern kstub_mem_\\1 \\1;/' types; } >user.c"));
    assert_compiles("user.c");

    /* With no other header of the toolkit's, the scanner's own cuda.h serves. */
    generate_two(FP8);
    assert_success(kstubgen("unit k.cu >unit.cu && %s unit.cu", nvcc));
}
