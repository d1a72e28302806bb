#include "probe.h"

/// @kstub host
void call(kstub_range range, uint64_t hook)
{
    const struct hook *target = (const struct hook *)(uintptr_t)hook;
    target->function(target->user, range, NULL);
}

struct Wide {
    _Alignas(128) float lanes[32];
};

/// @kstub host shared(char bytes) shared(double numbers) shared(struct Wide wide)
void call_with_scratch(kstub_range range, char *bytes, uint64_t hook, double *numbers,
                       struct Wide *wide)
{
    const struct hook *target = (const struct hook *)(uintptr_t)hook;
    target->function(target->user, range, (char *[]){bytes, (char *)numbers, (char *)wide});
}

/// @kstub host items(n) extent(values[n])
void add(kstub_range range, int n, int amount, int *values)
{
    for (int64_t i = range.start.x; i < range.limit.x && i < n; i++)
        values[i] += amount;
}
