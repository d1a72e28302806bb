/* The tries at a CUDA source: with each prelude until one serves. */
#include "scan/cuda/bodies.h"
#include "support/arena.h"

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
                  error->rule == RULE_SHARED_TYPE || error->rule == RULE_UNSTUBBED_INSTANCE) &&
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

/* A variable's type may need the real headers. No kernel does, so those may not add an error. */
static struct attempt *retry_for_globals(struct attempt *attempt, enum prelude fuller)
{
    bool is_needed = false;
    FOR_EACH (struct diagnostic, note, attempt->diagnostics.all)
        is_needed |=
            note->rule == RULE_UNCOPYABLE_GLOBAL && strstr(note->message, GLOBAL_IS_INVALID);
    if (!is_needed || attempt->diagnostics.errors)
        return attempt;
    struct attempt *other = retry(attempt, fuller);
    return other->diagnostics.errors ? retry(other, cuda_of(attempt).prelude) : other;
}

static struct attempt *try_preludes(const struct setup *setup, struct cuda_setup cuda)
{
    bool is_own = !includes_own_runtime_header(&setup->flags);
    cuda.prelude = is_own ? PRELUDE_OWN : PRELUDE_BARE;
    struct attempt *attempt = attempt_with(*setup, cuda);
    enum prelude fuller = cuda.toolkit.include ? PRELUDE_TOOLKIT : PRELUDE_STANDARD;
    if (!curable_errors(attempt, ""))
        return is_own ? retry_for_globals(attempt, fuller) : attempt;
    /* A source that has its own float4 clashes with the toolkit's as it does with ours. */
    struct attempt *bare = is_own ? NULL : attempt;
    if (is_own && curable_errors(attempt, "redefinition")) {
        bare = attempt = retry(attempt, PRELUDE_BARE);
        if (!curable_errors(bare, ""))
            return bare;
    }
    attempt = retry(attempt, fuller);
    return bare && curable_errors(attempt, "redefinition") ? bare : attempt;
}

/* Bodies need all the declarations that can be had. */
static const struct launches *find_launches(struct setup setup, struct cuda_setup cuda)
{
    setup.own = &cuda;
    /* The first parse is done again once it has shown which files need the compiler's macros, so
     * let that be a quick one. */
    cuda.prelude = PRELUDE_OWN;
    struct parse_request request = setup_request(&setup);
    struct parsed parsed;
    compiler_parse(setup.compiler, &parsed, &request, &(struct diagnostics){0});
    libclang_dispose(&parsed);

    if (includes_own_runtime_header(&setup.flags))
        cuda.prelude = PRELUDE_BARE;
    else if (cuda.toolkit.include && !cuda_is_for_clang(&setup.flags))
        cuda.prelude = PRELUDE_TOOLKIT;
    else
        cuda.prelude = setup.target.lacks_library ? PRELUDE_OWN : PRELUDE_COMPILING;
    return cuda_find_launches(&setup);
}

struct attempt *cuda_attempt_for(const struct setup *setup, struct cuda_setup cuda)
{
    struct setup own = *setup;
    if (setup->options->launched_instances)
        own.launches = find_launches(*setup, cuda);
    struct attempt *attempt = try_preludes(&own, cuda);
    if (!attempt->diagnostics.errors)
        cuda_drop_unprovable_globals(attempt, &attempt->diagnostics);
    if (own.launches && !attempt->diagnostics.errors)
        diagnostics_append(&attempt->diagnostics, &own.launches->doubts);
    return attempt;
}

struct attempt *cuda_attempt(const struct setup *setup)
{
    const string_list *architectures = &setup->flags.architectures;
    struct cuda_setup cuda = {.toolkit = toolkit_find(&setup->flags),
                              .architecture =
                                  architectures->count ? architectures->items[0] : "75"};
    return cuda_attempt_for(setup, cuda);
}
