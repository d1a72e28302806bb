/* Errors. A fallible call returns a kstub_status, and leaves the details with the calling thread.
 */
#ifndef KSTUB_STATUS_H
#define KSTUB_STATUS_H

#include <kstub/base.h>

KSTUB_BEGIN_DECLS

typedef enum kstub_status {
    KSTUB_OK = 0,
    KSTUB_ERROR_INVALID_ARGUMENT = 1, /* a negative size, a foreign handle, an unmet require()... */
    KSTUB_ERROR_OUT_OF_RANGE = 2,     /* more elements than the memory holds */
    KSTUB_ERROR_LIMIT = 3,            /* more than the device or the kernel allows */
    KSTUB_ERROR_UNAVAILABLE = 4,      /* no such driver or device on this machine */
    KSTUB_ERROR_UNSUPPORTED = 5,      /* this device or driver can't do that */
    KSTUB_ERROR_NOT_FOUND = 6,        /* no such kernel or source, or no code for this device */
    KSTUB_ERROR_OUT_OF_MEMORY = 7,    /* on the host or the device */
    KSTUB_ERROR_BUILD = 8,            /* the driver rejected the code; the message has its log */
    KSTUB_ERROR_MISMATCH = 9,    /* the code or the library isn't what the stubs were made for */
    KSTUB_ERROR_BUSY = 10,       /* the device still has what was made on it, or memory is mapped */
    KSTUB_ERROR_DRIVER = 11,     /* any other failure of the driver */
    KSTUB_ERROR_DEVICE_LOST = 12 /* a kernel faulted, and the context can do no more work */
} kstub_status;

/* The message of this thread's latest failure, or "". It lasts until the thread's next call. */
KSTUB_API const char *kstub_last_error(void);

/* The CUresult or cl_int behind that failure, or 0 if the driver had no part in it. */
KSTUB_API int kstub_last_driver_error(void);

/* "KSTUB_ERROR_LIMIT", for instance. */
KSTUB_API const char *kstub_status_name(kstub_status status);

/* The version of the library that is linked, such as "0.2.0". */
KSTUB_API const char *kstub_version(void);

/* Returns from the enclosing function with the status of `call`, unless that is KSTUB_OK. */
#define KSTUB_TRY(call)                                                                            \
    do {                                                                                           \
        kstub_status kstub_status_ = (call);                                                       \
        if (kstub_status_ != KSTUB_OK)                                                             \
            return kstub_status_;                                                                  \
    } while (0)

KSTUB_END_DECLS

#endif
