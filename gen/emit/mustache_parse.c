#include "emit/mustache_parse.h"

#include "support/arena.h"

#include <string.h>

struct parser {
    const char *start, *at;
    struct location where;
    struct mustache_node *open[MUSTACHE_MAX_DEPTH];
    size_t depth;
    struct diagnostics *diagnostics;
};

static void advance(struct parser *parser, const char *to)
{
    for (; parser->at < to; parser->at++)
        parser->where.line += *parser->at == '\n';
}

static void add_text(struct parser *parser, const char *end)
{
    if (end <= parser->at)
        return;
    struct mustache_node *node = NEW(struct mustache_node);
    node->text = string_copy_bytes(parser->at, (size_t)(end - parser->at));
    LIST_ADD(parser->open[parser->depth]->children, node);
    advance(parser, end);
}

/* Reads the tag from `open` to `close`. One that prints nothing takes with it a line that it has to
 * itself. */
static struct mustache_node *read_tag(struct parser *parser, const char *open, const char *close)
{
    struct mustache_node *tag = NEW(struct mustache_node);
    bool has_sigil = strchr("#^/>!", open[2]) != NULL;
    tag->sigil = (char)(has_sigil ? open[2] : '=');
    const char *name = open + 2 + has_sigil, *name_end = close;
    name += strspn(name, " ");
    while (name_end > name && name_end[-1] == ' ')
        name_end--;
    tag->text = string_copy_bytes(name, (size_t)(name_end - name));

    const char *line = open, *after = close + 2;
    while (line > parser->at && line[-1] == ' ')
        line--;
    bool alone = has_sigil && (line == parser->start || line[-1] == '\n') && *after == '\n';
    tag->indent = alone ? string_copy_bytes(line, (size_t)(open - line)) : "";
    add_text(parser, alone ? line : open);
    tag->where = parser->where;
    advance(parser, after + alone);
    return tag;
}

static bool add_tag(struct parser *parser, struct mustache_node *tag)
{
    struct mustache_node *parent = parser->open[parser->depth];
    if (tag->sigil == '!')
        return true;
    if (tag->sigil == '/') {
        if (parser->depth > 0 && string_equal(parent->text, tag->text)) {
            parser->depth--;
            return true;
        }
        report(parser->diagnostics, RULE_INTERNAL, tag->where,
               "'%s' is not the innermost open section", tag->text);
        return false;
    }
    LIST_ADD(parent->children, tag);
    if (tag->sigil != '#' && tag->sigil != '^')
        return true;
    if (parser->depth + 1 == MUSTACHE_MAX_DEPTH) {
        report(parser->diagnostics, RULE_INTERNAL, tag->where, "sections nest too deeply");
        return false;
    }
    parser->open[++parser->depth] = tag;
    return true;
}

struct mustache_node *mustache_parse(const struct embedded_file *file,
                                     struct diagnostics *diagnostics)
{
    struct parser parser = {.start = file->bytes,
                            .at = file->bytes,
                            .where = {.file = file->name, .line = 1},
                            .open = {NEW(struct mustache_node)},
                            .diagnostics = diagnostics};
    for (const char *open = strstr(parser.at, "{{"); open; open = strstr(parser.at, "{{")) {
        while (open[2] == '{')
            open++;
        const char *close = strstr(open + 2, "}}");
        if (!close) {
            advance(&parser, open);
            report(diagnostics, RULE_INTERNAL, parser.where, "this tag is never closed");
            return NULL;
        }
        if (!add_tag(&parser, read_tag(&parser, open, close)))
            return NULL;
    }
    add_text(&parser, parser.at + strlen(parser.at));
    struct mustache_node *innermost = parser.open[parser.depth];
    if (parser.depth == 0)
        return innermost;
    report(diagnostics, RULE_INTERNAL, innermost->where, "section '%s' is never closed",
           innermost->text);
    return NULL;
}
