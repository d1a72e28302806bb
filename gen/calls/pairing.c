#include "calls/pairing.h"

#include "support/arena.h"

#include <strings.h>

static bool is_namesake(const struct pairing_lists *lists, size_t argument, size_t param)
{
    const char *name = lists->arguments.items[argument];
    return *name && strcasecmp(name, lists->params.items[param]) == 0;
}

const bool *find_unpaired(const struct pairing_lists *lists, type_affinity_function *affinity,
                          const void *context)
{
    size_t count = lists->params.count;
    bool too_many = lists->arguments.count > count;
    size_t pairs = too_many ? count : lists->arguments.count;
    size_t spare = (too_many ? lists->arguments.count : count) - pairs;

    /* The best total for `paired` pairs among the first `paired + skipped` of the longer list. */
    size_t columns = spare + 1;
    unsigned *best = NEW_ARRAY(unsigned, (pairs + 1) * columns);
    for (size_t paired = 1; paired <= pairs; paired++) {
        for (size_t skipped = 0; skipped <= spare; skipped++) {
            size_t shorter = paired - 1, longer = shorter + skipped;
            unsigned *cell = &best[paired * columns + skipped];
            size_t argument = too_many ? longer : shorter, param = too_many ? shorter : longer;
            *cell = best[shorter * columns + skipped] + affinity(context, argument, param) +
                    2U * is_namesake(lists, argument, param);
            if (skipped && cell[-1] > *cell)
                *cell = cell[-1];
        }
    }

    bool *unpaired = NEW_ARRAY(bool, pairs + spare);
    for (size_t paired = pairs, skipped = spare; skipped;) {
        const unsigned *cell = &best[paired * columns + skipped];
        if (cell[-1] == *cell)
            unpaired[paired + --skipped] = true;
        else
            paired--;
    }
    return unpaired;
}

size_t first_unpaired(const bool *unpaired)
{
    size_t index = 0;
    while (!unpaired[index])
        index++;
    return index;
}

const char *describe_missing(const struct pairing_lists *lists, const bool *unpaired)
{
    string_list names = {0};
    for (size_t i = 0; i < lists->params.count; i++)
        if (unpaired[i])
            LIST_ADD(names, lists->params.items[i]);
    return string_format("missing argument%s '%s' in this %s of %s", names.count > 1 ? "s" : "",
                         string_join(&names, "', '"), lists->event, lists->callee);
}

const char *describe_extra(const struct pairing_lists *lists, const bool *unpaired)
{
    size_t index = first_unpaired(unpaired), count = lists->params.count, others = 0;
    for (size_t i = index + 1; i < lists->arguments.count; i++)
        others += unpaired[i];
    const char *name = lists->arguments.items[index], *place = "";
    if (count)
        place = string_format(" %s '%s'", index >= count ? "after" : "more before",
                              lists->params.items[index >= count ? count - 1 : index]);
    return string_format("extra argument%s%s in this %s of %s, which takes nothing%s",
                         *name ? string_format(" '%s'", name) : "",
                         others ? string_format(" and %zu more", others) : "", lists->event,
                         lists->callee, place);
}

const char *describe_swap(const struct pairing_lists *lists, size_t index)
{
    const char *const *arguments = lists->arguments.items, *const *params = lists->params.items;
    for (size_t other = index + 1; other < lists->arguments.count && other < lists->params.count &&
                                   !is_namesake(lists, index, index);
         other++)
        if (is_namesake(lists, index, other) && is_namesake(lists, other, index))
            return string_format("arguments '%s' and '%s' of %s look swapped: '%s' is passed as "
                                 "'%s', and '%s' as '%s'",
                                 params[index], params[other], lists->callee, arguments[index],
                                 params[index], arguments[other], params[other]);
    return NULL;
}
