/* Opening a kernel, at load or on first use, and what can then be asked about it. */
#include "core.h"

#include <stdlib.h>

static void remember_failure(struct kstub_program *program, kstub_status status)
{
    program->failure_message = strdup(kstub_last_error());
    if (!program->failure_message)
        return;
    program->failure_code = kstub_last_driver_error();
    program->failure = status;
}

/* Does nothing if there are no pieces, or if `*text` is there already. */
static kstub_status join(char **text, const char *const *pieces, uint32_t count)
{
    if (*text || count == 0)
        return KSTUB_OK;
    size_t size = 1;
    for (uint32_t i = 0; i < count; i++)
        size += strlen(pieces[i]);
    char *end = *text = malloc(size);
    if (!end)
        return kstub_fail_no_memory();
    for (uint32_t i = 0; i < count; i++)
        end = stpcpy(end, pieces[i]);
    return KSTUB_OK;
}

static kstub_status join_pieces(struct kstub_program *program)
{
    const kstub_code_row *row = program->embedded;
    if (program->is_in_pieces) {
        KSTUB_TRY(join(&program->joined_code, row->pieces, row->piece_count));
        program->code = program->joined_code;
        program->size = strlen(program->joined_code);
    }
    return join(&program->proof, row->proof_pieces, row->proof_piece_count);
}

/* No lock is held, so this mustn't read the `code` of a program that is in pieces. */
bool kstub_program_has_code(const kstub_module *module, const struct kstub_program *program)
{
    return program->is_in_pieces || program->code || program->borrowed ||
           !module->device->backend->build_program;
}

kstub_status kstub_program_build(kstub_module *module, struct kstub_program *program)
{
    const struct kstub_backend_table *backend = module->device->backend;
    if (program->built || !backend->build_program)
        return KSTUB_OK;
    if (program->failure != KSTUB_OK)
        return kstub_fail_driver(program->failure, program->failure_code, "%s",
                                 program->failure_message);
    KSTUB_TRY(join_pieces(program));
    kstub_status status = backend->build_program(module, program);
    if (status == KSTUB_ERROR_BUILD || status == KSTUB_ERROR_MISMATCH)
        remember_failure(program, status);
    program->built = status == KSTUB_OK;
    return status;
}

static void start_from_tables(kstub_kernel *kernel)
{
    const kstub_device_info *device = &kernel->device->info;
    const kstub_variant_row *variant = kernel->variant;
    kernel->limits = (struct kstub_kernel_limits){
        .grid = device->max_grid,
        .block = device->max_block,
        .threads = device->max_threads,
        .shared_bytes = device->max_shared_bytes,
        .plain_shared_bytes = device->max_shared_bytes,
        .required_block = kstub_dim3_from(variant->required_block),
        .partial_blocks = kernel->device->backend->partial_blocks,
    };
    if (variant->max_threads && variant->max_threads < kernel->limits.threads)
        kernel->limits.threads = variant->max_threads;
    kernel->info = (kstub_kernel_info){
        .name = kernel->row->name,
        .symbol = variant->symbol,
        .demangled_name = variant->demangled ? variant->demangled : variant->symbol,
        .arity = kernel->row->param_count,
    };
}

static kstub_status open_locked(kstub_kernel *kernel)
{
    const struct kstub_backend_table *backend = kernel->device->backend;
    if (atomic_load(&kernel->open))
        return KSTUB_OK;
    KSTUB_TRY(kstub_program_build(kernel->module, kernel->program));
    start_from_tables(kernel);
    KSTUB_TRY(KSTUB_CALL_OPTIONAL(kernel->device, open_kernel, kernel));
    kernel->info.has_max_threads = kernel->limits.threads != INT64_MAX;
    kernel->info.max_threads = kernel->info.has_max_threads ? kernel->limits.threads : 0;
    kernel->unusual_flags = KSTUB_LAUNCH_PARTIAL | KSTUB_LAUNCH_EMPTY | KSTUB_LAUNCH_COOPERATIVE;
    if (backend->suggest_threads)
        kernel->unusual_flags |= KSTUB_LAUNCH_NO_BLOCK;
    atomic_store(&kernel->open, true);
    bool has_clusters = kernel->variant->cluster[0] != 0 || kernel->variant->needs_cluster;
    if (!backend->entry || kernel->limits.required_block.x != 0 || has_clusters)
        return KSTUB_OK;
    atomic_store(&kernel->entry, backend->entry);
    if (backend->linear_entry)
        atomic_store(&kernel->linear_entry, backend->linear_entry);
    return KSTUB_OK;
}

kstub_status kstub_kernel_open(kstub_kernel *kernel)
{
    if (atomic_load_explicit(&kernel->open, memory_order_acquire))
        return KSTUB_OK;
    if (!kernel->program || !kstub_program_has_code(kernel->module, kernel->program))
        return kstub_kernel_refuse_no_code(kernel);
    pthread_mutex_lock(&kernel->program->lock);
    kstub_status status = open_locked(kernel);
    pthread_mutex_unlock(&kernel->program->lock);
    return status;
}

static kstub_status open_by_name(kstub_kernel *kernel)
{
    return kstub_prefixed(kstub_kernel_open(kernel), "kernel '%s'", kernel->row->name);
}

void *kstub_kernel_native(kstub_kernel *kernel, kstub_backend backend)
{
    bool found =
        kernel && kernel->device->info.backend == backend && open_by_name(kernel) == KSTUB_OK;
    return found ? kernel->native : NULL;
}

kstub_status kstub_kernel_get_info(kstub_kernel *kernel, kstub_kernel_info *info)
{
    KSTUB_REQUIRE_OUTPUT(info);
    KSTUB_REQUIRE(kernel);
    KSTUB_TRY(open_by_name(kernel));
    *info = kernel->info;
    return KSTUB_OK;
}

kstub_status kstub_kernel_set_cache_config(kstub_kernel *kernel, kstub_cache_config config)
{
    KSTUB_REQUIRE(kernel);
    if ((unsigned)config > KSTUB_CACHE_PREFER_EQUAL)
        return kstub_refuse("%d is no kstub_cache_config", (int)config);
    KSTUB_TRY(open_by_name(kernel));
    KSTUB_TRY(KSTUB_CALL_OPTIONAL(kernel->device, set_cache_config, kernel, config));
    atomic_store(&kernel->cache_config, config);
    return KSTUB_OK;
}

kstub_cache_config kstub_kernel_get_cache_config(const kstub_kernel *kernel)
{
    return kernel ? atomic_load(&kernel->cache_config) : KSTUB_CACHE_NO_PREFERENCE;
}

kstub_dim3 kstub_launch_required_block(kstub_module *module, uint32_t kernel)
{
    return kstub_dim3_from(module->kernels[kernel].required_block);
}
