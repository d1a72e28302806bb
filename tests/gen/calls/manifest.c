/* Writing and reading the manifest. */
#include "fixture.h"

#include "manifest/read.h"
#include "manifest/write.h"
#include "support/arena.h"

#include <stdlib.h>

#define PYTHON "/usr/bin/python3"
#define NO_TYPES "\"structs\": [], \"enums\": []"
#define FROZEN PROJECT_DIR "/tests/compatibility/frozen/0.1/generated/ramp.kstub.json"

static struct outcome validate(const char *path)
{
    return run(PYTHON " -m jsonschema -i %s '%s/docs/manifest.schema.json'", path, PROJECT_DIR);
}

Test(manifest, holds_signatures_layouts_and_annotations)
{
    write_file("src/k.cl",
               "typedef struct { float gain; float3 dir; } Ray;\n"
               "enum Mode { Fast, Exact = -2 };\n"
               "/// @kstub items(n) block(64) extent(x[2*(n+1)]) require(n>0) family(all)\n"
               "kernel void trace(int n, global const float *x, Ray ray, enum Mode mode) {}\n");
    assert_success(kstubgen("gen --name k -o out src/k.cl"));
    json_t *root = parse_json(read_file("out/k.kstub.json"));
    const char *expected[][2] = {
        {"format", "1"},
        {"module", "\"k\""},
        {"kernels/0/pod_bytes", "52"},
        {"kernels/0/param_bytes", "52"},
        {"kernels/0/params/1/kind", "\"memory\""},
        {"kernels/0/params/1/const", "true"},
        {"kernels/0/params/1/c_type", "\"const kstub_mem_f32 *\""},
        {"kernels/0/params/1/declared/column", "46"},
        {"kernels/0/params/2/type", "\"struct Ray\""},
        {"kernels/0/annotations",
         "{\"items\":[\"n\"],\"block\":[\"64\"],\"extents\":[{\"param\":\"x\","
         "\"count\":\"2 * (n + 1)\"}],\"require\":[\"n > 0\"]}"},
        {"kernels/0/variants/0/file", "\"k.cl\""},
        {"kernels/0/variants/0/line", "4"},
        {"families/0/members", "[\"trace\"]"},
        {"structs/0/fields/1", "{\"name\":\"dir\",\"type\":\"f32x3a\",\"offset\":16,\"size\":16}"},
        {"enums/0/enumerators/1/value", "-2"},
    };
    for (size_t i = 0; i < sizeof expected / sizeof expected[0]; i++)
        cr_expect_str_eq(json_at(root, expected[i][0]), expected[i][1]);
}

Test(manifest, is_the_same_from_any_folder_and_utf8_for_any_source)
{
    write_file("src/include/kernel.h", "/// caf\xe9 \"\\\x01\n"
                                       "kernel void fill(int n /* \xff */,\tint m) {}\n");
    write_file("src/k.cl", "#include \"include/kernel.h\"\n");
    assert_success(kstubgen("gen --name k -o one src/k.cl"));
    assert_success(
        run("cd src/include && '%s' gen --name k -o ../../two \"$PWD/../k.cl\"", KSTUBGEN));
    cr_assert_str_eq(read_file("one/k.kstub.json"), read_file("two/k.kstub.json"));
    json_t *root = parse_json(read_file("one/k.kstub.json"));
    assert_contains(json_at(root, "kernels/0/doc"), "caf\xc3\xa9");
    cr_assert_str_eq(json_at(root, "kernels/0/variants/0/file"), "\"kernel.h\"");
}

Test(manifest, follows_its_schema)
{
    if (run(PYTHON " -c 'import jsonschema'").status != 0)
        cr_skip_test("python3-jsonschema isn't installed");
    write_file("odd.cu",
               "enum class Wide : unsigned long { Top = ~0UL };\n"
               "struct Odd { int a : 3; union { int b; float c; }; struct { int d; } e[2]; };\n"
               "/// Documented.\n/// @kstub exact\n"
               "static __global__ void __launch_bounds__(64) odd(Odd, Wide) {}\n");
    write_file("fixed.cl", "__attribute__((reqd_work_group_size(8, 8, 1)))\n"
                           "kernel void fixed(global float *out, int n) {}\n");
    assert_success(
        kstubgen("gen --name k -o out odd.cu '%s/kernels.cu' '%s/images.cl'", INPUTS, INPUTS));
    assert_success(validate("out/k.kstub.json"));
    write_file("scan.json", assert_success(kstubgen("scan --json --vulkan fixed.cl")).out);
    assert_success(validate("scan.json"));
    assert_success(run("sed 's/\"scalar\"/\"other\"/' scan.json > wrong.json"));
    cr_assert_neq(validate("wrong.json").status, 0);
}

Test(manifest, faults_are_named)
{
    write_file("main.c", "");
    const char *cases[][2] = {
        {"{\"format\": 2, \"kernels\": 0}", "has format 2, and this kstubgen reads format 1"},
        {"", "isn't valid JSON"},
        {"[]", "must be an object"},
        {"{}", "'format' is missing"},
        {"{\"format\": 1, \"module\": null, " NO_TYPES ", \"kernels\": [], \"families\": []}",
         "as 'scan' writes it"},
        {"{\"format\": 1, \"module\": \"k\", " NO_TYPES ", \"kernels\": [{\"name\": 3}]}",
         "'kernels[0].name' must be a string"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        write_file("out/k.kstub.json", cases[i][0]);
        assert_contains(assert_refused(check("main.c"), "out/k.kstub.json:", "bad-manifest").err,
                        cases[i][1]);
    }
    generate_fill();
    assert_success(run("cp -r out copy"));
    assert_refused(check("--manifest copy/k.kstub.json main.c"), "copy/", "bad-manifest");
}

Test(manifest, a_part_that_the_model_cannot_hold_is_named)
{
    write_file("main.c", "");
    const char *cases[][3] = {
        {"\"type\": \"i32\"", "\"type\": \"i33\"", "'structs[1].fields[1].type' is no type"},
        {"\"struct Line\"", "\"struct Lane\"", "'kernels[0].params[3].type' is in neither"},
        {"\"int32_t\"", "\"float\"", "'kernels[0].params[2].c_type' doesn't agree"},
        {"\"shared\"", "\"local\"", "'kernels[0].params[1].kind' is no kind"},
        {"\"n >= 0\"", "\"n >=\"", "'kernels[0].annotations.require[0]' is no expression"},
        {"\"WIDTH\"", "\"1\", \"1\", \"1\", \"1\"", "annotations.block' is too long"},
        {"\"host\"", "\"cuda\"", "'kernels[0].variants[2].language' is unknown or repeated"},
        {"^ *\"paint_i32\"", "\"other\"", "'families[0].members[1]' is no kernel"},
        {"0, 4, 12", "0, 4", "'kernels[0].vulkan.offsets[2]' is missing"},
        {"\"value\": 1", "\"value\": \"18446744073709551616\"", "is no number of 64 bits"},
        {"\"line\": 5", "\"line\": 4294967296", "declared.line' is out of range"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome edited = run("sed 's/%s/%s/' '" FROZEN "'", cases[i][0], cases[i][1]);
        write_file("out/k.kstub.json", assert_success(edited).out);
        assert_contains(assert_refused(check("main.c"), "out/k.kstub.json:", "bad-manifest").err,
                        cases[i][2]);
    }
}

/* Also asserts that writing the module gives the same JSON again, in the same order. */
static const struct module *read_back(const char *path)
{
    const char *original = json_dumps(parse_json(read_file(path)), 0);
    struct diagnostics diagnostics = {0};
    const struct module *module = manifest_read(path, &diagnostics);
    cr_assert_not_null(module, "%s", diagnostics.all.items[0]->message);
    cr_assert_str_eq(json_dumps(parse_json(manifest_write(module)), 0), original);
    return module;
}

Test(manifest, of_release_0_1_reads_into_the_model)
{
    const struct module *module = read_back(FROZEN);
    cr_assert_eq(module->sources.count, 3);
    cr_assert_eq(module->sources.items[LANGUAGE_OPENCL]->variants.count, 3);
    const struct kernel *draw = module->kernels.items[0];
    cr_assert_eq(draw->variants.items[0]->params.count, 4, "shared memory isn't among them");
    cr_assert_eq(draw->variants.items[1]->params.count, 5);
    cr_assert_eq(draw->params.items[1]->count->kind, EXPRESSION_BLOCK);
    cr_assert_eq(draw->extents.items[0]->param, draw->params.items[0]);
    const struct field *slope = type_field(draw->params.items[3]->type, "slope");
    cr_assert_eq(slope->bit_offset, 32);
    cr_assert_eq(slope->type->number, number_named("f32"));
    cr_assert_str_eq(draw->params.items[4]->type->enumerators.items[1]->name, "Down");
    cr_assert_eq(module->families.items[0]->members.items[1], module->kernels.items[2]);
}

Test(manifest, reads_back_with_every_kind_of_type)
{
    read_back(PROJECT_DIR "/tests/gen/emit/golden/scene.kstub.json");
    generate_all_kernels();
    read_back("out/k.kstub.json");

    write_file(
        "caf\xe9.cu",
        "#include <kstub/tile.h>\n"
        "enum class Wide : unsigned long { Top = ~0UL };\nenum Pad { Least = -2 };\n"
        "struct Odd { int a : 3; Pad : 2; union { int b; float c; }; struct { int d; } e[2][3];\n"
        "             void *p; float3 v[2]; kstub_tile t; };\n"
        "__device__ Odd odds[2]; __constant__ float3 axes[2][3]; __device__ kstub_tile tile;\n"
        "__device__ const Pad pad = Least; __device__ int *cursor;\n"
        "union Huge { char bytes[5000000000]; long double x; };\n"
        "/// Caf\xe9.\n/// @kstub exact block(8, 8)\n"
        "static __global__ void __launch_bounds__(64) odd(Odd, Wide, Huge *, /* \xe9 */\n"
        "    kstub_tiling, kstub_tile *, int **, cudaTextureObject_t *, void (*)(int)) {}\n"
        "/// @kstub shared(char tile[n])\nextern \"C\" __global__ void two(int n, float a) {}\n");
    write_file("two.c", "#include <kstub/kstub.h>\n/// @kstub host\n"
                        "void two(kstub_range range, int n, char *tile, float a) {}\n");
    write_file("scan.json", assert_success(kstubgen("scan --json *.cu two.c")).out);
    const struct type *odd = read_back("scan.json")->kernels.items[0]->params.items[0]->type;
    const struct type *array = type_field(odd, "e")->type;
    cr_assert_eq(array->count, 2);
    cr_assert_eq(array->element->size, 3 * sizeof(int));
    cr_assert_not_null(type_field(array->element->element, "d"));
}

Test(manifest, holds_qualifiers_and_dynamic_shared_memory)
{
    write_file("k.cl", "/// @kstub family(f)\n"
                       "kernel void a(constant int *restrict p, local int *restrict q,\n"
                       "              write_only image2d_array_t i, image3d_t j) {}\n"
                       "/// @kstub family(f)\n"
                       "kernel void b(global int *p, local int *restrict q,\n"
                       "              image2d_array_t i, image1d_t j) {}\n");
    write_file("k.cu", "__global__ void c(int *p) { extern __shared__ int s[]; *p = *s; }\n"
                       "__global__ void d(int *p) { __shared__ int s[1]; *p = *s; }\n");
    assert_success(kstubgen("gen --name k -o out k.cl k.cu"));
    const struct module *module = read_back("out/k.kstub.json");
    json_t *root = parse_json(read_file("out/k.kstub.json"));
    const char *expected[][2] = {
        {"kernels/0/params/0/restrict", "true"},
        {"kernels/0/params/0/address_space", "\"constant\""},
        {"kernels/0/params/1/address_space", "\"local\""},
        {"kernels/0/params/2/image_kind", "\"2d_array\""},
        {"kernels/0/params/2/image_access", "\"write_only\""},
        {"kernels/1/params/0/address_space", "\"global\""},
        {"kernels/2/variants/0/declares_shared", "true"},
        {"families/0/params/1/restrict", "true"},
        {"families/0/params/2/image_kind", "\"2d_array\""},
        {"families/0/params/3/image_access", "\"read_only\""},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_expect_str_eq(json_at(root, expected[i][0]), expected[i][1], "%s", expected[i][0]);
    const char *absent[][2] = {
        {"kernels/1/params/0", "restrict"},      {"kernels/2/params/0", "address_space"},
        {"families/0/params/0", "restrict"},     {"families/0/params/0", "address_space"},
        {"families/0/params/2", "image_access"}, {"families/0/params/3", "image_kind"},
    };
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        assert_lacks(json_at(root, absent[i][0]), formatted("\"%s\":", absent[i][1]));
    cr_assert_not(module->kernels.items[3]->variants.items[0]->declares_shared);

    write_file("main.c", "");
    assert_success(run("sed -i 's/\"3d\"/\"4d\"/' out/k.kstub.json"));
    assert_contains(assert_refused(check("main.c"), "out/k.kstub.json:", "bad-manifest").err,
                    "'kernels[0].params[3].image_kind' is unknown");
}

Test(manifest, a_damaged_one_is_read_or_refused_with_a_message)
{
    generate_fill();
    arena_start(abort);
    const char *whole = read_file("out/k.kstub.json");
    const char replacements[] = "{}[]\",:0-nx";
    uint64_t seed = 3;
    size_t refused = 0;
    for (int round = 0; round < 500; round++) {
        char *damaged = string_copy(whole);
        damaged[random_below(&seed, strlen(whole))] =
            replacements[random_below(&seed, strlen(replacements))];
        struct diagnostics diagnostics = {0};
        bool is_read = manifest_read_bytes("k.json", damaged, strlen(whole), &diagnostics);
        cr_assert_eq(diagnostics.errors, is_read ? 0 : 1, "%s", damaged);
        refused += !is_read;
    }
    cr_assert_gt(refused, 0);
}

Test(manifest, may_be_named_twice_by_different_paths)
{
    generate_fill();
    write_caller("main.c", "k_launch_fill(module, NULL, shape, memory, size);");
    assert_lacks(assert_refused(check("--manifest ./out/k.kstub.json main.c -- -Iout"),
                                "main.c:4:", "narrowing")
                     .err,
                 "bad-manifest");
}
