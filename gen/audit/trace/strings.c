/* The C library's functions that make kernels' names, or allocate. */
#include "audit/trace/tracer.h"

enum effect {
    COPIES,
    APPENDS,
    FORMATS,
    COMPARES,
    SEARCHES,
    ALLOCATES,
    CLEARS,
};

/* Positions count from 1. With no destination, the result is the string. */
static const struct library_function {
    const char *names;
    enum effect effect;
    unsigned destination, source;
    bool allocates; /* the destination is the address of a pointer */
} functions[] = {
    {" strcpy strncpy strlcpy av_strlcpy g_strlcpy __builtin___strcpy_chk __builtin___strncpy_chk ",
     COPIES, 1, 2, false},
    {" strdup av_strdup g_strdup ", COPIES, 0, 1, false},
    {" strcat strncat strlcat av_strlcat g_strlcat __builtin___strcat_chk __builtin___strncat_chk ",
     APPENDS, 1, 2, false},
    {" sprintf ", FORMATS, 1, 2, false},
    {" snprintf g_snprintf sprintf_s ", FORMATS, 1, 3, false},
    {" __builtin___sprintf_chk ", FORMATS, 1, 4, false},
    {" __builtin___snprintf_chk ", FORMATS, 1, 5, false},
    {" asprintf ", FORMATS, 1, 2, true},
    {" av_asprintf g_strdup_printf ", FORMATS, 0, 1, false},
    {" vsprintf ", FORMATS, 1, 2, false},
    {" vsnprintf ", FORMATS, 1, 3, false},
    {" strcmp ", COMPARES, 1, 2, false},
    {" strchr strrchr strstr strpbrk ", SEARCHES, 0, 1, false},
    {" malloc calloc realloc aligned_alloc ", ALLOCATES, 0, 0, false},
    {" memset __builtin___memset_chk ", CLEARS, 1, 2, false},
};

/* A buffer's text is kept at the place of the whole array. */
static const struct place *buffer_at(struct tracer *tracer, const struct value *pointer)
{
    const struct place *first = pointee_of(tracer->terms, pointer);
    return first->kind == PLACE_ELEMENT && first->value == tracer->zero ? first->parent : NULL;
}

const struct value *text_of(struct tracer *tracer, const struct state *state,
                            const struct value *value)
{
    if (value_is_constant(value) || value->kind == TERM_OPERATION)
        return value;
    const struct place *buffer = buffer_at(tracer, value);
    if (buffer && (value->kind == TERM_ADDRESS || state_find(state, buffer)))
        return load(tracer, state, buffer).value;
    return value;
}

/* One of those that follow the format, which is at `format`; or of a va_list's. */
static const struct value *format_argument(struct tracer *tracer, const struct state *state,
                                           const struct call_site *call, size_t format,
                                           size_t index)
{
    if (*call->frame->invocation->name != 'v')
        return argument_at(tracer, call, format + 2 + index).value;
    const struct value *list = argument_at(tracer, call, format + 2).value;
    const struct value *next = load(tracer, state, pointee_of(tracer->terms, list)).value;
    return load(tracer, state,
                place_at(tracer->terms, next, integer_value(tracer->terms, (int64_t)index)))
        .value;
}

static const struct value *formatted(struct tracer *tracer, const struct state *state,
                                     const struct call_site *call, size_t position)
{
    struct terms *terms = tracer->terms;
    const struct value *format = text_of(tracer, state, call->arguments[position].value);
    if (format->kind != TERM_STRING)
        return fresh_value(terms, FRESH_UNKNOWN, format->is_rooted);
    const struct value *text = string_value(terms, "", false);
    size_t used = 0;
    for (const char *at = format->entity; *at;) {
        size_t length = strcspn(at, "%");
        const struct value *part = string_value(terms, string_copy_bytes(at, length), false);
        if (!length) {
            char plain = at[1 + strspn(at + 1, "hlzjt")];
            length = 1 + strspn(at + 1, "hlzjt0123456789.-+ #*");
            for (size_t i = 0; i < length; i++)
                used += at[i] == '*';
            part = plain && strchr("sdiu", plain)
                       ? format_argument(tracer, state, call, position, used)
                       : unknown_value(terms);
            if (plain && strchr("diu", plain) && part->kind != TERM_INTEGER)
                text = operate(tracer, state, OPERATOR_JOIN, text,
                               string_value(terms, "[-0-9]", false));
            used += at[length] != '%';
            length += at[length] != '\0';
        }
        text = operate(tracer, state, OPERATOR_JOIN, text, part);
        at += length;
    }
    return text;
}

/* Whether a function such as strncpy() may stop short of the end of its source. */
static bool may_cut(struct tracer *tracer, const struct call_site *call, const struct value *text)
{
    const struct value *limit = argument_at(tracer, call, 3).value;
    return strstr(call->frame->invocation->name, "strn") && text->kind == TERM_STRING &&
           (limit->kind != TERM_INTEGER || (size_t)limit->number < strlen(text->entity));
}

static const struct value *write_text(struct tracer *tracer, struct state *state,
                                      const struct call_site *call,
                                      const struct library_function *function)
{
    struct held source = call->arguments[function->source - 1];
    struct held text = {text_of(tracer, state, source.value),
                        source.value->kind == TERM_STRING ? source.origin : NULL};
    const struct value *destination =
        function->destination ? call->arguments[function->destination - 1].value : NULL;
    if (function->effect == FORMATS)
        text = (struct held){.value = formatted(tracer, state, call, function->source - 1)};
    if (may_cut(tracer, call, text.value))
        text = (struct held){.value = unknown_value(tracer->terms)};
    if (function->effect == APPENDS)
        text =
            (struct held){.value = operate(tracer, state, OPERATOR_JOIN, destination, text.value)};
    if (!destination)
        return text.value;
    const struct place *place = function->allocates ? pointee_of(tracer->terms, destination)
                                                    : buffer_at(tracer, destination);
    /* It writes into the middle of a buffer, or past a pointer that isn't followed. */
    if (!place && destination->kind == TERM_ADDRESS && destination->place->parent) {
        place = destination->place->parent;
        text = (struct held){.value = unknown_value(tracer->terms)};
    }
    if (place)
        store(tracer, state, place, text);
    return NULL;
}

static const struct value *call_known(struct tracer *tracer, struct state *state,
                                      const struct call_site *call,
                                      const struct library_function *function)
{
    if (function->effect == ALLOCATES)
        return fresh_value(tracer->terms, FRESH_ALLOCATION, false);
    /* What it finds may be written to. */
    if (function->effect == SEARCHES) {
        forget(tracer, state, call->arguments[0].value, true);
        return NULL;
    }
    if (function->effect == CLEARS) {
        const struct place *place = buffer_at(tracer, call->arguments[0].value);
        place = place ? place : pointee_of(tracer->terms, call->arguments[0].value);
        STATE_REMOVE(state, cell, place_is_within(cell->place, place));
        return NULL;
    }
    if (function->effect != COMPARES)
        return write_text(tracer, state, call, function);
    const struct value *a = text_of(tracer, state, call->arguments[0].value);
    const struct value *b = text_of(tracer, state, call->arguments[1].value);
    return a->kind == TERM_STRING && b->kind == TERM_STRING && may_be_in_name(a) &&
                   may_be_in_name(b)
               ? integer_value(tracer->terms, strcmp(a->entity, b->entity))
               : value_of(tracer->terms,
                          (struct value){TERM_OPERATION, OPERATOR_SUBTRACT, a, .right = b});
}

static const struct library_function *function_named(const char *name)
{
    for (size_t i = 0; name && *name && i < COUNT_OF(functions); i++)
        if (string_is_among(name, functions[i].names))
            return &functions[i];
    return NULL;
}

bool writes_text(const char *name)
{
    const struct library_function *function = function_named(name);
    return function && function->effect <= FORMATS && function->destination;
}

bool call_library(struct tracer *tracer, struct state *state, const struct call_site *call)
{
    const struct library_function *function = function_named(call->frame->invocation->name);
    if (!function || call->count < function->source)
        return false;
    const struct value *result = call_known(tracer, state, call, function);
    state_put(tracer, state, call->result,
              (struct held){.value = result ? result : unknown_value(tracer->terms)});
    return true;
}
