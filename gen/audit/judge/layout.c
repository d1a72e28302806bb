/* A host type against a device type, byte by byte. Names don't count, since the two are often
 * written apart, and neither does the grouping into structs, arrays and vectors. */
#include "audit/judge/judge.h"

static bool is_integral(const struct host_type *type)
{
    return type->named.class == VALUE_INTEGER || type->named.class == VALUE_BOOL;
}

static enum fit fit_of(const struct host_type *host, const struct type *device)
{
    const struct number *number = device->number;
    bool is_address = host->named.class == VALUE_POINTER || host->role == HOST_DEVICE_ADDRESS;
    if (!number)
        return host->size == device->size && (is_address || is_integral(host)) ? FIT_EXACT
                                                                               : FIT_TYPE;
    /* C has no 16-bit float, so its bits travel in an integer. */
    if (number->class == NUMBER_FLOAT)
        return host->size == number->size && (host->named.class == VALUE_FLOAT ||
                                              (number->size == 2 && is_integral(host)))
                   ? FIT_EXACT
                   : FIT_TYPE;
    if (is_address)
        return host->size == number->size ? FIT_EXACT : FIT_TYPE;
    if (!is_integral(host) || host->size < number->size)
        return FIT_TYPE;
    if (host->size > number->size)
        return number->class == NUMBER_BOOL ? FIT_AS_BOOL : FIT_WIDER;
    bool has_sign = number->class != NUMBER_BOOL && host->named.class != VALUE_BOOL &&
                    !(device->kind == TYPE_ENUM && host->named.is_enum);
    return has_sign && host->named.is_signed != (number->class == NUMBER_SIGNED) ? FIT_SIGN
                                                                                 : FIT_EXACT;
}

/* Fills in `fit`, `host` and `field`. Of a union's members the best counts. */
static void find_fit(struct comparison *found, const struct host_type *host, size_t offset,
                     const struct host_field *owner)
{
    const struct host_type *element = host->element;
    struct comparison own = *found;
    own.host = host;
    own.field = owner;
    if (host->is_opaque || (element && !element->size) ||
        (element && element->size == 1 && found->device->size > 1 && !owner)) {
        own.fit = FIT_UNKNOWN;
    } else if (element) {
        find_fit(found, element, offset % element->size, owner);
        return;
    } else if (host->fields.count) {
        FOR_EACH (struct host_field, field, host->fields) {
            if (offset < field->offset || offset - field->offset >= field->type->size)
                continue;
            if (field->is_bit_field && found->fit > FIT_UNKNOWN)
                found->fit = FIT_UNKNOWN;
            find_fit(found, field->type, offset - field->offset, field);
        }
        return;
    } else {
        own.fit = host->named.class == VALUE_OTHER ? FIT_UNKNOWN
                  : offset                         ? FIT_TYPE
                                                   : fit_of(host, found->device);
    }
    if (own.fit < found->fit)
        *found = own;
}

struct walk {
    const struct host_type *host;
    bool repeats;
    struct comparison worst;
};

/* Either side may spell out padding that the other leaves to its compiler, or fills with bytes. */
static bool may_be_padding(const char *path)
{
    return strcasestr(path, "pad") || strcasestr(path, "reserved") || strcasestr(path, "unused");
}

static void compare_leaf(struct walk *walk, const struct type *device, size_t offset,
                         const char *path, const struct type *record)
{
    struct comparison found = {FIT_NOTHING, path, offset, .device = device};
    size_t size = walk->host->size;
    if (offset < size || walk->repeats || !size)
        find_fit(&found, walk->host, walk->repeats && size ? offset % size : offset, NULL);
    const char *name = strrchr(path, '.');
    if (found.fit >= FIT_WIDER && name && may_be_padding(name))
        return;
    if (found.fit < FIT_NAME && record && name && found.field && *found.field->name &&
        !string_equal(found.field->name, name + 1) && type_field(record, found.field->name))
        FOR_EACH (struct host_field, field, walk->host->fields)
            found.fit = string_equal(field->name, name + 1) && field->offset != offset ? FIT_NAME
                                                                                       : found.fit;
    if (found.fit > walk->worst.fit && walk->worst.fit < FIT_WIDER)
        walk->worst = found;
}

/* `record` is the parameter's own type, for those of its fields that are in no other. */
static void compare_parts(struct walk *walk, const struct type *device, size_t offset,
                          const char *path, const struct type *record)
{
    if (device->kind == TYPE_RECORD) {
        FOR_EACH (struct field, field, device->fields)
            if (!field->is_bit_field && !device->is_union)
                compare_parts(walk, field->type, offset + field->bit_offset / 8,
                              *field->name ? string_format("%s.%s", path, field->name) : path,
                              *path ? NULL : device);
    } else if (device->kind == TYPE_ARRAY || device->kind == TYPE_VECTOR) {
        const struct type *element =
            device->kind == TYPE_ARRAY ? device->element : type_of_number(device->number);
        for (size_t i = 0; i < device->count && element->size && walk->worst.fit < FIT_WIDER; i++)
            compare_parts(walk, element, offset + i * element->size, path, record);
    } else if (device->size && device->kind != TYPE_UNSUPPORTED) {
        compare_leaf(walk, device, offset, path, record);
    }
}

struct comparison compare_layouts(const struct host_type *host, bool repeats,
                                  const struct type *device)
{
    struct walk walk = {host, repeats, {FIT_EXACT, .path = ""}};
    /* One integer may hold several small lanes, as a colour does. */
    bool holds_lanes = device->kind == TYPE_VECTOR && is_integral(host) &&
                       host->size == device->size &&
                       (device->number->class != NUMBER_FLOAT || device->number->size == 2);
    if (!holds_lanes)
        compare_parts(&walk, device, 0, "", NULL);
    return walk.worst;
}

const struct host_type *first_part(const struct host_type *type)
{
    while (!type->is_opaque && (type->element || type->fields.count))
        type = type->element ? type->element : type->fields.items[0]->type;
    return type;
}
