/* All of darktable's OpenCL kernels, unchanged, as one module. */
#include "darktable.kstub.h"

#include "support/scratch.h"

#include <math.h>
#include <stdlib.h>

#define MUST(call) cr_assert_eq(call, KSTUB_OK, "%s", kstub_last_error())

/* Neither side is a multiple of the block. */
enum {
    WIDTH = 75,
    HEIGHT = 43,
    PIXELS = WIDTH * HEIGHT,
    BLOCK = 8,
    REACH = 80, /* where the filter's response has fallen below a float's precision */
};

static const double sigma = 3;
static const float lowest = 5, highest = 95;

/* Deriche's filter approximates a Gaussian by k (1 + alpha |n|) exp(-alpha |n|). */
static double alpha(void)
{
    return 1.695 / sigma;
}

static double response(int distance)
{
    return (1 + alpha() * abs(distance)) * exp(-alpha() * abs(distance));
}

/* The convolution itself, where the kernels use a recursion. Samples are `step` apart. */
static void convolve(float *out, const float *in, int count, int step)
{
    for (int i = 0; i < count; i++) {
        double sum = 0, weights = 0;
        for (int distance = -REACH; distance <= REACH; distance++) {
            int at = i + distance < 0 ? 0 : i + distance >= count ? count - 1 : i + distance;
            sum += response(distance) * fminf(fmaxf(in[(ptrdiff_t)at * step], lowest), highest);
            weights += response(distance);
        }
        out[(ptrdiff_t)i * step] = (float)(sum / weights);
    }
}

/* Blurs the columns of `image`, and leaves it transposed. */
static void blur_and_transpose(darktable_module *module, kstub_mem_f32 *image,
                               kstub_mem_f32 *scratch, uint32_t width, uint32_t height)
{
    double decay = exp(-alpha());
    double k = (1 - decay) * (1 - decay) / (1 + 2 * alpha() * decay - decay * decay);
    double a0 = k, a1 = k * (alpha() - 1) * decay;
    double a2 = k * (alpha() + 1) * decay, a3 = -k * decay * decay;
    double b1 = -2 * decay, b2 = decay * decay;
    MUST(darktable_launch_gaussian_column_1c(
        module, NULL, kstub_1d(width, BLOCK), image, scratch, width, height, (float)a0, (float)a1,
        (float)a2, (float)a3, (float)b1, (float)b2, (float)((a0 + a1) / (1 + b1 + b2)),
        (float)((a2 + a3) / (1 + b1 + b2)), highest, lowest));
    const uint32_t block = BLOCK;
    MUST(darktable_launch_gaussian_transpose_1c(module, NULL, kstub_2d(width, height, BLOCK, BLOCK),
                                                scratch, image, width, height, block,
                                                kstub_shared_f32_of((int64_t)BLOCK * (BLOCK + 1))));
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

Test(darktable, every_kernel_and_parameter_is_found)
{
    cr_assert_str_eq(run("ls '%s'/*.cl | wc -l", KERNELS).out, "36\n");
    assert_success(kstubgen("gen --name darktable -o . '%s'/*.cl", KERNELS));
    const char *manifest = read_file("darktable.kstub.json");
    cr_assert_eq(occurrences(manifest, "\"pod_bytes\":"), 289);
    cr_assert_eq(occurrences(manifest, "\"kind\":"), 2438);
}

Test(darktable, the_bodies_have_no_error_until_one_is_planted)
{
    assert_lacks(assert_success(kstubgen("scan --check-bodies '%s'/*.cl", KERNELS)).err, "[body-");
    assert_success(
        run("cp '%s'/* . && sed -i '0,/get_global_id/s//get_globl_id/' gaussian.cl", KERNELS));
    const char *place = run("grep -Hn get_globl_id gaussian.cl | cut -d: -f1,2 | tr '\\n' :").out;
    assert_refused(kstubgen("scan --check-bodies gaussian.cl"), place, "body-error");
}

Test(darktable, the_one_channel_blur_matches_a_convolution)
{
    static float input[PIXELS], columns[PIXELS], expected[PIXELS], output[PIXELS];
    uint64_t seed = 1;
    for (int i = 0; i < PIXELS; i++)
        input[i] = (float)random_below(&seed, 10000) / 100;
    for (int x = 0; x < WIDTH; x++)
        convolve(columns + x, input + x, HEIGHT, WIDTH);
    for (int row = 0; row < PIXELS; row += WIDTH)
        convolve(expected + row, columns + row, WIDTH, 1);

    kstub_device *device;
    if (kstub_device_open("opencl", &device) != KSTUB_OK)
        cr_skip_test("%s", kstub_last_error());
    darktable_module *module;
    kstub_mem_f32 image, scratch;
    MUST(darktable_load(device, &(kstub_load_options){.lazy = true}, &module));
    MUST(kstub_alloc(device, &image, PIXELS));
    MUST(kstub_alloc(device, &scratch, PIXELS));
    MUST(kstub_upload(NULL, &image, input, PIXELS));
    blur_and_transpose(module, &image, &scratch, WIDTH, HEIGHT);
    blur_and_transpose(module, &image, &scratch, HEIGHT, WIDTH);
    MUST(kstub_download(NULL, output, &image, PIXELS));
    for (int i = 0; i < PIXELS; i++)
        cr_assert(fabsf(output[i] - expected[i]) < 1e-3f, "pixel %d is %g, not %g", i, output[i],
                  expected[i]);
    MUST(kstub_free(&image));
    MUST(kstub_free(&scratch));
    MUST(darktable_unload(module));
    MUST(kstub_device_close(device));
}
