/* The host's C++ compiler lays out the kernel's own declarations, and is the reference: a value
 * stored in each field of the original must be read back from that field of the mirror. */
#include "compile.h"

struct sample {
    uint64_t seed;
    const char *declarations, *params, *checks;
    int fields;
};

static const char harness[] =
    "#include \"m.kstub.h\"\n#include <stdio.h>\n#define __global__\n#include \"k.cu\"\n"
    "#define CHECK(T, field) { static T a; static m_##T b; memset((void *)&a, 0, sizeof a); \\\n"
    "    static_assert(sizeof a == sizeof b && alignof(T) == alignof(m_##T), #T); \\\n"
    "    a.field = -1; memcpy(&b, (void *)&a, sizeof a); \\\n"
    "    if (a.field != b.field) printf(#T \".\" #field \"\\n\"); }\n";

static void assert_mirrored(const char *source, const char *checks)
{
    write_file("k.cu", source);
    cr_assert_str_empty(assert_success(kstubgen("gen --name m -o . k.cu")).err);
    write_file("user.c", "#include \"m.kstub.h\"\n");
    assert_compiles("user.c");
    write_file("check.cc", formatted("%sint main() {\n%s}\n", harness, checks));
    cr_assert_str_empty(assert_success(run("g++ -w" INCLUDE_RUNTIME "check.cc && ./a.out")).out);
}

static int pick(struct sample *sample, int bound)
{
    return (int)random_below(&sample->seed, (uint64_t)bound);
}

static const char *random_field(struct sample *sample, int record)
{
    static const struct {
        const char *name;
        int bits;
    } types[] = {{"signed char", 8}, {"unsigned short", 16}, {"int", 32},
                 {"long long", 64},  {"float", 0},           {"double", 0}};
    int type = pick(sample, 6), form = pick(sample, 8), field = sample->fields++;
    const char *prefix = "", *suffix = "";
    if (form < 2 && types[type].bits)
        suffix = formatted(" : %d", 1 + pick(sample, types[type].bits));
    else if (form == 2)
        prefix = formatted("alignas(%d) ", 8 << pick(sample, 4));
    else if (form == 3)
        suffix = "[3]";
    else if (form == 4)
        prefix = formatted("unsigned : %d; ", pick(sample, 3) * 5);
    else if (form == 5 && record > 0)
        return formatted("S%d f%d; ", pick(sample, record < 8 ? record : 8), field);
    sample->checks =
        formatted("%sCHECK(S%d, f%d%s)\n", sample->checks, record, field, form == 3 ? "[2]" : "");
    return formatted("%s%s f%d%s; ", prefix, types[type].name, field, suffix);
}

static void add_random_record(struct sample *sample, int record)
{
    const char *body = "";
    for (int count = 1 + pick(sample, 5); count > 0; count--) {
        const char *field = random_field(sample, record);
        if (pick(sample, 8) == 0)
            field = formatted("%s { %s%s}; ", pick(sample, 2) ? "union" : "struct", field,
                              random_field(sample, record));
        body = formatted("%s%s", body, field);
    }
    static const char *const heads[] = {"union", "struct alignas(64)",
                                        "struct __attribute__((packed))"};
    int form = pick(sample, 8);
    const char *declaration =
        formatted("%s S%d { %s};\n", form < 3 ? heads[form] : "struct", record, body);
    if (form == 3)
        declaration = formatted("#pragma pack(push, %d)\n%s#pragma pack(pop)\n",
                                1 << pick(sample, 3), declaration);
    sample->declarations = formatted("%s%s", sample->declarations, declaration);
    sample->params = formatted("%s, S%d *", sample->params, record);
}

Test(mirrors, random_records_keep_every_field_in_place)
{
    struct sample sample = {.seed = 2024, .declarations = "", .params = "", .checks = ""};
    for (int record = 0; record < 150; record++)
        add_random_record(&sample, record);
    assert_mirrored(
        formatted("%s__global__ void k(int%s) {}\n", sample.declarations, sample.params),
        sample.checks);
}

Test(mirrors, classes_keep_every_field_in_place)
{
    assert_mirrored("struct Empty {};\nstruct Base { double d; char c; };\n"
                    "struct Derived : Empty, Base { char e; };\n"
                    "class Private { int hidden; public: char c; };\n"
                    "struct Reuses : Private { char e; };\n"
                    "struct Virtual { virtual void f() {} int n; };\n"
                    "struct Holds { Empty none; int n; };\n"
                    "__global__ void k(Derived, Reuses, Virtual *, Holds, Empty) {}\n",
                    "CHECK(Derived, c) CHECK(Derived, e) CHECK(Reuses, e) CHECK(Holds, n)\n"
                    "static_assert(sizeof(m_Virtual) == sizeof(Virtual), \"\");\n");
}

Test(mirrors, a_packed_record_may_hold_an_aligned_one)
{
    assert_mirrored("struct alignas(16) Bits { int a : 3; };\n"
                    "struct __attribute__((packed)) Tight { char c; Bits bits; };\n"
                    "__global__ void k(Tight) {}\n",
                    "CHECK(Tight, bits.a)\n");
}

Test(mirrors, take_positional_initialisers)
{
    write_file("k.cl", "typedef struct { char tag; float3 dir; double4 wide; int last; } Ray;\n"
                       "kernel void k(Ray ray) {}\n");
    write_file("user.c",
               "#include \"m.kstub.h\"\nint main(void)\n{\n"
               "    m_Ray ray = {1, {{2, 3, 4}}, {{5, 6, 7, 8}}, 9};\n"
               "    return !(ray.wide.s[0] == 5 && ray.last == 9 && sizeof ray == 96);\n}\n");
    assert_success(kstubgen("gen --name m -o . k.cl"));
    assert_success(run("cc -Wall -Werror" INCLUDE_RUNTIME "user.c && ./a.out"));
}

Test(mirrors, a_layout_that_c_lacks_becomes_bytes_with_a_warning)
{
    write_file("k.cu", "struct Tag {};\nstruct Lean { int n; [[no_unique_address]] Tag tag; };\n"
                       "__global__ void k(Lean lean) {}\n");
    struct outcome outcome = assert_success(kstubgen("gen --name m -o . k.cu"));
    assert_contains(outcome.err, "k.cu:2:8: warning:");
    assert_contains(outcome.err, "[opaque-layout]");
    assert_compiles("m.kstub.c");
}

Test(mirrors, a_field_hides_its_namesake_in_an_anonymous_member_of_a_base)
{
    assert_mirrored("struct B { union { int a; int I; }; };\nstruct D : B { int a; int I_; };\n"
                    "// @kstub items(b.I + d.a)\n__global__ void k(B b, D d) {}\n",
                    "CHECK(B, a) CHECK(D, a) CHECK(D, I_)\n");
}

Test(mirrors, a_pointer_field_takes_no_host_pointer)
{
    write_file("k.cu", "struct View { float *data; };\n__global__ void k(View view) {}\n");
    assert_success(kstubgen("gen --name m -o . k.cu"));
    const char *user = "#include \"m.kstub.h\"\nvoid set(m_View *v, kstub_mem_f32 *m, float *host)";
    write_file("right.c", formatted("%s { v->data = kstub_address_of(m); }\n", user));
    write_file("wrong.c", formatted("%s { v->data = host; }\n", user));
    assert_success(run("cc -c" INCLUDE_RUNTIME "right.c"));
    cr_assert_neq(run("cc -c" INCLUDE_RUNTIME "wrong.c").status, 0);
}
