/* OpenCL has no word for page-locked memory. GPU drivers give it for a buffer that they allocate on
 * the host, and copy from it directly while it is mapped. */
#include "opencl_memory.h"

kstub_status kstub_opencl_allocate_pinned(kstub_device *device, size_t size,
                                          struct kstub_pinned *pinned)
{
    KSTUB_TRY(KSTUB_OPENCL_CREATE(device, clCreateBuffer, &pinned->native,
                                  kstub_opencl_of(device)->context,
                                  CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL));
    kstub_status status =
        kstub_opencl_map(&device->default_queue, (struct kstub_location){pinned->native, 0}, size,
                         KSTUB_ACCESS_READ_WRITE, &pinned->pointer);
    if (status != KSTUB_OK)
        kstub_opencl_of(device)->driver.clReleaseMemObject(kstub_opencl_mem(pinned->native));
    return status;
}

/* It waits, so that the memory is back when the call returns. */
kstub_status kstub_opencl_release_pinned(kstub_device *device, const struct kstub_pinned *pinned)
{
    kstub_status status =
        kstub_opencl_unmap(&device->default_queue, pinned->native, pinned->pointer);
    return kstub_latest_failure(status, device->backend->release(device, pinned->native));
}
