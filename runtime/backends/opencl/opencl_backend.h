/* What the files of the OpenCL back end share. */
#ifndef RUNTIME_OPENCL_BACKEND_H
#define RUNTIME_OPENCL_BACKEND_H

#include "core.h"
#include "driver.h"

/* A device's `state`. */
struct kstub_opencl {
    struct kstub_opencl_driver driver;
    cl_context context;
    cl_device_id id;
    cl_platform_id platform; /* unless the context is borrowed */
    bool owns_context, owns_queue;
    bool non_uniform_groups;
    size_t slice_alignment; /* in bytes */
};

static inline struct kstub_opencl *kstub_opencl_of(const kstub_device *device)
{
    return (struct kstub_opencl *)device->state;
}

/* Calls a function that returns a cl_int, and yields a kstub_status. */
#define KSTUB_OPENCL_CALL(device, function, ...)                                                   \
    kstub_opencl_check(#function, kstub_opencl_of(device)->driver.function(__VA_ARGS__))

/* Calls a clGet*Info function for a value of a fixed size. */
#define KSTUB_OPENCL_GET(device, function, value, ...)                                             \
    KSTUB_OPENCL_CALL(device, function, __VA_ARGS__, sizeof *(value), value, NULL)

#define KSTUB_OPENCL_DEVICE_INFO(device, value, which)                                             \
    KSTUB_OPENCL_GET(device, clGetDeviceInfo, value, kstub_opencl_of(device)->id, which)

/* Calls a clCreate* function, and stores its handle in `*made`, a pointer or an integer. */
#define KSTUB_OPENCL_CREATE(device, function, made, ...)                                           \
    ({                                                                                             \
        cl_int error_;                                                                             \
        void *made_ = kstub_opencl_of(device)->driver.function(__VA_ARGS__, &error_);              \
        *(made) = (__typeof__(*(made)))(uintptr_t)made_;                                           \
        kstub_opencl_check(#function, error_);                                                     \
    })

/* Arguments are set one class at a time, so that no loop has to ask what it is setting. */
enum kstub_opencl_class {
    KSTUB_OPENCL_HANDLE, /* always set: a new object may have a released one's handle */
    KSTUB_OPENCL_WORD,   /* 4 bytes, by value */
    KSTUB_OPENCL_BYTES,  /* any other size, by value */
    KSTUB_OPENCL_LOCAL,
    KSTUB_OPENCL_CLASS_COUNT
};

/* No value or size of an argument is this. */
#define KSTUB_OPENCL_UNKNOWN UINT64_MAX

struct kstub_opencl_argument {
    uint32_t index; /* among the kernel's parameters */
    uint32_t slot;  /* in the launch's addresses, or in its shared sizes */
    size_t size;    /* of the value, or of one element of local memory */
    /* What the driver holds: a word, or a size, or KSTUB_OPENCL_UNKNOWN. */
    uint64_t held;
    unsigned char *bytes; /* the value that it holds, if that isn't a word */
};

/* A kernel's `state`. */
struct kstub_opencl_kernel {
    pthread_mutex_t lock; /* from the first argument through the enqueue */
    bool exposed;         /* the caller has the cl_kernel too, so nothing is ever remembered */
    struct kstub_opencl_argument *ends[KSTUB_OPENCL_CLASS_COUNT];
    struct kstub_opencl_argument arguments[]; /* by class; then the `bytes` of each */
};

/* The options of a device on the caller's context. */
struct kstub_opencl_borrowed {
    cl_context context;
    cl_device_id id;
    cl_command_queue queue;
    kstub_resolver resolver;
    void *user;
};

extern const struct kstub_backend_table kstub_opencl_backend;

/* Refuses a caller's queue that is foreign, or that runs out of order. */
kstub_status kstub_opencl_check_queue(const kstub_device *device, cl_command_queue queue);

/* Text that the caller frees. */
kstub_status kstub_opencl_build_text(const kstub_device *device, cl_program program, cl_uint which,
                                     char **text);

/* Whether the program is compiled from text, which the proof then follows. */
bool kstub_opencl_is_proved(const struct kstub_program *program);

/* Far more than any platform or context has. */
#define KSTUB_OPENCL_MOST_DEVICES 256

/* The generator's flags and then the load's, as text that the caller frees. */
kstub_status kstub_opencl_options(const kstub_module *module, const struct kstub_program *program,
                                  char **options);

/* Sets the message to name the first claim of the program's proof that fails in the log. */
void kstub_opencl_name_failed_claim(const struct kstub_program *program, const char *log);

/* Compares the parameters of a kernel that no proof covers with its stub's. */
kstub_status kstub_opencl_check_params(const kstub_kernel *kernel);

/* Whether `block` is the reqd_work_group_size that the stub has; zeros stand for none. */
bool kstub_opencl_is_required_block(const kstub_kernel *kernel, const size_t block[3]);

/* Puts the kernel's name before the message, and returns KSTUB_ERROR_MISMATCH. */
kstub_status kstub_opencl_mismatch(const kstub_kernel *kernel);

/* The entries of the table that have files of their own; memory/ declares more. */
#define KSTUB_OPENCL_ENTRY(name) __typeof__(*kstub_opencl_backend.name) kstub_opencl_##name

KSTUB_OPENCL_ENTRY(find);
KSTUB_OPENCL_ENTRY(open);
KSTUB_OPENCL_ENTRY(close);
KSTUB_OPENCL_ENTRY(build_program);
KSTUB_OPENCL_ENTRY(open_kernel);
KSTUB_OPENCL_ENTRY(close_kernel);
KSTUB_OPENCL_ENTRY(entry);
KSTUB_OPENCL_ENTRY(launch);
KSTUB_OPENCL_ENTRY(launch_with);

static inline cl_mem kstub_opencl_mem(uint64_t native)
{
    return (cl_mem)(uintptr_t)native;
}

#endif
