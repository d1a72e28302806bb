/* Random N-dimensional tensors, and where plain index arithmetic sends each of their elements. */
#ifndef TESTS_TILING_TENSOR_H
#define TESTS_TILING_TENSOR_H

#include "support/scratch.h"

#define MAX_RANK 5

struct tensor {
    size_t rank;
    int64_t sizes[MAX_RANK], count;
    int permutation[MAX_RANK];
    bool reduced[MAX_RANK];
};

/* Sizes of 0 and 1, primes, and sizes on each side of a tile's edge; at most `most` elements. */
static inline struct tensor random_tensor(uint64_t *seed, int64_t most)
{
    static const int64_t sizes[] = {1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 13, 31, 32, 33, 67, 257, 4099};
    struct tensor tensor = {.rank = random_below(seed, MAX_RANK + 1), .count = 1};
    for (size_t i = 0; i < tensor.rank; i++) {
        int64_t size = sizes[random_below(seed, sizeof sizes / sizeof *sizes)];
        tensor.sizes[i] = random_below(seed, 60) == 0 ? 0 : tensor.count * size <= most ? size : 1;
        tensor.count *= tensor.sizes[i];
        tensor.reduced[i] = random_below(seed, 2);
        size_t other = random_below(seed, i + 1);
        tensor.permutation[i] = tensor.permutation[other];
        tensor.permutation[other] = (int)i;
    }
    return tensor;
}

/* One in which two groups of dimensions swap and the innermost stays, unless sizes of 1 hide it. */
static inline struct tensor random_image(uint64_t *seed, int64_t most)
{
    static const int64_t channels[] = {2, 3, 3, 4, 5, 8, 31, 32, 33, 64, 100, 1025};
    struct tensor tensor = {.rank = 4, .permutation = {0, 2, 1, 3}};
    tensor.count = tensor.sizes[3] =
        channels[random_below(seed, sizeof channels / sizeof *channels)];
    for (size_t i = 3; i-- > 0;) {
        int64_t room = most / tensor.count, limit = i == 0 ? 3 : 70;
        tensor.sizes[i] = 1 + (int64_t)random_below(seed, (uint64_t)(room < limit ? room : limit));
        tensor.count *= tensor.sizes[i];
    }
    return tensor;
}

static inline int64_t coordinate(const struct tensor *tensor, int64_t offset, size_t dimension)
{
    for (size_t i = dimension + 1; i < tensor->rank; i++)
        offset /= tensor->sizes[i];
    return offset % tensor->sizes[dimension];
}

static inline int64_t permuted_offset(const struct tensor *tensor, int64_t offset)
{
    int64_t result = 0;
    for (size_t i = 0; i < tensor->rank; i++) {
        size_t from = (size_t)tensor->permutation[i];
        result = result * tensor->sizes[from] + coordinate(tensor, offset, from);
    }
    return result;
}

static inline int64_t reduced_offset(const struct tensor *tensor, int64_t offset)
{
    int64_t result = 0;
    for (size_t i = 0; i < tensor->rank; i++)
        if (!tensor->reduced[i])
            result = result * tensor->sizes[i] + coordinate(tensor, offset, i);
    return result;
}

#endif
