/* A hash table from strings to pointers. A zeroed map is empty. Keys aren't copied. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include <stddef.h>

struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

/* A key that stands for an object itself. */
const char *address_key(const void *address);

/* NULL if the key is absent. */
void *map_get(const struct map *map, const char *key);

/* The same for an address_key(), which it doesn't allocate. */
void *map_get_at(const struct map *map, const void *address);

/* Adds the key or replaces its value. */
void map_put(struct map *map, const char *key, const void *value);

/* Adds the key and returns NULL, unless it has a value already, which is kept and returned. */
void *map_add(struct map *map, const char *key, const void *value);

/* The key's value; if it has none, a new zeroed `type`. */
#define MAP_GET_OR_NEW(type, map, key) ((type *)map_get_or_new(map, key, sizeof(type)))
__attribute__((returns_nonnull)) void *map_get_or_new(struct map *map, const char *key,
                                                      size_t size);

#endif
