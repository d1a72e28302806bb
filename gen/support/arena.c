#include "support/arena.h"

#include <jansson.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

/* Under AddressSanitizer each allocation is a chunk of its own, so that overruns show. */
#if defined(__SANITIZE_ADDRESS__)
#define CHUNK_SIZE 0
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CHUNK_SIZE 0
#endif
#endif
#ifndef CHUNK_SIZE
/* Small enough for malloc() to reuse what libclang and a scratch have freed. */
#define CHUNK_SIZE ((size_t)16 << 10)
#endif

struct arena_chunk {
    struct arena_chunk *next;
    struct resizable *resizable; /* or NULL */
    alignas(max_align_t) char bytes[];
};

struct resizable {
    struct arena_chunk *owner;
    alignas(max_align_t) char bytes[];
};

static _Atomic(struct arena_chunk *) chunks; /* the run's */
static void (*on_exhausted)(void) = abort;
static _Thread_local struct scratch lasting; /* this thread's room in those */
static _Thread_local struct scratch *in_use;

void arena_fail(void)
{
    on_exhausted();
    __builtin_unreachable();
}

static void link_chunk(struct arena_chunk *chunk)
{
    if (in_use) {
        chunk->next = in_use->chunks;
        in_use->chunks = chunk;
    } else {
        chunk->next = atomic_exchange(&chunks, chunk);
    }
}

static struct arena_chunk *add_chunk(size_t size)
{
    struct arena_chunk *chunk = size < SIZE_MAX / 2 ? calloc(1, sizeof *chunk + size) : NULL;
    if (!chunk)
        arena_fail();
    link_chunk(chunk);
    return chunk;
}

static void keep(void *memory)
{
    (void)memory;
}

void arena_start(void (*exhausted)(void))
{
    on_exhausted = exhausted;
    json_set_alloc_funcs(arena_allocate, keep);
}

void *arena_allocate(size_t size)
{
    if (size == 0 || size > CHUNK_SIZE / 8)
        return add_chunk(size)->bytes;
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct scratch *place = in_use ? in_use : &lasting;
    if (size > place->room) {
        place->next_free = add_chunk(CHUNK_SIZE)->bytes;
        place->room = CHUNK_SIZE;
    }
    place->next_free += size;
    place->room -= size;
    return place->next_free - size;
}

void *arena_enlarge(const void *bytes, size_t used, size_t size)
{
    void *larger = arena_allocate(size);
    return used ? memcpy(larger, bytes, used) : larger;
}

void *arena_resize(void *block, size_t size)
{
    struct resizable *old = block ? (struct resizable *)block - 1 : NULL;
    struct arena_chunk *owner = old ? old->owner : add_chunk(0);
    struct resizable *moved = size < SIZE_MAX / 2 ? realloc(old, sizeof *old + size) : NULL;
    if (!moved)
        arena_fail();
    moved->owner = owner;
    owner->resizable = moved;
    return moved->bytes;
}

struct scratch *scratch_use(struct scratch *scratch)
{
    struct scratch *before = in_use;
    in_use = scratch;
    return before;
}

void scratch_free(struct scratch *scratch)
{
    for (struct arena_chunk *chunk = scratch->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk->resizable);
        free(chunk);
    }
    *scratch = (struct scratch){0};
}

void scratch_keep(struct scratch *scratch)
{
    for (struct arena_chunk *chunk = scratch->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        link_chunk(chunk);
    }
    *scratch = (struct scratch){0};
}

void arena_release(void)
{
    lasting.chunks = atomic_exchange(&chunks, NULL);
    scratch_free(&lasting);
}
