/* The double records each launch, and hands it to the test's hooks. */
#include "backends/emulator/model/model.h"
#include "cuda_double.h"

#include <stdio.h>

static size_t launch_count;
static struct kstub_model_launch *last_copy;
static struct cuda_double_launch last;

static struct cuda_double_launch describe(const struct kstub_model_launch *launch)
{
    const unsigned *grid = launch->grid, *block = launch->block, *cluster = launch->cluster;
    return (struct cuda_double_launch){.name = launch->entry->symbol,
                                       .grid = {grid[0], grid[1], grid[2]},
                                       .block = {block[0], block[1], block[2]},
                                       .shared_bytes = launch->shared_bytes,
                                       .cluster = {cluster[0], cluster[1], cluster[2]},
                                       .attributes = launch->attributes,
                                       .cooperative = launch->cooperative,
                                       .function = launch->function,
                                       .stream = launch->stream,
                                       .context = launch->context,
                                       .module = launch->entry->module,
                                       .param_count = launch->entry->param_count,
                                       .param_sizes = launch->entry->param_sizes,
                                       .params = launch->params};
}

static void trace(const struct cuda_double_launch *launch)
{
    const unsigned *grid = launch->grid, *block = launch->block;
    fprintf(stderr, "launch %s grid %u %u %u block %u %u %u shared %u params", launch->name,
            grid[0], grid[1], grid[2], block[0], block[1], block[2], launch->shared_bytes);
    for (size_t i = 0; i < launch->param_count; i++)
        for (size_t k = 0; k < launch->param_sizes[i]; k++)
            fprintf(stderr, "%s%02x", k ? "" : " ", ((unsigned char *)launch->params[i])[k]);
    fputc('\n', stderr);
}

CUresult kstub_engine_accept(struct kstub_model_launch *launch)
{
    struct kstub_model_launch *copy = kstub_model_copy_launch(launch);
    if (!copy)
        return CUDA_ERROR_OUT_OF_MEMORY;
    free(last_copy);
    last_copy = copy;
    last = describe(copy);
    launch_count++;
    const char *tracing = getenv("CUDA_DOUBLE_TRACE");
    if (tracing && *tracing == '1')
        trace(&last);
    launch->is_captured = cuda_double.capture && cuda_double.capture(&last);
    return CUDA_SUCCESS;
}

CUresult kstub_engine_run(const struct kstub_model_launch *launch)
{
    struct cuda_double_launch described = describe(launch);
    if (cuda_double.run_kernel)
        cuda_double.run_kernel(&described);
    return CUDA_SUCCESS;
}

void *cuda_double_variable(const struct cuda_double_launch *launch, const char *symbol)
{
    const struct variable *variable = kstub_model_find_variable(launch->module, symbol);
    return variable ? variable->bytes : NULL;
}

size_t cuda_double_launch_count(void)
{
    return launch_count;
}

const struct cuda_double_launch *cuda_double_last_launch(void)
{
    return last_copy ? &last : NULL;
}
