/* What validation checks in a launch. */
#include "memory/mapping.h"
#include "sampling/formats.h"
#include "validation.h"

#include <stdio.h>
#include <stdlib.h>

struct argument {
    const kstub_param_row *param;
    char what[128];
    struct kstub_memory_facts facts;
    uint64_t used; /* the bytes that the kernel may touch, as far as is known; 0 for a value */
};

static const char *const access_words[] = {[KSTUB_ACCESS_READ_WRITE] = "read_write",
                                           [KSTUB_ACCESS_READ] = "read_only",
                                           [KSTUB_ACCESS_WRITE] = "write_only"};

static kstub_status inspect(kstub_device *device, struct argument *argument, uint64_t native)
{
    KSTUB_TRY(
        kstub_prefixed(kstub_mem_inspect(device, native, &argument->facts), "%s", argument->what));
    if (argument->facts.is_foreign)
        return kstub_refuse("%s belongs to another context than the module's", argument->what);
    return KSTUB_OK;
}

static kstub_status check_constant(kstub_device *device, const struct argument *argument)
{
    uint64_t limit = UINT64_MAX;
    KSTUB_TRY(KSTUB_CALL_OPTIONAL(device, constant_limit, device, &limit));
    if (argument->facts.bytes <= limit)
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_LIMIT,
                      "%s is __constant and has %" PRIu64
                      " bytes, over the device's limit of %" PRIu64,
                      argument->what, argument->facts.bytes, limit);
}

/* `memory` is NULL if there is only the native value. */
static kstub_status check_memory(kstub_device *device, struct argument *argument, uint64_t native,
                                 const kstub_mem *memory, const kstub_extent *extent)
{
    const kstub_param_row *param = argument->param;
    struct kstub_memory_facts *facts = &argument->facts;
    uint64_t serial = memory ? kstub_mem_serial(memory) : 0;
    KSTUB_TRY(kstub_serial_check(device, serial, argument->what));
    /* The driver has nothing to add about an address of the library's own. */
    if (!native || (serial && kstub_has_addresses(device)))
        *facts = kstub_facts_of_address(native);
    else
        KSTUB_TRY(inspect(device, argument, native));
    if (facts->image_kind != KSTUB_IMAGE_NONE)
        return kstub_refuse("%s is an %s, and the kernel takes a buffer", argument->what,
                            kstub_image_type_name(facts->image_kind));
    if (param->is_constant && native)
        KSTUB_TRY(check_constant(device, argument));
    bool is_annotated = extent->align > param->element_align;
    uint64_t align = is_annotated ? extent->align : param->element_align;
    if (align && facts->address % align != 0)
        return kstub_refuse("%s starts %" PRIu64 " bytes past a multiple of %" PRIu64 ", which %s",
                            argument->what, facts->address % align, align,
                            is_annotated ? "aligned() forbids"
                                         : "is the alignment of its elements");
    uint64_t held = native ? facts->bytes : 0;
    if (extent->bytes > held) {
        kstub_word_extent(param->name, extent->text,
                          (int64_t)(extent->bytes / extent->element_size),
                          native ? (int64_t)(held / extent->element_size) : -1);
        return KSTUB_ERROR_OUT_OF_RANGE;
    }
    if (extent->text || !native)
        argument->used = extent->bytes;
    else if (memory && memory->bytes != KSTUB_UNKNOWN_BYTES)
        argument->used = memory->bytes;
    else /* one allocation may hold many of the caller's arrays, but a cl_mem is one array */
        argument->used = kstub_has_addresses(device) ? 1 : held;
    return kstub_mappings_check(device, facts->start, argument->used, param->access,
                                argument->what);
}

static kstub_status check_image(kstub_device *device, struct argument *argument, uint64_t native)
{
    const kstub_param_row *param = argument->param;
    const struct kstub_memory_facts *facts = &argument->facts;
    KSTUB_TRY(kstub_object_check(device, KSTUB_RESOURCE_IMAGE, native, argument->what));
    KSTUB_TRY(inspect(device, argument, native));
    const char *wanted = kstub_image_type_name(param->image_kind);
    if (facts->image_kind == KSTUB_IMAGE_NONE)
        return kstub_refuse("%s is a buffer, and the kernel takes an %s", argument->what, wanted);
    if (param->image_kind == KSTUB_IMAGE_NONE)
        return KSTUB_OK;
    if (facts->image_kind != kstub_image_kind_without_samples(param->image_kind))
        return kstub_refuse("%s is an %s, and the kernel takes an %s", argument->what,
                            kstub_image_type_name(facts->image_kind), wanted);
    if (facts->access != KSTUB_ACCESS_READ_WRITE && facts->access != param->access)
        return kstub_refuse("%s was made %s, and the kernel takes it as %s", argument->what,
                            access_words[facts->access], access_words[param->access]);
    /* Some drivers give an image a size of 0. */
    argument->used = facts->bytes ? facts->bytes : 1;
    return KSTUB_OK;
}

static kstub_status check_argument(kstub_device *device, struct argument *argument,
                                   const void *address, bool is_lent, const kstub_extent *extent)
{
    kstub_param_kind kind = argument->param->kind;
    if (kind == KSTUB_PARAM_SCALAR || kind == KSTUB_PARAM_SURFACE)
        return KSTUB_OK;
    uint64_t native = KSTUB_ARGUMENT(uint64_t, address);
    snprintf(argument->what, sizeof argument->what, "argument '%.100s'", argument->param->name);
    if (kind == KSTUB_PARAM_MEMORY)
        return check_memory(device, argument, native, is_lent ? kstub_lent_handle(address) : NULL,
                            extent);
    if (kind == KSTUB_PARAM_IMAGE)
        return check_image(device, argument, native);
    return kstub_object_check(
        device, kind == KSTUB_PARAM_SAMPLER ? KSTUB_RESOURCE_SAMPLER : KSTUB_RESOURCE_TEXTURE,
        native, argument->what);
}

static bool is_restrict(const kstub_kernel *kernel, const struct argument *argument)
{
    size_t variant = (size_t)(kernel->variant - kernel->row->variants);
    return variant < 32 && (argument->param->restrict_variants >> variant & 1);
}

static kstub_status check_pair(const kstub_kernel *kernel, const struct argument *a,
                               const struct argument *b)
{
    uint64_t bytes = kstub_overlap(a->facts.start, a->used, b->facts.start, b->used);
    const struct argument *written = b->param->access != KSTUB_ACCESS_READ ? b : a;
    const struct argument *other = written == b ? a : b;
    if (bytes == 0 || written->param->access == KSTUB_ACCESS_READ)
        return KSTUB_OK;
    if (a->param->image_kind || b->param->image_kind) {
        if (written->param->access == KSTUB_ACCESS_WRITE &&
            other->param->access == KSTUB_ACCESS_WRITE)
            return KSTUB_OK;
        return kstub_refuse("%s is written, and is the same image or memory as %s, which is read; "
                            "a kernel can't do both to one image",
                            written->what, other->what);
    }
    if (!is_restrict(kernel, a) && !is_restrict(kernel, b))
        return KSTUB_OK;
    return kstub_refuse(
        "%s is written, and overlaps %s by %s%" PRIu64 " byte%s, but '%s' is restrict",
        written->what, other->what, bytes == 1 ? "at least " : "", bytes, bytes == 1 ? "" : "s",
        (is_restrict(kernel, written) ? written : other)->param->name);
}

static kstub_status check_arguments(kstub_kernel *kernel, const kstub_launch_request *request,
                                    struct argument *arguments, kstub_extent *extents)
{
    const kstub_kernel_row *row = kernel->row;
    void *const *address = request->addresses;
    if (row->extents)
        row->extents(extents, request, address);
    for (uint32_t i = 0; i < row->param_count; i++) {
        if (row->params[i].kind == KSTUB_PARAM_SHARED)
            continue;
        arguments[i].param = &row->params[i];
        KSTUB_TRY(check_argument(kernel->device, &arguments[i], *address++,
                                 request->flags & KSTUB_LAUNCH_LENT, &extents[i]));
        for (uint32_t earlier = 0; earlier < i && arguments[i].used; earlier++)
            if (arguments[earlier].used)
                KSTUB_TRY(check_pair(kernel, &arguments[earlier], &arguments[i]));
    }
    return KSTUB_OK;
}

static kstub_status check_shared(const kstub_kernel *kernel, const kstub_launch_request *request)
{
    if (request->shared_bytes > 0)
        return KSTUB_OK;
    for (uint32_t i = 0; i < kernel->row->param_count; i++)
        if (kernel->row->params[i].kind == KSTUB_PARAM_SHARED)
            return kstub_refuse("shared argument '%s' has 0 elements, so the launch has no dynamic "
                                "shared memory",
                                kernel->row->params[i].name);
    if (!kernel->variant->declares_shared)
        return KSTUB_OK;
    return kstub_refuse(
        "the kernel uses 'extern __shared__' memory, and the launch gives it 0 bytes; "
        "add a shared() annotation, or set the shape's shared_bytes");
}

kstub_status kstub_validate_launch(kstub_kernel *kernel, const kstub_launch_request *request)
{
    KSTUB_TRY(check_shared(kernel, request));
    size_t count = kernel->row->param_count + 1;
    struct argument *arguments = calloc(count, sizeof *arguments);
    kstub_extent *extents = calloc(count, sizeof *extents);
    kstub_status status = arguments && extents
                              ? check_arguments(kernel, request, arguments, extents)
                              : kstub_fail_no_memory();
    free(arguments);
    free(extents);
    return status;
}
