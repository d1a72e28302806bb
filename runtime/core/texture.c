/* Making and destroying textures, with the checks that hold on any device. */
#include "core.h"

#include <stdlib.h>

/* A kstub_texture is only the driver's handle, so the device keeps the rest. */
struct kstub_texture_record {
    uint64_t handle;
    struct kstub_allocation *allocation;
    struct kstub_texture_record *next;
};

static pthread_mutex_t records_lock = PTHREAD_MUTEX_INITIALIZER;

static const struct {
    int64_t bytes;
    bool is_float;
} channel_types[] = {
    [KSTUB_CHANNEL_U8] = {1, false},  [KSTUB_CHANNEL_I8] = {1, false},
    [KSTUB_CHANNEL_U16] = {2, false}, [KSTUB_CHANNEL_I16] = {2, false},
    [KSTUB_CHANNEL_U32] = {4, false}, [KSTUB_CHANNEL_I32] = {4, false},
    [KSTUB_CHANNEL_F16] = {2, true},  [KSTUB_CHANNEL_F32] = {4, true},
};

#define refuse(...) kstub_fail(KSTUB_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

int64_t kstub_texel_bytes(const kstub_texture_options *options)
{
    return channel_types[options->type].bytes * options->channels;
}

static kstub_status check_texels(const kstub_texture_options *options)
{
    if (options->type == KSTUB_CHANNEL_NONE || (unsigned)options->type > KSTUB_CHANNEL_F32)
        return refuse("'type' is %d; set it to one such as KSTUB_CHANNEL_F32", (int)options->type);
    if (options->channels != 1 && options->channels != 2 && options->channels != 4)
        return refuse("a texel has 1, 2 or 4 channels, not %" PRId32, options->channels);
    if ((unsigned)options->filter > KSTUB_FILTER_LINEAR)
        return refuse("%d is no kstub_filter", (int)options->filter);
    bool is_float = channel_types[options->type].is_float;
    if (options->normalized_reads && (is_float || channel_types[options->type].bytes > 2))
        return refuse("'normalized_reads' is only for 8-bit and 16-bit integers");
    if (options->filter == KSTUB_FILTER_LINEAR && !is_float && !options->normalized_reads)
        return refuse("a linear filter gives floats, so it needs channels of a floating-point "
                      "type, or 'normalized_reads'");
    return KSTUB_OK;
}

/* A driver would clamp in place of either mode, and say nothing. */
static kstub_status check_address_mode(const kstub_texture_options *options, const char *member,
                                       kstub_address_mode mode)
{
    if ((unsigned)mode > KSTUB_ADDRESS_MIRROR)
        return refuse("'%s' is %d, which is no kstub_address_mode", member, (int)mode);
    bool repeats = mode == KSTUB_ADDRESS_WRAP || mode == KSTUB_ADDRESS_MIRROR;
    if (repeats && !options->normalized_coordinates)
        return refuse("'%s' can wrap or mirror only with 'normalized_coordinates'", member);
    return KSTUB_OK;
}

/* Settles the pitch, and gives the bytes from the first texel to the end of the last. */
static kstub_status measure(kstub_texture_options *options, int64_t *size)
{
    if (options->width < 1 || options->height < 0)
        return refuse("it can't be %" PRId64 " texels wide and %" PRId64 " high", options->width,
                      options->height);
    int64_t row;
    if (__builtin_mul_overflow(options->width, kstub_texel_bytes(options), &row))
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE, "the size of a row overflows");
    if (options->height == 0) {
        *size = row;
        if (options->pitch || options->filter || options->address_x || options->address_y ||
            options->normalized_coordinates)
            return refuse("with a height of 0 it is only indexed, so it has no pitch, filter, "
                          "address modes or normalized coordinates");
        return KSTUB_OK;
    }
    if (options->pitch == 0)
        options->pitch = row;
    if (options->pitch < row)
        return refuse("the pitch is %" PRId64 " bytes, and a row has %" PRId64, options->pitch,
                      row);
    if (__builtin_mul_overflow(options->pitch, options->height - 1, size) ||
        __builtin_add_overflow(*size, row, size))
        return kstub_fail(KSTUB_ERROR_OUT_OF_RANGE, "its size overflows");
    return KSTUB_OK;
}

static kstub_status check_memory(const kstub_device *device, const kstub_mem *memory, int64_t size)
{
    if (memory->bytes != KSTUB_UNKNOWN_BYTES)
        KSTUB_TRY(kstub_device_check_context(device, memory->device, "the memory"));
    KSTUB_TRY(kstub_mem_check_range(memory, 0, size, 1, &(size_t){0}));
    return memory->native ? KSTUB_OK : refuse("the memory is a null pointer");
}

static kstub_status create(kstub_device *device, kstub_texture *texture, const kstub_mem *memory,
                           kstub_texture_options options)
{
    KSTUB_TRY(kstub_device_check(device));
    if (!device->backend->create_texture)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED, "%s has no textures", device->info.selector);
    if (options.channels == 0)
        options.channels = 1;
    int64_t size;
    KSTUB_TRY(check_texels(&options));
    KSTUB_TRY(check_address_mode(&options, "address_x", options.address_x));
    KSTUB_TRY(check_address_mode(&options, "address_y", options.address_y));
    KSTUB_TRY(measure(&options, &size));
    KSTUB_TRY(check_memory(device, memory, size));

    struct kstub_texture_record *record = calloc(1, sizeof *record);
    if (!record)
        return kstub_fail_no_memory();
    kstub_status status =
        device->backend->create_texture(device, memory->native, &options, &record->handle);
    if (status != KSTUB_OK) {
        free(record);
        return status;
    }
    texture->handle = record->handle;
    record->allocation = kstub_allocation_hold(memory);
    atomic_fetch_add(&device->resources[KSTUB_RESOURCE_TEXTURE], 1);
    pthread_mutex_lock(&records_lock);
    record->next = device->textures;
    device->textures = record;
    pthread_mutex_unlock(&records_lock);
    return KSTUB_OK;
}

kstub_status kstub_mem_create_texture(kstub_device *device, kstub_texture *texture,
                                      const kstub_mem *memory, const kstub_texture_options *options)
{
    KSTUB_REQUIRE_OUTPUT(texture);
    KSTUB_REQUIRE(memory);
    KSTUB_REQUIRE(options);
    return kstub_prefixed(create(device, texture, memory, *options), "can't create the texture");
}

static struct kstub_texture_record *take_record(kstub_device *device, uint64_t handle)
{
    pthread_mutex_lock(&records_lock);
    struct kstub_texture_record **link = &device->textures;
    while (*link && (*link)->handle != handle)
        link = &(*link)->next;
    struct kstub_texture_record *record = *link;
    if (record)
        *link = record->next;
    pthread_mutex_unlock(&records_lock);
    return record;
}

kstub_status kstub_texture_destroy(kstub_device *device, kstub_texture *texture)
{
    if (!texture || !texture->handle)
        return KSTUB_OK;
    KSTUB_TRY(kstub_device_check(device));
    struct kstub_texture_record *record = take_record(device, texture->handle);
    if (!record)
        return refuse("the texture has been destroyed already, or wasn't made by "
                      "kstub_texture_create() on this device");
    texture->handle = 0;
    kstub_status status = device->backend->destroy_texture(device, record->handle);
    status = kstub_latest_failure(status, kstub_allocation_drop(device, record->allocation));
    free(record);
    atomic_fetch_sub(&device->resources[KSTUB_RESOURCE_TEXTURE], 1);
    return status;
}
