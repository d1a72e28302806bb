/* The tries at a CUDA source: with each prelude until one serves, and for each architecture. */
#include "scan/cuda/cuda.h"
#include "support/arena.h"

#include <inttypes.h>
#include <string.h>

static struct attempt *attempt_with(struct setup setup, struct cuda_setup cuda)
{
    setup.own = NEW_COPY(struct cuda_setup, &cuda);
    return attempt_run(&setup);
}

static struct cuda_setup cuda_of(const struct attempt *attempt)
{
    return *(const struct cuda_setup *)attempt->setup.own;
}

/* How many of its errors another prelude might cure, with `part` in their message. */
static size_t curable_errors(const struct attempt *attempt, const char *part)
{
    size_t count = 0;
    FOR_EACH (struct diagnostic, error, attempt->diagnostics.all)
        count += (error->rule == RULE_SOURCE_ERROR || error->rule == RULE_BAD_INSTANCE ||
                  error->rule == RULE_SHARED_TYPE) &&
                 strstr(error->message, part);
    return count;
}

/* FFmpeg, for one, compiles with its own stand-in for the toolkit. */
static bool includes_own_runtime_header(const struct flags *flags)
{
    string_list forced = flags_values(flags, " -include ");
    FOR_EACH (const char, path, forced) {
        if (string_ends_with(path, "/cuda_runtime.h"))
            return true;
    }
    return false;
}

/* Ends the parse of the one before the other's begins, to halve the peak of memory. */
static struct attempt *retry(struct attempt *failed, enum prelude prelude)
{
    struct cuda_setup cuda = cuda_of(failed);
    cuda.prelude = prelude;
    reading_end(&failed->reading);
    return attempt_with(failed->setup, cuda);
}

static struct attempt *try_preludes(const struct setup *setup, struct cuda_setup cuda)
{
    bool is_own = !includes_own_runtime_header(&setup->flags);
    cuda.prelude = is_own ? PRELUDE_OWN : PRELUDE_BARE;
    struct attempt *attempt = attempt_with(*setup, cuda);
    if (!curable_errors(attempt, ""))
        return attempt;
    /* A source that has its own float4 clashes with the toolkit's as it does with ours. */
    struct attempt *bare = is_own ? NULL : attempt;
    if (is_own && curable_errors(attempt, "redefinition")) {
        bare = attempt = retry(attempt, PRELUDE_BARE);
        if (!curable_errors(bare, ""))
            return bare;
    }
    attempt = retry(attempt, cuda.toolkit.include ? PRELUDE_TOOLKIT : PRELUDE_STANDARD);
    return bare && curable_errors(attempt, "redefinition") ? bare : attempt;
}

struct attempt *cuda_attempt(const struct setup *setup)
{
    const string_list *architectures = &setup->flags.architectures;
    struct cuda_setup cuda = {.toolkit = toolkit_find(&setup->flags),
                              .architecture =
                                  architectures->count ? architectures->items[0] : "75"};
    return try_preludes(setup, cuda);
}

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
        if (read && read->text && !strstr(path, "/clang/") &&
            memmem(read->text, read->size, macro, strlen(macro)))
            return true;
    }
    return false;
}

/* How `b` differs from `a`, as the end of a sentence; or NULL. */
static const char *difference(const struct variant *a, const struct variant *b,
                              const char *const names[2])
{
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

static void compare(const struct attempt *a, const struct attempt *b, bool only_presence,
                    struct diagnostics *diagnostics)
{
    const char *const names[] = {cuda_of(a).architecture, cuda_of(b).architecture};
    struct map others = {0};
    FOR_EACH (struct found_kernel, kernel, b->found)
        map_put(&others, kernel->variant->name, kernel);
    FOR_EACH (struct found_kernel, kernel, a->found) {
        struct variant *variant = kernel->variant;
        const struct found_kernel *other = map_get(&others, variant->name);
        const char *how = NULL;
        if (!other) {
            how = string_format("sm_%s has it and sm_%s doesn't", names[0], names[1]);
        } else if (!only_presence) {
            how = difference(variant, other->variant, names);
            how = how ? how : annotation_difference(kernel, other, names);
            merge_limits(variant, other->variant);
        }
        if (how)
            report(diagnostics, RULE_ARCHITECTURE_MISMATCH, variant->where,
                   "kernel '%s' differs between architectures: %s", variant->name, how);
    }
}

void cuda_compare_architectures(struct attempt *first, struct diagnostics *diagnostics)
{
    const string_list *architectures = &first->setup.flags.architectures;
    if (architectures->count < 2 || !mentions_architecture(first))
        return;
    size_t errors = diagnostics->errors;
    for (size_t i = 1; i < architectures->count && diagnostics->errors == errors; i++) {
        struct cuda_setup cuda = cuda_of(first);
        cuda.architecture = architectures->items[i];
        struct attempt *other = try_preludes(&first->setup, cuda);
        if (other->diagnostics.errors) {
            diagnostics_append(diagnostics, &other->diagnostics);
            report_note(diagnostics->all.items[diagnostics->all.count - 1], (struct location){0},
                        "while scanning for sm_%s", cuda.architecture);
        } else {
            libclang_dependencies(&first->setup.source->dependencies, other->reading.parsed.unit);
            compare(first, other, false, diagnostics);
            compare(other, first, true, diagnostics);
        }
        reading_end(&other->reading);
    }
}
