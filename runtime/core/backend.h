/* The one table behind which each back end lives, and the objects that it shares with the core.
 *
 * The core checks every argument, range and limit first, and never passes a size of 0. An entry
 * that fails sets the message (error.h) and leaves nothing behind. */
#ifndef RUNTIME_BACKEND_H
#define RUNTIME_BACKEND_H

#include "error.h"

#include <kstub/image.h>
#include <kstub/stub.h>
#include <kstub/texture.h>

#include <pthread.h>
#include <stdatomic.h>

/* What keeps a device from closing. */
enum kstub_resource {
    KSTUB_RESOURCE_MODULE,
    KSTUB_RESOURCE_MEMORY,
    KSTUB_RESOURCE_STREAM,
    KSTUB_RESOURCE_EVENT,
    KSTUB_RESOURCE_TEXTURE,
    KSTUB_RESOURCE_IMAGE,
    KSTUB_RESOURCE_SAMPLER,
    KSTUB_RESOURCE_PINNED,
    KSTUB_RESOURCE_MAPPING,
    KSTUB_RESOURCE_COUNT
};

/* A stream, as the core and the back ends have it. A caller's kstub_stream is only a value that
 * names one; for a stream that the caller wrapped, the object lasts as long as one call. */
struct kstub_queue {
    kstub_device *device;
    void *native;
    struct kstub_queue *next; /* among the device's `queues` */
};

/* Why a device's launches all go through kstub_launch_general(), as bits. */
enum kstub_watcher {
    KSTUB_WATCHER_PROFILE = 1,
    KSTUB_WATCHER_VALIDATION = 2
};

struct kstub_device {
    const struct kstub_backend_table *backend;
    struct kstub_queue default_queue;
    atomic_uchar watchers;
    void *profile; /* profile/'s */
    kstub_device_info info;
    atomic_long resources[KSTUB_RESOURCE_COUNT];
    struct kstub_queue *queues; /* those from kstub_stream_create() */
    pthread_mutex_t queues_lock;
    struct kstub_object *retired; /* validation/objects.c's */
    struct kstub_pinned *pinned;  /* memory/pinned.c's */
    /* Optional, and set by open(): the driver's handles. See kstub_device_check_context(). */
    const void *context, *processor;
    bool is_wrapped;
    struct kstub_device *next_open;
    char history[1024];  /* how a selector came to it, for messages; or empty */
    max_align_t state[]; /* the back end's */
};

static inline bool kstub_is_watched(const kstub_device *device, enum kstub_watcher watcher)
{
    return atomic_load_explicit(&device->watchers, memory_order_acquire) & watcher;
}

/* One source, on one device. */
struct kstub_program {
    const kstub_source_row *source;
    const kstub_code_row *embedded; /* NULL if the back end takes none of the source's formats */
    const void *code; /* embedded or the caller's; followed by a NUL; NULL if there is none */
    size_t size;
    void *native;  /* the driver's handle */
    bool borrowed; /* `native` is the caller's */
    bool built;
    void *code_copy;
    /* Embedded pieces are joined for the first build: `code` is NULL until then. */
    bool is_in_pieces;
    char *joined_code, *proof;
    /* A lazy build that the driver rejected isn't tried again. */
    kstub_status failure;
    int failure_code;
    char *failure_message;
    pthread_mutex_t lock; /* held to build it and to open its kernels */
};

typedef kstub_status kstub_launch_function(kstub_kernel *kernel, const struct kstub_queue *queue,
                                           const kstub_launch_request *request);

/* The members of a kstub_launch_options, as bits. */
enum kstub_option {
    KSTUB_OPTION_OFFSET = 1,
    KSTUB_OPTION_WAIT_EVENTS = 2,
    KSTUB_OPTION_CLUSTER = 4,
    KSTUB_OPTION_ATTRIBUTES = 8
};

/* A launch that goes through kstub_launch_general(). */
struct kstub_full_request {
    kstub_launch_request request;  /* first: launch_with() is given its address */
    kstub_launch_options *options; /* the core's copy; NULL if they ask for nothing */
};

/* For launch_with(). */
static inline const kstub_launch_options *kstub_options_of(const kstub_launch_request *request)
{
    return ((const struct kstub_full_request *)request)->options;
}

typedef kstub_status kstub_entry_function(kstub_kernel *kernel,
                                          const kstub_launch_request *request);

typedef kstub_status kstub_linear_function(kstub_kernel *kernel,
                                           const kstub_linear_request *request);

/* The core starts these from the device's and the variant's; open_kernel() narrows them. */
struct kstub_kernel_limits {
    kstub_dim3 grid, block;
    int64_t threads;
    int64_t shared_bytes;       /* dynamic */
    int64_t plain_shared_bytes; /* above this, reserve_shared() comes before the launch */
    kstub_dim3 required_block;  /* or zeros */
    bool partial_blocks;        /* it can run a KSTUB_LAUNCH_PARTIAL request */
};

struct kstub_kernel {
    /* Where its stub's requests go: kstub_launch_general(), until the kernel is open and its limits
     * are all that a plain launch has to meet. */
    _Atomic(kstub_entry_function *) entry;
    /* Likewise, starting as kstub_launch_widen(). */
    _Atomic(kstub_linear_function *) linear_entry;
    struct kstub_kernel_limits limits;
    uint64_t unusual_flags; /* those that a plain launch doesn't have */
    kstub_device *device;
    void *native; /* the driver's handle */
    void *state;  /* the back end's */
    void *profile;
    kstub_module *module;
    const kstub_kernel_row *row;
    const kstub_variant_row *variant; /* the first that the device has code for */
    struct kstub_program *program;    /* NULL if there is no such variant */
    uint32_t required_block[3];       /* the first that any variant has, on any device; or zeros */
    atomic_bool open;
    _Atomic(kstub_cache_config) cache_config;
    kstub_kernel_info info; /* open_kernel() fills in the figures that it knows */
};

struct kstub_module {
    kstub_device *device; /* these two come first: stubs read them */
    uint64_t sharers[2];  /* see kstub_device_tag() */
    uint64_t serial;      /* for the handles of its variables */
    const kstub_module_table *table;
    void *converted;                /* holds `table`, if that was made from an older ABI's */
    char *build_options;            /* the caller's, or NULL */
    char *cache_folder;             /* the caller's, or NULL */
    int64_t allow_threads;          /* the caller's, or 0 */
    bool is_loading;                /* between begin_load() and end_load() */
    struct kstub_program *programs; /* one for each source */
    struct kstub_kernel kernels[];
};

KSTUB_STATIC_ASSERT(offsetof(struct kstub_module, device) == 0 &&
                        offsetof(struct kstub_module, sharers) == sizeof(uint64_t),
                    "users' objects read them there");

/* A place in device memory. */
struct kstub_location {
    uint64_t native;
    size_t offset;
};

enum kstub_direction {
    KSTUB_UPLOAD,
    KSTUB_DOWNLOAD,
    KSTUB_COPY
};

/* Rows to transfer, in bytes. On the host's side, `native` is the pointer. */
struct kstub_rows {
    enum kstub_direction direction;
    struct kstub_location to, from;
    size_t to_pitch, from_pitch;
    size_t width, height;
};

/* Pixels to upload or download. The second axis of a 1D array and the third of a 2D one count
 * layers. The host's memory has rows `pitch` bytes apart, and no gaps between planes. */
struct kstub_pixels {
    enum kstub_direction direction;
    kstub_image_kind kind;
    size_t origin[3], size[3];
    void *host;
    size_t pitch;
};

/* What a driver knows of the memory or the image behind a handle. */
struct kstub_memory_facts {
    struct kstub_location start; /* in the memory that it is a part of, which may be itself */
    uint64_t bytes;              /* from there on, or KSTUB_UNKNOWN_BYTES */
    uint64_t address;            /* or any number with the same alignment */
    bool is_foreign;             /* it belongs to another context */
    kstub_access access;         /* that kernels have */
    kstub_image_kind image_kind; /* none for a buffer, which has none of the following */
    int64_t size[3];             /* as in kstub_pixels */
    int64_t pixel_bytes;
    kstub_channel_type channel_type; /* none if the format is one that we have no name for */
};

/* Page-locked host memory. */
struct kstub_pinned {
    void *pointer;
    uint64_t native; /* what else the back end needs to release it */
    struct kstub_pinned *next;
};

/* An entry marked "optional" may be NULL where there is nothing to do. */
struct kstub_backend_table {
    const char *name; /* as in selectors */
    kstub_backend id;
    const kstub_format *formats; /* those that it takes, best first, up to KSTUB_FORMAT_NONE */
    size_t state_size;           /* of a device's `state`, which the core allocates and zeroes */
    bool only_if_named;          /* it is listed only if KSTUB_DEVICE names it */
    kstub_backend wraps; /* another back end whose memory handles are also its own, or none */
    bool synchronous;    /* a kernel runs inside launch(), and may itself launch */
    unsigned options;    /* each kstub_option that it honours */
    bool partial_blocks; /* every kernel can run a KSTUB_LAUNCH_PARTIAL request */
    /* How parameters count against the device's limit. */
    bool aligns_params;
    uint32_t shared_param_bytes;
    const char *binary_starts[2]; /* optional: how a caller's code begins if it isn't text */
    /* For messages: what a caller wraps as memory, and what sets a variant's `max_threads`. */
    const char *handle_name, *max_threads_name;
    const char *threads_advice; /* optional: the way past a kernel's own limit on threads */
    const char *no_code_advice; /* optional: how a kernel gets code for this back end */

    /* Sets the name and limits in `info`, and `state`, but acquires nothing. `options` is NULL, or
     * what the back end itself gave kstub_device_create(). KSTUB_ERROR_UNAVAILABLE: there is no
     * device of that number. */
    kstub_status (*find)(kstub_device *device, int index, const void *options);
    /* Acquires the device and its default queue. If that fails, close() undoes what was done. */
    kstub_status (*open)(kstub_device *device);
    kstub_status (*close)(kstub_device *device);
    /* NULL: the core waits for each queue that the device has. */
    kstub_status (*sync)(kstub_device *device);

    /* All optional. The first sets `native`. */
    kstub_status (*create_queue)(struct kstub_queue *queue);
    kstub_status (*destroy_queue)(const struct kstub_queue *queue);
    kstub_status (*sync_queue)(const struct kstub_queue *queue);

    /* An event is 64 bits, which start at 0 and which recording may replace. Only recorded events
     * are waited for, queried or timed. All optional but record_event and time_events. */
    kstub_status (*create_event)(kstub_device *device, uint64_t *event);
    kstub_status (*destroy_event)(kstub_device *device, uint64_t event);
    kstub_status (*record_event)(const struct kstub_queue *queue, uint64_t *event);
    kstub_status (*sync_event)(kstub_device *device, uint64_t event);
    kstub_status (*query_event)(kstub_device *device, uint64_t event, bool *reached);
    kstub_status (*wait_event)(const struct kstub_queue *queue, uint64_t event);
    kstub_status (*time_events)(kstub_device *device, uint64_t start, uint64_t end,
                                double *milliseconds);

    kstub_status (*allocate)(kstub_device *device, size_t size, uint64_t *native);
    kstub_status (*release)(kstub_device *device, uint64_t native);
    /* Both NULL: what allocate() gives is host memory, and serves. */
    kstub_status (*allocate_pinned)(kstub_device *device, size_t size, struct kstub_pinned *pinned);
    kstub_status (*release_pinned)(kstub_device *device, const struct kstub_pinned *pinned);
    /* Makes a handle, for release(), to a part of `whole`. NULL: handles are addresses. */
    kstub_status (*create_view)(kstub_device *device, struct kstub_location whole, size_t size,
                                uint64_t *native);
    /* With create_view(): where a handle starts in the memory that it is a part of, which may be
     * itself. Refuses a part that is smaller than `size`. */
    kstub_status (*locate)(kstub_device *device, uint64_t native, size_t size,
                           struct kstub_location *start);
    /* Optional: refuses a caller's handle that is foreign or smaller than `size`. */
    kstub_status (*check_wrapped)(kstub_device *device, uint64_t native, size_t size);
    /* Optional: corrects `facts`, which start as those of an address that nothing is known of. */
    kstub_status (*inspect)(kstub_device *device, uint64_t native,
                            struct kstub_memory_facts *facts);
    /* NULL: there is no limit on a __constant argument. */
    kstub_status (*constant_limit)(kstub_device *device, uint64_t *bytes);
    kstub_status (*upload)(const struct kstub_queue *queue, struct kstub_location to,
                           const void *from, size_t size, bool wait);
    kstub_status (*download)(const struct kstub_queue *queue, void *to, struct kstub_location from,
                             size_t size, bool wait);
    kstub_status (*copy)(const struct kstub_queue *queue, struct kstub_location to,
                         struct kstub_location from, size_t size);
    /* Optional: queues several rows in one call, if the driver can, and then sets `*is_queued`. */
    kstub_status (*transfer_rows)(const struct kstub_queue *queue, const struct kstub_rows *rows,
                                  bool *is_queued);
    /* Both wait. NULL: the core downloads and uploads a copy. Only the second may be NULL alone. */
    kstub_status (*map)(const struct kstub_queue *queue, struct kstub_location start, size_t size,
                        kstub_access access, void **pointer);
    kstub_status (*unmap)(const struct kstub_queue *queue, uint64_t native, void *pointer);
    /* The pattern has 1, 2 or 4 bytes, and `size` and any address are multiples of that. */
    kstub_status (*fill)(const struct kstub_queue *queue, uint64_t to, const void *pattern,
                         size_t pattern_size, size_t size);

    /* NULL: it has no textures. `channels` is settled, and so is `pitch` if there is a height. */
    kstub_status (*create_texture)(kstub_device *device, uint64_t memory,
                                   const kstub_texture_options *options, uint64_t *texture);
    kstub_status (*destroy_texture)(kstub_device *device, uint64_t texture);

    /* NULL: it has no images or samplers. `channels` is settled, and release() takes an image. */
    kstub_status (*create_image)(kstub_device *device, kstub_image_kind kind,
                                 const kstub_image_options *options, uint64_t *native);
    kstub_status (*transfer_pixels)(const struct kstub_queue *queue, uint64_t image,
                                    const struct kstub_pixels *pixels); /* it waits */
    kstub_status (*create_sampler)(kstub_device *device, const kstub_sampler_options *options,
                                   uint64_t *native);
    kstub_status (*destroy_sampler)(kstub_device *device, uint64_t native);

    /* Optional: these surround a load that opens every kernel, all on the loading thread. */
    kstub_status (*begin_load)(kstub_device *device);
    void (*end_load)(kstub_device *device);
    /* Sets `native` from `code`, or checks a borrowed one. NULL: the code is linked in. */
    kstub_status (*build_program)(kstub_module *module, struct kstub_program *program);
    kstub_status (*release_program)(kstub_device *device, struct kstub_program *program);
    /* Finds a variable of a built program; KSTUB_ERROR_NOT_FOUND sets no message. NULL: no code
     * that it takes has any. */
    kstub_status (*find_global)(kstub_device *device, const struct kstub_program *program,
                                const char *symbol, uint64_t *native, size_t *size);
    /* Optional. KSTUB_ERROR_NOT_FOUND fails only that kernel's launches, not the load. */
    kstub_status (*open_kernel)(kstub_kernel *kernel);
    kstub_status (*close_kernel)(kstub_kernel *kernel);
    kstub_status (*set_cache_config)(kstub_kernel *kernel, kstub_cache_config config);

    /* Never given an empty request. It must not allocate, and its errors name the kernel. */
    kstub_launch_function *launch;
    /* Optional: plain_launch.h's test and launch() in one, which spares a launch the slow path. */
    kstub_entry_function *entry;
    kstub_linear_function *linear_entry; /* optional: the same, for a linear request */
    /* NULL: such launches are refused. */
    kstub_launch_function *launch_cooperative;
    /* For a launch with options, cooperative or not. The request starts a kstub_full_request. */
    kstub_launch_function *launch_with;
    /* Optional: comes before the core's checks of a launch that has options, or whose kernel needs
     * a cluster. Moves what the caller's attributes say to where those checks look for it. */
    kstub_status (*settle_options)(kstub_kernel *kernel, struct kstub_full_request *launch);
    /* How many threads a block should have. NULL: launch() takes KSTUB_LAUNCH_NO_BLOCK. */
    kstub_status (*suggest_threads)(kstub_kernel *kernel, size_t shared_bytes, int64_t *threads);
    /* NULL: a kernel has no shared memory but its parameters, and the shape's is ignored. */
    kstub_status (*reserve_shared)(kstub_kernel *kernel, size_t shared_bytes);
    /* Optional: stands in for an empty launch that has a native event to give, or options. */
    kstub_status (*launch_empty)(const struct kstub_queue *queue,
                                 const struct kstub_full_request *launch);
};

/* From backends/list.c: all the back ends, up to a NULL, and what a NULL selector stands for. */
extern const struct kstub_backend_table *const kstub_backends[];
extern const char kstub_default_selector[];

#endif
