/* Moves programs between the driver and the cache's entries. */
#include "cache.h"

#include <stdlib.h>

struct kstub_cache_slot kstub_cache_open(const kstub_module *module,
                                         const struct kstub_program *program, const char *options)
{
    struct kstub_cache_slot slot = {module, program, .key = NULL};
    if (module->cache_folder && kstub_opencl_is_proved(program))
        kstub_cache_make_key(&slot, options);
    if (slot.key)
        slot.path = kstub_cache_entry_path(&slot);
    if (!slot.path)
        kstub_cache_close(&slot);
    return slot;
}

void kstub_cache_close(struct kstub_cache_slot *slot)
{
    free(slot->key);
    free(slot->path);
    slot->key = slot->path = NULL;
}

static cl_program build_binary(const struct kstub_opencl *opencl,
                               const struct kstub_cache_entry *entry)
{
    const unsigned char *binary = entry->binary.start;
    cl_int error;
    cl_program built = opencl->driver.clCreateProgramWithBinary(
        opencl->context, 1, &opencl->id, &entry->binary.size, &binary, NULL, &error);
    if (error != CL_SUCCESS)
        return NULL;
    if (opencl->driver.clBuildProgram(built, 1, &opencl->id, entry->options, NULL, NULL) ==
        CL_SUCCESS)
        return built;
    opencl->driver.clReleaseProgram(built);
    return NULL;
}

cl_program kstub_cache_fetch(struct kstub_cache_slot *slot)
{
    struct kstub_cache_entry entry;
    void *file = slot->key ? kstub_cache_entry_read(slot, &entry) : NULL;
    if (!file)
        return NULL;
    cl_program built = NULL;
    if (entry.binary.size > 0)
        built = build_binary(kstub_opencl_of(slot->module->device), &entry);
    else
        kstub_cache_close(slot);
    free(file);
    return built;
}

/* Most directives that embedded text still has lie in branches that are off, as for a header that
 * is shared with the host. So the compiler is asked: it builds the text with #error in their place.
 * CL_BUILD_PROGRAM_FAILURE means that the program depends on more than its key. */
static cl_int try_without_files(const struct kstub_cache_slot *slot, const char *options)
{
    const struct kstub_opencl *opencl = kstub_opencl_of(slot->module->device);
    char *text = kstub_cache_join_lines(slot->program->code);
    if (!text)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int error = kstub_cache_asks_outside(text) ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
    if (error == CL_SUCCESS && kstub_cache_forbid_includes(text)) {
        const char *parts[] = {text, "\n\n"};
        cl_program trial =
            opencl->driver.clCreateProgramWithSource(opencl->context, 2, parts, NULL, &error);
        if (error == CL_SUCCESS) {
            error = opencl->driver.clBuildProgram(trial, 1, &opencl->id, options, NULL, NULL);
            opencl->driver.clReleaseProgram(trial);
        }
    }
    free(text);
    return error;
}

/* A borrowed context may have several devices. Drivers list a binary for each of them, or as PoCL
 * 3.1 does, only for the one that the program was built for. */
struct binaries {
    size_t count, own;
    size_t sizes[KSTUB_OPENCL_MOST_DEVICES];
    unsigned char *bytes[KSTUB_OPENCL_MOST_DEVICES];
};

static bool get_binaries(const struct kstub_opencl *opencl, cl_program built, struct binaries *all)
{
    const struct kstub_opencl_driver *driver = &opencl->driver;
    cl_device_id ids[KSTUB_OPENCL_MOST_DEVICES] = {0};
    size_t size = 0;
    if (driver->clGetProgramInfo(built, CL_PROGRAM_DEVICES, sizeof ids, ids, NULL) != CL_SUCCESS ||
        driver->clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof all->sizes, all->sizes,
                                 &size) != CL_SUCCESS)
        return false;
    all->count = size / sizeof *all->sizes;
    while (all->count > 1 && all->own < all->count && ids[all->own] != opencl->id)
        all->own++;
    if (all->own == all->count || all->sizes[all->own] == 0)
        return false;
    for (size_t i = 0; i < all->count; i++) {
        all->bytes[i] = calloc(1, all->sizes[i] + 1);
        if (!all->bytes[i])
            return false;
    }
    return driver->clGetProgramInfo(built, CL_PROGRAM_BINARIES, all->count * sizeof *all->bytes,
                                    all->bytes, NULL) == CL_SUCCESS;
}

void kstub_cache_store(const struct kstub_cache_slot *slot, cl_program built, const char *options)
{
    /* Asking for a binary can take longer than the build, so there must be a place for it. */
    if (!slot->key || !kstub_folder_prepare(slot->module->cache_folder))
        return;
    cl_int error = try_without_files(slot, options);
    if (error == CL_BUILD_PROGRAM_FAILURE)
        kstub_cache_entry_write(slot, &(struct kstub_cache_entry){options, {"", 0}});
    if (error != CL_SUCCESS)
        return;
    struct binaries all = {0};
    if (get_binaries(kstub_opencl_of(slot->module->device), built, &all))
        kstub_cache_entry_write(
            slot, &(struct kstub_cache_entry){options, {all.bytes[all.own], all.sizes[all.own]}});
    for (size_t i = 0; i < all.count; i++)
        free(all.bytes[i]);
}
