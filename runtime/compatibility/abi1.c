/* Loading the tables of ABI 1 (descriptor.h), by converting them to today's. No other file of the
 * library reads them. */
#include "core.h"

#include <stdlib.h>

/* ABI 1 had one format for each language. */
static const kstub_format formats[KSTUB_LANGUAGE_COUNT] = {
    [KSTUB_LANGUAGE_CUDA] = KSTUB_FORMAT_CUDA_IMAGE,
    [KSTUB_LANGUAGE_OPENCL] = KSTUB_FORMAT_OPENCL_TEXT,
    [KSTUB_LANGUAGE_HOST] = KSTUB_FORMAT_LINKED_C,
};

static size_t converted_size(const kstub_module_descriptor *old)
{
    size_t size = sizeof(kstub_module_table) +
                  old->source_count * (sizeof(kstub_source_row) + sizeof(kstub_code_row));
    for (uint32_t i = 0; i < old->kernel_count; i++)
        size += sizeof(kstub_kernel_row) + KSTUB_LANGUAGE_COUNT * sizeof(kstub_variant_row) +
                old->kernels[i].param_count * sizeof(kstub_param_row);
    return size;
}

/* The rows lie end to end in one block. Each holds a pointer, so all have the same alignment. */
static void *take(char **rest, size_t size)
{
    void *rows = *rest;
    *rest += size;
    return rows;
}

static kstub_source_row convert_source(const kstub_source_descriptor *old, char **rest)
{
    kstub_code_row *code = take(rest, sizeof *code);
    *code = (kstub_code_row){.format = formats[old->language],
                             .bytes = old->code,
                             .size = old->size,
                             .proof_pieces = &old->proof,
                             .proof_piece_count = old->proof != NULL,
                             .build_options = old->build_options};
    return (kstub_source_row){.name = old->name, .codes = code, .code_count = 1};
}

static kstub_variant_row convert_variant(const kstub_variant_descriptor *old)
{
    kstub_variant_row row = {.symbol = old->symbol,
                             .demangled = old->demangled,
                             .source = old->source,
                             .max_threads = old->max_threads,
                             .thunk = old->thunk};
    memcpy(row.required_block, old->required_block, sizeof old->required_block);
    memcpy(row.cluster, old->cluster, sizeof old->cluster);
    return row;
}

static kstub_kernel_row convert_kernel(const kstub_kernel_descriptor *old, char **rest)
{
    kstub_param_row *params = take(rest, old->param_count * sizeof *params);
    kstub_variant_row *variants = take(rest, KSTUB_LANGUAGE_COUNT * sizeof *variants);
    kstub_kernel_row row = {
        .name = old->name, .params = params, .variants = variants, .param_count = old->param_count};
    for (uint32_t i = 0; i < old->param_count; i++) {
        const kstub_param_descriptor *param = &old->params[i];
        params[i] =
            (kstub_param_row)KSTUB_PARAM(param->name, param->kind, param->size, param->align);
    }
    for (int language = 0; language < KSTUB_LANGUAGE_COUNT; language++)
        if (old->variants[language].symbol)
            variants[row.variant_count++] = convert_variant(&old->variants[language]);
    return row;
}

/* One block, for free(). Its strings and code are still the old tables'. */
static kstub_module_table *convert(const kstub_module_descriptor *old)
{
    kstub_module_table *table = malloc(converted_size(old));
    if (!table)
        return NULL;
    char *rest = (char *)(table + 1);
    kstub_source_row *sources = take(&rest, old->source_count * sizeof *sources);
    kstub_kernel_row *kernels = take(&rest, old->kernel_count * sizeof *kernels);
    for (uint32_t i = 0; i < old->source_count; i++)
        sources[i] = convert_source(&old->sources[i], &rest);
    for (uint32_t i = 0; i < old->kernel_count; i++)
        kernels[i] = convert_kernel(&old->kernels[i], &rest);
    *table = (kstub_module_table)KSTUB_MODULE(old->name, .sources = sources, .kernels = kernels,
                                              .source_count = old->source_count,
                                              .kernel_count = old->kernel_count);
    return table;
}

kstub_status kstub_module_load(kstub_device *device, const kstub_module_descriptor *descriptor,
                               const kstub_load_options *options, kstub_module **module)
{
    KSTUB_REQUIRE_OUTPUT(module);
    KSTUB_REQUIRE(descriptor);
    /* The type gives the layout. Tables that were written by hand may state KSTUB_ABI for it. */
    if (descriptor->abi < KSTUB_ABI_OLDEST || descriptor->abi > KSTUB_ABI)
        return kstub_module_refuse_abi(descriptor->abi);
    kstub_module_table *table = convert(descriptor);
    if (!table)
        return kstub_fail_no_memory();
    kstub_status status = kstub_module_create(device, table, options, module);
    if (status == KSTUB_OK)
        (*module)->converted = table;
    else
        free(table);
    return status;
}
