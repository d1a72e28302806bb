/* What the bodies of functions add to a scan: errors, launches and dynamic shared memory. */
#include "scanning.h"

#include "support/arena.h"

Test(body_errors, pass_if_no_constant_needs_them)
{
    static const char *const members[] = {
        "constexpr unsigned apply(unsigned v) const { return v ? __umulhi(v, n) : 0; }",
        "constexpr unsigned apply(unsigned v) const { v += ::__popc(v); return v; }",
        "constexpr unsigned apply() const { nvcuda::thing<int> t{}; return t.x; }",
        "constexpr S(unsigned v) : n(__brev(v)) {}",
        "constexpr auto apply(int v) const { return ::min(v, 4); }",
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *text = formatted(
            "struct S { unsigned n; __device__ %s };\n__global__ void k(S s) {}\n", members[i]);
        assert_kernels(scan_text("k.cu", NO_TOOLKIT, text), "k(struct S s)\n");
    }
    assert_kernels(scan_text("k.cu", NO_TOOLKIT,
                             "__device__ constexpr int bits(int v) { return ::__popc(v); }\n"
                             "struct S { int n; constexpr int f() const { return bits(n); } };\n"
                             "__global__ void k(S s) {}\n"),
                   "k(struct S s)\n");
}

/* clang drops some of these statements, and would then say that the array has 4 elements. */
Test(body_errors, fail_if_a_constant_is_computed_through_them)
{
    static const char *const statements[] = {
        "n += more(n);",
        "n += ::more(n);",
        "n = sizes.most;",
        "if (WIDE) n = 8;",
        "n = 8 8;",
        "typedef wide_t T; n = sizeof(T);",
        "switch (n) { case 4: n += ::more(n); }",
        "n += lost(n);",
        "n += deduced(n);",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        const char *text = formatted(
            "%s%s constexpr int count() { int n = 4; %s return n; }\n"
            "struct S { char a[count()]; };\n__global__ void k(S s) {}\n",
            strstr(statements[i], "lost") ? "constexpr int lost(int n) { return ::more(n); }" : "",
            strstr(statements[i], "deduced") ? "constexpr auto deduced(int n) { return more(n); }"
                                             : "",
            statements[i]);
        struct outcome outcome = scan_text("k.cu", NO_TOOLKIT, text)->outcome;
        cr_assert_eq(outcome.status, 1, "accepted: %s", statements[i]);
        assert_refused(outcome, "k.cu:1:", "source-error");
    }
}

Test(body_errors, fail_if_an_annotation_needs_them)
{
    static const char *const constants[] = {
        "constexpr int PAD = f(1);",
        "enum { PAD = f(1) };",
        "enum { BASE = f(1) };\n#define PAD (BASE + 1)",
        "constexpr int BASE = f(1);\n#define PAD (BASE + 1)",
        "enum { PAD = UNKNOWN };",
        "constexpr int g() { int n = 4; n += ::more(n); return n; } constexpr int PAD = g();",
    };
    static const char *const kernels[] = {"\n", " instantiate(k<int>)\ntemplate <class T> "};
    for (size_t i = 0; i < COUNT_OF(constants) * COUNT_OF(kernels); i++) {
        const char *text = formatted(
            "__device__ constexpr int f(int x) { return x > 9 ? __vimax3_s32(x, x, x) : 16; }\n"
            "%s\n/// @kstub items(n + PAD)%s__global__ void k(int n) {}\n",
            constants[i / 2], kernels[i % 2]);
        cr_assert_eq(scan_text("k.cu", NO_TOOLKIT, text)->outcome.status, 1, "accepted: %s", text);
    }
    assert_success(scan_text("k.cu", NO_TOOLKIT,
                             "enum { OTHER = UNKNOWN }; enum { PAD = 2 };\n"
                             "/// @kstub items(n + PAD)\n__global__ void k(int n) {}\n")
                       ->outcome);
}

Test(body_errors, pass_in_a_branch_that_the_constant_does_not_take)
{
    struct scanned *scanned =
        scan_text("k.cu", NO_TOOLKIT,
                  "constexpr int count(bool fast) { if (fast) { return ::__clz(1); } return 6; }\n"
                  "struct S { char a[count(false)]; };\n__global__ void k(S s) {}\n");
    cr_assert_eq(variant_named(scanned, "k")->params.items[0]->type->size, 6);
}

Test(body_errors, do_not_come_from_a_pragma_in_a_macro)
{
    struct scanned *scanned =
        scan_text("k.cu", NO_TOOLKIT,
                  "#define UNROLL #pragma unroll \\\n 2 // as nvcc allows\n"
                  "constexpr int sum() { int n = 0;\nUNROLL\n"
                  "for (int i = 1; i < 4; i++) n += i;\nreturn n; }\n"
                  "struct S { char a[sum()]; };\n__global__ void k(S s) {}\n");
    cr_assert_eq(variant_named(scanned, "k")->params.items[0]->type->size, 1 + 2 + 3);
}

Test(dynamic_shared, is_noted_where_nothing_sizes_it)
{
    struct scanned *scanned = scan_text(
        "k.cu", NO_TOOLKIT,
        "extern __shared__ float pool[];\n"
        "__device__ float *base() { return pool; }\n"
        "template <class T> __device__ T *as() { extern __shared__ int raw[]; return (T *)raw; }\n"
        "__global__ void own() { extern __shared__ int row[]; __syncthreads(); row[0] = 1; }\n"
        "__global__ void through() { *base() = 1; }\n"
        "/// @kstub instantiate(generic<int>, generic<char>)\n"
        "template <class T> __global__ void generic() { *as<T>() = 1; }\n"
        "/// @kstub shared(float part[4])\n__global__ void sized() { pool[0] = 1; }\n"
        "__global__ void fixed() { __shared__ int row[4]; row[0] = 1; }\n"
        "__global__ void unused() {\n#if 0\nextern __shared__ int row[];\n#endif\n}\n");
    static const char *const users[] = {"own", "through", "generic_i32", "generic_i8", "sized"};
    for (size_t i = 0; i < COUNT_OF(users); i++)
        cr_assert(variant_named(scanned, users[i])->declares_shared, "%s", users[i]);
    cr_assert_not(variant_named(scanned, "fixed")->declares_shared);
    cr_assert_not(variant_named(scanned, "unused")->declares_shared);
    const char *notes = scanned->outcome.err;
    assert_contains(notes, "k.cu:4:17: note: kernel 'own' uses 'extern __shared__'");
    assert_contains(notes, "kernel 'through'");
    assert_contains(notes, "kernel 'generic'");
    assert_lacks(strstr(notes, "kernel 'generic'") + 1, "kernel 'generic'");
    assert_lacks(notes, "kernel 'sized'");
}

Test(launched, instances_that_can_have_no_stub_are_warnings)
{
    write_file("k.cu", "struct Owner { ~Owner() {} };\n"
                       "template <class T> __global__ void k(T t) {}\n"
                       "template <class T> __global__ void idle(T t) {}\n"
                       "/// @kstub skip\ntemplate <class T> __global__ void skipped(T t) {}\n"
                       "void host() { struct Local { int n; };\n"
                       "k<<<1, 1>>>(Local()); k<<<1, 1>>>(Owner()); k<<<1, 1>>>(1.f);\n"
                       "skipped<<<1, 1>>>(1);\n"
                       "k<<<1, 1>>>(unknown()); }\n");
    struct outcome outcome =
        assert_success(kstubgen("scan --launched-instances k.cu -- " NO_TOOLKIT));
    assert_contains(outcome.out, "k_f32");
    assert_lacks(outcome.out, "Owner");
    assert_lacks(outcome.out, "skipped");
    assert_contains(outcome.err, "Local>' gets no stub: a lambda or a local type");
    assert_contains(outcome.err, "'k<Owner>' gets no stub [unstubbed-instance]");
    assert_contains(outcome.err, "'idle' has no explicit instantiation and no launch");
    assert_contains(outcome.err, "k.cu:9:13: note: libclang can't read this host code");
}

/* The hash is part of a public name. It is the upper half of 64-bit FNV-1a of what it replaces. */
Test(names, that_are_very_long_end_in_a_hash)
{
    char word[256] = "";
    memset(word, 'a', sizeof word - 2);
    struct scanned *scanned =
        scan_text("k.cu", NO_TOOLKIT,
                  formatted("struct %s; struct %sb;\ntemplate <class T> __global__ void k() {}\n"
                            "template __global__ void k<%s>();\n"
                            "template __global__ void k<%sb>();\n",
                            word, word, word, word));
    assert_kernels(scanned, formatted("k_%s()\nk_f67f913e()\n", word));
}

Test(attributes, block_size_is_refused_by_name)
{
    static const char kernel[] = "__global__ void __block_size__((128, 1, 1)) k() {}\n";
    struct outcome outcome = scan_text("k.cu", "-arch=sm_90", kernel)->outcome;
    assert_contains(assert_refused(outcome, "k.cu:1:", "unsupported-attribute").err,
                    "'__block_size__'");
    assert_kernels(scan_text("k.cu", "-arch=sm_90", formatted("/// @kstub skip\n%s", kernel)), "");
}
