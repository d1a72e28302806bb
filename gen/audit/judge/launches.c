/* One path through a launch against one signature. */
#include "audit/judge/judge.h"
#include "calls/pairing.h"

enum {
    /* A launch that sets this many arguments itself, and all but one, probably forgot that one. */
    WHOLE_SETUP = 4
};

struct trial {
    const struct observation *seen;
    const struct identity *identity;
    const struct known_kernel *kernel;
    param_list params;
    struct slot *slots;
    size_t count; /* of the slots, up to the last that counts */
    struct pairing_lists lists;
    struct judgement *result;
};

static struct fault *add_fault(struct trial *trial, struct fault *fault, const struct given *given,
                               size_t index)
{
    fault->given = given;
    if (index < trial->params.count) {
        fault->param = trial->params.items[index];
        fault->param_name = trial->lists.params.items[index];
    }
    trial->result->errors += rule_severity(fault->rule) == SEVERITY_ERROR;
    LIST_ADD(trial->result->faults, fault);
    return fault;
}

static const struct given *given_at(const struct trial *trial, size_t index)
{
    const given_list *choices = &trial->slots[index].choices;
    return choices->count ? choices->items[0] : NULL;
}

/* The mildest of the choices' faults. */
static struct fault *fault_at(const struct trial *trial, size_t argument, size_t param,
                              const struct given **culprit)
{
    struct fault *mildest = NULL;
    FOR_EACH (struct given, given, trial->slots[argument].choices) {
        struct fault *fault =
            judge_given(given, trial->params.items[param], trial->kernel->language);
        if (!fault)
            return NULL;
        if (!mildest || rule_severity(fault->rule) < rule_severity(mildest->rule)) {
            mildest = fault;
            *culprit = given;
        }
    }
    return mildest;
}

static unsigned type_affinity(const void *context, size_t argument, size_t param)
{
    const struct given *given;
    const struct fault *fault = fault_at(context, argument, param, &given);
    return !fault ? 3 : rule_severity(fault->rule) == SEVERITY_ERROR ? 0 : 2;
}

/* OpenCL keeps a kernel's arguments, so any function may have set them, unless it is new. */
static bool inherits(const struct observation *seen)
{
    return !seen->has_array && seen->handle->kind != TERM_HANDLE;
}

/* Two handles of one kernel keep their arguments apart. */
static bool may_be_set_on(const struct trial *trial, const struct given *given)
{
    const struct place *a = given->handle->place, *b = trial->seen->handle->place;
    if (a && b && a != b && a->parent == b->parent && a->kind == PLACE_ELEMENT &&
        b->kind == PLACE_ELEMENT && value_is_constant(a->value) && value_is_constant(b->value))
        return false;
    bool may_be = !given->identity->all_handles.count || !trial->identity->all_handles.count;
    FOR_EACH (const struct value, handle, given->identity->all_handles)
        may_be |= map_get_at(&trial->identity->handles, handle) != NULL;
    return may_be;
}

static void gather_slots(struct trial *trial)
{
    const struct observation *seen = trial->seen;
    size_t room = seen->count > trial->params.count ? seen->count : trial->params.count;
    FOR_EACH (struct given, given, trial->kernel->use->loose)
        room = given->index >= (int64_t)room ? (size_t)given->index + 1 : room;
    trial->slots = NEW_ARRAY(struct slot, room + 1);
    memcpy(trial->slots, seen->slots, seen->count * sizeof *seen->slots);
    FOR_EACH (struct given, given, trial->kernel->use->loose) {
        size_t index = (size_t)given->index;
        if (inherits(seen) && given->kind != GIVEN_BLIND && may_be_set_on(trial, given) &&
            (index >= seen->count || !seen->slots[index].choices.count) &&
            (index < trial->params.count || given->identity->kernels.count == 1))
            LIST_ADD(trial->slots[index].choices, given);
    }
    /* An array may serve several kernels, of which some take more than others. */
    for (trial->count = room; trial->count; trial->count--) {
        const struct given *last = given_at(trial, trial->count - 1);
        bool is_spare =
            last && trial->count > trial->params.count &&
            (trial->slots[trial->count - 1].is_optional || (seen->has_array && last->is_read));
        if (last && !is_spare)
            break;
    }
    for (size_t i = 0; i < trial->count; i++) {
        const struct given *given = given_at(trial, i);
        LIST_ADD(trial->lists.arguments,
                 given && given->origin && given->origin->name ? given->origin->name : "");
    }
}

static const struct given *set_for_another_launch(const struct trial *trial, size_t index)
{
    FOR_EACH (struct given, given, trial->kernel->use->launched)
        if (inherits(trial->seen) && given->handle && given->index == (int64_t)index &&
            may_be_set_on(trial, given))
            return given;
    return NULL;
}

/* The argument was set through the same variable while that held another kernel. */
static void judge_change(struct trial *trial, const bool *is_missing)
{
    FOR_EACH (struct given, other, trial->seen->others) {
        size_t index = (size_t)other->index;
        if (other->kind == GIVEN_BLIND || !other->is_abandoned || !other->holder ||
            !string_equal(other->holder, trial->seen->holder) || index >= trial->params.count ||
            !is_missing[index])
            continue;
        const char *message =
            string_format("argument '%s' is set before '%s' changes to %s, which doesn't get it",
                          trial->lists.params.items[index], other->holder, trial->lists.callee);
        add_fault(trial,
                  NEW_WITH(struct fault, RULE_CHANGED_HANDLE, message,
                           .advice = "choose the kernel before setting any argument"),
                  other, index);
    }
}

/* Returns whether the arguments that are there can be taken to be in their places. */
static bool judge_missing(struct trial *trial, const char *doubt)
{
    size_t count = trial->params.count, missing = 0, kept = 0, last_kept = 0;
    bool *is_missing = NEW_ARRAY(bool, count + 1), has_holes = false;
    for (size_t i = 0; i < count; i++)
        is_missing[i] = !given_at(trial, i);
    judge_change(trial, is_missing);
    for (size_t i = 0; i < count; i++) {
        has_holes |= is_missing[i] && i < trial->count;
        if (is_missing[i] && set_for_another_launch(trial, i)) {
            is_missing[i] = false;
            last_kept = i;
            kept++;
        }
        missing += is_missing[i];
    }
    trial->result->lacks_arguments = missing || kept;
    if (kept == 1 && !missing && count > WHOLE_SETUP && !doubt)
        add_fault(trial,
                  NEW_WITH(struct fault, RULE_STALE_ARGUMENT,
                           .message = string_format(
                               "this launch of %s sets every argument but '%s', which "
                               "keeps whatever another launch left there",
                               trial->lists.callee, trial->lists.params.items[last_kept])),
                  NULL, last_kept);
    if (!missing || doubt) {
        trial->result->doubt = missing ? doubt : NULL;
        return true;
    }
    bool may_have_shifted = !has_holes && !kept;
    const bool *unpaired =
        may_have_shifted ? find_unpaired(&trial->lists, type_affinity, trial) : is_missing;
    add_fault(trial,
              NEW_WITH(struct fault, RULE_ARGUMENT_COUNT,
                       .message = describe_missing(&trial->lists, unpaired)),
              NULL, first_unpaired(unpaired));
    return !may_have_shifted || first_unpaired(unpaired) == trial->count;
}

static bool judge_extra(struct trial *trial)
{
    bool *is_extra = NEW_ARRAY(bool, trial->count), has_holes = false;
    for (size_t i = 0; i < trial->count; i++) {
        has_holes |= !given_at(trial, i);
        is_extra[i] = i >= trial->params.count && given_at(trial, i);
    }
    const bool *unpaired =
        has_holes ? is_extra : find_unpaired(&trial->lists, type_affinity, trial);
    add_fault(trial,
              NEW_WITH(struct fault, RULE_ARGUMENT_COUNT,
                       .message = describe_extra(&trial->lists, unpaired)),
              given_at(trial, first_unpaired(unpaired)), SIZE_MAX);
    return first_unpaired(unpaired) >= trial->params.count;
}

static const char *about_argument(const char *name, const struct known_kernel *kernel,
                                  const struct fault *fault)
{
    return string_format("argument '%s' of kernel '%s' %s", name, kernel->name, fault->message);
}

/* Two buffers that another launch has in order take turns, as input and as output. */
static bool takes_turns(const struct trial *trial, size_t index)
{
    const struct given *given = given_at(trial, index);
    bool is_straight = false;
    FOR_EACH (struct given, other, trial->kernel->use->launched)
        is_straight |= other->index == (int64_t)index && other->origin &&
                       other->origin->function == given->origin->function &&
                       string_equal(other->origin->name, trial->lists.params.items[index]);
    return is_straight && trial->params.items[index]->kind != PARAM_SCALAR;
}

static void judge_each(struct trial *trial)
{
    for (size_t i = 0; i < trial->count && i < trial->params.count; i++) {
        const char *name = trial->lists.params.items[i], *swap = describe_swap(&trial->lists, i);
        const struct given *given = given_at(trial, i);
        if (swap && !takes_turns(trial, i))
            add_fault(trial, NEW_WITH(struct fault, RULE_SWAPPED_ARGUMENTS, .message = swap), given,
                      i);
        struct fault *fault = fault_at(trial, i, i, &given);
        if (fault)
            add_fault(trial, fault, given, i)->message = about_argument(name, trial->kernel, fault);
        else if (given && !given_is_known(given) && trial->params.items[i]->kind != PARAM_SHARED)
            trial->result->reason = string_format(
                given->size == UNKNOWN_SIZE ? "the size given for argument '%s' isn't a constant"
                                            : "nothing shows the type of argument '%s'",
                name);
    }
}

/* Returns false unless the arguments come from a pack stub, which `check` judges. */
static bool judge_pack(struct trial *trial)
{
    const struct given *first = given_at(trial, 0);
    const struct pack *pack = first && first->origin ? first->origin->pack : NULL;
    if (pack && !strings_have(&pack->names, trial->kernel->symbol) &&
        !strings_have(&pack->names, trial->result->signature->name))
        add_fault(trial,
                  NEW_WITH(struct fault, RULE_WRONG_PACK,
                           .message = string_format(
                               "%s is given a '%s', which was packed for another kernel",
                               trial->lists.callee, pack->type)),
                  first, SIZE_MAX);
    return pack;
}

static struct judgement *judge_signature(const struct observation *seen,
                                         const struct identity *identity,
                                         const struct known_kernel *kernel,
                                         const struct variant *signature, const char *doubt)
{
    struct trial trial = {seen, identity, kernel,
                          .result = NEW_WITH(struct judgement, seen, .signature = signature)};
    trial.lists.event = "launch";
    trial.lists.callee = string_format("kernel '%s'", kernel->name);
    FOR_EACH (struct param, param, signature->params) {
        if (param->kind == PARAM_SHARED && languages[kernel->language].shared == SHARED_IN_BLOCK)
            continue;
        LIST_ADD(trial.params, param);
        LIST_ADD(trial.lists.params,
                 *param->name ? param->name : string_format("%zu", trial.params.count));
    }
    gather_slots(&trial);
    if (judge_pack(&trial))
        return trial.result;
    FOR_EACH (struct given, given, kernel->use->loose)
        if (may_be_set_on(&trial, given) && given->kind == GIVEN_BLIND)
            doubt = given->reason;
        else if (may_be_set_on(&trial, given) && !inherits(seen) &&
                 given->handle->kind != TERM_HANDLE)
            doubt = "it lacks arguments, which a function that isn't called on the way may set";
    bool are_in_place = judge_missing(&trial, seen->doubt       ? seen->doubt
                                              : seen->has_array ? NULL
                                                                : doubt);
    if (trial.count > trial.params.count)
        are_in_place &= judge_extra(&trial);
    if (are_in_place)
        judge_each(&trial);
    return trial.result;
}

struct judgement *judge_launch(const struct observation *seen, const struct identity *identity,
                               const struct known_kernel *kernel, const char *doubt)
{
    if (seen->reason)
        return NEW_WITH(struct judgement, seen, .reason = seen->reason);
    struct judgement *best = NULL;
    FOR_EACH (struct variant, signature, kernel->signatures) {
        struct judgement *judged = judge_signature(seen, identity, kernel, signature, doubt);
        if (!best || judged->errors < best->errors ||
            (judged->errors == best->errors &&
             judged->faults.count + !!judged->doubt < best->faults.count + !!best->doubt))
            best = judged;
    }
    return best;
}

struct fault *judge_setting(const struct given *given)
{
    struct fault *first = NULL;
    size_t index = (size_t)given->index;
    if (given->identity->gap || given->identity->is_guess || given->kind == GIVEN_BLIND ||
        (given->origin && given->origin->pack))
        return NULL;
    FOR_EACH (struct known_kernel, kernel, given->identity->kernels) {
        FOR_EACH (struct variant, signature, kernel->signatures) {
            const struct param *param =
                index < signature->params.count ? signature->params.items[index] : NULL;
            struct fault *fault = param ? judge_given(given, param, kernel->language) : NULL;
            if (!fault || rule_severity(fault->rule) != SEVERITY_ERROR)
                return NULL;
            *fault = (struct fault){fault->rule,   about_argument(param->name, kernel, fault),
                                    fault->advice, given,
                                    param,         param->name,
                                    fault->field};
            first = first ? first : fault;
        }
    }
    return first;
}
