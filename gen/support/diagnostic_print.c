#include "support/diagnostic.h"

#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"
#include "support/map.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TAB_WIDTH = 8,
    SHOWN_AROUND_CARET = 120, /* bytes on each side, so that a one-line file doesn't flood */
};

static const char *const colours[] = {
    [SEVERITY_NOTE] = "\033[1;36m",
    [SEVERITY_WARNING] = "\033[1;35m",
    [SEVERITY_ERROR] = "\033[1;31m",
};

struct printer {
    struct text out;
    struct map files;
    bool colour;
};

static string_list *read_lines(const char *path)
{
    string_list *lines = NEW(string_list);
    struct text content;
    if (!path_is_regular(path) || !file_read(&content, path, MAX_SOURCE_BYTES, "file", NULL))
        return lines;
    for (size_t start = 0, at = 0; content.size && at <= content.size; at++) {
        char byte = content.bytes[at];
        if (at < content.size && byte != '\n' && byte != '\r')
            continue;
        content.bytes[at] = '\0';
        LIST_ADD(*lines, content.bytes + start);
        at += byte == '\r' && content.bytes[at + 1] == '\n';
        start = at + 1;
    }
    return lines;
}

const char *location_line(struct map *cache, struct location where)
{
    if (where.line_text || !where.file || !where.line)
        return where.line_text && *where.line_text ? where.line_text : NULL;
    string_list *lines = map_get(cache, where.file);
    if (!lines) {
        lines = read_lines(where.file);
        map_put(cache, where.file, lines);
    }
    return where.line <= lines->count ? lines->items[where.line - 1] : NULL;
}

static void set_colour(struct printer *printer, const char *escape)
{
    text_add(&printer->out, printer->colour ? escape : "");
}

/* Control characters could drive the terminal, so they print as '?'. */
static void add_printable(struct text *out, const char *string)
{
    for (string = string_as_utf8(string); *string; string++) {
        bool control = ((unsigned char)*string < ' ' && *string != '\t') || *string == '\177';
        text_add_bytes(out, control ? "?" : string, 1);
    }
}

/* Adds part of a source line with its tabs expanded, and returns the display column after it. */
static size_t add_part(struct text *shown, size_t column, const char *from, const char *to)
{
    struct text part = {0};
    add_printable(&part, string_copy_bytes(from, (size_t)(to - from)));
    for (const char *at = text_string(&part); *at; at++) {
        size_t width = *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : (*at & 0xc0) != 0x80;
        text_add_bytes(shown, *at == '\t' ? "        " : at, *at == '\t' ? width : 1);
        column += width;
    }
    return column;
}

static const char *advance(const char *at, size_t most)
{
    return at + strnlen(at, most);
}

static void print_excerpt(struct printer *printer, struct location where)
{
    const char *line = location_line(&printer->files, where);
    if (!line || !where.column)
        return;
    const char *caret = advance(line, where.column - 1);
    const char *end = advance(caret, SHOWN_AROUND_CARET);
    const char *marked = advance(caret, where.length) < end ? advance(caret, where.length) : end;
    if (caret >= line + string_mark_length(line))
        line += string_mark_length(line);
    bool cut = caret - line > SHOWN_AROUND_CARET;

    struct text *out = &printer->out;
    text_add_format(out, "%5u | %s", where.line, cut ? "..." : "");
    size_t from = add_part(out, cut ? 3 : 0, cut ? caret - SHOWN_AROUND_CARET : line, caret);
    size_t to = add_part(out, from, caret, marked);
    add_part(out, to, marked, end);
    text_add_format(out, "%s\n      | %*s", *end ? "..." : "", (int)from, "");
    set_colour(printer, "\033[1;32m");
    text_add_char(out, '^');
    for (size_t column = from + 1; column < to; column++)
        text_add_char(out, '~');
    set_colour(printer, "\033[0m");
    text_add_char(out, '\n');
}

static void print_one(struct printer *printer, const struct diagnostic *diagnostic, bool is_note)
{
    struct text *out = &printer->out;
    struct location where = diagnostic->where;
    enum severity severity = is_note ? SEVERITY_NOTE : rule_severity(diagnostic->rule);
    set_colour(printer, "\033[1m");
    add_printable(out, where.file ? where.file : "kstubgen");
    if (where.line)
        text_add_format(out, ":%u", where.line);
    if (where.line && where.column)
        text_add_format(out, ":%u", where.column);
    text_add(out, ": ");
    set_colour(printer, colours[severity]);
    text_add_format(out, "%s: ", severity_name(severity));
    set_colour(printer, is_note ? "\033[0m" : "\033[0;1m");
    add_printable(out, diagnostic->message);
    if (!is_note)
        text_add_format(out, " [%s]", rule_id(diagnostic->rule));
    set_colour(printer, "\033[0m");
    text_add_char(out, '\n');
    print_excerpt(printer, where);
}

void diagnostics_print(FILE *stream, const struct diagnostics *diagnostics)
{
    const char *no_colour = getenv("NO_COLOR");
    struct printer printer = {.colour = isatty(fileno(stream)) && !(no_colour && *no_colour) &&
                                        !string_equal(getenv("TERM"), "dumb")};
    struct map printed = {0};
    FOR_EACH (struct diagnostic, diagnostic, diagnostics->all) {
        printer.out = (struct text){0};
        print_one(&printer, diagnostic, false);
        FOR_EACH (struct diagnostic, note, diagnostic->notes)
            print_one(&printer, note, true);
        const char *text = text_string(&printer.out);
        if (!map_add(&printed, text, text))
            fputs(text, stream);
    }
}
