#include "normalise.h"

#include "error.h"

#include <stdio.h>
#include <string.h>

/* Runs of dimensions that have been merged into one, outermost first. */
struct runs {
    size_t count;
    int64_t sizes[MAX_RANK];
    size_t first[MAX_RANK]; /* the dimension that each starts with */
};

static kstub_status add_dimension(struct runs *runs, size_t dimension, int64_t size, bool merges)
{
    if (!merges) {
        runs->first[runs->count] = dimension;
        runs->sizes[runs->count++] = size;
        return KSTUB_OK;
    }
    int64_t *merged = &runs->sizes[runs->count - 1];
    if (__builtin_mul_overflow(*merged, size, merged))
        return kstub_fail(KSTUB_ERROR_LIMIT, "dimensions %zu to %zu together overflow 64 bits",
                          runs->first[runs->count - 1], dimension);
    return KSTUB_OK;
}

/* The runs become the innermost of z, y and x. */
static struct kstub_tensor tensor_of(const struct runs *runs, int reduction)
{
    size_t count = runs->count;
    return (struct kstub_tensor){
        .z = count > 2 ? runs->sizes[count - 3] : 1,
        .y = count > 1 ? runs->sizes[count - 2] : 1,
        .x = count > 0 ? runs->sizes[count - 1] : 1,
        .reduction = reduction,
        .channels = 1,
    };
}

/* Gives each input dimension its place in the output, counting none of size 1. */
static kstub_status find_places(size_t *places, size_t rank, const int64_t *sizes,
                                const int *permutation)
{
    bool seen[MAX_RANK] = {false};
    size_t place = 0;
    for (size_t i = 0; i < rank; i++) {
        int dimension = permutation[i];
        if (dimension < 0 || (size_t)dimension >= rank)
            return kstub_refuse("permutation[%zu] (%d) must be from 0 to %zu", i, dimension,
                                rank - 1);
        if (seen[dimension])
            return kstub_refuse("the permutation has %d twice", dimension);
        seen[dimension] = true;
        places[dimension] = place;
        place += sizes[dimension] != 1;
    }
    return KSTUB_OK;
}

/* Writes the permutation of the runs, such as "0-2-1". */
static void spell_order(char *text, const struct runs *runs, size_t rank, const int *permutation)
{
    char *end = text;
    *end = '\0';
    for (size_t i = 0; i < rank; i++)
        for (size_t run = 0; run < runs->count; run++)
            if (runs->first[run] == (size_t)permutation[i])
                end += sprintf(end, "%s%zu", end == text ? "" : "-", run);
}

/* A transpose's runs, and their permutation. */
struct merged {
    struct runs runs;
    char order[MAX_RANK * sizeof "-63"];
    bool is_plain;       /* it is 0-2-1 */
    bool keeps_channels; /* it would be without the innermost run, which stays where it is */
};

static kstub_status merge(struct merged *merged, size_t rank, const int64_t *sizes,
                          const int *permutation)
{
    size_t places[MAX_RANK] = {0};
    KSTUB_TRY(find_places(places, rank, sizes, permutation));

    struct runs *runs = &merged->runs;
    size_t next_place = SIZE_MAX;
    for (size_t i = 0; i < rank; i++) {
        if (sizes[i] == 1)
            continue;
        KSTUB_TRY(add_dimension(runs, i, sizes[i], runs->count > 0 && places[i] == next_place));
        next_place = places[i] + 1;
    }

    /* One run is a copy, and two can only be swapped; both are 0-2-1 with leading sizes of 1. */
    spell_order(merged->order, runs, rank, permutation);
    merged->is_plain = runs->count <= 2 || strcmp(merged->order, "0-2-1") == 0;
    merged->keeps_channels =
        strcmp(merged->order, "1-0-2") == 0 || strcmp(merged->order, "0-2-1-3") == 0;
    return KSTUB_OK;
}

kstub_status kstub_normalise_transpose(struct kstub_tensor *tensor, size_t rank,
                                       const int64_t *sizes, const void *roles)
{
    struct merged merged = {0};
    KSTUB_TRY(merge(&merged, rank, sizes, roles));
    if (!merged.is_plain)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the permutation merges to %s, not to 0-2-1, so %s", merged.order,
                          merged.keeps_channels ? "it needs kstub_tiling_plan_channel_transpose()"
                                                : "it can't be tiled");
    *tensor = tensor_of(&merged.runs, KSTUB_REDUCTION_NONE);
    return KSTUB_OK;
}

kstub_status kstub_normalise_channels(struct kstub_tensor *tensor, size_t rank,
                                      const int64_t *sizes, const void *roles)
{
    struct merged merged = {0};
    KSTUB_TRY(merge(&merged, rank, sizes, roles));
    if (!merged.is_plain && !merged.keeps_channels)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the permutation merges to %s, not to 0-2-1-3, so it can't be tiled",
                          merged.order);
    int64_t channels = 1;
    if (merged.keeps_channels) {
        channels = merged.runs.sizes[--merged.runs.count];
        KSTUB_TRY(add_dimension(&merged.runs, rank - 1, channels, true));
    }
    *tensor = tensor_of(&merged.runs, KSTUB_REDUCTION_NONE);
    tensor->channels = channels;
    return KSTUB_OK;
}

kstub_status kstub_normalise_reduction(struct kstub_tensor *tensor, size_t rank,
                                       const int64_t *sizes, const void *roles)
{
    const bool *reduced = roles;
    struct runs runs = {0};
    bool innermost_reduced = false;
    for (size_t i = 0; i < rank; i++) {
        if (sizes[i] == 1)
            continue;
        bool merges = runs.count > 0 && reduced[i] == innermost_reduced;
        KSTUB_TRY(add_dimension(&runs, i, sizes[i], merges));
        innermost_reduced = reduced[i];
    }
    if (runs.count > 3)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the dimensions merge to %zu that are reduced and kept by turns, and a "
                          "row or column reduction has at most 3; reduce them in several passes",
                          runs.count);
    *tensor = tensor_of(&runs, innermost_reduced ? KSTUB_REDUCTION_ROW : KSTUB_REDUCTION_COLUMN);
    return KSTUB_OK;
}
