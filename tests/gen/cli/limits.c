/* Input past a limit must be refused, and not end in the kernel's own limits on time or memory. */
#include "support/scratch.h"

#include <sys/resource.h>

static struct outcome generate(const char *arguments, int megabytes)
{
    struct outcome outcome =
        run("ulimit -t 20; ulimit -v %d; '" KSTUBGEN "' gen --name m -o out %s", megabytes * 1024,
            arguments);
    cr_assert(outcome.status == 0 || !file_exists("out"));
    return outcome;
}

static void assert_over_limit(const char *arguments, const char *place, const char *limit)
{
    assert_contains(assert_refused(generate(arguments, 1536), place, "input-limit").err, limit);
}

Test(limits, of_file_sizes)
{
    write_file("k.cu", "__global__ void k() {}\n");
    assert_success(run("truncate -s 20G huge"));
    assert_over_limit("-x opencl huge", "huge:", "16 MiB");
    assert_over_limit("-x opencl /dev/zero", "/dev/zero:", "16 MiB");
    assert_over_limit("--annotations huge k.cu", "huge:", "16 MiB");
    assert_over_limit("--host-header huge k.cu", "huge:", "16 MiB");
    assert_over_limit("--image huge k.cu", "huge:", "256 MiB");
}

Test(limits, of_kernels)
{
    assert_success(run("seq 60000 | sed 's/.*/kernel void k&(int n) {}/' >k.cl && "
                       "head -n 30000 k.cl >a.cl && tail -n 30000 k.cl >b.cl"));
    assert_over_limit("k.cl", "k.cl:", "50000");
    assert_over_limit("a.cl b.cl", "b.cl:20001:", "50000");
}

Test(limits, of_parameters)
{
    assert_success(run("{ echo 'kernel void k('; seq 20000 | sed 's/.*/char p&,/'; "
                       "echo 'char last) {}'; } >k.cl"));
    assert_over_limit("k.cl", "k.cl:1:", "1024");
}

Test(limits, of_nested_types)
{
    assert_success(run("{ echo 'struct S0 { int n; };'; for i in $(seq 500); do "
                       "echo \"struct S$i { struct S$((i - 1)) in; };\"; done; "
                       "echo 'kernel void k(struct S500 s) {}'; } >k.cl"));
    assert_over_limit("k.cl", "k.cl:", "64");
}

Test(limits, of_nested_expressions)
{
    static const char *const repeats[] = {"(", "-", "n+", "n?n:"};
    for (size_t i = 0; i < sizeof repeats / sizeof *repeats; i++) {
        assert_success(
            run("{ printf '// @kstub items('; yes -- '%s ' | head -n 200000 | tr -d '\\n'; "
                "printf 'n)\\nkernel void k(int n) {}\\n'; } >k.cl",
                repeats[i]));
        assert_over_limit("k.cl", "k.cl:1:", "64");
    }
}

Test(limits, running_out_of_memory_is_an_error)
{
    write_file("k.cu", "__global__ void k() {}\n");
    assert_success(run("truncate -s 250M large"));
    assert_refused(generate("--image large k.cu", 640), "kstubgen:", "internal");
}

/* clang allows this depth, and needs more than 2 MiB of stack for it. */
Test(limits, an_unlimited_stack_leaves_the_other_threads_enough)
{
    for (int i = 0; i < 2; i++)
        write_file(formatted("k%d.cu", i),
                   formatted("template <int N> struct D { enum { size = D<N - 1>::size + 1 }; };\n"
                             "template <> struct D<0> { enum { size = 0 }; };\n"
                             "struct S { char bytes[D<1000>::size]; };\n"
                             "__global__ void k%d(S s) {}\n",
                             i));
    if (run("ulimit -s unlimited").status != 0)
        cr_skip_test("the stack has a hard limit here");
    assert_success(run("ulimit -s unlimited; '" KSTUBGEN "' scan -j 2 k0.cu k1.cu"));
}

/* The most memory that any program of this test has had. */
static long peak_megabytes(void)
{
    struct rusage usage;
    cr_assert_eq(getrusage(RUSAGE_CHILDREN, &usage), 0);
    return usage.ru_maxrss / 1024;
}

/* Beyond what a run with one kernel takes, which is mostly libclang. */
static void assert_fits(const char *arguments, long megabytes)
{
    write_file("one.cu", "__global__ void k() {}\n");
    assert_success(generate("one.cu", 1536));
    long least = peak_megabytes();
    assert_success(generate(arguments, 1536));
    cr_assert_lt(peak_megabytes() - least, megabytes);
}

Test(memory, of_many_kernels)
{
    assert_success(
        run("seq 10000 | sed 's|.*|// @kstub items(n) extent(x[n], y[n])\\n"
            "kernel void k&(int n, float a, global float *x, global float *y) {}|' >k.cl"));
    assert_fits("k.cl", 250);
    assert_contains(read_file("out/m.kstub.h"), "m_launch_k10000(");
}

Test(memory, of_many_instances)
{
    assert_success(run("{ seq 1000 | sed 's|.*|// @kstub instantiate(k<&>)|'; "
                       "echo 'template <int N> __global__ void k(int n) {}'; } >k.cu"));
    assert_success(run("echo \"{\\\"k\\\": \\\"block(N %% 8 + 1) instantiate($(seq -s, -f 'k<%%g>' "
                       "1001 2000))\\\"}\" >k.json"));
    assert_fits("--annotations k.json k.cu", 150);
    cr_assert_str_eq(run("grep -c '\"name\": \"k_' out/m.kstub.json").out, "2000\n");
}
