/* An entry's file: a header, the whole key, the options with their NUL, and the binary.
 *
 * A hash of the key only names the file, so two keys that collide just replace each other's entry.
 * Drivers crash on damaged binaries, so a checksum covers all that follows the key. */
#include "cache.h"

#include <stdio.h>
#include <stdlib.h>

struct header {
    char format[8];
    uint64_t key_size, options_size, binary_size;
    uint64_t checksum;
};

/* 64-bit FNV-1a. The C library has no hash that is fit for this. */
#define EMPTY_HASH 0xcbf29ce484222325U

static uint64_t hash_more(uint64_t hash, const void *bytes, size_t size)
{
    for (const unsigned char *at = bytes; size > 0; size--)
        hash = (hash ^ *at++) * 0x100000001b3U;
    return hash;
}

static struct header header_of(const struct kstub_cache_slot *slot,
                               const struct kstub_cache_entry *entry)
{
    size_t options_size = strlen(entry->options) + 1;
    uint64_t checksum = hash_more(hash_more(EMPTY_HASH, entry->options, options_size),
                                  entry->binary.start, entry->binary.size);
    return (struct header){"kstubc1", slot->key_size, options_size, entry->binary.size, checksum};
}

char *kstub_cache_entry_path(const struct kstub_cache_slot *slot)
{
    char *path;
    int length = asprintf(&path, "%s/%016" PRIx64 ".kstub-program", slot->module->cache_folder,
                          hash_more(EMPTY_HASH, slot->key, slot->key_size));
    return length < 0 ? NULL : path;
}

/* Trusts no size that the file states: it works out the header, and compares that. */
static bool parse(const struct kstub_cache_slot *slot, const char *file, size_t size,
                  struct kstub_cache_entry *entry)
{
    size_t start = sizeof(struct header) + slot->key_size;
    if (size <= start || memcmp(file + sizeof(struct header), slot->key, slot->key_size) != 0)
        return false;
    const char *options = file + start, *end = memchr(options, '\0', size - start);
    if (!end)
        return false;
    *entry = (struct kstub_cache_entry){options, {end + 1, size - (size_t)(end + 1 - file)}};
    struct header expected = header_of(slot, entry);
    return memcmp(file, &expected, sizeof expected) == 0;
}

void *kstub_cache_entry_read(const struct kstub_cache_slot *slot, struct kstub_cache_entry *entry)
{
    size_t size = 0;
    char *file = kstub_file_read(slot->path, &size);
    if (file && parse(slot, file, size, entry))
        return file;
    free(file);
    return NULL;
}

void kstub_cache_entry_write(const struct kstub_cache_slot *slot,
                             const struct kstub_cache_entry *entry)
{
    struct header header = header_of(slot, entry);
    const struct kstub_bytes parts[] = {{&header, sizeof header},
                                        {slot->key, slot->key_size},
                                        {entry->options, header.options_size},
                                        entry->binary};
    kstub_file_replace(slot->path, parts, sizeof parts / sizeof *parts);
}
