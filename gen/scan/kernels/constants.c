/* The values that a kernel's annotations and attributes name, as they stand at the kernel. */
#include "scan/kernels/kernels.h"

#include "annotations/annotations.h"
#include "clang/spelling.h"
#include "scan/errors.h"
#include "support/arena.h"

#include <stdlib.h>
#include <string.h>

static bool evaluate(int64_t *value, struct reading *reading, const struct found_kernel *kernel,
                     const char *text)
{
    char *end;
    *value = strtoll(text + strspn(text, "("), &end, 0);
    if (*value > 0 && !end[strspn(end, "uUlL)")])
        return true;
    return probe_integer_value(value, probe_integer(&reading->probes, &kernel->place, text));
}

/* Sets the first `count` of an attribute's arguments, or none of them: then the driver enforces
 * the attribute, with a vaguer message. */
static void evaluate_arguments(uint32_t *numbers, size_t count, struct reading *reading,
                               const struct found_kernel *kernel, const char *text)
{
    if (!text)
        return;
    /* In a < b the bracket closes nothing; in a<b, c>::d it does. */
    const char *angle = strchr(text, '<');
    string_list arguments = split_arguments(text, angle && strchr(angle, '>'));
    uint32_t values[3] = {1, 1, 1};
    bool all_known = arguments.count > 0;
    for (size_t i = 0; i < count && i < arguments.count; i++) {
        int64_t value = 0;
        all_known &= evaluate(&value, reading, kernel, arguments.items[i]) && value > 0 &&
                     value <= UINT32_MAX;
        values[i] = (uint32_t)value;
    }
    if (all_known)
        memcpy(numbers, values, count * sizeof *numbers);
}

static void read_shared_type(struct shared_annotation *shared, struct type_reader *types,
                             const struct found_kernel *kernel)
{
    const struct probe *probe =
        probe_type(&types->reading->probes, &kernel->place, shared->type_spelling);
    if (probe->is_pending)
        return;
    const char *why = probe->error;
    if (!why) {
        CXType type = clang_getTypedefDeclUnderlyingType(probe->answer);
        /* The probe of an instance names a member's typedef, which would hide the user's. */
        if (kernel->place.template_parameters)
            type = clang_getCanonicalType(type);
        shared->type = types_read_pointee(types, type);
        if (shared->type->kind == TYPE_VOID && clang_getCanonicalType(type).kind != CXType_Void)
            why = "it is incomplete";
        else if (!shared->type->size && shared->type->kind != TYPE_VOID)
            why = "it has no size";
    }
    if (why)
        report(types->diagnostics, RULE_SHARED_TYPE, shared->where,
               "'%s' can't be the type of shared memory '%s': %s", shared->type_spelling,
               shared->name, why);
}

/* The same, for a value that a stub rests on, so that it can be proved. */
static bool read_constant(int64_t *value, struct reading *reading, struct found_kernel *kernel,
                          const char *text, struct location where)
{
    /* A claim can stand inside a file only if we write out that file's text. */
    const struct setup *setup = reading->setup;
    enum code_origin code = languages[setup->source->language].code;
    int64_t last = 0;
    bool is_known_at_end =
        code != CODE_TEXT &&
        (code == CODE_LINKED || !string_equal(kernel->place.file, setup->path)) &&
        probe_integer_value(&last, probe_integer(&reading->probes, &kernel->end_place, text));
    if (!evaluate(value, reading, kernel, text))
        return false;
    FOR_EACH (struct kernel_constant, earlier, kernel->constants)
        if (string_equal(earlier->text, text))
            return true;
    LIST_ADD(kernel->constants, NEW_WITH(struct kernel_constant, text, *value, where,
                                         is_known_at_end && last == *value));
    return true;
}

static bool read_constants(struct reading *reading, void *context, struct diagnostics *diagnostics)
{
    const found_list *kernels = context;
    struct type_reader types = {reading, diagnostics, .depth = 0};
    FOR_EACH (struct found_kernel, kernel, *kernels) {
        struct variant *variant = kernel->variant;
        evaluate_arguments(&variant->max_threads, 1, reading, kernel, kernel->bounds);
        evaluate_arguments(variant->cluster, 3, reading, kernel, kernel->cluster);
        evaluate_arguments(variant->required_block, 3, reading, kernel, kernel->required_block);
        kernel->constants = (constant_list){0};
        expression_list names = annotations_names(&variant->annotations);
        FOR_EACH (struct expression, name, names) {
            if (!param_find(&variant->params, name->name))
                name->is_constant =
                    read_constant(&name->value, reading, kernel, name->name, name->where);
        }
        FOR_EACH (struct shared_annotation, shared, variant->annotations.shared) {
            read_shared_type(shared, &types, kernel);
            /* No parameter need show which type the compiler takes this one for. */
            if (languages[variant->source->language].shared != SHARED_AS_PARAMETER)
                read_constant(&(int64_t){0}, reading, kernel,
                              string_format("sizeof(%s)", shared->type_spelling), shared->where);
        }
    }
    return !types.passed_limit;
}

/* An error that no signature depends on may still have given one of these a wrong value. */
static bool read_sound_constants(struct reading *reading, void *context,
                                 struct diagnostics *diagnostics)
{
    cursor_list answers = probes_answers(&reading->probes);
    return (!reading->errors.count || !reading->probes.saw_end ||
            errors_judge(reading, &answers, diagnostics)) &&
           read_constants(reading, context, diagnostics);
}

void kernels_evaluate(const found_list *kernels, const struct setup *setup,
                      struct diagnostics *diagnostics)
{
    struct reading reading = reading_start(setup);
    /* Before any parse this only gathers the questions. */
    read_constants(&reading, (void *)kernels, diagnostics);
    if (reading.probes.all.count)
        reading_run(&reading, read_sound_constants, (void *)kernels, diagnostics);
    reading_end(&reading);
}
