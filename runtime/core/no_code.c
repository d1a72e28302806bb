/* The refusal of a kernel that has no code for its device. The usual cause is that the device is
 * not the one that was meant, so it also says where the kernel can run, and how it got here. */
#include "core.h"

#include <stdio.h>

static bool runs_on(const kstub_kernel *kernel, const struct kstub_backend_table *backend)
{
    const kstub_source_row *sources = kernel->module->table->sources;
    for (uint32_t i = 0; i < kernel->row->variant_count; i++) {
        const kstub_code_row *code =
            kstub_source_find_code(&sources[kernel->row->variants[i].source], backend);
        if (code && (code->bytes || code->pieces || !backend->build_program))
            return true;
    }
    return false;
}

static void list_backends(char *list, size_t size, const kstub_kernel *kernel)
{
    snprintf(list, size, "no back end");
    for (size_t i = 0, used = 0; kstub_backends[i] && used < size; i++)
        if (runs_on(kernel, kstub_backends[i]))
            used += (size_t)snprintf(list + used, size - used, "%s%s", used ? ", " : "",
                                     kstub_backends[i]->name);
}

kstub_status kstub_kernel_refuse_no_code(const kstub_kernel *kernel)
{
    const kstub_device *device = kernel->device;
    const char *advice = device->backend->no_code_advice;
    if (kernel->program)
        kstub_set_error(0,
                        "no image of %s is embedded; give one to kstubgen with --image, or to the "
                        "load in kstub_load_options",
                        kernel->program->source->name);
    else
        kstub_set_error(0, "it has no %s variant, so it can't run on %s%s%s", device->backend->name,
                        device->info.selector, advice ? "; " : "", advice ? advice : "");
    char list[128];
    list_backends(list, sizeof list, kernel);
    kstub_set_error(0, "%s. The module has its code for %s", kstub_last_error(), list);
    if (*device->history)
        kstub_set_error(0, "%s. The device is %s because %s", kstub_last_error(),
                        device->info.selector, device->history);
    return KSTUB_ERROR_NOT_FOUND;
}
