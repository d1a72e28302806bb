/* Where the core calls the profile counters, which own each device's and kernel's `profile`. */
#ifndef RUNTIME_PROFILE_HOOKS_H
#define RUNTIME_PROFILE_HOOKS_H

#include "backend.h"

/* Once a device is open or wrapped. A failure closes it again, without kstub_profile_close(). */
kstub_status kstub_profile_open(kstub_device *device);

/* In place of `launch`, while the profile watches the device, after every check has passed. */
kstub_status kstub_profile_launch(kstub_launch_function *launch, kstub_kernel *kernel,
                                  const struct kstub_queue *queue,
                                  const kstub_launch_request *request);

/* Before the back end closes the device. If KSTUB_PROFILE asked for it, the first calls the second,
 * which prints the counters on stderr with the costliest kernel first. */
void kstub_profile_close(kstub_device *device);
void kstub_profile_print(kstub_device *device);

#endif
