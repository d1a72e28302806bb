/* Handles to a module's variables. */
#include "core.h"

static kstub_status build(kstub_module *module, struct kstub_program *program)
{
    if (!module->device->backend->find_global || !kstub_program_has_code(module, program))
        return kstub_fail(KSTUB_ERROR_NOT_FOUND, "the module has no code of %s for %s",
                          program->source->name, module->device->info.selector);
    pthread_mutex_lock(&program->lock);
    kstub_status status = kstub_program_build(module, program);
    pthread_mutex_unlock(&program->lock);
    return status;
}

/* An image that wasn't made from a unit has no witness, and only the size can be checked. */
static kstub_status check_witness(kstub_device *device, const struct kstub_program *program,
                                  const kstub_global_row *row)
{
    uint64_t native;
    size_t size;
    kstub_status status =
        device->backend->find_global(device, program, row->witness, &native, &size);
    if (status == KSTUB_ERROR_NOT_FOUND)
        return KSTUB_OK;
    if (status != KSTUB_OK || size == KSTUB_WITNESS_HOLDS)
        return status;
    return kstub_fail(KSTUB_ERROR_MISMATCH,
                      "the compiler of the image of %s gave it another type or layout than the "
                      "stub has",
                      program->source->name);
}

static kstub_status find(kstub_module *module, const kstub_global_row *row, kstub_mem *memory)
{
    kstub_device *device = module->device;
    struct kstub_program *program = &module->programs[row->source];
    const char *source = program->source->name;
    uint64_t native;
    size_t size;
    KSTUB_TRY(build(module, program));
    kstub_status status =
        device->backend->find_global(device, program, row->symbol, &native, &size);
    if (status == KSTUB_ERROR_NOT_FOUND)
        return kstub_fail(status,
                          "the image of %s has no variable '%s'; its compiler may have dropped or "
                          "renamed one that is static or const",
                          source, row->symbol);
    KSTUB_TRY(status);
    if (size != row->size)
        return kstub_fail(KSTUB_ERROR_MISMATCH,
                          "it has %zu bytes in the image of %s, and %zu in the stub", size, source,
                          row->size);
    KSTUB_TRY(check_witness(device, program, row));
    *memory = kstub_mem_of_global(module, native, size, row->is_const);
    return KSTUB_OK;
}

kstub_status kstub_module_global(kstub_module *module, uint32_t global, kstub_mem *memory)
{
    KSTUB_REQUIRE_OUTPUT(memory);
    KSTUB_REQUIRE(module);
    const kstub_global_row *row = &module->table->globals[global];
    return kstub_prefixed(find(module, row, memory), "global '%s'", row->name);
}
