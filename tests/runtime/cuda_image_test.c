/* Loading CUDA images, and borrowing contexts and modules. The descriptors and the PTX are written
 * out here, because they say what no one compiler would. */
#include "backends/cuda/cuda_backend.h"
#include "conf.kstub.h"
#include "cuda_double.h"
#include "driver_api.h"
#include "support.h"

#include <kstub/cuda_interop.h>
#include <stdlib.h>

#define PTX ".version 8.0\n.target sm_90\n.address_size 64\n"
#define ENTRY(name, params) ".visible .entry " name "(" params ")\n{\nret;\n}\n"
#define RIGHT_PARAMS ".param .u64 p, .param .u32 n"

static const char image[] = PTX ENTRY("scale", RIGHT_PARAMS);

static kstub_param_descriptor params[] = {{"pixels", KSTUB_PARAM_MEMORY, 8, 8},
                                          {"count", KSTUB_PARAM_SCALAR, 4, 4}};
static kstub_kernel_descriptor kernel = {"scale", params, 2, {{.symbol = "scale"}}};
static kstub_source_descriptor source = {
    .name = "scale.cu", .language = KSTUB_LANGUAGE_CUDA, .code = image, .size = sizeof image - 1};
static kstub_module_descriptor descriptor = {KSTUB_ABI, "filters", &source, 1, &kernel, 1};

static kstub_device *device;
static kstub_module *module;

static kstub_status load(const kstub_load_options *options)
{
    if (!device)
        assert_ok(kstub_device_open("cuda", &device));
    return kstub_module_load(device, &descriptor, options, &module);
}

static kstub_status launch_on(kstub_module *target, const kstub_stream *stream, kstub_shape shape)
{
    uint64_t pixels = 0;
    int32_t count = 0;
    kstub_launch launch;
    KSTUB_TRY(kstub_launch_begin(&launch, target, 0, stream, &shape));
    KSTUB_TRY(kstub_launch_resolve(&launch, false));
    return kstub_launch_submit(&launch, (void *[]){&pixels, &count}, NULL, 0);
}

static kstub_status launch(void)
{
    return launch_on(module, NULL, kstub_1d(1, 1));
}

Test(cuda_image, parameters_are_held_against_the_stub)
{
    assert_fails(load(with_code(PTX ENTRY("scale", ".param .u64 p, .param .u64 n"))),
                 KSTUB_ERROR_MISMATCH,
                 "can't load module 'filters' on cuda:0: in the image of scale.cu, parameter "
                 "'count' of kernel 'scale' has 8 bytes, and in the stub 4");
    assert_fails(load(with_code(PTX ENTRY("scale", ".param .u64 p"))), KSTUB_ERROR_MISMATCH,
                 "kernel 'scale' lacks parameter 'count'");
    assert_fails(load(with_code(PTX ENTRY("scale", RIGHT_PARAMS ", .param .f32 s"))),
                 KSTUB_ERROR_MISMATCH, "more parameters than the stub's 2");
    cr_assert_null(module);
    assert_ok(kstub_device_close(device));
    cr_assert_eq(cuda_double_live_objects(), 0);
}

Test(cuda_image, an_older_driver_loads_without_the_check)
{
    assert_ok(kstub_device_open("cuda", &device));
    kstub_cuda_of(device)->driver.cuFuncGetParamInfo = NULL;
    assert_ok(load(NULL));
    assert_ok(launch());
}

Test(cuda_image, the_callers_image_is_copied_and_terminated)
{
    char bytes[sizeof image + 4] = {0};
    memset(bytes, 0xAA, sizeof bytes - 1);
    memcpy(bytes, image, sizeof image - 1);
    assert_fails(load(with_code(bytes)), KSTUB_ERROR_BUILD, "ptxas fatal: unexpected character");

    const kstub_source_code code = {.source = "scale.cu", .code = bytes, .size = sizeof image - 1};
    assert_ok(load(&(kstub_load_options){.sources = &code, .source_count = 1, .lazy = true}));
    memset(bytes, 0, sizeof bytes);
    assert_ok(launch());
}

Test(cuda_image, a_lazy_module_reports_at_first_use_and_builds_once)
{
    cuda_double.newest_ptx = 78;
    assert_ok(load(&(kstub_load_options){.lazy = true}));
    cr_assert_eq(cuda_double_call_count("cuModuleLoadDataEx"), 0);
    for (int i = 0; i < 2; i++) {
        assert_fails(launch(), KSTUB_ERROR_BUILD, "the PTX is newer than the driver");
        cr_assert_eq(kstub_last_driver_error(), 222);
    }
    cr_assert_eq(cuda_double_call_count("cuModuleLoadDataEx"), 1);
}

Test(cuda_image, ptx_for_a_newer_architecture_is_refused_with_the_drivers_log)
{
    cuda_double.architecture = 86;
    assert_fails(load(NULL), KSTUB_ERROR_BUILD, "SM version specified by .target is higher");
    cr_assert_eq(kstub_last_driver_error(), 218);
}

/* The numbers are those of cuda.h. */
Test(cuda_image, every_code_that_rejects_an_image_is_a_build_error)
{
    static const unsigned codes[] = {200, 209, 218, 221, 222, 223, 225, 300, 302, 303, 500};
    assert_ok(kstub_device_open("cuda", &device));
    assert_ok(cuCtxSetCurrent(kstub_cuda_context(device)));
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        cuda_double_fail(1, codes[i]);
        assert_fails(load(NULL), KSTUB_ERROR_BUILD, "the image of scale.cu doesn't load");
        cr_assert_str_eq(cuda_double_failed_call(), "cuModuleLoadDataEx");
        cr_assert_eq(kstub_last_driver_error(), (int)codes[i]);
    }
    cuda_double_fail(1, CUDA_ERROR_OUT_OF_MEMORY);
    assert_fails(load(NULL), KSTUB_ERROR_OUT_OF_MEMORY, "doesn't load");
}

Test(cuda_image, missing_code_fails_the_launch_and_not_the_load)
{
    assert_ok(load(with_code(PTX ENTRY("other", ""))));
    assert_fails(launch(), KSTUB_ERROR_NOT_FOUND, "the image of scale.cu has no entry 'scale'");
    source.code = NULL;
    assert_ok(load(NULL));
    assert_fails(launch(), KSTUB_ERROR_NOT_FOUND, "no image of scale.cu is embedded");
}

Test(cuda_image, a_static_kernel_is_found_in_either_spelling)
{
    const char *const spellings[][2] = {{"_ZL5scalePfi", "_Z5scalePfi"},
                                        {"_ZN1a2L2L5scaleEPfi", "_ZN1a2L25scaleEPfi"},
                                        {"_ZN2nsL5scaleIfEEvPT_i", "_ZN2ns5scaleIfEEvPT_i"}};
    for (size_t i = 0; i < 6; i++) {
        const char *in_image = spellings[i / 2][i % 2];
        kernel.variants[0].symbol = spellings[i / 2][1 - i % 2];
        assert_ok(load(with_code(formatted(PTX ENTRY("%s", RIGHT_PARAMS), in_image))));
        assert_ok(launch());
        cr_assert_str_eq(cuda_double_last_launch()->name, in_image);
    }
}

Test(cuda_image, a_cluster_must_divide_the_grid)
{
    memcpy(kernel.variants[0].cluster, (uint32_t[]){2, 1, 1}, sizeof kernel.variants[0].cluster);
    assert_ok(
        load(with_code(PTX ".entry scale(" RIGHT_PARAMS ")\n.reqnctapercluster 2, 1, 1\n{}")));
    assert_ok(launch_on(module, NULL, kstub_1d(128, 32)));
    assert_fails(launch_on(module, NULL, kstub_1d(96, 32)), KSTUB_ERROR_INVALID_ARGUMENT,
                 "grid.x is 3 blocks, which isn't a multiple of the cluster's 2");
}

Test(cuda_image, the_parameter_limit_is_the_devices)
{
    params[1].size = 4400;
    const kstub_load_options lazy = {.lazy = true};
    assert_ok(load(&lazy));
    cuda_double.driver_version = 12000;
    device = NULL;
    assert_fails(load(&lazy), KSTUB_ERROR_LIMIT,
                 "kernel 'scale' has 4408 bytes of parameters, and this device allows 4096");
    cuda_double.driver_version = 12010;
    cuda_double.architecture = 60;
    device = NULL;
    assert_fails(load(&lazy), KSTUB_ERROR_LIMIT, "allows 4096");
}

Test(cuda_image, wrong_options_and_versions_are_named)
{
    kstub_source_code codes[] = {{.source = "other.cu", .code = image}, {.code = image}};
    kstub_load_options options = {.sources = codes, .source_count = 2};
    assert_fails(load(&options), KSTUB_ERROR_NOT_FOUND, "the module has no source 'other.cu'");
    codes[0].source = NULL;
    assert_fails(load(&options), KSTUB_ERROR_INVALID_ARGUMENT, "is for the same source");
    options.source_count = 0;
    assert_fails(load(&options), KSTUB_ERROR_INVALID_ARGUMENT, "but not 'source_count'");
    assert_fails(load(with_code(NULL)), KSTUB_ERROR_INVALID_ARGUMENT, "either 'code' or 'native'");
    assert_fails(load(with_code("\177ELF")), KSTUB_ERROR_INVALID_ARGUMENT, "needs its 'size'");
    descriptor.abi = KSTUB_ABI + 1;
    assert_fails(load(NULL), KSTUB_ERROR_MISMATCH, "the stubs were generated for ABI");
}

static void *new_context(void)
{
    void *context;
    cr_assert(cuInit(0) == 0 && cuCtxCreate_v2(&context, 0, 0) == 0);
    return context;
}

static void *current_context(void)
{
    void *context;
    cr_assert_eq(cuCtxGetCurrent(&context), 0);
    return context;
}

Test(cuda_borrow, launches_in_contexts_a_b_a_leave_the_current_one)
{
    void *contexts[] = {new_context(), new_context()}, *callers = new_context();
    kstub_module *modules[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(kstub_cuda_device_wrap(contexts[i], NULL, NULL, &device));
        assert_ok(load(NULL));
        modules[i] = module;
    }
    for (int i = 0; i < 3; i++) {
        assert_ok(launch_on(modules[i % 2], NULL, kstub_1d(1, 1)));
        cr_assert_eq(cuda_double_last_launch()->context, contexts[i % 2]);
        cr_assert_eq(current_context(), callers);
    }
}

Test(cuda_borrow, a_thread_without_a_context_is_left_without)
{
    assert_ok(load(NULL));
    assert_ok(launch());
    cr_assert_null(current_context());
    assert_fails(kstub_cuda_device_wrap(NULL, NULL, NULL, &device), KSTUB_ERROR_INVALID_ARGUMENT,
                 "this thread has no current one");
}

Test(cuda_borrow, what_was_borrowed_is_left_as_it_was)
{
    void *context = new_context(), *native_stream, *native_module, *function;
    unsigned long long pointer;
    cuStreamCreate(&native_stream, 1);
    cuMemAlloc_v2(&pointer, 64);
    cuModuleLoadData(&native_module, image);
    cuModuleGetFunction(&function, native_module, "scale");
    size_t objects = cuda_double_live_objects();

    kstub_stream stream;
    kstub_mem_f32 memory;
    kstub_kernel *found;
    kstub_shape roomy = kstub_1d(1, 1);
    roomy.shared_bytes = 60000;
    assert_ok(kstub_cuda_device_wrap(NULL, NULL, NULL, &device));
    size_t made = allocations_made();
    assert_ok(kstub_cuda_stream_wrap(device, native_stream, &stream));
    assert_ok(kstub_wrap(device, &memory, pointer, 16));
    cr_assert_eq(allocations_made(), made);
    assert_ok(load(with_native(native_module)));
    assert_ok(launch_on(module, &stream, roomy));
    assert_ok(kstub_module_kernel(module, "scale", &found));
    cr_assert(kstub_cuda_context(device) == context && kstub_cuda_function(found) == function);
    cr_assert(cuda_double_last_launch()->stream == native_stream);
    cr_assert(kstub_cuda_pointer(&memory) == pointer);
    assert_ok(kstub_free(&memory));
    assert_ok(kstub_stream_destroy(&stream));
    assert_ok(kstub_module_unload(module));
    assert_ok(kstub_device_close(device));

    int allowed = 0;
    cuFuncGetAttribute(&allowed, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);
    cr_assert_eq(allowed, CUDA_DOUBLE_SHARED_BYTES);
    cr_assert_eq(cuda_double_live_objects(), objects);
}

Test(cuda_borrow, foreign_streams_and_mismatched_modules_are_refused)
{
    void *native_stream, *native_module;
    kstub_stream stream;
    new_context();
    cuStreamCreate(&native_stream, 1);
    assert_ok(kstub_cuda_device_wrap(new_context(), NULL, NULL, &device));
    assert_fails(kstub_cuda_stream_wrap(device, native_stream, &stream),
                 KSTUB_ERROR_INVALID_ARGUMENT, "belongs to another context");
    cuModuleLoadData(&native_module, PTX ENTRY("scale", ".param .u64 p"));
    assert_fails(load(with_native(native_module)), KSTUB_ERROR_MISMATCH, "lacks parameter");
    cr_assert_eq(cuModuleUnload(native_module), 0);
}

/* Each kernel needs its function and four attributes. The load adds the image, a push and a pop. */
Test(cuda_load, an_image_that_the_build_checked_takes_five_calls_a_kernel)
{
    device = open_or_skip("cuda", conf_backends());
    const char *count =
        run("grep -c __global__ '" PROJECT_DIR "/tests/runtime/inputs/conformance.cu'").out;
    void *const contexts[] = {NULL, kstub_cuda_context(device), new_context()};
    for (size_t i = 0; i < sizeof contexts / sizeof *contexts; i++) {
        conf_module *loaded;
        cr_assert_eq(cuCtxSetCurrent(contexts[i]), 0);
        size_t before = cuda_double_call_count(NULL);
        assert_ok(conf_load(device, NULL, &loaded));
        cr_assert_eq(cuda_double_call_count(NULL) - before, 5 * strtoul(count, NULL, 10) + 3);
        cr_assert_eq(current_context(), contexts[i]);
        assert_ok(conf_unload(loaded));
    }
}

/* The tables say that the image was checked, though its second parameter is too large. */
static kstub_status load_as_checked(const char *symbol, const kstub_load_options *options)
{
    static const char wrong[] = PTX ENTRY("_Z5scalePfi", ".param .u64 p, .param .u64 n");
    static const kstub_code_row codes[] = {
        KSTUB_CODE(KSTUB_FORMAT_CUDA_IMAGE, KSTUB_BYTES(wrong), .is_checked = true)};
    static const kstub_source_row sources[] = {KSTUB_SOURCE("scale.cu", KSTUB_LIST(code, codes))};
    static const kstub_param_row rows[] = {KSTUB_MEMORY("pixels", READ, 4),
                                           KSTUB_SCALAR("count", 4, 4)};
    static kstub_variant_row variants[1];
    static const kstub_kernel_row kernels[] = {
        KSTUB_KERNEL("scale", KSTUB_LIST(param, rows), KSTUB_LIST(variant, variants))};
    static const kstub_module_table table =
        KSTUB_MODULE("filters", KSTUB_LIST(source, sources), KSTUB_LIST(kernel, kernels));
    variants[0].symbol = symbol;
    return kstub_module_create(device, &table, options, &module);
}

Test(cuda_load, code_that_the_build_did_not_see_is_still_checked)
{
    static const char other[] = PTX ENTRY("_Z5scalePfi", ".param .u64 p");
    void *context = new_context(), *native;
    assert_ok(kstub_cuda_device_wrap(context, NULL, NULL, &device));
    assert_ok(load_as_checked("_Z5scalePfi", NULL));
    assert_fails(load_as_checked("_ZL5scalePfi", NULL), KSTUB_ERROR_MISMATCH, "has 8 bytes");
    assert_fails(load_as_checked("_Z5scalePfi", with_code(other)), KSTUB_ERROR_MISMATCH, "lacks");
    cr_assert_eq(cuModuleLoadData(&native, other), 0);
    cr_assert_eq(cuCtxSetCurrent(NULL), 0);
    assert_fails(load_as_checked("_Z5scalePfi", with_native(native)), KSTUB_ERROR_MISMATCH,
                 "lacks");
    cr_assert_null(current_context());
}

Test(cuda_load, a_lazy_load_leaves_every_call_until_first_use)
{
    kstub_kernel *found;
    assert_ok(kstub_device_open("cuda", &device));
    size_t before = cuda_double_call_count(NULL);
    assert_ok(load_as_checked("_Z5scalePfi", &(kstub_load_options){.lazy = true}));
    assert_ok(kstub_module_kernel(module, "scale", &found));
    cr_assert_eq(cuda_double_call_count(NULL), before);
    cr_assert_not_null(kstub_cuda_function(found));
    /* The image and the kernel each have a push and a pop. */
    cr_assert_eq(cuda_double_call_count(NULL) - before, (1 + 2) + (5 + 2));
    cr_assert_null(current_context());
}

static unsigned refuse_to_wait(void)
{
    return 4242;
}

static void *resolve_one(void *user, const char *symbol)
{
    ++*(int *)user;
    return strcmp(symbol, "cuCtxSynchronize") == 0 ? (void *)refuse_to_wait : NULL;
}

Test(cuda_borrow, the_resolver_comes_first_and_the_library_second)
{
    int asked = 0;
    assert_ok(kstub_cuda_device_wrap(new_context(), resolve_one, &asked, &device));
    cr_assert_eq((size_t)asked, sizeof(struct kstub_cuda_driver) / sizeof(void *));
    assert_fails(kstub_device_sync(device), KSTUB_ERROR_DRIVER, "(4242)");
    assert_ok(load(NULL));
    assert_ok(launch());
}

static int launches;

static void launch_again(void)
{
    cr_expect_eq(launch(), KSTUB_OK);
}

static unsigned wait_for_another_launch(CUfunction function, unsigned grid_x, unsigned grid_y,
                                        unsigned grid_z, unsigned block_x, unsigned block_y,
                                        unsigned block_z, unsigned shared_bytes, CUstream stream,
                                        void **values, void **extra)
{
    if (launches++ == 0)
        run_on_thread(launch_again);
    return cuLaunchKernel(function, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes,
                          stream, values, extra);
}

static void *resolve_launch(void *user, const char *symbol)
{
    (void)user;
    return strcmp(symbol, "cuLaunchKernel") == 0 ? (void *)wait_for_another_launch : NULL;
}

/* A lock would leave both threads waiting. */
Test(cuda_borrow, a_launch_holds_up_no_other, .timeout = 300)
{
    assert_ok(kstub_cuda_device_wrap(new_context(), resolve_launch, NULL, &device));
    assert_ok(load(NULL));
    assert_ok(launch());
    cr_assert_eq(launches, 2);
}
