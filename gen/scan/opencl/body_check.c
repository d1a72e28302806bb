#include "scan/opencl/body_check.h"

enum {
    MAX_SHOWN = 20
};

#define LATEST_STANDARD "CL3.0"

/* clang's errors, or the reason that there is no parse. */
static struct diagnostics find_errors(const struct setup *setup)
{
    struct diagnostics found = {0};
    struct parsed parsed;
    struct setup strict = *setup;
    strict.is_like_a_driver = true;
    if (!setup_parse_bodies(&parsed, &strict, &found))
        return found;
    error_list errors = libclang_errors(parsed.unit);
    FOR_EACH (void, error, errors) {
        struct diagnostic *reported = libclang_report(&found, RULE_BODY_ERROR, error);
        if (!reported->where.file)
            reported->where.file = setup->path;
    }
    libclang_dispose(&parsed);
    return found;
}

static void report_errors(const struct diagnostics *found, struct diagnostics *diagnostics)
{
    size_t shown = found->all.count < MAX_SHOWN ? found->all.count : MAX_SHOWN;
    for (size_t i = 0; i < shown; i++)
        diagnostics_add(diagnostics, found->all.items[i]);
    if (shown < found->all.count)
        report_note(found->all.items[shown - 1], (struct location){0},
                    "this source has %zu more errors", found->all.count - shown);
}

void opencl_check_bodies(const struct setup *setup, struct diagnostics *diagnostics)
{
    struct diagnostics found = find_errors(setup);
    /* With no -cl-std the load leaves the version to the device, so a later one may be meant. */
    if (found.errors && !setup->flags.standard) {
        struct setup later = *setup;
        later.flags.standard = LATEST_STANDARD;
        struct diagnostics remaining = find_errors(&later);
        if (!remaining.errors) {
            const struct diagnostic *first = found.all.items[0];
            report(diagnostics, RULE_BODY_VERSION, first->where,
                   "this isn't OpenCL C 1.2 (%s), so it builds only on a device whose default is "
                   "later; give -cl-std=" LATEST_STANDARD " or -cl-std=CL2.0",
                   first->message);
            return;
        }
        if (remaining.errors < found.errors)
            found = remaining;
    }
    report_errors(&found, diagnostics);
}
