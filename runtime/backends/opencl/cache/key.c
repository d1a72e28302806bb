/* A key spells out everything that decides what a build gives, and whether it passes its proof. */
#include "cache.h"

#include <stdio.h>
#include <stdlib.h>

/* Each text ends in its NUL, so that no two lists of them give the same bytes. */
static void add_text(FILE *key, const char *text)
{
    fputs(text ? text : "", key);
    fputc('\0', key);
}

static bool add_device(FILE *key, const struct kstub_opencl *opencl)
{
    static const cl_uint facts[] = {CL_DEVICE_NAME,       CL_DEVICE_VENDOR,
                                    CL_DEVICE_VERSION,    CL_DRIVER_VERSION,
                                    CL_DEVICE_EXTENSIONS, CL_DEVICE_ADDRESS_BITS};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        size_t size = 0;
        if (opencl->driver.clGetDeviceInfo(opencl->id, facts[i], 0, NULL, &size) != CL_SUCCESS)
            return false;
        char *value = calloc(1, size + 1);
        bool is_known = value && opencl->driver.clGetDeviceInfo(opencl->id, facts[i], size, value,
                                                                NULL) == CL_SUCCESS;
        if (is_known) {
            fprintf(key, "%zu:", size);
            fwrite(value, 1, size, key);
        }
        free(value);
        if (!is_known)
            return false;
    }
    return true;
}

/* Drivers add the flags in these variables to every build. */
static bool add_flags(FILE *key, const char *options)
{
    static const char *const variables[] = {"POCL_EXTRA_BUILD_FLAGS", "OCLGRIND_BUILD_OPTIONS",
                                            "AMD_OCL_BUILD_OPTIONS",
                                            "AMD_OCL_BUILD_OPTIONS_APPEND"};
    bool is_cacheable = kstub_cache_takes_flags(options);
    add_text(key, options);
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *flags = getenv(variables[i]);
        is_cacheable &= !flags || kstub_cache_takes_flags(flags);
        add_text(key, flags);
    }
    return is_cacheable;
}

/* The stubs' blocks aren't in the proof, but they take part in choosing the language's version. */
static void add_stubs(FILE *key, const struct kstub_cache_slot *slot)
{
    add_text(key, slot->program->proof);
    for (uint32_t i = 0; i < slot->module->table->kernel_count; i++) {
        const kstub_kernel *kernel = &slot->module->kernels[i];
        if (kernel->program != slot->program)
            continue;
        add_text(key, kernel->variant->symbol);
        fwrite(kernel->variant->required_block, sizeof kernel->variant->required_block, 1, key);
    }
}

void kstub_cache_make_key(struct kstub_cache_slot *slot, const char *options)
{
    FILE *key = open_memstream(&slot->key, &slot->key_size);
    if (!key)
        return;
    add_text(key, kstub_version());
    bool is_made =
        add_device(key, kstub_opencl_of(slot->module->device)) && add_flags(key, options);
    add_text(key, slot->program->code);
    add_stubs(key, slot);
    is_made &= !ferror(key);
    is_made &= fclose(key) == 0;
    if (!is_made) {
        free(slot->key);
        slot->key = NULL;
    }
}
