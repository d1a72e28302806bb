/* An OpenCL program that owns its context, queue, program, images and buffer, and has moved one of
 * its two launches to a stub. The runtime borrows all of them, and releases none. */
#include "filters.kstub.h"

#include <CL/cl.h>
#include <kstub/opencl_interop.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 37,
    HEIGHT = 21,
    PIXELS = WIDTH * HEIGHT
};

struct pipeline {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_sampler sampler;
    cl_mem in, out, weights;

    /* New: views of the above. */
    kstub_device *borrowed;
    filters_module *filters;
};

static void check(cl_int error, const char *what)
{
    if (error != CL_SUCCESS) {
        (void)fprintf(stderr, "%s: OpenCL error %d\n", what, error);
        exit(EXIT_FAILURE);
    }
}

static void check_stub(kstub_status status)
{
    if (status != KSTUB_OK) {
        (void)fprintf(stderr, "%s\n", kstub_last_error());
        exit(EXIT_FAILURE);
    }
}

static void build_program(struct pipeline *pipeline)
{
    static char text[1 << 14];
    FILE *file = fopen(KERNEL_FILE, "r");
    if (!file) {
        perror(KERNEL_FILE);
        exit(EXIT_FAILURE);
    }
    size_t size = fread(text, 1, sizeof text, file);
    (void)fclose(file);

    cl_int error;
    const char *source = text;
    pipeline->program = clCreateProgramWithSource(pipeline->context, 1, &source, &size, &error);
    check(error, "creating the program");
    check(clBuildProgram(pipeline->program, 0, NULL, "", NULL, NULL), "building the program");
}

static void open_pipeline(struct pipeline *pipeline, float (*pixels)[4])
{
    cl_int error;
    cl_platform_id platform;
    check(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &pipeline->device, NULL),
          "finding a device");
    cl_context context = clCreateContext(NULL, 1, &pipeline->device, NULL, NULL, &error);
    check(error, "creating a context");
    pipeline->context = context;
    pipeline->queue = clCreateCommandQueue(context, pipeline->device, 0, &error);
    check(error, "creating a queue");
    build_program(pipeline);

    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_image_desc size = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = WIDTH, .image_height = HEIGHT};
    pipeline->in = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &size,
                                 pixels, &error);
    check(error, "creating the input");
    pipeline->out = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &size, NULL, &error);
    check(error, "creating the output");
    pipeline->weights =
        clCreateBuffer(context, CL_MEM_READ_WRITE, PIXELS * sizeof(float), NULL, &error);
    check(error, "creating the weights");
    pipeline->sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &error);
    check(error, "creating a sampler");

    /* New: the program's queue becomes the default stream, and its cl_program the module's code. */
    kstub_source_code code = {.source = "filters.cl", .native = pipeline->program};
    kstub_load_options options = {.sources = &code, .source_count = 1};
    check_stub(kstub_opencl_device_wrap(context, pipeline->device, pipeline->queue, NULL, NULL,
                                        &pipeline->borrowed));
    check_stub(filters_load(pipeline->borrowed, &options, &pipeline->filters));
}

static void close_pipeline(struct pipeline *pipeline)
{
    /* New: the views go before what they look at. */
    check_stub(filters_unload(pipeline->filters));
    check_stub(kstub_device_close(pipeline->borrowed));

    check(clReleaseSampler(pipeline->sampler), "releasing the sampler");
    check(clReleaseMemObject(pipeline->weights), "releasing the weights");
    check(clReleaseMemObject(pipeline->out), "releasing the output");
    check(clReleaseMemObject(pipeline->in), "releasing the input");
    check(clReleaseProgram(pipeline->program), "releasing the program");
    check(clReleaseCommandQueue(pipeline->queue), "releasing the queue");
    check(clReleaseContext(pipeline->context), "releasing the context");
}

/* Still by hand: nothing checks these indices, sizes or types. */
static void extract(const struct pipeline *pipeline, int width, int height)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(pipeline->program, "extract", &error);
    check(error, "finding extract");
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &pipeline->in), "argument 0");
    check(clSetKernelArg(kernel, 1, sizeof(cl_sampler), &pipeline->sampler), "argument 1");
    check(clSetKernelArg(kernel, 2, sizeof(cl_mem), &pipeline->weights), "argument 2");
    check(clSetKernelArg(kernel, 3, sizeof width, &width), "argument 3");
    check(clSetKernelArg(kernel, 4, sizeof height, &height), "argument 4");
    size_t items[] = {(size_t)width, (size_t)height};
    check(clEnqueueNDRangeKernel(pipeline->queue, kernel, 2, NULL, items, NULL, 0, NULL, NULL),
          "launching extract");
    check(clReleaseKernel(kernel), "releasing extract");
}

/* Moved to a stub: a wrong type, order or count fails the build. */
static cl_event expose(const struct pipeline *pipeline, int width, int height, float gain)
{
    cl_event done;
    kstub_shape shape = kstub_2d(width, height, 8, 8);
    shape.native_event = &done;
    check_stub(
        filters_launch_expose(pipeline->filters, NULL, shape, (kstub_image){pipeline->in},
                              (kstub_image){pipeline->out}, (kstub_sampler){pipeline->sampler},
                              kstub_borrow(kstub_mem_f32, pipeline->weights), width, height, gain));
    return done;
}

int main(void)
{
    static float in[PIXELS][4], out[PIXELS][4];
    for (int i = 0; i < PIXELS; i++)
        for (int channel = 0; channel < 4; channel++)
            in[i][channel] = (float)((i + 3 * channel) % 17);

    struct pipeline pipeline;
    open_pipeline(&pipeline, in);
    extract(&pipeline, WIDTH, HEIGHT);
    cl_event done = expose(&pipeline, WIDTH, HEIGHT, 0.5f);
    size_t origin[] = {0, 0, 0}, region[] = {WIDTH, HEIGHT, 1};
    check(clEnqueueReadImage(pipeline.queue, pipeline.out, CL_TRUE, origin, region, 0, 0, out, 1,
                             &done, NULL),
          "reading the output");
    check(clReleaseEvent(done), "releasing the event");
    close_pipeline(&pipeline);

    int wrong = 0;
    for (int i = 0; i < PIXELS; i++)
        for (int channel = 0; channel < 4; channel++)
            wrong += out[i][channel] != in[i][channel] * in[i][0] * 0.5f;
    printf("%d x %d pixels, %d wrong values\n", WIDTH, HEIGHT, wrong);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
