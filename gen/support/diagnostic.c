#include "support/diagnostic.h"

#include "support/arena.h"

static const struct {
    const char *id;
    enum severity severity;
} rules[] = {
#define RULE(name, id, severity) {id, SEVERITY_##severity},
#include "support/rules.def"
#undef RULE
};

const char *rule_id(enum rule rule)
{
    return rules[rule].id;
}

enum severity rule_severity(enum rule rule)
{
    return rules[rule].severity;
}

const char *severity_name(enum severity severity)
{
    static const char *const names[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    return names[severity];
}

void text_cursor_advance(struct text_cursor *cursor, size_t count)
{
    for (; count && *cursor->at; count--) {
        char byte = *cursor->at++;
        cursor->where.column++;
        if (byte == '\n' || (byte == '\r' && *cursor->at != '\n')) {
            cursor->where.line++;
            cursor->where.column = 1;
            if (cursor->where.line_text)
                cursor->where.line_text =
                    string_copy_bytes(cursor->at, strcspn(cursor->at, "\r\n"));
        }
    }
}

struct diagnostic *report(struct diagnostics *diagnostics, enum rule rule, struct location where,
                          const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct diagnostic *diagnostic =
        NEW_WITH(struct diagnostic, rule, where, .message = string_format_list(format, arguments));
    va_end(arguments);
    diagnostics_add(diagnostics, diagnostic);
    return diagnostic;
}

void report_note(struct diagnostic *diagnostic, struct location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(format, arguments);
    va_end(arguments);
    LIST_ADD(diagnostic->notes,
             NEW_WITH(struct diagnostic, diagnostic->rule, where, .message = message));
}

void diagnostics_add(struct diagnostics *to, struct diagnostic *diagnostic)
{
    LIST_ADD(to->all, diagnostic);
    to->errors += rule_severity(diagnostic->rule) == SEVERITY_ERROR;
}

void diagnostics_append(struct diagnostics *to, const struct diagnostics *from)
{
    LIST_ADD_ALL(to->all, from->all);
    to->errors += from->errors;
}
