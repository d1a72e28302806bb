/* Building programs. The device's own compiler proves their signatures as it does so. */
#include "cache/cache.h"
#include "opencl_backend.h"

#include <stdio.h>
#include <stdlib.h>

kstub_status kstub_opencl_build_text(const kstub_device *device, cl_program program, cl_uint which,
                                     char **text)
{
    cl_device_id id = kstub_opencl_of(device)->id;
    size_t size = 0;
    *text = NULL;
    KSTUB_TRY(KSTUB_OPENCL_CALL(device, clGetProgramBuildInfo, program, id, which, 0, NULL, &size));
    *text = calloc(1, size + 1);
    if (!*text)
        return kstub_fail_no_memory();
    if (size == 0)
        return KSTUB_OK;
    return KSTUB_OPENCL_CALL(device, clGetProgramBuildInfo, program, id, which, size, *text, NULL);
}

/* NVIDIA's program binary is PTX: comments, and then a directive that can't start OpenCL C. */
static bool is_ptx(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        if (strncmp(text, "//", 2) != 0)
            return strncmp(text, ".version", strlen(".version")) == 0;
        text += strcspn(text, "\n");
    }
}

/* Source may end in the NUL that sizeof counts. A binary has others, unless it is PTX. */
bool kstub_opencl_is_proved(const struct kstub_program *program)
{
    return !program->borrowed && strlen(program->code) + 1 >= program->size &&
           !is_ptx(program->code);
}

/* Building one program with one set of options, which may take several compilations. */
struct build {
    const kstub_module *module;
    const struct kstub_program *program;
    char *options;
    char *retried_options; /* what the result was built with instead, or NULL */
    cl_program native;     /* from the last compilation, if that succeeded */
    cl_int error;          /* of the last call of clBuildProgram that failed */
    char *log;             /* its log, if there is one */
};

/* What surrounds the source's text in one compilation. */
struct surroundings {
    const char *before, *kernel_list, *proof;
};

static void release_native(struct build *build)
{
    if (build->native)
        kstub_opencl_of(build->module->device)->driver.clReleaseProgram(build->native);
    build->native = NULL;
}

static kstub_status create(struct build *build, struct surroundings around)
{
    const kstub_device *device = build->module->device;
    const struct kstub_opencl *opencl = kstub_opencl_of(device);
    const struct kstub_program *program = build->program;
    const unsigned char *binary = program->code;
    if (!kstub_opencl_is_proved(program))
        return KSTUB_OPENCL_CREATE(device, clCreateProgramWithBinary, &build->native,
                                   opencl->context, 1, &opencl->id, &program->size, &binary, NULL);
    /* The caller's text may lack its last newline, or end in a backslash. */
    const char *parts[] = {around.before, program->code, "\n\n", around.kernel_list, around.proof};
    cl_uint count = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i])
            parts[count++] = parts[i];
    return KSTUB_OPENCL_CREATE(device, clCreateProgramWithSource, &build->native, opencl->context,
                               count, parts, NULL);
}

static kstub_status compile(struct build *build, struct surroundings around)
{
    const kstub_device *device = build->module->device;
    const struct kstub_opencl *opencl = kstub_opencl_of(device);
    release_native(build);
    kstub_status status = create(build, around);
    if (status != KSTUB_OK) {
        build->native = NULL;
        build->error = CL_SUCCESS;
        return status;
    }
    cl_int error =
        opencl->driver.clBuildProgram(build->native, 1, &opencl->id, build->options, NULL, NULL);
    if (error == CL_SUCCESS)
        return KSTUB_OK;
    build->error = error;
    free(build->log);
    /* The failure is reported with or without a log. */
    (void)kstub_opencl_build_text(device, build->native, CL_PROGRAM_BUILD_LOG, &build->log);
    release_native(build);
    return kstub_opencl_check("clBuildProgram", error);
}

/* Whether the built program has the kernel; if so, also gives its reqd_work_group_size. */
static bool find_kernel(const struct build *build, const kstub_kernel *kernel, size_t block[3])
{
    const struct kstub_opencl *opencl = kstub_opencl_of(kernel->device);
    cl_int error;
    cl_kernel native =
        opencl->driver.clCreateKernel(build->native, kernel->variant->symbol, &error);
    if (error != CL_SUCCESS)
        return error != CL_INVALID_KERNEL_NAME;
    opencl->driver.clGetKernelWorkGroupInfo(native, opencl->id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                            3 * sizeof *block, block, NULL);
    opencl->driver.clReleaseKernel(native);
    return true;
}

/* Writes the definitions that tell the proof which kernels the built program lacks. `*list` is NULL
 * if the proof would make nothing of them. */
static kstub_status list_kernels(const struct build *build, char **list)
{
    size_t size;
    FILE *text = open_memstream(list, &size);
    if (!text)
        return kstub_fail_no_memory();
    const char *proof = build->program->proof;
    bool matters = strstr(proof, "kstub_listed") != NULL;
    fputs("#define kstub_listed\n", text);
    for (uint32_t i = 0; i < build->module->table->kernel_count; i++) {
        const kstub_kernel *kernel = &build->module->kernels[i];
        if (kernel->program == build->program && !find_kernel(build, kernel, (size_t[3]){0})) {
            fprintf(text, "#define kstub_lacks_%s\n", kernel->variant->symbol);
            matters |= strstr(proof, "kstub_lacks_") != NULL;
        }
    }
    bool is_written = !ferror(text);
    is_written &= fclose(text) == 0;
    if (!is_written || !matters) {
        free(*list);
        *list = NULL;
    }
    return is_written ? KSTUB_OK : kstub_fail_no_memory();
}

/* A claim may fail because of the source's own error, or because the source leaves a kernel and its
 * types out on this device. Building the source with no claims tells both from a mismatch. */
static kstub_status build_with_proof(struct build *build)
{
    const struct kstub_program *program = build->program;
    const char *proof = kstub_opencl_is_proved(program) ? program->proof : NULL;
    kstub_status status = compile(build, (struct surroundings){.proof = proof});
    if (status != KSTUB_ERROR_BUILD || !proof || !build->log || !strstr(build->log, "kstub_proof"))
        return status;

    /* The embedded text holds the claims about constants. The caller's may start with a BOM. */
    static const char no_claims[] = "#define kstub_claim(claim) kstub_no_claim(void)\n#line 1\n";
    KSTUB_TRY(
        compile(build, (struct surroundings){.before = program->code_copy ? NULL : no_claims}));
    char *list = NULL;
    kstub_status listed = list_kernels(build, &list);
    release_native(build);
    if (listed != KSTUB_OK) {
        build->error = CL_SUCCESS;
        return listed;
    }
    if (list)
        status = compile(build, (struct surroundings){.kernel_list = list, .proof = proof});
    free(list);
    return status == KSTUB_ERROR_BUILD ? KSTUB_ERROR_MISMATCH : status;
}

/* No claim can state a reqd_work_group_size, so the built program has to be asked. */
static bool has_other_blocks(const struct build *build)
{
    for (uint32_t i = 0; i < build->module->table->kernel_count; i++) {
        const kstub_kernel *kernel = &build->module->kernels[i];
        size_t block[3] = {0};
        if (kernel->program == build->program && find_kernel(build, kernel, block) &&
            !kstub_opencl_is_required_block(kernel, block))
            return true;
    }
    return false;
}

/* With no -cl-std the generator reads OpenCL C 1.2, and some devices compile a later version. */
static bool may_need_scanned_standard(const struct build *build, kstub_status status)
{
    if (!kstub_opencl_is_proved(build->program) || strstr(build->options, "-cl-std="))
        return false;
    if (status != KSTUB_OK)
        return status == KSTUB_ERROR_MISMATCH;
    return strstr(build->program->code, "__OPENCL_C_VERSION__") && has_other_blocks(build);
}

/* Leaves the better of the two results in `build`. */
static kstub_status try_scanned_standard(struct build *build, kstub_status status)
{
    struct build second = {build->module, build->program, .options = NULL};
    if (asprintf(&second.options, "%s -cl-std=CL1.2", build->options) < 0) {
        build->error = CL_SUCCESS;
        return kstub_fail_no_memory();
    }
    kstub_status retried = build_with_proof(&second);
    second.retried_options = second.options;
    second.options = build->options;
    /* A body may need the later version. Then it is the first result that tells the user more. */
    bool is_better = status == KSTUB_OK ? retried == KSTUB_OK && !has_other_blocks(&second)
                                        : retried != KSTUB_ERROR_BUILD;
    struct build *dropped = is_better ? build : &second;
    release_native(dropped);
    free(dropped->log);
    free(dropped->retried_options);
    if (is_better)
        *build = second;
    return is_better ? retried : status;
}

static void describe_failure(const struct build *build, kstub_status status)
{
    const char *name = build->program->source->name, *options = build->options;
    if (build->error == CL_SUCCESS) {
        kstub_prefix_error("%s", name);
        return;
    }
    const char *log = build->log ? build->log : "";
    size_t length = strlen(log);
    while (length > 0 && log[length - 1] == '\n')
        length--;
    if (status == KSTUB_ERROR_MISMATCH)
        kstub_opencl_name_failed_claim(build->program, log);
    else
        (void)kstub_opencl_check("clBuildProgram", build->error);
    kstub_set_error(build->error, "%s doesn't build%s%s%s: %s%s%.*s", name,
                    *options ? " with \"" : "", options, *options ? "\"" : "", kstub_last_error(),
                    length > 0 ? "\n" : "", (int)length, log);
}

static kstub_status check_borrowed(const kstub_device *device, const struct kstub_program *program)
{
    cl_context context = NULL;
    KSTUB_TRY(
        KSTUB_OPENCL_GET(device, clGetProgramInfo, &context, program->native, CL_PROGRAM_CONTEXT));
    if (context == kstub_opencl_of(device)->context)
        return KSTUB_OK;
    return kstub_refuse("the cl_program for %s belongs to another context than the device",
                        program->source->name);
}

kstub_status kstub_opencl_options(const kstub_module *module, const struct kstub_program *program,
                                  char **options)
{
    const char *first = program->embedded->build_options ? program->embedded->build_options : "";
    const char *second = module->build_options ? module->build_options : "";
    if (asprintf(options, "%s%s%s", first, *first && *second ? " " : "", second) >= 0)
        return KSTUB_OK;
    *options = NULL;
    return kstub_fail_no_memory();
}

static kstub_status build_and_cache(struct build *build, const struct kstub_cache_slot *slot)
{
    kstub_status status = build_with_proof(build);
    if (may_need_scanned_standard(build, status))
        status = try_scanned_standard(build, status);
    if (status == KSTUB_OK) {
        kstub_cache_store(slot, build->native,
                          build->retried_options ? build->retried_options : build->options);
    } else {
        release_native(build);
        describe_failure(build, status);
    }
    return status;
}

kstub_status kstub_opencl_build_program(kstub_module *module, struct kstub_program *program)
{
    if (program->borrowed)
        return check_borrowed(module->device, program);
    struct build build = {module, program, .options = NULL};
    KSTUB_TRY(kstub_opencl_options(module, program, &build.options));
    /* The key holds the proof, and only a program that passed it is stored. */
    struct kstub_cache_slot slot = kstub_cache_open(module, program, build.options);
    build.native = kstub_cache_fetch(&slot);
    kstub_status status = build.native ? KSTUB_OK : build_and_cache(&build, &slot);
    program->native = build.native;
    kstub_cache_close(&slot);
    free(build.options);
    free(build.retried_options);
    free(build.log);
    return status;
}
