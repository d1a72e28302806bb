#include "support/list.h"

#include "support/arena.h"

/* The capacity isn't stored: a list is full, its NULL included, one short of a power of two. */
void *list_make_room(void *items, size_t count)
{
    if (items && (count < 3 || (count & (count + 1)) != 0))
        return items;
    return ENLARGED((void **)items, count, items ? 2 * (count + 1) : 4);
}
