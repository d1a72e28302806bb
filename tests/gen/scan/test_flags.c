/* Flags as people have them, and files as people save them. */
#include "scanning.h"

#include "support/arena.h"

static const char by_macro[] = "#ifndef T\n#define T int\n#endif\n"
                               "#if defined __CUDACC__\n__global__ void k(T x) {}\n"
                               "#elif defined __OPENCL_VERSION__\nkernel void k(T x) {}\n"
                               "#else\n#include <kstub/kstub.h>\n"
                               "// @kstub host\nvoid k(kstub_range range, T x) {}\n#endif\n";

static void assert_types(const char *flags, const char *cuda, const char *opencl, const char *host)
{
    assert_kernels(scan_text("k.cu", flags, by_macro), formatted("k(%s x)\n", cuda));
    assert_kernels(scan_text("k.cl", flags, by_macro), formatted("k(%s x)\n", opencl));
    assert_kernels(scan_text("k.c", flags, by_macro), formatted("k(%s x)\n", host));
}

Test(flags, pasted_from_every_compiler_at_once)
{
    assert_types("-ccbin g++ -m64 --threads 0 -std=c++14 -gencode arch=compute_75,code=sm_75 "
                 "--generate-code=arch=compute_120,code=[compute_120,sm_120] --use_fast_math -O3 "
                 "-lineinfo -Xcompiler -fPIC,-Wall -Xptxas=-v --expt-relaxed-constexpr -rdc=true "
                 "-Werror all-warnings -maxrregcount 32 -MD -MT k.o -MF k.d -x cu -c -o k.o "
                 "-cl-std=CL2.0 -cl-fast-relaxed-math -cl-mad-enable -cl-nv-verbose -w "
                 "-std=gnu11 -Wall -Werror -g -pthread -fno-strict-aliasing -D T=float",
                 "f32", "f32", "f32");
}

Test(flags, may_be_aimed_at_one_language)
{
    assert_types("-Xcuda -DT=float -Xopencl -D -Xopencl T=short -Xhost -DT=double", "f32", "i16",
                 "f64");
    assert_types("-Wp,-DT=long", "i64", "i64", "i64");
    assert_types("--define-macro A,T=char", "i8", "i32", "i32");
}

Test(flags, that_define_macros_or_change_layouts)
{
    assert_kernels(scan_text("k.cl", "-cl-fast-relaxed-math",
                             "#ifdef __FAST_RELAXED_MATH__\nkernel void fast() {}\n#endif\n"),
                   "fast()\n");
    static const char text[] = "enum E { A };\n#if __cplusplus == 201402 && __CUDACC_RDC__\n"
                               "__global__ void k(E e) {}\n#endif\n";
    struct scanned *plain = scan_text("k.cu", "-std c++14 -dc -fshort-enums", text);
    struct scanned *forwarded = scan_file("k.cu", "-std=c++14 -dc -Xcompiler=-fshort-enums");
    cr_assert_eq(variant_named(plain, "k")->params.items[0]->type->size, 4);
    cr_assert_eq(variant_named(forwarded, "k")->params.items[0]->type->size, 1);
}

Test(flags, may_come_from_an_options_file)
{
    write_file("my include/real.h", "#define T float\n");
    write_file("flags.rsp", "-I\"my include\"\r\n-include real.h");
    assert_types("--options-file flags.rsp", "f32", "i32", "i32");
    assert_types("@flags.rsp", "f32", "f32", "f32");
}

Test(flags, that_no_compiler_takes_are_refused)
{
    static const char *const wrong[][2] = {
        {"--no-such-flag", "unknown compiler flag '--no-such-flag'"},
        {"k.cu", "files go before '--'"},
        {"-I", "'-I' needs a value"},
        {"-Xcuda", "'-Xcuda' needs a compiler flag"},
        {"-std=c++99", "'c++99'"},
        {"-cl-std=CL9.9", "'CL9.9'"},
        {"-arch=ampere", "'ampere'"},
        {"-m32", "64-bit"},
        {"-D1X", "'-D1X'"},
        {"@absent.rsp", "absent.rsp"},
        {"@loop.rsp", "loop.rsp"},
    };
    write_file("loop.rsp", "@loop.rsp");
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_contains(assert_refused(scan_file("k.cl", wrong[i][0])->outcome, "", "usage").err,
                        wrong[i][1]);
}

Test(architectures, must_agree_on_each_signature)
{
    static const char both[] = "-gencode arch=compute_75,code=sm_75 -arch=sm_90a";
    static const char *const sources[][2] = {
        {"#if __CUDA_ARCH__ >= 800\n#define T double\n#else\n#define T float\n#endif\n"
         "__global__ void k(T x) {}\n",
         "parameter 'x' is f32 on sm_75 and f64 on sm_90a"},
        {"\n\n\n\nstruct S { char a[__CUDA_ARCH__ / 100]; };\n__global__ void k(S *s) {}\n",
         "'s.a'"},
        {"\n\n#ifdef __CUDA_ARCH_FEAT_SM90_ALL\n__global__ void k(int n) {}\n#endif\n"
         "__global__ void k(float x) {}\n",
         "named 'k' on sm_75"},
        {"#if __CUDA_ARCH__ >= 800\n// @kstub instantiate(late = k<1>)\n#else\n"
         "// @kstub instantiate(early = k<1>)\n#endif\ntemplate <int N> __global__ void k() {}\n",
         "named 'early' on sm_75 and 'late' on sm_90a"},
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        struct outcome outcome = scan_text("k.cu", both, sources[i][0])->outcome;
        assert_contains(assert_refused(outcome, "k.cu:6:", "architecture-mismatch").err,
                        sources[i][1]);
    }
    assert_kernels(scan_text("k.cu", "-arch=sm_100", sources[0][0]), "k(f64 x)\n");
}

Test(architectures, may_differ_in_their_launch_bounds)
{
    struct scanned *scanned =
        scan_text("k.cu", "-arch=sm_75 -arch=sm_86",
                  "__global__ void __launch_bounds__(__CUDA_ARCH__ < 800 ? 128 : 256) k() {}\n");
    cr_assert_eq(variant_named(scanned, "k")->max_threads, 256);
}

static const char *replaced(const char *text, char from, const char *to)
{
    struct text result = {0};
    for (; *text; text++)
        text_add(&result, *text == from ? to : string_format("%c", *text));
    return text_string(&result);
}

Test(files, saved_in_other_ways_give_the_same)
{
    static const char clean[] = "// Adds.\n// @kstub block(SIZE)\n"
                                "__global__ void first(int n) {}\n"
                                "#define MAKE(name) \\\n __global__ void name(float x) {}\n"
                                "/* @kstub items(2) */\nMAKE(second)\n// the end\n";
    const char *const saved[] = {
        clean,
        formatted("\xEF\xBB\xBF%s", clean),
        replaced(clean, '\n', "\r\n"),
        replaced(clean, '\n', "\r"),
        replaced(clean, '\n', " \n"),
        replaced(clean, ' ', "\t"),
        formatted("%s// caf\xE9", clean),
        formatted("%s// C:\\", clean),
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        struct scanned *scanned = scan_text("a b/$#\xC3\xA9.cu", "-DSIZE=32", saved[i]);
        assert_kernels(scanned, "first(i32 n)\nsecond(f32 x)\n");
        const struct variant *first = variant_named(scanned, "first");
        const struct variant *second = variant_named(scanned, "second");
        cr_assert_str_eq(first->doc.text, "Adds.", "variant %zu", i);
        cr_assert_eq(first->annotations.block.axes[0]->value, 32, "variant %zu", i);
        cr_assert_eq(second->annotations.items.where.line, 6, "variant %zu", i);
    }
}

Test(flags, that_say_where_the_system_is)
{
    write_file("root/usr/include/real.h", "");
    assert_refused(scan_text("k.c", "", "#include <real.h>\n")->outcome, "k.c:1:", "source-error");
    assert_kernels(scan_file("k.c", "--sysroot root"), "");
    assert_kernels(scan_file("k.c", "-isysroot root"), "");
    assert_kernels(scan_text("k.c", "", "#include <unistd.h>\n"), "");
    assert_refused(scan_file("k.c", "-nostdinc")->outcome, "k.c:1:", "source-error");
    assert_kernels(scan_text("k.cu", "-nostdinc -isysroot / -stdlib=libc++", by_macro),
                   "k(i32 x)\n");
    assert_kernels(scan_text("k.c", "-stdlib=libc++", by_macro), "k(i32 x)\n");
}

Test(flags, of_the_host_compiler_define_its_macros)
{
    write_file("choice.h", "#if defined __OPTIMIZE__ && __STDC_VERSION__ == 201112\n"
                           "#define T float\n#endif\n");
    write_file("choice.h.gch", "gpch, which only gcc can read");
    assert_types("-include choice.h -O2 -std=iso9899:2011 -mno-such-thing", "i32", "i32", "f32");
}
