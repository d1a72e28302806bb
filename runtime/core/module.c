/* Loading and unloading modules. */
#include "arithmetic.h"
#include "memory/mapping.h"
#include "validation/validation.h"

#include <stdlib.h>

static bool names_source(const kstub_source_code *entry, const kstub_source_row *source)
{
    return entry->source && strcmp(entry->source, source->name) == 0;
}

static bool looks_binary(const char *code)
{
    for (size_t i = 0; kstub_backends[i]; i++) {
        const char *const *starts = kstub_backends[i]->binary_starts;
        for (size_t j = 0; j < sizeof kstub_backends[i]->binary_starts / sizeof *starts; j++)
            if (starts[j] && strncmp(code, starts[j], strlen(starts[j])) == 0)
                return true;
    }
    return false;
}

static kstub_status check_entry(const kstub_module_table *table, const kstub_source_code *entries,
                                size_t index)
{
    const kstub_source_code *entry = &entries[index];
    bool known = !entry->source;
    for (uint32_t i = 0; i < table->source_count; i++)
        known |= names_source(entry, &table->sources[i]);
    if (!known)
        return kstub_fail(KSTUB_ERROR_NOT_FOUND, "the module has no source '%s'", entry->source);
    if (!entry->code == !entry->native)
        return kstub_refuse("set either 'code' or 'native'");
    if (entry->code && entry->size == 0 && looks_binary(entry->code))
        return kstub_refuse("a binary image needs its 'size'");
    for (size_t i = 0; i < index; i++) {
        const char *earlier = entries[i].source;
        if (earlier && entry->source ? strcmp(earlier, entry->source) == 0
                                     : earlier == entry->source)
            return kstub_refuse("sources[%zu] is for the same source", i);
    }
    return KSTUB_OK;
}

static kstub_status check_options(const kstub_module_table *table,
                                  const kstub_load_options *options)
{
    if (options->allow_threads < 0)
        return kstub_refuse("'allow_threads' is negative: %" PRId64, options->allow_threads);
    KSTUB_TRY(kstub_list_check(options->sources, options->source_count, "sources", "source_count"));
    if (options->sources && options->source_count == 0)
        return kstub_refuse("'sources' is set, but not 'source_count'");
    for (size_t i = 0; i < options->source_count; i++)
        KSTUB_TRY(kstub_prefixed(check_entry(table, options->sources, i), "sources[%zu]", i));
    return KSTUB_OK;
}

static kstub_status choose_code(struct kstub_program *program, const kstub_load_options *options)
{
    const kstub_source_code *chosen = NULL;
    for (size_t i = 0; i < options->source_count; i++) {
        const kstub_source_code *entry = &options->sources[i];
        if (names_source(entry, program->source) || (!entry->source && !chosen))
            chosen = entry;
    }
    if (!chosen) {
        program->code = program->embedded->bytes;
        program->size = program->embedded->size;
        program->is_in_pieces = program->embedded->piece_count > 0;
    } else if (chosen->native) {
        program->native = chosen->native;
        program->borrowed = true;
    } else {
        program->size = chosen->size ? chosen->size : strlen(chosen->code);
        /* With a NUL after it, which a file that was read or mapped doesn't have. */
        program->code = program->code_copy = calloc(1, program->size + 1);
        if (!program->code)
            return kstub_fail_no_memory();
        memcpy(program->code_copy, chosen->code, program->size);
    }
    return KSTUB_OK;
}

static kstub_status check_param_bytes(const kstub_kernel *kernel)
{
    const kstub_device_info *device = &kernel->device->info;
    const struct kstub_backend_table *backend = kernel->device->backend;
    int64_t total = 0;
    for (uint32_t i = 0; i < kernel->row->param_count; i++) {
        const kstub_param_row *param = &kernel->row->params[i];
        if (param->kind == KSTUB_PARAM_SHARED)
            total += backend->shared_param_bytes;
        else if (backend->aligns_params && param->align > 1)
            total = (int64_t)kstub_align_up((uint64_t)total, param->align) + param->size;
        else
            total += param->size;
    }
    if (total <= device->max_param_bytes)
        return KSTUB_OK;
    return kstub_fail(KSTUB_ERROR_LIMIT,
                      "kernel '%s' has %" PRId64 " bytes of parameters, and this device allows "
                      "%" PRId64 "; pass the largest in memory instead",
                      kernel->row->name, total, device->max_param_bytes);
}

const kstub_code_row *kstub_source_find_code(const kstub_source_row *source,
                                             const struct kstub_backend_table *backend)
{
    for (const kstub_format *formats = backend->formats; formats && *formats != KSTUB_FORMAT_NONE;
         formats++)
        for (uint32_t i = 0; i < source->code_count; i++)
            if (source->codes[i].format == *formats)
                return &source->codes[i];
    return NULL;
}

static kstub_module *create_module(kstub_device *device, const kstub_module_table *table)
{
    kstub_module *module =
        calloc(1, sizeof *module + table->kernel_count * sizeof *module->kernels);
    struct kstub_program *programs = calloc(table->source_count + 1, sizeof *programs);
    if (!module || !programs) {
        free(module);
        free(programs);
        return NULL;
    }
    module->device = device;
    kstub_device_list_sharers(device, module->sharers);
    module->table = table;
    module->programs = programs;
    for (uint32_t i = 0; i < table->source_count; i++) {
        programs[i].source = &table->sources[i];
        programs[i].embedded = kstub_source_find_code(&table->sources[i], device->backend);
        pthread_mutex_init(&programs[i].lock, NULL);
    }
    for (uint32_t i = 0; i < table->kernel_count; i++) {
        kstub_kernel *kernel = &module->kernels[i];
        atomic_init(&kernel->entry, kstub_launch_general);
        atomic_init(&kernel->linear_entry, kstub_launch_widen);
        kernel->device = device;
        kernel->module = module;
        kernel->row = &table->kernels[i];
        for (uint32_t j = 0; j < kernel->row->variant_count; j++) {
            const kstub_variant_row *variant = &kernel->row->variants[j];
            if (kernel->required_block[0] == 0)
                memcpy(kernel->required_block, variant->required_block, sizeof(uint32_t[3]));
            if (!kernel->program && programs[variant->source].embedded) {
                kernel->variant = variant;
                kernel->program = &programs[variant->source];
            }
        }
    }
    atomic_fetch_add(&device->resources[KSTUB_RESOURCE_MODULE], 1);
    return module;
}

/* A kernel that the device lacks fails only its own launches. */
static kstub_status open_kernels(kstub_module *module)
{
    kstub_device *device = module->device;
    KSTUB_TRY(KSTUB_CALL_OPTIONAL(device, begin_load, device));
    module->is_loading = true;
    kstub_status status = KSTUB_OK;
    for (uint32_t i = 0; i < module->table->kernel_count && status == KSTUB_OK; i++) {
        status = kstub_kernel_open(&module->kernels[i]);
        if (status == KSTUB_ERROR_NOT_FOUND)
            status = KSTUB_OK;
    }
    module->is_loading = false;
    if (device->backend->end_load)
        device->backend->end_load(device);
    return status;
}

static kstub_status populate(kstub_module *module, const kstub_load_options *options)
{
    const kstub_module_table *table = module->table;
    const struct kstub_backend_table *backend = module->device->backend;
    KSTUB_TRY(check_options(table, options));
    KSTUB_TRY(kstub_serial_issue(&module->serial));
    module->allow_threads = options->allow_threads;
    if (options->build_options) {
        module->build_options = strdup(options->build_options);
        if (!module->build_options)
            return kstub_fail_no_memory();
    }
    if (options->cache_folder && *options->cache_folder) {
        module->cache_folder = strdup(options->cache_folder);
        if (!module->cache_folder)
            return kstub_fail_no_memory();
    }
    for (uint32_t i = 0; i < table->source_count && backend->build_program; i++)
        if (module->programs[i].embedded)
            KSTUB_TRY(choose_code(&module->programs[i], options));
    for (uint32_t i = 0; i < table->kernel_count; i++)
        if (module->kernels[i].program)
            KSTUB_TRY(check_param_bytes(&module->kernels[i]));
    return options->lazy ? KSTUB_OK : open_kernels(module);
}

kstub_status kstub_module_refuse_abi(uint32_t abi)
{
    return kstub_fail(KSTUB_ERROR_MISMATCH,
                      "the stubs were generated for ABI %" PRIu32 ", and libkstub %s takes %d "
                      "to %d; generate them with the kstubgen that came with it",
                      abi, kstub_version(), KSTUB_ABI_OLDEST, KSTUB_ABI);
}

kstub_status kstub_module_create(kstub_device *device, const kstub_module_table *table,
                                 const kstub_load_options *options, kstub_module **module)
{
    static const kstub_load_options defaults;
    KSTUB_REQUIRE_OUTPUT(module);
    KSTUB_REQUIRE(table);
    if (table->abi != KSTUB_ABI)
        return kstub_module_refuse_abi(table->abi);
    KSTUB_TRY(kstub_prefixed(kstub_device_check(device), "can't load module '%s'", table->name));

    kstub_module *created = create_module(device, table);
    kstub_status status =
        created ? populate(created, options ? options : &defaults) : kstub_fail_no_memory();
    if (status != KSTUB_OK) {
        kstub_module_unload(created);
        return kstub_prefixed(status, "can't load module '%s' on %s", table->name,
                              device->info.selector);
    }
    *module = created;
    return KSTUB_OK;
}

kstub_status kstub_module_unload(kstub_module *module)
{
    if (!module)
        return KSTUB_OK;
    if (kstub_has_mapped_global(module))
        return kstub_fail(KSTUB_ERROR_BUSY,
                          "can't unload module '%s' while a variable of it is mapped",
                          module->table->name);
    kstub_device *device = module->device;
    kstub_status status = KSTUB_OK;
    for (uint32_t i = 0; i < module->table->kernel_count; i++) {
        kstub_kernel *kernel = &module->kernels[i];
        if (atomic_load(&kernel->open))
            status =
                kstub_latest_failure(status, KSTUB_CALL_OPTIONAL(device, close_kernel, kernel));
    }
    for (uint32_t i = 0; i < module->table->source_count; i++) {
        struct kstub_program *program = &module->programs[i];
        if (program->built && !program->borrowed)
            status = kstub_latest_failure(
                status, KSTUB_CALL_OPTIONAL(device, release_program, device, program));
        pthread_mutex_destroy(&program->lock);
        free(program->code_copy);
        free(program->joined_code);
        free(program->proof);
        free(program->failure_message);
    }
    kstub_serial_retire(module->serial);
    free(module->programs);
    free(module->build_options);
    free(module->cache_folder);
    free(module->converted);
    free(module);
    atomic_fetch_sub(&device->resources[KSTUB_RESOURCE_MODULE], 1);
    return status;
}

kstub_status kstub_module_kernel(kstub_module *module, const char *name, kstub_kernel **kernel)
{
    KSTUB_REQUIRE_OUTPUT(kernel);
    KSTUB_REQUIRE(module);
    KSTUB_REQUIRE(name);
    for (uint32_t i = 0; i < module->table->kernel_count; i++) {
        if (strcmp(module->table->kernels[i].name, name) == 0) {
            *kernel = &module->kernels[i];
            return KSTUB_OK;
        }
    }
    return kstub_fail(KSTUB_ERROR_NOT_FOUND, "module '%s' has no kernel '%s'", module->table->name,
                      name);
}
