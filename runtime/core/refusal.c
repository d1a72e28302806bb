/* The words for each check that a stub makes inline. */
#include "core.h"

#include <stdio.h>

static const char *const fault_texts[] = {
    [KSTUB_FAULT_OVERFLOW] = "overflows 64 bits",
    [KSTUB_FAULT_DIVISION_BY_ZERO] = "divides by zero",
    [KSTUB_FAULT_BAD_SHIFT] = "shifts by less than 0 or more than 63",
    [KSTUB_FAULT_BLOCK_UNKNOWN] =
        "needs a block size, and neither the shape nor an annotation gives one",
};

enum {
    SUBJECT_BYTES = 512
};

/* What was refused, as the kernel's author or its caller wrote it. */
static void name_subject(char *subject, const kstub_kernel_row *kernel, kstub_refusal refusal,
                         uint32_t which, const char *text)
{
    const char *param = which < kernel->param_count ? kernel->params[which].name : "";
    const char *size = refusal == KSTUB_REFUSE_BLOCK   ? "block"
                       : refusal == KSTUB_REFUSE_ITEMS ? "items"
                                                       : "grid";
    switch (refusal) {
    case KSTUB_REFUSE_REQUIRE:
        snprintf(subject, SUBJECT_BYTES, "require(%s)", text);
        break;
    case KSTUB_REFUSE_EXTENT:
        snprintf(subject, SUBJECT_BYTES, "extent(%s[%s])", param, text);
        break;
    case KSTUB_REFUSE_MEMORY:
        snprintf(subject, SUBJECT_BYTES, "argument '%s'", param);
        break;
    case KSTUB_REFUSE_SHARED:
        if (text)
            snprintf(subject, SUBJECT_BYTES, "shared(%s[%s])", param, text);
        else
            snprintf(subject, SUBJECT_BYTES, "the count of shared argument '%s'", param);
        break;
    case KSTUB_REFUSE_SHARED_BYTES:
        snprintf(subject, SUBJECT_BYTES, "the shape's shared_bytes");
        break;
    default:
        if (text)
            snprintf(subject, SUBJECT_BYTES, "%c of %s(%s)", 'x' + which, size, text);
        else
            snprintf(subject, SUBJECT_BYTES, "%s.%c", size, 'x' + which);
    }
}

void kstub_word_extent(const char *param, const char *text, int64_t wanted, int64_t held)
{
    char holds[48] = "is NULL";
    if (held >= 0)
        snprintf(holds, sizeof holds, "holds %" PRId64 " elements", held);
    kstub_set_error(0, "argument '%s' %s, and extent(%s[%s]) needs %" PRId64 "%s", param, holds,
                    param, text, wanted, held < 0 ? " elements" : "");
}

void kstub_launch_refuse(const kstub_module *module, uint32_t kernel, kstub_refusal refusal,
                         uint32_t which, const char *text, kstub_fault fault, int64_t wanted,
                         int64_t held)
{
    if (refusal == KSTUB_REFUSE_MODULE) {
        kstub_set_error(0, "can't launch a kernel: the module is NULL");
        return;
    }
    const kstub_kernel_row *row = module->kernels[kernel].row;
    char subject[SUBJECT_BYTES];
    name_subject(subject, row, refusal, which, text);

    if (fault != KSTUB_FAULT_NONE)
        kstub_set_error(0, "%s%s %s", subject, text ? "" : " times the block", fault_texts[fault]);
    else if (refusal == KSTUB_REFUSE_MEMORY)
        kstub_device_refuse_other(module->device, (const kstub_device *)(uintptr_t)held, subject);
    else if (refusal == KSTUB_REFUSE_REQUIRE)
        kstub_set_error(0, "%s is not met", subject);
    else if (refusal == KSTUB_REFUSE_NO_ITEMS)
        kstub_set_error(0, "kstub_auto() needs an items() annotation; add one, or give a shape "
                           "such as kstub_1d(items, block)");
    else if (refusal == KSTUB_REFUSE_NO_BLOCK)
        kstub_set_error(0, "kstub_grid() needs a block size, and the kernel has no block() "
                           "annotation or required size to stand for 0");
    else if (refusal == KSTUB_REFUSE_EXTENT && wanted >= 0)
        kstub_word_extent(row->params[which].name, text, wanted, held);
    else
        kstub_set_error(0, "%s is %" PRId64 ", and must be %s", subject, wanted,
                        refusal == KSTUB_REFUSE_BLOCK ? "at least 1" : "0 or more");
    kstub_prefix_error("kernel '%s'", row->name);
}

const kstub_mem *kstub_lent_handle(const void *address)
{
    kstub_lent start;
    memcpy(&start, address, sizeof start);
    return start.mark == KSTUB_UNKNOWN_BYTES ? NULL : address;
}

void kstub_launch_refuse_handle(const kstub_module *module, uint32_t kernel, void *const *args)
{
    const kstub_kernel_row *row = module->kernels[kernel].row;
    for (uint32_t i = 0; i < row->param_count; i++) {
        kstub_param_kind kind = row->params[i].kind;
        if (kind == KSTUB_PARAM_SHARED)
            continue;
        const void *address = *args++;
        const kstub_mem *memory = kind == KSTUB_PARAM_MEMORY ? kstub_lent_handle(address) : NULL;
        bool is_object = kind == KSTUB_PARAM_IMAGE || kind == KSTUB_PARAM_SAMPLER;
        if (kstub_fits(module, memory) && !(is_object && KSTUB_ARGUMENT(uint64_t, address) == 0))
            continue;
        kstub_launch_refuse(module, kernel, KSTUB_REFUSE_MEMORY, i, NULL, KSTUB_FAULT_NONE, 0,
                            memory ? (int64_t)(uintptr_t)memory->device : 0);
        return;
    }
}

kstub_status kstub_launch_check_alignment(const kstub_module *module, uint32_t kernel,
                                          uint32_t param, const char *text, kstub_fault fault,
                                          int64_t bytes, uint64_t native)
{
    const kstub_kernel_row *row = module->kernels[kernel].row;
    const char *name = row->params[param].name;
    if (fault != KSTUB_FAULT_NONE)
        kstub_set_error(0, "aligned(%s, %s) %s", name, text, fault_texts[fault]);
    else if (bytes < 1 || (bytes & (bytes - 1)))
        kstub_set_error(0, "aligned(%s, %s) is %" PRId64 ", and must be a power of two", name, text,
                        bytes);
    else if (kstub_has_addresses(module->device) && native % (uint64_t)bytes)
        kstub_set_error(0,
                        "argument '%s' starts %" PRIu64 " bytes past a multiple of %" PRId64
                        ", which aligned(%s, %s) forbids",
                        name, native % (uint64_t)bytes, bytes, name, text);
    else
        return KSTUB_OK;
    kstub_prefix_error("kernel '%s'", row->name);
    return KSTUB_ERROR_INVALID_ARGUMENT;
}
