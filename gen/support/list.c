#include "support/list.h"

#include "support/arena.h"

#include <string.h>

/* The capacity isn't stored: a list is full, its NULL included, one short of a power of two. */
void *list_make_room(void *items, size_t count)
{
    if (items && (count < 3 || (count & (count + 1)) != 0))
        return items;
    void **larger = NEW_ARRAY(void *, items ? 2 * (count + 1) : 4);
    if (items)
        memcpy(larger, items, count * sizeof *larger);
    return larger;
}
