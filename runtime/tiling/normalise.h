/* From N dimensions to z, y and x. The rank is at most MAX_RANK, and no size is negative. */
#ifndef RUNTIME_TILING_NORMALISE_H
#define RUNTIME_TILING_NORMALISE_H

#include <kstub/tiling.h>

struct kstub_tensor {
    int64_t z, y, x;
    int reduction;
    int64_t
        channels; /* the neighbours along x that a transpose keeps together; x counts them all */
};

/* Far more than any tensor library allows. */
enum {
    MAX_RANK = 64
};

/* `roles` is the public function's `permutation` or `reduced`. */
typedef kstub_status kstub_normaliser(struct kstub_tensor *tensor, size_t rank,
                                      const int64_t *sizes, const void *roles);
kstub_normaliser kstub_normalise_transpose, kstub_normalise_channels, kstub_normalise_reduction;

#endif
