/* --image: the code must load as it is, since nothing runs the device link after `gen`. */
#include "check/check.h"
#include "support/arena.h"

#define LINK_ADVICE                                                                                \
    "include the definition in this source, or link with 'nvcc -dlink -cubin' and give that image"

/* What the driver links by itself, and the variables that clang declares but reads as registers. */
static bool is_supplied(const char *symbol)
{
    return string_is_among(symbol, " vprintf vfprintf malloc free __assertfail __profile "
                                   "threadIdx blockIdx blockDim gridDim warpSize ") ||
           string_starts_with(symbol, "__cuda_syscall") || string_starts_with(symbol, "cnp") ||
           string_starts_with(symbol, "cudaGraph");
}

static const struct image_import *find_unresolved(const struct image_member *member)
{
    FOR_EACH (struct image_import, import, member->imports)
        if (import->is_used && !is_supplied(import->symbol))
            return import;
    return NULL;
}

void check_image_link(const struct image *image, struct diagnostics *diagnostics)
{
    const struct image_member *lacking = NULL, *relocatable = NULL;
    const struct image_import *missing = NULL;
    bool may_load = false;
    FOR_EACH (struct image_member, member, image->members) {
        const struct image_import *import = find_unresolved(member);
        may_load |= !member->problem && !import;
        relocatable = member->is_relocatable ? member : relocatable;
        if (import && !missing) {
            missing = import;
            lacking = member;
        }
    }
    struct location where = {.file = image->path};
    if (missing)
        report(diagnostics, may_load ? RULE_MAYBE_UNLINKED_IMAGE : RULE_UNLINKED_IMAGE, where,
               "this image still needs the device link: %s uses '%s' and doesn't define it%s; %s",
               lacking->label ? lacking->label : "it", missing->symbol,
               missing->is_tolerated ? ", so it would get a variable of its own" : "", LINK_ADVICE);
    else if (relocatable)
        report(diagnostics, RULE_MAYBE_UNLINKED_IMAGE, where,
               "this image hasn't had the device link: %s is relocatable, which the driver may "
               "refuse; compile without '-rdc=true', or link with 'nvcc -dlink -cubin'",
               relocatable->label ? relocatable->label : "it");
}
