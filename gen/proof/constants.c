#include "proof/constants.h"

#include "proof/claims.h"
#include "support/arena.h"

static void add_use(struct placed_constant *placed, const struct kernel_constant *constant,
                    size_t inclusions)
{
    const char *value = claims_number(constant->value);
    if (!strings_have(&placed->values, value))
        LIST_ADD(placed->values, value);
    placed->holds_at_end &= constant->holds_at_end;
    /* An inclusion whose kernel has no stub may have any value. */
    placed->is_claimable = ++placed->uses >= inclusions;
}

placed_list constants_place(const struct attempt *attempt)
{
    struct map counts = {0}, by_key = {0};
    inclusion_list inclusions = libclang_inclusions(attempt->reading.parsed.unit);
    FOR_EACH (struct inclusion, inclusion, inclusions)
        ++*MAP_GET_OR_NEW(size_t, &counts, inclusion->path);
    placed_list all = {0};
    FOR_EACH (struct found_kernel, kernel, attempt->found) {
        const struct probe_place *place = &kernel->place;
        FOR_EACH (struct kernel_constant, constant, kernel->constants) {
            const char *key = string_format(
                "%u %s <%s> %s", place->offset, constant->text,
                place->template_parameters ? place->template_arguments : "", place->file);
            struct placed_constant *placed = MAP_GET_OR_NEW(struct placed_constant, &by_key, key);
            if (!placed->kernel) {
                *placed = (struct placed_constant){kernel, constant, .holds_at_end = true};
                LIST_ADD(all, placed);
            }
            add_use(placed, constant, *MAP_GET_OR_NEW(size_t, &counts, place->file));
        }
    }
    return all;
}

const char *constant_condition(const struct placed_constant *placed, const char *text)
{
    string_list tests = {0};
    FOR_EACH (const char, value, placed->values)
        LIST_ADD(tests, string_format("(%s) == %s", text, value));
    return string_join(&tests, " || ");
}

/* warpSize, for one, is a constant only to clang. To nvcc, so is a const variable until it is cast.
 */
const char *constant_claim(const struct placed_constant *placed, const char *macro)
{
    const char *text = placed->constant->text;
    const char *expected =
        string_format("'%s' to be %s at kernel '%s'", text, string_join(&placed->values, " or "),
                      placed->kernel->variant->qualified);
    const char *value = string_format("(long long)(%s)", text);
    return string_format("%s(%s, __builtin_constant_p(%s) ? %s : 1);", macro,
                         string_quoted(expected), value, constant_condition(placed, value));
}

void constant_report_unproved(const struct placed_constant *placed, struct diagnostics *diagnostics)
{
    report(diagnostics, RULE_UNPROVED_SIGNATURE, placed->constant->where,
           "'%s' changes after kernel '%s', so the compiler can't prove its value; use a constant "
           "that stays",
           placed->constant->text, placed->kernel->variant->qualified);
}
