/* From N dimensions to z, y and x. The sizes aren't negative. */
#ifndef RUNTIME_TILING_NORMALISE_H
#define RUNTIME_TILING_NORMALISE_H

#include <kstub/tiling.h>

struct kstub_tensor {
    int64_t z, y, x;
    int reduction;
};

kstub_status kstub_normalise_transpose(struct kstub_tensor *tensor, size_t rank,
                                       const int64_t *sizes, const int *permutation);

kstub_status kstub_normalise_reduction(struct kstub_tensor *tensor, size_t rank,
                                       const int64_t *sizes, const bool *reduced);

#endif
