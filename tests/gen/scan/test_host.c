/* Host variants, and the types of host headers. */
#include "scanning.h"

#define RUNTIME "#include <kstub/kstub.h>\n"

Test(host, only_annotated_functions_are_variants)
{
    struct scanned *scanned =
        scan_text("k.c", "",
                  RUNTIME "#include <math.h>\n#include <omp.h>\n"
                          "static float helper(float x) { return x; }\n"
                          "/// @kstub host\n"
                          "void k(kstub_range range, size_t n, const kstub_f32x4 *v, kstub_f16 h,\n"
                          "       kstub_f32x3a p, kstub_address a, _Bool b, kstub_texture t) {}\n"
                          "void other(kstub_range range) {}\n");
    assert_kernels(scanned,
                   "k(u64 n, const f32x4 *v, f16 h, f32x3a p, address a, bool b, texture t)\n");
}

Test(host, a_variant_must_be_callable_by_its_thunk)
{
    struct outcome outcome =
        scan_text("k.c", "",
                  RUNTIME "/* @kstub host */ void no_range(int n) {}\n"
                          "/* @kstub host */ static void hidden(kstub_range range) {}\n"
                          "/* @kstub host */ int returns(kstub_range range) { return 0; }\n"
                          "/* @kstub host */ void variadic(kstub_range range, ...) {}\n"
                          "/* @kstub host */ inline void inlined(kstub_range range) {}\n"
                          "/* @kstub host */ void empty() {}\n"
                          "/* @kstub host */ void old(r, f) kstub_range r; float f; {}\n"
                          "void label(kstub_range) __asm__(\"x\"); /* @kstub host */ void "
                          "label(kstub_range r) {}\n"
                          "/* @kstub items(1) */ void unmarked(kstub_range range) {}\n")
            ->outcome;
    for (int line = 2; line <= 9; line++)
        assert_refused(outcome, formatted("k.c:%d:", line), "host-variant");
    assert_refused(outcome, "k.c:10:", "unattached-annotation");
    assert_refused(scan_text("k.cl", "", "// @kstub host\nkernel void k() {}\n")->outcome,
                   "k.cl:2:", "host-variant");
}

static struct outcome scan_header(const char *text)
{
    write_file("types.h", text);
    type_list types = {0};
    string_list dependencies = {0};
    struct scan_options options = options_of("");
    struct diagnostics diagnostics = {0};
    scan_host_header(&types, &dependencies, "types.h", &options, &diagnostics);
    cr_assert_str_eq(dependencies.items[0], "types.h");
    struct text out = {0};
    FOR_EACH (struct type, type, types) {
        if (!type->is_runtime_type)
            text_add_format(&out, "%s = %s, %zu by %zu: %s\n", type->name, type->host_spelling,
                            type->size, type->align, fields_of(type));
    }
    return outcome_of(text_string(&out), &diagnostics);
}

Test(host_header, types_come_under_each_name)
{
    const char *found =
        assert_success(
            scan_header("#pragma once\n#include <kstub/types.h>\n#include <stdio.h>\n"
                        "typedef struct ray_s { char c; kstub_f32x3a dir; } Ray;\n"
                        "typedef struct { float *p; struct Inner { short s; } in; } Outer;\n"
                        "typedef union { float s[4]; } __attribute__((aligned(16))) cl_float4;\n"
                        "typedef cl_float4 cl_float3;\n"
                        "struct Light { cl_float3 at; };\n"
                        "typedef struct Inner Wide __attribute__((aligned(8)));\n"
                        "typedef struct Opaque Opaque;\nenum Mode { FAST };\n"
                        "void unrelated(unknown_t x);\n"))
            .out;
    static const char expected[] = "ray_s = struct ray_s, 32 by 16: c:i8@0 dir:f32x3a@16\n"
                                   "Ray = Ray, 32 by 16: c:i8@0 dir:f32x3a@16\n"
                                   "Inner = struct Inner, 2 by 2: s:i16@0\n"
                                   "Outer = Outer, 16 by 8: p:address@0 in:struct Inner@8\n"
                                   "Light = struct Light, 16 by 16: at:f32x3a@0\n"
                                   "Wide = Wide, 2 by 8: s:i16@0\n"
                                   "Mode = enum Mode, 4 by 4: \n";
    cr_assert_str_eq(found, expected, "%s", found);
}

Test(host_header, an_error_in_a_type_fails)
{
    assert_refused(scan_header("\ntypedef struct { real x; } Point;\n"),
                   "types.h:2:", "source-error");
}
