#include "values.h"

#define NARROW(n) k_launch_i32(module, NULL, shape, n) /* kstub-allow: narrowing */

void allowed(int width, int height)
{
    LAUNCH(i32, size); // kstub-allow: narrowing
    LAUNCH(i32, size); /* narrowing: 'v' */

    /* kstub-allow: narrowing because the size is
     * small here. */
    // Another remark.
    LAUNCH(i32, size);
    LAUNCH(i32, size); /* narrowing: 'v' */

    // kstub-allow: narrowing

    LAUNCH(i32, size); /* narrowing: 'v' */

    // kstub-allow: narrowing
    kstub_status status =
        k_launch_i32(module, NULL, shape, size);

    k_launch_saxpy(module, NULL, shape,
                   size, // kstub-allow: narrowing
                   f32, &floats, &floats);
    LAUNCH(resize, &floats, height,
           (long)width); // kstub-allow: swapped-arguments,narrowing
    NARROW(size);

    // kstub-allow: constant-range
    LAUNCH(i32, size); /* narrowing: 'v' */

    // kstub-allow: narowing      /* unknown-rule: did you mean 'narrowing'? */
    LAUNCH(i32, size);            /* narrowing: 'v' */

    const char *text = "kstub-allow: narrowing"; LAUNCH(i32, size); /* narrowing: 'v' */
}
