#include "emit/mustache.h"

#include "support/arena.h"
#include "support/map.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_DEPTH = 64 /* of sections and partials */
};

struct node {
    char sigil;         /* '#', '^' or '>'; '=' for a variable, and 0 for plain text */
    const char *text;   /* the plain text, or the tag's name */
    const char *indent; /* of a partial that stands alone on its line */
    struct location where;
    struct node *parent;
    LIST(struct node) children;
};

struct parser {
    const char *start, *at;
    struct location where;
    struct node *section; /* the innermost that is open, or the root */
};

struct context {
    const json_t *value;
    const struct context *outer;
};

struct renderer {
    const struct embedded_file *templates;
    const struct mustache_list *list; /* or NULL */
    struct map parsed;
    struct text out;
    size_t line_start;  /* where the output's last line begins */
    const char *indent; /* of the partials being rendered */
    size_t depth;
    struct diagnostics faults; /* rendering stops at the first */
};

#define FAIL(renderer, where, ...) report(&(renderer)->faults, RULE_INTERNAL, where, __VA_ARGS__)

static void advance(struct parser *parser, const char *to)
{
    for (; parser->at < to; parser->at++)
        parser->where.line += *parser->at == '\n';
}

static void add_text(struct parser *parser, const char *end)
{
    struct node *node = NEW(struct node);
    node->text = string_copy_bytes(parser->at, (size_t)(end - parser->at));
    LIST_ADD(parser->section->children, node);
    advance(parser, end);
}

/* Reads the tag from `open` to `close`. One that prints nothing takes with it a line that it has to
 * itself. */
static struct node *read_tag(struct parser *parser, const char *open, const char *close)
{
    struct node *tag = NEW(struct node);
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
    tag->parent = parser->section;
    advance(parser, after + alone);
    return tag;
}

/* Makes the file's parts the children of `root`. */
static void parse(struct renderer *renderer, struct node *root, const struct embedded_file *file)
{
    struct parser parser = {file->bytes, file->bytes, {.file = file->name, .line = 1}, root};
    for (const char *open = strstr(parser.at, "{{"); open; open = strstr(parser.at, "{{")) {
        while (open[2] == '{')
            open++;
        const char *close = strstr(open + 2, "}}");
        if (!close) {
            advance(&parser, open);
            FAIL(renderer, parser.where, "this tag is never closed");
            return;
        }
        struct node *tag = read_tag(&parser, open, close);
        if (tag->sigil == '/' && !string_equal(parser.section->text, tag->text)) {
            FAIL(renderer, tag->where, "'%s' is not the innermost open section", tag->text);
            return;
        }
        if (tag->sigil == '/')
            parser.section = parser.section->parent;
        else if (tag->sigil != '!')
            LIST_ADD(parser.section->children, tag);
        if (tag->sigil == '#' || tag->sigil == '^')
            parser.section = tag;
    }
    add_text(&parser, parser.at + strlen(parser.at));
    if (parser.section != root)
        FAIL(renderer, parser.section->where, "section '%s' is never closed", parser.section->text);
}

/* Starts each new line that isn't empty with `indent`. */
static void write_lines(struct renderer *renderer, const char *text, const char *indent)
{
    struct text *out = &renderer->out;
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (length && out->size == renderer->line_start)
            text_add(out, indent);
        bool ends_line = text[length] == '\n';
        text_add_bytes(out, text, length + ends_line);
        if (ends_line)
            renderer->line_start = out->size;
        text += length + ends_line;
    }
}

static const json_t *look_up(const char *name, const struct context *context)
{
    const json_t *value = string_equal(name, ".") ? context->value : NULL;
    for (; context && !value; context = context->outer)
        value = json_object_get(context->value, name);
    return value;
}

static void render_variable(struct renderer *renderer, const json_t *value)
{
    char digits[sizeof "-9223372036854775808"];
    if (json_is_integer(value))
        (void)snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    const char *text = json_is_string(value) ? json_string_value(value) : digits;
    const char *line = text_string(&renderer->out) + renderer->line_start;
    bool continues = *line && strchr(text, '\n');
    write_lines(renderer, text,
                continues ? string_copy_bytes(line, strspn(line, " ")) : renderer->indent);
}

static void render_children(struct renderer *renderer, const struct node *parent,
                            const struct context *context);

static void render_section(struct renderer *renderer, const struct node *node, const json_t *value,
                           const struct context *context)
{
    bool is_empty = json_is_null(value) || json_is_false(value) ||
                    (json_is_array(value) && json_array_size(value) == 0) ||
                    (json_is_string(value) && json_string_length(value) == 0);
    if (node->sigil == '^') {
        if (is_empty)
            render_children(renderer, node, context);
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            render_children(renderer, node, &(struct context){json_array_get(value, i), context});
    } else if (!is_empty) {
        render_children(renderer, node, &(struct context){value, context});
    }
}

static void render_list(struct renderer *renderer, const struct node *node,
                        const struct context *context)
{
    const struct mustache_list *list = renderer->list;
    if (node->sigil == '^' && !list->count)
        render_children(renderer, node, context);
    for (size_t i = 0; node->sigil == '#' && i < list->count; i++) {
        struct scratch scratch = {0}, *outer = scratch_use(&scratch);
        const json_t *item = list->item(list->context, i);
        scratch_use(outer);
        render_children(renderer, node, &(struct context){item, context});
        scratch_free(&scratch);
    }
}

static void render_partial(struct renderer *renderer, const struct node *tag,
                           const struct context *context)
{
    struct node *root = MAP_GET_OR_NEW(struct node, &renderer->parsed, tag->text);
    if (!root->children.count) {
        const struct embedded_file *file =
            embedded_find(renderer->templates, string_format("%s.mustache", tag->text));
        if (file)
            parse(renderer, root, file);
        else
            FAIL(renderer, tag->where, "there is no template '%s'", tag->text);
    }
    const char *outer = renderer->indent;
    if (*tag->indent)
        renderer->indent = string_format("%s%s", outer, tag->indent);
    render_children(renderer, root, context);
    renderer->indent = outer;
}

static void render_tag(struct renderer *renderer, const struct node *tag,
                       const struct context *context)
{
    const json_t *value = look_up(tag->text, context);
    if (renderer->depth > MAX_DEPTH)
        FAIL(renderer, tag->where, "templates nest too deeply");
    else if (tag->sigil == '>')
        render_partial(renderer, tag, context);
    else if (!value && tag->sigil != '=' && renderer->list &&
             string_equal(tag->text, renderer->list->name))
        render_list(renderer, tag, context);
    else if (!value)
        FAIL(renderer, tag->where, "unknown name '%s'", tag->text);
    else if (tag->sigil != '=')
        render_section(renderer, tag, value, context);
    else if (json_is_string(value) || json_is_integer(value))
        render_variable(renderer, value);
    else
        FAIL(renderer, tag->where, "'%s' is neither a string nor an integer", tag->text);
}

static void render_children(struct renderer *renderer, const struct node *parent,
                            const struct context *context)
{
    renderer->depth++;
    FOR_EACH (struct node, node, parent->children) {
        if (renderer->faults.errors)
            break;
        if (node->sigil)
            render_tag(renderer, node, context);
        else
            write_lines(renderer, node->text, renderer->indent);
    }
    renderer->depth--;
}

const char *mustache_render(const struct embedded_file *templates, const char *name,
                            const json_t *view, struct diagnostics *diagnostics)
{
    return mustache_render_with(templates, name, view, NULL, diagnostics);
}

const char *mustache_render_with(const struct embedded_file *templates, const char *name,
                                 const json_t *view, const struct mustache_list *list,
                                 struct diagnostics *diagnostics)
{
    struct renderer renderer = {templates, list, .out.frees_old = true, .indent = ""};
    struct node tag = {.text = name, .indent = ""};
    render_partial(&renderer, &tag, &(struct context){view, NULL});
    diagnostics_append(diagnostics, &renderer.faults);
    return renderer.faults.errors ? NULL : text_string(&renderer.out);
}
