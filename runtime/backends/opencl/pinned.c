/* OpenCL has no word for page-locked memory. GPU drivers give it for a buffer that they allocate on
 * the host, and copy from it directly while it is mapped. */
#include "opencl_backend.h"

kstub_status kstub_opencl_allocate_pinned(kstub_device *device, size_t size,
                                          struct kstub_pinned *pinned)
{
    const struct kstub_opencl *opencl = kstub_opencl_of(device);
    if (!opencl->driver.clEnqueueMapBuffer || !opencl->driver.clEnqueueUnmapMemObject)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the driver lacks clEnqueueMapBuffer or clEnqueueUnmapMemObject");
    KSTUB_TRY(KSTUB_OPENCL_CREATE(device, clCreateBuffer, &pinned->native, opencl->context,
                                  CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL));
    cl_mem buffer = kstub_opencl_mem(pinned->native);
    kstub_status status = KSTUB_OPENCL_CREATE(device, clEnqueueMapBuffer, &pinned->pointer,
                                              device->default_queue.native, buffer, true,
                                              CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL);
    if (status != KSTUB_OK)
        opencl->driver.clReleaseMemObject(buffer);
    return status;
}

/* It waits, so that the memory is back when the call returns. */
kstub_status kstub_opencl_release_pinned(kstub_device *device, const struct kstub_pinned *pinned)
{
    const struct kstub_queue *queue = &device->default_queue;
    cl_mem buffer = kstub_opencl_mem(pinned->native);
    kstub_status status = KSTUB_OPENCL_CALL(device, clEnqueueUnmapMemObject, queue->native, buffer,
                                            pinned->pointer, 0, NULL, NULL);
    status = kstub_latest_failure(status, device->backend->sync_queue(queue));
    return kstub_latest_failure(status, device->backend->release(device, pinned->native));
}
