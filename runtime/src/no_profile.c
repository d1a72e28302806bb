/* The hooks of a build without profile counters. */
#include "profile_hooks.h"

kstub_status kstub_profile_open(kstub_device *device)
{
    (void)device;
    return KSTUB_OK;
}

kstub_status kstub_profile_launch(kstub_launch_function *launch, kstub_kernel *kernel, void *stream,
                                  const kstub_launch_request *request, void *const *addresses,
                                  const size_t *shared_sizes)
{
    return launch(kernel, stream, request, addresses, shared_sizes);
}

void kstub_profile_close(kstub_device *device)
{
    (void)device;
}
