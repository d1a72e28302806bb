#include "emit/mustache.h"

#include "emit/mustache_parse.h"
#include "support/map.h"

#include <string.h>

struct context {
    const json_t *value;
    const struct context *outer;
};

struct renderer {
    const struct embedded_file *templates;
    struct map parsed;
    struct text out;
    size_t line_start;  /* where the output's last line begins */
    const char *indent; /* of the partials being rendered */
    size_t depth;
    struct diagnostics *diagnostics;
};

static bool render_children(struct renderer *renderer, const struct mustache_node *parent,
                            const struct context *context);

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
    if (strcmp(name, ".") == 0)
        return context->value;
    size_t length = strcspn(name, ".");
    const json_t *value = NULL;
    for (; context && !value; context = context->outer)
        value = json_object_getn(context->value, name, length);
    while (value && name[length]) {
        name += length + 1;
        length = strcspn(name, ".");
        value = json_object_getn(value, name, length);
    }
    return value;
}

static bool render_variable(struct renderer *renderer, const struct mustache_node *node,
                            const json_t *value)
{
    if (!json_is_string(value) && !json_is_integer(value)) {
        report(renderer->diagnostics, RULE_INTERNAL, node->where,
               "'%s' is neither a string nor an integer", node->text);
        return false;
    }
    const char *text = json_is_string(value)
                           ? json_string_value(value)
                           : string_format("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    const char *line = text_string(&renderer->out) + renderer->line_start;
    bool continues = *line && strchr(text, '\n');
    write_lines(renderer, text,
                continues ? string_copy_bytes(line, strspn(line, " ")) : renderer->indent);
    return true;
}

static bool render_section(struct renderer *renderer, const struct mustache_node *node,
                           const json_t *value, const struct context *context)
{
    bool is_empty = json_is_null(value) || json_is_false(value) ||
                    (json_is_array(value) && json_array_size(value) == 0) ||
                    (json_is_string(value) && json_string_length(value) == 0);
    if (node->sigil == '^')
        return !is_empty || render_children(renderer, node, context);
    if (!json_is_array(value))
        return is_empty || render_children(renderer, node, &(struct context){value, context});
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!render_children(renderer, node, &(struct context){json_array_get(value, i), context}))
            return false;
    return true;
}

static const struct mustache_node *load(struct renderer *renderer, const struct mustache_node *tag)
{
    const struct mustache_node *root = map_get(&renderer->parsed, tag->text);
    if (root)
        return root;
    const struct embedded_file *file =
        embedded_find(renderer->templates, string_format("%s.mustache", tag->text));
    if (!file) {
        report(renderer->diagnostics, RULE_INTERNAL, tag->where, "there is no template '%s'",
               tag->text);
        return NULL;
    }
    root = mustache_parse(file, renderer->diagnostics);
    map_put(&renderer->parsed, tag->text, root);
    return root;
}

static bool render_partial(struct renderer *renderer, const struct mustache_node *tag,
                           const struct context *context)
{
    const struct mustache_node *root = load(renderer, tag);
    const char *outer = renderer->indent;
    if (*tag->indent)
        renderer->indent = string_format("%s%s", outer, tag->indent);
    bool rendered = root && render_children(renderer, root, context);
    renderer->indent = outer;
    return rendered;
}

static bool render_node(struct renderer *renderer, const struct mustache_node *node,
                        const struct context *context)
{
    if (!node->sigil) {
        write_lines(renderer, node->text, renderer->indent);
        return true;
    }
    if (renderer->depth > MUSTACHE_MAX_DEPTH) {
        report(renderer->diagnostics, RULE_INTERNAL, node->where, "templates nest too deeply");
        return false;
    }
    if (node->sigil == '>')
        return render_partial(renderer, node, context);
    const json_t *value = look_up(node->text, context);
    if (!value) {
        report(renderer->diagnostics, RULE_INTERNAL, node->where, "unknown name '%s'", node->text);
        return false;
    }
    return node->sigil == '=' ? render_variable(renderer, node, value)
                              : render_section(renderer, node, value, context);
}

static bool render_children(struct renderer *renderer, const struct mustache_node *parent,
                            const struct context *context)
{
    renderer->depth++;
    FOR_EACH (struct mustache_node, node, parent->children)
        if (!render_node(renderer, node, context))
            return false;
    renderer->depth--;
    return true;
}

const char *mustache_render(const struct embedded_file *templates, const char *name,
                            const json_t *view, struct diagnostics *diagnostics)
{
    struct renderer renderer = {.templates = templates, .indent = "", .diagnostics = diagnostics};
    struct mustache_node tag = {.text = name, .indent = ""};
    bool rendered = render_partial(&renderer, &tag, &(struct context){view, NULL});
    return rendered ? text_string(&renderer.out) : NULL;
}
