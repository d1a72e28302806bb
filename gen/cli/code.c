#include "cli/code.h"

#include "clang/libclang.h"
#include "emulate/emulate.h"
#include "proof/claims.h"
#include "support/arena.h"
#include "support/embedded.h"
#include "support/file.h"
#include "support/input_limits.h"

static void attach_image(struct source *source, const mark_list *marks, const char *path,
                         bool is_emulated, struct diagnostics *diagnostics)
{
    if (!file_read(&source->code, path, MAX_IMAGE_BYTES, "image", diagnostics))
        return;
    struct image image = check_image(source, marks, path, diagnostics);
    const char *function = emulate_find_supplied(text_string(&source->code));
    if (!function) {
        check_image_link(&image, diagnostics);
        return;
    }
    report(diagnostics, is_emulated ? RULE_EMULATOR_ONLY : RULE_IMAGE_FORMAT,
           (struct location){.file = source->path},
           "with no toolkit only the emulator has '%s', so this source has no code for a GPU; "
           "compile it with nvcc for that",
           function);
    source->code = (struct text){0};
}

/* The user's macros mustn't change these. The C library's have no small letter, or are keywords. */
static string_list emulator_words(void)
{
    static const char *const headers[] = {".h", "/floats.h", "/integers.h", "/kernel.h"};
    struct text text = {0};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const struct embedded_file *file = libclang_runtime_header(
            string_format(BUILT_IN_RUNTIME_FOLDER "/kstub/emulated%s", headers[i]));
        text_add_bytes(&text, file->bytes, file->size);
    }
    string_list words = claims_words(text_string(&text)), kept = {0};
    FOR_EACH (const char, word, words)
        if (!string_equal(word, string_in_upper_case(word)) && !string_ends_with(word, "_") &&
            !string_is_among(word, " true false "))
            LIST_ADD(kept, word);
    return kept;
}

void code_attach(struct source *source, const mark_list *marks, const char *image,
                 const char *emulated, struct diagnostics *diagnostics)
{
    /* Each compiler has its own symbols for static kernels. The stubs keep the image's. */
    struct emulation emulation = {emulated, .name = string_format("kstub_e%zu", source->index)};
    struct source copy = *source;
    size_t errors = diagnostics->errors;
    if (emulated && file_read(&copy.code, emulated, MAX_IMAGE_BYTES, "PTX", diagnostics) &&
        emulate_accepts(emulated, text_string(&copy.code), diagnostics)) {
        string_list scanned = {0};
        FOR_EACH (struct variant, variant, source->variants)
            LIST_ADD(scanned, variant->symbol);
        check_image(&copy, marks, emulated, diagnostics);
        for (size_t i = 0; i < scanned.count; i++) {
            struct variant *variant = source->variants.items[i];
            LIST_ADD(emulation.kernels,
                     NEW_WITH(struct emulated_kernel, .entry = variant->symbol,
                              .name = variant->qualified, .may_be_absent = variant->is_partial));
            variant->symbol = image ? scanned.items[i] : variant->symbol;
        }
        FOR_EACH (struct global, global, source->globals)
            LIST_ADD(emulation.globals, NEW_WITH(struct emulated_global, .entry = global->symbol));
    }
    if (image)
        attach_image(source, marks, image, emulated, diagnostics);
    if (!emulation.kernels.count || diagnostics->errors != errors)
        return;
    for (size_t i = 0; i < emulation.kernels.count; i++)
        emulation.kernels.items[i]->symbol = source->variants.items[i]->symbol;
    for (size_t i = 0; i < emulation.globals.count; i++)
        emulation.globals.items[i]->symbol = source->globals.items[i]->symbol;
    emulation.text = text_string(&copy.code);
    source->translation = emulate_translate(&emulation, diagnostics);
    source->translation_name = emulation.name;
    source->emulator_words = emulator_words();
}
