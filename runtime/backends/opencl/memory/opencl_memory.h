/* The entries of the OpenCL back end's table that deal with buffers, images and samplers. */
#ifndef RUNTIME_OPENCL_MEMORY_H
#define RUNTIME_OPENCL_MEMORY_H

#include "backends/opencl/opencl_backend.h"

KSTUB_OPENCL_ENTRY(create_view);
KSTUB_OPENCL_ENTRY(locate);
KSTUB_OPENCL_ENTRY(check_wrapped);
KSTUB_OPENCL_ENTRY(allocate_pinned);
KSTUB_OPENCL_ENTRY(release_pinned);
KSTUB_OPENCL_ENTRY(upload);
KSTUB_OPENCL_ENTRY(download);
KSTUB_OPENCL_ENTRY(copy);
KSTUB_OPENCL_ENTRY(fill);
KSTUB_OPENCL_ENTRY(inspect);
KSTUB_OPENCL_ENTRY(constant_limit);
KSTUB_OPENCL_ENTRY(transfer_rows);
KSTUB_OPENCL_ENTRY(map);
KSTUB_OPENCL_ENTRY(unmap);
KSTUB_OPENCL_ENTRY(create_image);
KSTUB_OPENCL_ENTRY(transfer_pixels);
KSTUB_OPENCL_ENTRY(create_sampler);
KSTUB_OPENCL_ENTRY(destroy_sampler);

/* Refuses a call that needs a function which the caller's resolver didn't give. */
#define KSTUB_OPENCL_NEED(device, function)                                                        \
    KSTUB_TRY(kstub_opencl_of(device)->driver.function                                             \
                  ? KSTUB_OK                                                                       \
                  : kstub_fail(KSTUB_ERROR_UNSUPPORTED, "the driver lacks " #function))

/* Adds what the driver knows of an image, whose CL_MEM_TYPE is `type`. */
kstub_status kstub_opencl_inspect_image(kstub_device *device, cl_mem image, cl_uint type,
                                        struct kstub_memory_facts *facts);

#endif
