#include "support/map.h"

#include "support/arena.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

struct map_entry {
    const char *key;
    const void *value;
};

static struct map_entry *find_slot(const struct map *map, const char *key)
{
    size_t at = string_hash(key) & (map->capacity - 1);
    while (map->entries[at].key && strcmp(map->entries[at].key, key) != 0)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = NEW_ARRAY(struct map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find_slot(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const struct map *map, const char *key)
{
    return map->capacity ? (void *)find_slot(map, key)->value : NULL;
}

void *map_get_at(const struct map *map, const void *address)
{
    char key[2 * sizeof address + sizeof "0x"];
    (void)snprintf(key, sizeof key, "%p", address);
    return map_get(map, key);
}

void map_put(struct map *map, const char *key, const void *value)
{
    if (map->count * 2 >= map->capacity)
        grow(map);
    struct map_entry *slot = find_slot(map, key);
    map->count += !slot->key;
    *slot = (struct map_entry){key, value};
}

void *map_add(struct map *map, const char *key, const void *value)
{
    void *earlier = map_get(map, key);
    if (!earlier)
        map_put(map, key, value);
    return earlier;
}

void *map_get_or_new(struct map *map, const char *key, size_t size)
{
    void *value = map_get(map, key);
    if (!value) {
        value = arena_allocate(size);
        map_put(map, key, value);
    }
    return value;
}

const char *address_key(const void *address)
{
    return string_format("%p", address);
}
