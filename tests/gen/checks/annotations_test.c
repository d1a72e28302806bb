/* What annotations may say about a kernel, through the command. */
#include "support/scratch.h"

static struct outcome scan_annotated(const char *annotation)
{
    write_file("k.cu",
               formatted("#define TILE 16\n"
                         "#define STEP 0\n"
                         "enum Mode { FAST = 2 };\n"
                         "struct Frame { struct { int pitch; } luma; int2 size; float gain;\n"
                         "               union { short tag; }; };\n"
                         "/// @kstub %s\n"
                         "__global__ void __launch_bounds__(256)\n"
                         "k(int count, float scale, bool wide, Mode mode, Frame frame, "
                         "float *values) {}\n",
                         annotation));
    return kstubgen("scan --json k.cu");
}

Test(annotations, integers_of_every_kind_are_accepted)
{
    struct outcome outcome = assert_success(scan_annotated(
        "items(count * block.x, frame.size.y) block(TILE, TILE) extent(values[frame.luma.pitch]) "
        "require(mode == FAST || wide, frame.tag < grid.x, STEP ? count / STEP : 1, "
        "!STEP || count % STEP) shared(float tile[block.x + 2])"));
    cr_assert_str_empty(outcome.err);
    assert_contains(outcome.out, "frame.luma.pitch");
}

Test(annotations, each_mistake_is_refused_at_its_column)
{
    static const struct {
        const char *annotation;
        int column;
        const char *rule, *message;
    } cases[] = {
        {"items(cuont)", 18, "annotation-name", "did you mean 'count'?"},
        {"items(blockDim.x)", 18, "annotation-name", "did you mean 'block'?"},
        {"items(block.w)", 18, "annotation-name", "write 'block.x'"},
        {"items(frame.luma.ptich)", 18, "annotation-name", "did you mean 'pitch'?"},
        {"items(frame.size.z)", 18, "annotation-name", "i32x2, which has no lane 'z'"},
        {"extent(value[count])", 19, "annotation-name", "did you mean 'values'?"},
        {"items(2 * scale)", 22, "annotation-type", "'scale' is f32"},
        {"items(frame.gain)", 18, "annotation-type", "'frame.gain' is f32"},
        {"items(frame)", 18, "annotation-type", "struct Frame"},
        {"require(values)", 20, "annotation-type", "device memory"},
        {"items(count.x)", 18, "annotation-type", "only a struct or vector"},
        {"extent(count[1])", 19, "annotation-type", "only device memory has an extent"},
        {"aligned(value, 16)", 20, "annotation-name", "did you mean 'values'?"},
        {"aligned(count, 16)", 20, "annotation-type", "only device memory"},
        {"aligned(values, scale)", 28, "annotation-type", "'scale' is f32"},
        {"aligned(values, 12)", 28, "annotation-value", "a power of two, not 12"},
        {"aligned(values, STEP)", 28, "annotation-value", "'STEP', which is 0"},
        {"aligned(values)", 26, "annotation-syntax", "expected ','"},
        {"items(grid.x)", 18, "annotation-value", "'items' cannot use 'grid'"},
        {"block(8, block.x)", 21, "annotation-value", "its own size"},
        {"block(0)", 18, "annotation-value", "not 0"},
        {"block(TILE - 16)", 18, "annotation-value", "'TILE - 16', which is 0"},
        {"block(32, TILE)", 12, "annotation-value",
         "512 threads, but kernel 'k' allows at most 256"},
        {"items(1 + count / 0)", 22, "annotation-value", "'count / 0' divides by zero"},
        {"items(wide ? 1 : ceil_div(count, STEP))", 29, "annotation-value", "divides by zero"},
        {"items(count << 64)", 18, "annotation-value", "shifts by"},
        {"items(1 << 63)", 18, "annotation-value", "overflows"},
        {"extent(values[-1])", 26, "annotation-value", "cannot be negative"},
        {"require(TILE % 3 == 0)", 20, "annotation-value", "always false"},
        {"blcok(128)", 12, "unknown-annotation", "did you mean 'block'?"},
        {"block(8", 19, "annotation-syntax", "expected ')'"},
        {"block(8) block(4)", 21, "repeated-annotation", "the earlier one is here"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(assert_refused(scan_annotated(cases[i].annotation),
                                       formatted("k.cu:6:%d:", cases[i].column), cases[i].rule)
                            .err,
                        cases[i].message);
}

Test(annotations, one_run_reports_every_mistake)
{
    struct outcome outcome = scan_annotated("items(a + b) block(0) extent(c[scale])");
    assert_refused(outcome, "k.cu:6:18:", "annotation-name");
    assert_refused(outcome, "k.cu:6:22:", "annotation-name");
    assert_refused(outcome, "k.cu:6:31:", "annotation-value");
    assert_refused(outcome, "k.cu:6:41:", "annotation-name");
    assert_refused(outcome, "k.cu:6:43:", "annotation-type");
}

Test(annotations, a_line_without_its_marker_gets_a_warning)
{
    assert_contains(assert_success(scan_annotated("items(count)\n/// block(8)")).err,
                    "k.cu:7:5: warning: this line is read as documentation");
}

Test(annotations, a_block_must_be_the_required_one)
{
    static const char kernel[] =
        "// @kstub block(%s)\nkernel __attribute__((reqd_work_group_size(8, 4, 1))) void k() {}\n";
    write_file("k.cl", formatted(kernel, "8, 4"));
    assert_success(kstubgen("scan k.cl"));
    write_file("k.cl", formatted(kernel, "8"));
    assert_contains(assert_refused(kstubgen("scan k.cl"), "k.cl:1:11:", "annotation-value").err,
                    "requires a block size of 4 in y, not 1");
}

Test(annotations, a_vector_named_grid_hides_the_launch_grid)
{
    write_file("k.cl", "// @kstub items(grid.x, grid.y)\nkernel void k(int2 grid) {}\n");
    assert_success(kstubgen("scan k.cl"));
}

Test(annotations, a_file_annotates_sources_and_is_quoted_in_errors)
{
    write_file("k.cl", "kernel void blur_x(int n) {}\nkernel void blur_y(int m) {}\n");
    write_file("a.json", "\xef\xbb\xbf{\r\n  \"k.cl:blur_x\": \"name(rows) items(n)\",\r\n"
                         "  \"*_y\": \"skip\"\r\n}");
    struct outcome outcome = assert_success(kstubgen("scan --annotations a.json k.cl"));
    assert_contains(outcome.out, "rows");
    assert_lacks(outcome.out, "blur_y");

    write_file("a.json", "{\n  \"blur_*\": \"items(n)\"\n}");
    outcome = assert_refused(kstubgen("scan --annotations a.json k.cl"),
                             "a.json:2:20:", "annotation-name");
    assert_contains(outcome.err, "kernel 'blur_y'");
    assert_contains(outcome.err, "2 |   \"blur_*\": \"items(n)\"");

    write_file("a.json", "{\"blru_x\": \"exact\"}");
    assert_refused(kstubgen("scan --annotations a.json k.cl"), "a.json:1:2:", "unmatched-key");
    write_file("a.json", "{\"blur_x\" \"exact\"}");
    assert_refused(kstubgen("scan --annotations a.json k.cl"), "a.json:1:", "annotations-file");
}

Test(annotations, a_constant_above_int64_max_is_refused_as_such)
{
    write_file("k.cl", "#define ALL 0xffffffffffffffffUL\n// @kstub require(n != ALL)\n"
                       "kernel void k(ulong n) {}\n");
    assert_contains(assert_refused(kstubgen("scan k.cl"), "k.cl:2:", "annotation-name").err,
                    "fits in int64_t");
}

Test(annotations, shared_memory_takes_no_alignment)
{
    write_file("k.cl", "/// @kstub aligned(tile, 16)\nkernel void k(local float *tile) {}\n");
    assert_refused(kstubgen("scan k.cl"), "k.cl:1:20:", "shared-mismatch");
}
