/* The run's memory. Nothing is freed piecemeal, so no function in the generator owns anything but
 * a scratch. Any thread may allocate. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stddef.h>
#include <string.h>

#define NEW(type) ((type *)arena_allocate(sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)arena_allocate((count) * sizeof(type)))

/* A new struct with these initializers, and a new copy of what `pointer` points to. */
#define NEW_WITH(type, ...) NEW_COPY(type, (&(type){__VA_ARGS__}))
#define NEW_COPY(type, pointer) ((type *)memcpy(NEW(type), pointer, sizeof(type)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Makes Jansson allocate here too, and names the function to call when memory runs out, which must
 * not return. */
void arena_start(void (*exhausted)(void));

/* Calls that function. */
_Noreturn void arena_fail(void);

/* Zeroed, aligned for any type, and never NULL. */
__attribute__((returns_nonnull, malloc)) void *arena_allocate(size_t size);

/* A new array of `capacity` items that starts with the first `count` of `items`, which stays valid.
 */
#define ENLARGED(items, count, capacity)                                                           \
    arena_enlarge(items, (count) * sizeof *(items), (capacity) * sizeof *(items))
__attribute__((returns_nonnull)) void *arena_enlarge(const void *bytes, size_t used, size_t size);

/* Like realloc(), for a block that would leave large copies behind as it grew. `block` is NULL or
 * an earlier result, which is then no longer valid. The new bytes aren't zeroed. */
__attribute__((returns_nonnull)) void *arena_resize(void *block, size_t size);

/* Memory for work that is repeated for each of thousands of kernels, and of which little is kept.
 * A zeroed one is empty. */
struct scratch {
    struct arena_chunk *chunks;
    char *next_free;
    size_t room;
};

/* Makes this thread allocate there, or with NULL in the run's memory again. Returns where it
 * allocated before. Meanwhile it must not add to a list, map or text that outlives the scratch. */
struct scratch *scratch_use(struct scratch *scratch);

/* Frees all that is in it, and leaves it empty. */
void scratch_free(struct scratch *scratch);

/* Leaves it empty too, but what was in it now lasts as long as what this thread allocates. */
void scratch_keep(struct scratch *scratch);

/* Frees the run's memory. No other thread may be running. */
void arena_release(void);

#endif
