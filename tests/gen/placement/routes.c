/* The routes and offsets that --vulkan plans. */
#include "support/scratch.h"

#include <jansson.h>

#define PUSH "push_constant"
#define GLOBAL "global_push_constant"
#define UNIFORM "uniform_buffer"
#define STORAGE "storage_buffer"

struct row {
    const char *fields; /* of struct S */
    const char *pods, *settings;
    const char *route;
    const char *layout; /* "bytes: offsets" */
    const char *reason; /* a part of it */
};

static void write_kernel(const char *fields, const char *pods)
{
    write_file("k.cl", formatted("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                 "typedef struct { %s } S;\n"
                                 "kernel void k(global int *out,\n%s) {}\n",
                                 fields, pods));
}

/* Of the source's kernels, in order. */
static json_t *plans(const char *settings, const char *flags)
{
    struct outcome outcome = kstubgen("scan --json --vulkan=%s k.cl -- %s", settings, flags);
    json_t *manifest = json_loads(assert_success(outcome).out, 0, NULL);
    json_t *found = json_array(), *kernel;
    size_t index;
    json_array_foreach (json_object_get(manifest, "kernels"), index, kernel)
        json_array_append(found, json_object_get(kernel, "vulkan"));
    json_decref(manifest);
    return found;
}

static const char *text_of(const json_t *plan, const char *key)
{
    const json_t *value = json_object_get(plan, key);
    cr_assert_not_null(value, "the plan has no '%s'", key);
    return json_is_string(value) ? formatted("%s", json_string_value(value))
                                 : formatted("%lld", json_integer_value(value));
}

static void assert_rows(const struct row *rows, size_t count)
{
    for (const struct row *row = rows; row < rows + count; row++) {
        write_kernel(row->fields, row->pods);
        json_t *all = plans(row->settings, ""), *plan = json_array_get(all, 0), *offset;
        const char *found = formatted("%s %s:", text_of(plan, "route"), text_of(plan, "bytes"));
        size_t index;
        json_array_foreach (json_object_get(plan, "offsets"), index, offset)
            found = formatted("%s %lld", found, json_integer_value(offset));
        cr_assert_str_eq(found, formatted("%s %s", row->route, row->layout),
                         "{%s} (%s) with '%s' gives %s", row->fields, row->pods, row->settings,
                         found);
        assert_contains(text_of(plan, "reason"), row->reason);
        json_decref(all);
    }
}

/* The cases of clspv's test/AutoPodArgs. Where those allow several routes, these are the ones that
 * the compiler takes. */
Test(routes, the_cases_of_clspv)
{
    static const struct row rows[] = {
        {"", "int a", "force=uniform_buffer", UNIFORM, "4: 0", "forced"},
        {"", "int a", "force=push_constant", PUSH, "4: 0", "forced"},
        {"", "int a", "limit=1", UNIFORM, "4: 0", "4 bytes are over the limit of 1"},
        {"", "int a, int b", "no-cluster", UNIFORM, "8: 0 0", "aren't clustered"},
        {"int x[4];", "S s", "", GLOBAL, "16: 0", "not push_constant: 's.x' is an array"},
        {"", "int a", "module-bytes=16", GLOBAL, "4: 0", "16 bytes of push constants of its own"},
        {"char a, b[2]; int c;", "S s", "limit=4", STORAGE, "8: 0", "'s.b' is at offset 1"},
        {"", "short a", "no-push-16", GLOBAL, "4: 0", "'a' needs 16-bit storage"},
        {"short x;", "S s", "no-push-16", GLOBAL, "4: 0", "'s.x' needs 16-bit"},
        {"half4 x;", "S s", "no-push-16", GLOBAL, "8: 0", "'s.x' needs 16-bit"},
        {"", "short a", "no-push-16,no-uniform-16", GLOBAL, "4: 0", "16-bit"},
        {"short x;", "S s", "no-push-16,no-uniform-16", GLOBAL, "4: 0", "16-bit"},
        {"half4 x;", "S s", "no-push-16,no-uniform-16", GLOBAL, "8: 0", "16-bit"},
        {"", "char a", "no-push-8", GLOBAL, "4: 0", "'a' needs 8-bit storage"},
        {"char x;", "S s", "no-push-8", GLOBAL, "4: 0", "'s.x' needs 8-bit"},
        {"char4 x;", "S s", "no-push-8", GLOBAL, "4: 0", "'s.x' needs 8-bit"},
        {"", "char a", "no-push-8,no-uniform-8", GLOBAL, "4: 0", "8-bit"},
        {"char x;", "S s", "no-push-8,no-uniform-8", GLOBAL, "4: 0", "8-bit"},
        {"char4 x;", "S s", "no-push-8,no-uniform-8", GLOBAL, "4: 0", "8-bit"},
        {"", "short a", "no-push-8,no-push-16", GLOBAL, "4: 0", "16-bit"},
        {"", "char a", "no-push-8,no-push-16", GLOBAL, "4: 0", "8-bit"},
        {"", "short a", "no-push-16,limit=32,module-bytes=32", UNIFORM, "4: 0",
         "not global_push_constant: 4 bytes after the module's own 32 are over the limit of 32"},
    };
    assert_rows(rows, sizeof rows / sizeof rows[0]);
}

Test(routes, layouts_and_boundaries)
{
    static const struct row rows[] = {
        {"", "local int *a, image2d_t b, sampler_t c", "", PUSH, "0:", "nothing to pass"},
        {"", "char a, global int *p, float3 b, short c", "", PUSH, "48: 0 16 32", "fit"},
        {"", "long8 a, long8 b", "", PUSH, "128: 0 64", "fit"},
        {"", "long8 a, long8 b, char c", "", UNIFORM, "192: 0 64 128", "192 bytes are over"},
        {"", "char a", "no-push-16", PUSH, "4: 0", "fit"},
        {"", "short a", "limit=0,no-uniform-16", STORAGE, "4: 0", "not uniform_buffer: 'a' needs"},
        {"int x;", "int a, S s", "", PUSH, "8: 0 4", "fit"},
        {"int x;", "int a, S s", "limit=0", UNIFORM, "20: 0 16", "uniformBufferStandardLayout"},
        {"int x[2], y;", "S s", "limit=0", STORAGE, "12: 0", "'s.y' lies within 16 bytes"},
        {"int x __attribute__((aligned(16)));", "int a, S s", "", GLOBAL, "20: 0 4", "padding"},
        {"float4 v; int x;", "S s", "", GLOBAL, "32: 0", "'s.(padding)' is an array"},
        {"float4 v; int x, y, z;", "S s", "", PUSH, "32: 0", "fit"},
        {"char c; int x __attribute__((packed));", "char a, S s", "", PUSH, "8: 0 1", "fit"},
        {"union { int i; char c[3]; } u;", "S s", "no-push-8", PUSH, "4: 0", "fit"},
        {"int x[16318];", "S s", "limit=70000", GLOBAL, "65272: 0", "array"},
        {"int x[16319];", "S s", "limit=70000", UNIFORM, "65276: 0", "maxUniformBufferRange"},
    };
    assert_rows(rows, sizeof rows / sizeof rows[0]);
}

Test(routes, a_forced_route_that_cannot_work_is_an_error)
{
    static const struct {
        const char *fields, *settings, *message;
    } cases[] = {
        {"int x;", "force=push_constant,limit=2", "4 bytes are over the limit of 2"},
        {"int x;", "force=push_constant,no-cluster", "aren't clustered"},
        {"int x;", "force=push_constant,module-bytes=16", "of its own"},
        {"int x[2];", "force=push_constant", "k.cl:4:3: note: 's' is declared here"},
        {"char x;", "force=push_constant,no-push-8", "'s.x' needs 8-bit storage"},
        {"short8 x;", "force=uniform_buffer,no-uniform-16", "'s.x' needs 16-bit storage"},
        {"int x[4];", "force=uniform_buffer", "the elements of 's.x' are 4 bytes apart"},
        {"int x;", "force=uniform_buffer", "'s' has 4 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        write_kernel(cases[i].fields, "S s");
        struct outcome outcome = kstubgen("scan --vulkan=%s k.cl", cases[i].settings);
        assert_contains(assert_refused(outcome, "k.cl:3:", "vulkan-route").err, cases[i].message);
    }
}

Test(routes, wrong_settings_are_usage_errors)
{
    static const char *const cases[][2] = {
        {"no-clustre", "did you mean 'no-cluster'?"},
        {"everything", "the settings are limit=N,"},
        {"limit=", "needs a number"},
        {"limit=-1", "needs a number"},
        {"module-bytes=99999999999999999999", "needs a number"},
        {"force=push_constant,force=uniform_buffer", "only one route"},
    };
    write_kernel("", "int a");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct outcome outcome = kstubgen("scan --vulkan=%s k.cl", cases[i][0]);
        cr_assert_eq(outcome.status, 2);
        assert_contains(outcome.err, cases[i][1]);
    }
}

/* The values of `key`, for each kernel. */
static const char *column(const char *key, const char *settings, const char *flags)
{
    json_t *all = plans(settings, flags), *plan;
    const char *found = "";
    size_t index;
    json_array_foreach (all, index, plan)
        found = formatted("%s%s%s", found, index ? " " : "", text_of(plan, key));
    json_decref(all);
    return found;
}

Test(routes, image_built_ins_close_the_first_route_through_helpers)
{
    write_file(
        "k.cl",
        "#define KERNEL(name) kernel void name(global float4 *o, image3d_t i, sampler_t s, int n)\n"
        "#define MODE (CLK_FILTER_NEAREST | CLK_ADDRESS_NONE | CLK_NORMALIZED_COORDS_FALSE)\n"
        "constant sampler_t fixed = MODE;\n"
        "int order(image3d_t i);\n"
        "int outer(image3d_t i) { return order(i); }\n"
        "int order(image3d_t i) { return get_image_channel_order(i); }\n"
        "KERNEL(query) { *o = outer(i) + n; }\n"
        "KERNEL(sampled) { *o = read_imagef(i, s, (int4)n); }\n"
        "KERNEL(literal) { *o = read_imagef(i, fixed, (int4)n); }\n"
        "KERNEL(unsampled) { *o = read_imagef(i, (int4)n); }\n"
        "KERNEL(dead) { *o = n; if (0) *o = order(i); }\n");
    cr_assert_str_eq(column("route", "", ""), GLOBAL " " GLOBAL " " PUSH " " PUSH " " PUSH);
    assert_contains(column("reason", "", ""), "the kernel calls get_image_channel_order");
}

Test(routes, work_item_built_ins_count_for_the_whole_source)
{
    write_file("k.cl", "static int unused(void) { return get_num_groups(0); }\n"
                       "kernel void a(global int *o, int n) { o[get_global_id(0)] = n; }\n"
                       "kernel void b(global int *o, int n) { *o = get_global_size(0) + n; }\n"
                       "kernel void c(global int *o, int n) { *o = n; }\n");
    const char *all_push = PUSH " " PUSH " " PUSH;
    cr_assert_str_eq(column("route", "", ""), all_push);
    cr_assert_str_eq(column("route", "", "-cl-std=CL2.0"), GLOBAL " " GLOBAL " " GLOBAL);
    cr_assert_str_eq(column("base", "", "-cl-std=CL2.0"), "32 32 32");
    cr_assert_str_eq(column("base", "module-bytes=48", "-cl-std=CL2.0"), "48 48 48");
    cr_assert_str_eq(column("route", "", "-cl-std=CL2.0 -cl-uniform-work-group-size"), all_push);
}

Test(routes, a_body_that_cannot_be_read_makes_the_answer_conditional)
{
    write_file("k.cl", "kernel void k(global int *o, int n) { *o = GIVEN_AT_LOAD + n; }\n");
    assert_contains(column("reason", "", ""), "conditional");
    assert_lacks(column("reason", "", "-DGIVEN_AT_LOAD"), "conditional");
}

Test(routes, only_opencl_kernels_have_one_and_only_on_request)
{
    write_file("k.cu", "__global__ void k(int n) {}\n");
    write_kernel("", "int a");
    assert_lacks(assert_success(kstubgen("scan --json --vulkan k.cu")).out, "vulkan");
    assert_lacks(assert_success(kstubgen("scan --json k.cl")).out, "vulkan");
}
