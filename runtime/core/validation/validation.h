/* Validation, and the records of live handles that it needs. Those are kept whether or not it is
 * on, since it can be turned on at any time. */
#ifndef RUNTIME_VALIDATION_H
#define RUNTIME_VALIDATION_H

#include "core.h"

static inline bool kstub_is_validating(const kstub_device *device)
{
    return kstub_is_watched(device, KSTUB_WATCHER_VALIDATION);
}

/* For a launch that has been admitted. */
kstub_status kstub_validate_launch(kstub_kernel *kernel, const kstub_launch_request *request);

/* A handle with room for one carries a serial number, which is never used again and has at most 56
 * bits. Retiring returns false if the number had been retired already. */
kstub_status kstub_serial_issue(uint64_t *serial);
bool kstub_serial_retire(uint64_t serial);

/* Under validation, refuses `what` if its number has been retired. 0 stands for no number. */
kstub_status kstub_serial_check(const kstub_device *device, uint64_t serial, const char *what);
kstub_status kstub_refuse_freed(const char *what);

/* A texture, an image or a sampler is only the driver's handle, so the library keeps the rest. */
struct kstub_object {
    kstub_device *device;
    enum kstub_resource kind;
    uint64_t native;
    kstub_status (*release)(kstub_device *device, uint64_t native);
    struct kstub_allocation *allocation; /* that it keeps alive, or NULL */
    uint64_t bytes;                      /* that it takes itself */
    bool is_retired;
    struct kstub_object *next_retired;
};

/* Takes over an object that the driver has made and its allocation, even on failure. */
kstub_status kstub_object_adopt(struct kstub_object object);

/* `value` is the caller's struct, which holds only the handle; it is zeroed unless the call is
 * refused. `creator` is the function that makes such objects, for that message. */
kstub_status kstub_object_destroy(kstub_device *device, enum kstub_resource kind, void *value,
                                  const char *creator);

/* Refuses `what` if it is known to have been destroyed. */
kstub_status kstub_object_check(const kstub_device *device, enum kstub_resource kind,
                                uint64_t native, const char *what);

/* For a device that is closing. */
kstub_status kstub_objects_release_retired(kstub_device *device);

#endif
