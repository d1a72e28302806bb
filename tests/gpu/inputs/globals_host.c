/* What globals.cu does, for the driver double to do in its place. */
#include "on_double.h"

#include <kstub/kstub.h>

struct on_double on_double;

/// @kstub host
void follow_recipe(kstub_range range, unsigned *x, int n)
{
    const struct {
        unsigned char shift;
        unsigned factor, term;
    } *recipe = on_double.variable("recipe");
    const unsigned *bias = on_double.variable("bias");
    bias = bias ? bias : on_double.variable("_ZL4bias"); /* clang's name */
    unsigned long long *items = on_double.variable("_ZN6totals5itemsE");
    for (int64_t i = 0; i < range.limit.x && i < n; i++, ++*items)
        x[i] = (x[i] >> recipe[i % 2].shift) * recipe[i % 2].factor + recipe[i % 2].term + *bias;
}
