/* A source's kernels over all the architectures in the flags. */
#include "scan/cuda/cuda.h"
#include "support/arena.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A kernel, as the first architecture that has it saw it. */
struct known {
    struct found_kernel *kernel;
    const char *architecture;
    string_list having;
};

struct merger {
    LIST(struct known) all;
    struct map by_name, by_symbol;
    struct diagnostics *diagnostics;
};

static bool mentions_architecture(struct attempt *attempt)
{
    static const char macro[] = "__CUDA_ARCH";
    FOR_EACH (const char, argument, attempt->setup.flags.arguments) {
        if (strstr(argument, macro))
            return true;
    }
    string_list paths = {0};
    libclang_dependencies(&paths, attempt->reading.parsed.unit);
    FOR_EACH (const char, path, paths) {
        CXFile file = clang_getFile(attempt->reading.parsed.unit, path);
        const struct source_file *read = reading_file(&attempt->reading, file);
        if (read && !strstr(path, "/clang/") && source_file_mentions(read, macro))
            return true;
    }
    return false;
}

/* How `b` differs from `a`, as the end of a sentence; or NULL. */
static const char *difference(const struct variant *a, const struct variant *b,
                              const char *const names[2])
{
    if (!string_equal(a->name, b->name))
        return string_format("it is named '%s' on sm_%s and '%s' on sm_%s; choose one name with "
                             "'@kstub name(id)'",
                             a->name, names[0], b->name, names[1]);
    if (a->params.count != b->params.count)
        return string_format("it has %zu parameters on sm_%s and %zu on sm_%s", a->params.count,
                             names[0], b->params.count, names[1]);
    for (size_t i = 0; i < a->params.count; i++) {
        const struct param *x = a->params.items[i];
        const struct param *y = b->params.items[i];
        if (!string_equal(param_describe(x), param_describe(y)))
            return string_format("parameter '%s' is %s on sm_%s and %s on sm_%s", x->name,
                                 param_describe(x), names[0], param_describe(y), names[1]);
        const struct type_difference *inner = type_compare(x->type, y->type);
        if (inner)
            return string_format("the %s of '%s%s' is %s on sm_%s and %s on sm_%s", inner->aspect,
                                 x->name, inner->path, inner->in_a, names[0], inner->in_b,
                                 names[1]);
    }
    if (!string_equal(a->symbol, b->symbol))
        return string_format("its symbol is %s on sm_%s and %s on sm_%s", a->symbol, names[0],
                             b->symbol, names[1]);
    return NULL;
}

/* The same for their annotations, and the constants in those. */
static const char *annotation_difference(const struct found_kernel *a, const struct found_kernel *b,
                                         const char *const names[2])
{
    FOR_EACH (struct statement, x, a->variant->annotations.statements) {
        const struct statement *y = map_get(&b->variant->annotations.stated, x->subject);
        if (y && !string_equal(x->text, y->text))
            return string_format("it says '%s' on sm_%s and '%s' on sm_%s", x->text, names[0],
                                 y->text, names[1]);
    }
    FOR_EACH (struct kernel_constant, x, a->constants)
        FOR_EACH (struct kernel_constant, y, b->constants)
            if (string_equal(x->text, y->text) && x->value != y->value)
                return string_format("its annotations use '%s', which is %" PRId64
                                     " on sm_%s and %" PRId64 " on sm_%s",
                                     x->text, x->value, names[0], y->value, names[1]);
    return NULL;
}

/* The launch may run on any of the architectures, so it is refused only for what all refuse. */
static void merge_limits(struct variant *into, const struct variant *other)
{
    if (!other->max_threads || (into->max_threads && other->max_threads > into->max_threads))
        into->max_threads = other->max_threads;
    if (memcmp(into->cluster, other->cluster, sizeof into->cluster) != 0)
        memset(into->cluster, 0, sizeof into->cluster);
    into->needs_cluster |= other->needs_cluster; /* the launch then asks the driver */
}

/* Leaves in the attempt only the kernels that no earlier architecture has. */
static void merge(struct merger *merger, struct attempt *attempt)
{
    const char *architecture = ((const struct cuda_setup *)attempt->setup.own)->architecture;
    found_list added = {0};
    FOR_EACH (struct found_kernel, kernel, attempt->found) {
        const struct variant *variant = kernel->variant;
        struct known *known = map_get(&merger->by_name, variant->name);
        known = known ? known : map_get(&merger->by_symbol, variant->symbol);
        /* Two kernels of one name are for the linking of variants to report. */
        if (!known || known->architecture == architecture) {
            known = NEW_WITH(struct known, kernel, architecture, {0});
            LIST_ADD(merger->all, known);
            LIST_ADD(added, kernel);
            map_add(&merger->by_name, variant->name, known);
            map_add(&merger->by_symbol, variant->symbol, known);
        }
        LIST_ADD(known->having, architecture);
        if (known->kernel == kernel)
            continue;
        struct variant *first = known->kernel->variant;
        const char *const names[] = {known->architecture, architecture};
        const char *how = difference(first, variant, names);
        how = how ? how : annotation_difference(known->kernel, kernel, names);
        merge_limits(first, variant);
        if (how)
            report(merger->diagnostics, RULE_ARCHITECTURE_MISMATCH, first->where,
                   "kernel '%s' differs between architectures: %s", first->name, how);
    }
    attempt->found = added;
}

/* For #if. The macros of sm_100a imply those of sm_100f. */
static const char *architecture_test(const char *architecture)
{
    char *suffix;
    unsigned long number = strtoul(architecture, &suffix, 10);
    const char *family = *suffix == 'a' ? ""
                         : *suffix      ? " && defined(__CUDA_ARCH_FAMILY_SPECIFIC__)"
                                        : " && !defined(__CUDA_ARCH_FAMILY_SPECIFIC__)";
    return string_format("__CUDA_ARCH__ == %lu0 && %sdefined(__CUDA_ARCH_FEAT_SM%lu_ALL)%s", number,
                         *suffix == 'a' ? "" : "!", number, family);
}

/* The condition names those that lack the kernel, so that any other architecture proves it. */
static void mark_partial(const struct known *known, const string_list *architectures)
{
    string_list tests = {0};
    FOR_EACH (const char, architecture, *architectures)
        if (!strings_have(&known->having, architecture))
            LIST_ADD(tests, string_format("!(%s)", architecture_test(architecture)));
    if (!tests.count)
        return;
    known->kernel->variant->is_partial = true;
    known->kernel->condition =
        string_format("defined(__CUDA_ARCH__) && %s", string_join(&tests, " && "));
}

void cuda_add_architectures(struct attempt *first, struct diagnostics *diagnostics)
{
    const string_list *architectures = &first->setup.flags.architectures;
    if (architectures->count < 2 || !mentions_architecture(first))
        return;
    struct source *source = first->setup.source;
    struct merger merger = {.diagnostics = diagnostics};
    merge(&merger, first);
    size_t errors = diagnostics->errors;
    for (size_t i = 1; i < architectures->count && diagnostics->errors == errors; i++) {
        struct cuda_setup cuda = *(const struct cuda_setup *)first->setup.own;
        cuda.architecture = architectures->items[i];
        struct attempt *other = cuda_attempt_for(&first->setup, cuda);
        if (other->diagnostics.errors) {
            diagnostics_append(diagnostics, &other->diagnostics);
            report_note(diagnostics->all.items[diagnostics->all.count - 1], (struct location){0},
                        "while scanning for sm_%s", cuda.architecture);
            reading_end(&other->reading);
            return;
        }
        libclang_dependencies(&source->dependencies, other->reading.parsed.unit);
        merge(&merger, other);
        if (!other->found.count) {
            reading_end(&other->reading);
            continue;
        }
        LIST_ADD(first->others, other);
        diagnostics_append(diagnostics, &other->diagnostics);
        FOR_EACH (struct found_kernel, kernel, other->found)
            LIST_ADD(source->variants, kernel->variant);
    }
    FOR_EACH (struct known, known, merger.all)
        mark_partial(known, architectures);
}
