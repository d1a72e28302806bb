/* Slices, and what the driver knows of a cl_mem. */
#include "opencl_memory.h"

#define GET_INFO(device, value, native, which)                                                     \
    KSTUB_OPENCL_GET(device, clGetMemObjectInfo, value, kstub_opencl_mem(native), which)

kstub_status kstub_opencl_locate(kstub_device *device, uint64_t native, size_t size,
                                 struct kstub_location *start)
{
    cl_mem parent = NULL;
    size_t held = 0;
    *start = (struct kstub_location){native, 0};
    KSTUB_TRY(GET_INFO(device, &parent, native, CL_MEM_ASSOCIATED_MEMOBJECT));
    if (!parent)
        return KSTUB_OK;
    /* The core doesn't know a borrowed part's size, and the driver would check only the parent's.
     */
    KSTUB_TRY(GET_INFO(device, &held, native, CL_MEM_SIZE));
    if (size > held)
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                          "%zu bytes don't fit in a sub-buffer that holds %zu", size, held);
    start->native = (uintptr_t)parent;
    return GET_INFO(device, &start->offset, native, CL_MEM_OFFSET);
}

kstub_status kstub_opencl_create_view(kstub_device *device, struct kstub_location whole,
                                      size_t size, uint64_t *native)
{
    const struct kstub_opencl *opencl = kstub_opencl_of(device);
    /* A sub-buffer can't be made from a sub-buffer, so go back to its parent. */
    struct kstub_location start;
    KSTUB_TRY(kstub_opencl_locate(device, whole.native, whole.offset + size, &start));
    const size_t region[] = {start.offset + whole.offset, size};
    if (region[0] % opencl->slice_alignment != 0)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the slice starts at byte %zu, and on %s one must start at a multiple "
                          "of %zu (CL_DEVICE_MEM_BASE_ADDR_ALIGN); pass the kernel an offset",
                          region[0], device->info.selector, opencl->slice_alignment);
    return KSTUB_OPENCL_CREATE(device, clCreateSubBuffer, native, kstub_opencl_mem(start.native), 0,
                               CL_BUFFER_CREATE_TYPE_REGION, region);
}

static kstub_status find_root(kstub_device *device, uint64_t native, struct kstub_location *start)
{
    *start = (struct kstub_location){native, 0};
    /* An image may be made from a sub-buffer, or from an image that was. */
    for (uint64_t part = 0; part != start->native;) {
        size_t offset = start->offset;
        part = start->native;
        KSTUB_TRY(kstub_opencl_locate(device, part, 0, start));
        start->offset += offset;
    }
    return KSTUB_OK;
}

kstub_status kstub_opencl_inspect(kstub_device *device, uint64_t native,
                                  struct kstub_memory_facts *facts)
{
    cl_context context = NULL;
    cl_uint type = 0;
    cl_ulong flags = 0;
    size_t size = 0;
    void *host = NULL;
    KSTUB_TRY(GET_INFO(device, &context, native, CL_MEM_CONTEXT));
    KSTUB_TRY(GET_INFO(device, &type, native, CL_MEM_TYPE));
    KSTUB_TRY(GET_INFO(device, &flags, native, CL_MEM_FLAGS));
    KSTUB_TRY(GET_INFO(device, &size, native, CL_MEM_SIZE));
    KSTUB_TRY(find_root(device, native, &facts->start));
    if (flags & CL_MEM_USE_HOST_PTR)
        KSTUB_TRY(GET_INFO(device, &host, facts->start.native, CL_MEM_HOST_PTR));
    facts->bytes = size;
    facts->address = (uintptr_t)host + facts->start.offset;
    facts->is_foreign = context != kstub_opencl_of(device)->context;
    facts->access = flags & CL_MEM_READ_ONLY    ? KSTUB_ACCESS_READ
                    : flags & CL_MEM_WRITE_ONLY ? KSTUB_ACCESS_WRITE
                                                : KSTUB_ACCESS_READ_WRITE;
    return kstub_opencl_inspect_image(device, kstub_opencl_mem(native), type, facts);
}

kstub_status kstub_opencl_constant_limit(kstub_device *device, uint64_t *bytes)
{
    return KSTUB_OPENCL_DEVICE_INFO(device, bytes, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
}

kstub_status kstub_opencl_check_wrapped(kstub_device *device, uint64_t native, size_t size)
{
    cl_context context = NULL;
    size_t held = 0;
    KSTUB_TRY(GET_INFO(device, &context, native, CL_MEM_CONTEXT));
    KSTUB_TRY(GET_INFO(device, &held, native, CL_MEM_SIZE));
    if (context != kstub_opencl_of(device)->context)
        return kstub_refuse("the cl_mem belongs to another context than the device");
    if (size > held)
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE,
                          "%zu bytes can't be wrapped, because the cl_mem holds %zu", size, held);
    return KSTUB_OK;
}
