/* k<long> and k<long long> have the same default name. That is an error for instances that the user
 * asked for. An instance that --launched-instances found gets a longer name instead. */
#include "scan/kernels/kernels.h"

#include "support/arena.h"

static found_list launched_namesakes(const found_list *kernels)
{
    struct map counts = {0};
    FOR_EACH (struct found_kernel, kernel, *kernels)
        ++*MAP_GET_OR_NEW(size_t, &counts, kernel->variant->name);
    found_list namesakes = {0};
    FOR_EACH (struct found_kernel, kernel, *kernels) {
        const struct variant *variant = kernel->variant;
        if (variant->is_only_launched && !variant->annotations.name &&
            *(size_t *)map_get(&counts, variant->name) > 1)
            LIST_ADD(namesakes, kernel);
    }
    return namesakes;
}

void kernels_part_namesakes(const found_list *kernels)
{
    found_list namesakes = launched_namesakes(kernels);
    FOR_EACH (struct found_kernel, kernel, namesakes)
        kernel->variant->name = string_format("%s%s", kernel->variant->name,
                                              types_name_inner_arguments(kernel->cursor));
    namesakes = launched_namesakes(kernels);
    FOR_EACH (struct found_kernel, kernel, namesakes)
        kernel->variant->name = string_format("%s%s", kernel->variant->name,
                                              types_name_hash(kernel->variant->demangled));
}
