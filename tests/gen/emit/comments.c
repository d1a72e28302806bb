/* What the comment on a launch stub tells its caller. */
#include "compile.h"

static const char *header_of(const char *sources)
{
    assert_success(kstubgen("gen --name m -o . %s", sources));
    write_file("user.c", "#include \"m.kstub.h\"\n");
    assert_compiles("user.c");
    return read_file("m.kstub.h");
}

Test(comments, use_the_stubs_names_and_the_constants_values)
{
    write_file("k.cu", "/// Scales.\n__global__ void k(int count, float *out, void *raw) {}\n");
    write_file("k.cl", "#define TILE 16\n"
                       "/// @kstub items(n, 2) block(TILE) exact require(n % TILE == 0)\n"
                       "/// @kstub extent(y[2 * (n + 1)], z[n])\n"
                       "kernel void k(int n, global float *y, global void *z) {}\n");
    assert_contains(header_of("k.cu k.cl"),
                    "/** Scales.\n"
                    " *\n"
                    " * - kstub_auto() launches `count` by `2` items.\n"
                    " * - The block is `16`, unless the shape gives one.\n"
                    " * - The items are never rounded up to whole blocks.\n"
                    " * - `out` must hold at least `2 * (count + 1)` elements.\n"
                    " * - `raw` must hold at least `count` bytes.\n"
                    " * - `count % 16 == 0` must be true. */\n"
                    "KSTUB_INLINE kstub_status m_launch_k(");
}

Test(comments, only_doxygens_reach_the_header_and_all_the_manifest)
{
    write_file("k.cl", "// Remark.\n/// First.\n/* Aside. */\n//! Second.\nkernel void a() {}\n"
                       "/* Plain. */\nkernel void b() {}\n/*! Third. */\nkernel void c() {}\n");
    const char *header = header_of("k.cl");
    const char *manifest = assert_success(kstubgen("scan --json k.cl")).out;
    const char *const plain[] = {"Remark.", "Aside.", "Plain."};
    const char *const marked[] = {"First.", "Second.", "Third."};
    for (size_t i = 0; i < 3; i++) {
        cr_assert_null(strstr(header, plain[i]), "%s", plain[i]);
        assert_contains(manifest, plain[i]);
        assert_contains(header, marked[i]);
    }
}

Test(comments, a_family_states_only_what_holds_for_all_members)
{
    write_file("k.cl", "/// @kstub family(same) items(n)\nkernel void a(int n) {}\n"
                       "/// @kstub family(same) items(m)\nkernel void b(int m) {}\n"
                       "/// @kstub family(mixed) extent(p[4])\nkernel void c(global int *p) {}\n"
                       "/// @kstub family(mixed) extent(p[4])\nkernel void d(global char *p) {}\n");
    const char *header = header_of("k.cl");
    assert_contains(header, "launches `n` items. */\nKSTUB_INLINE kstub_status m_launch_same(");
    assert_contains(header,
                    "each one's are checked. */\nKSTUB_INLINE kstub_status m_launch_mixed(");
}
