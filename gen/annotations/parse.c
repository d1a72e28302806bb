#include "annotations/reader.h"

#include "support/arena.h"

#include <string.h>

enum {
    MAX_ERRORS = 20 /* in one line: past that it isn't an annotation at all */
};

struct parser {
    struct annotations *annotations;
    struct annotation_reader *reader;
    struct annotation_token word; /* that began the current annotation */
    void *member;                 /* of `annotations`, for a form that names one */
};

/* Whether `subject` is stated for the first time. Saying the same again is harmless, as when a
 * prototype and a definition have one comment; saying something else is an error. */
static bool is_new(struct parser *parser, const char *subject, const char *arguments,
                   struct location where)
{
    if (parser->reader->failed)
        return false;
    const char *text = string_format("%s(%s)", parser->word.text, arguments);
    const char *key = string_format("%s %s", parser->word.text, subject);
    struct statement *statement = NEW_WITH(struct statement, key, text, where);
    const struct statement *earlier = map_add(&parser->annotations->stated, key, statement);
    LIST_ADD(parser->annotations->statements, statement);
    if (earlier && !string_equal(earlier->text, text))
        report_note(report(parser->reader->diagnostics, RULE_REPEATED_ANNOTATION, where,
                           "'%s' contradicts an earlier '%s'", text, earlier->text),
                    earlier->where, "the earlier one is here");
    return !earlier;
}

static void parse_dimensions(struct parser *parser)
{
    struct annotation_reader *reader = parser->reader;
    struct dimensions dimensions = {0};
    string_list texts = {0};
    do {
        struct expression *axis = expression_parse(reader);
        if (!axis)
            return;
        if (texts.count == COUNT_OF(dimensions.axes)) {
            reader_fail(reader, RULE_ANNOTATION_SYNTAX, axis->where,
                        "'%s' takes at most 3 sizes, for x, y and z", parser->word.text);
            return;
        }
        dimensions.axes[texts.count] = axis;
        LIST_ADD(texts, expression_text(axis));
    } while (reader_accept(reader, ","));
    dimensions.where = parser->word.where;
    if (reader_sees(reader, ")") && is_new(parser, "", string_join(&texts, ", "), dimensions.where))
        *(struct dimensions *)parser->member = dimensions;
}

/* What follows the bracket in name[E]. */
static struct expression *parse_count(struct annotation_reader *reader)
{
    struct expression *count = expression_parse(reader);
    if (reader_expect(reader, "]") && reader_sees(reader, "["))
        reader_fail(reader, RULE_ANNOTATION_SYNTAX, reader->token.where,
                    "give one count of elements, as in '[rows * columns]'");
    return reader->failed ? NULL : count;
}

static void parse_extent(struct parser *parser)
{
    struct annotation_reader *reader = parser->reader;
    struct annotation_token name =
        reader_take_word(reader, "a parameter and its count, as in 'x[n]'");
    struct extent *extent = NEW_WITH(struct extent, name.text, .where = name.where);
    extent->count = reader_expect(reader, "[") ? parse_count(reader) : NULL;
    if (!extent->count)
        return;
    const char *text = string_format("%s[%s]", extent->name, expression_text(extent->count));
    if (is_new(parser, text, text, extent->where))
        LIST_ADD(parser->annotations->extents, extent);
}

static void parse_aligned(struct parser *parser)
{
    struct annotation_reader *reader = parser->reader;
    struct annotation_token name =
        reader_take_word(reader, "a parameter and a number of bytes, as in 'aligned(x, 16)'");
    struct alignment *alignment = NEW_WITH(struct alignment, name.text, .where = name.where);
    alignment->bytes = reader_expect(reader, ",") ? expression_parse(reader) : NULL;
    if (!alignment->bytes)
        return;
    const char *text = string_format("%s, %s", alignment->name, expression_text(alignment->bytes));
    if (is_new(parser, text, text, alignment->where))
        LIST_ADD(parser->annotations->alignments, alignment);
}

static void parse_require(struct parser *parser)
{
    struct expression *condition = expression_parse(parser->reader);
    const char *text = condition ? expression_text(condition) : NULL;
    if (text && is_new(parser, text, text, condition->where))
        LIST_ADD(parser->annotations->requirements, condition);
}

/* A type or a template-id, which the scanner hands to the compiler. So its brackets must balance,
 * and it may hold nothing that could end the declaration around it. */
struct spelling {
    struct text text;
    struct text closers; /* of the open brackets, innermost last */
    struct annotation_token last;
    size_t size_before_last;
};

static char innermost_closer(const struct spelling *spelling)
{
    const struct text *closers = &spelling->closers;
    if (!closers->size)
        return '\0';
    return text_string(closers)[closers->size - 1];
}

static bool close_bracket(struct spelling *spelling, char closer)
{
    bool matches = innermost_closer(spelling) == closer;
    spelling->closers.size -= matches;
    return matches;
}

static bool admits_symbol(struct spelling *spelling, const char *symbol)
{
    char closer = innermost_closer(spelling);
    bool in_expression = closer == ')' || closer == ']';
    if (string_equal(symbol, "::") || string_equal(symbol, "*"))
        return true;
    if (in_expression && strchr("<>", *symbol))
        return true;
    if (string_equal(symbol, "<") || (closer && strchr("([", *symbol))) {
        text_add(&spelling->closers, *symbol == '<' ? ">" : *symbol == '(' ? ")" : "]");
        return true;
    }
    if (strchr(">)]", *symbol))
        return close_bracket(spelling, symbol[0]) &&
               (!symbol[1] || close_bracket(spelling, symbol[1]));
    return closer && string_is_among(symbol, " , + - / & | ^ ! ~ << == != && || <= ");
}

/* Takes tokens for as long as they can belong. */
static struct spelling parse_spelling(struct annotation_reader *reader)
{
    struct spelling spelling = {0};
    while (
        reader->token.kind == ANNOTATION_WORD ||
        (reader->token.kind == ANNOTATION_NUMBER && spelling.closers.size) ||
        (reader->token.kind == ANNOTATION_SYMBOL && admits_symbol(&spelling, reader->token.text))) {
        spelling.last = reader_take(reader);
        spelling.size_before_last = spelling.text.size;
        text_add(&spelling.text, spelling.text.size && spelling.last.follows_space ? " " : "");
        text_add(&spelling.text, spelling.last.text);
    }
    if (spelling.closers.size)
        reader_fail_expecting(reader, string_format("'%c'", innermost_closer(&spelling)));
    return spelling;
}

static void parse_shared(struct parser *parser)
{
    struct annotation_reader *reader = parser->reader;
    struct location start = reader->token.where;
    struct spelling declaration = parse_spelling(reader);
    struct shared_annotation *shared = NEW(struct shared_annotation);
    shared->type_spelling = string_copy_bytes(declaration.text.bytes, declaration.size_before_last);
    shared->name = declaration.last.text;
    shared->where = declaration.last.where;
    if (!*shared->type_spelling || string_ends_with(shared->type_spelling, "::") ||
        declaration.last.kind != ANNOTATION_WORD ||
        string_is_among(shared->name, " char short int long float double unsigned signed ")) {
        reader_fail(reader, RULE_ANNOTATION_SYNTAX, reader_span(reader, start),
                    "expected a type and a name, as in 'shared(float tile[n])'");
        return;
    }
    if (reader_accept(reader, "[") && !reader_accept(reader, "]"))
        shared->count = parse_count(reader);
    if (shared->count)
        text_add_format(&declaration.text, "[%s]", expression_text(shared->count));
    if (is_new(parser, shared->name, text_string(&declaration.text), shared->where))
        LIST_ADD(parser->annotations->shared, shared);
}

static void parse_instance(struct parser *parser)
{
    struct annotation_reader *reader = parser->reader;
    struct instance_request *instance = NEW(struct instance_request);
    struct location start = reader->token.where;
    struct spelling spelling = parse_spelling(reader);
    if (string_is_identifier(text_string(&spelling.text)) && reader_accept(reader, "=")) {
        instance->name = text_string(&spelling.text);
        start = reader->token.where;
        spelling = parse_spelling(reader);
    }
    instance->spelling = text_string(&spelling.text);
    instance->where = reader_span(reader, start);
    if (!string_ends_with(instance->spelling, ">") || *instance->spelling == '<')
        reader_fail(reader, RULE_ANNOTATION_SYNTAX, instance->where,
                    "expected a template and its arguments, as in 'instantiate(k<float, 4>)'");
    const char *text = instance->name ? string_format("%s = %s", instance->name, instance->spelling)
                                      : instance->spelling;
    if (is_new(parser, instance->spelling, text, instance->where))
        LIST_ADD(parser->annotations->instances, instance);
}

static void parse_name(struct parser *parser)
{
    struct annotation_token token = reader_take_word(parser->reader, "an identifier");
    if (is_new(parser, "", token.text, token.where))
        parser->annotations->name = token.text;
}

static void parse_family(struct parser *parser)
{
    struct annotation_token token = reader_take_word(parser->reader, "an identifier");
    if (is_new(parser, "", token.text, token.where)) {
        parser->annotations->family = token.text;
        parser->annotations->family_where = token.where;
    }
}

static const struct form {
    const char *word;
    void (*parse)(struct parser *parser); /* what is in the parentheses; NULL for a flag */
    bool takes_list;
    size_t member; /* the offset of the flag, or of the dimensions */
} forms[] = {
    {"items", .parse = parse_dimensions, .member = offsetof(struct annotations, items)},
    {"block", .parse = parse_dimensions, .member = offsetof(struct annotations, block)},
    {"extent", .parse = parse_extent, .takes_list = true},
    {"aligned", .parse = parse_aligned},
    {"require", .parse = parse_require, .takes_list = true},
    {"shared", .parse = parse_shared, .takes_list = true},
    {"instantiate", .parse = parse_instance, .takes_list = true},
    {"family", .parse = parse_family},
    {"name", .parse = parse_name},
    {"exact", .member = offsetof(struct annotations, exact)},
    {"skip", .member = offsetof(struct annotations, skip)},
    {"host", .member = offsetof(struct annotations, host)},
};

static const struct form *find_form(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (string_equal(forms[i].word, word))
            return &forms[i];
    return NULL;
}

static string_list all_words(void)
{
    string_list words = {0};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        LIST_ADD(words, forms[i].word);
    return words;
}

bool annotation_starts(const char *text, bool needs_arguments)
{
    text += strspn(text, " \t");
    size_t length = annotation_word_length(text);
    const char *word = string_copy_bytes(text, length);
    const struct form *form = find_form(word);
    if (needs_arguments)
        return form && form->parse && text[length] == '(';
    string_list words = all_words();
    return form || (text[length] == '(' && string_nearest(word, &words));
}

static void refuse_word(struct parser *parser)
{
    string_list words = all_words();
    const char *suggestion = string_suggestion(parser->word.text, &words, "");
    struct diagnostic *error =
        report(parser->reader->diagnostics, RULE_UNKNOWN_ANNOTATION, parser->word.where,
               "unknown annotation '%s'%s", parser->word.text, suggestion);
    if (!*suggestion)
        report_note(error,
                    (struct location){parser->word.where.file, parser->word.where.line, 0, 0, NULL},
                    "the annotations are %s", string_join(&words, ", "));
    parser->reader->failed = true;
}

static void parse_annotation(struct parser *parser)
{
    struct annotation_reader *reader = parser->reader;
    parser->word = reader_take_word(reader, "an annotation such as 'items(n)'");
    if (reader->failed)
        return;
    const struct form *form = find_form(parser->word.text);
    parser->member = form ? (char *)parser->annotations + form->member : NULL;
    if (!form) {
        refuse_word(parser);
    } else if (!form->parse) {
        *(bool *)parser->member = true;
        if (reader_sees(reader, "("))
            reader_fail(reader, RULE_ANNOTATION_SYNTAX, reader->token.where,
                        "'%s' takes no arguments", form->word);
    } else if (reader_accept(reader, "(")) {
        do
            form->parse(parser);
        while (form->takes_list && !reader->failed && reader_accept(reader, ","));
        reader_expect(reader, ")");
    } else {
        reader_fail_expecting(reader, string_format("'(' after '%s'", form->word));
    }
}

/* Skips to the next word that can start an annotation, so that one mistake gives one error. */
static void recover(struct annotation_reader *reader)
{
    while (reader->token.kind != ANNOTATION_END) {
        if (!reader->parentheses && find_form(reader->token.text))
            return;
        bool closes = reader->parentheses == 1 && reader_sees(reader, ")");
        reader_take(reader);
        if (closes && reader->token.kind == ANNOTATION_WORD)
            return;
    }
}

void annotations_parse(struct annotations *annotations, struct annotation_reader *reader)
{
    struct parser parser = {.annotations = annotations, .reader = reader};
    size_t most = reader->diagnostics->errors + MAX_ERRORS;
    do {
        reader->failed = false;
        if (reader_accept(reader, "@") && !reader_accept(reader, "kstub")) {
            reader_fail_expecting(reader, "'kstub' after '@'");
        } else {
            if (!reader_sees(reader, "instantiate"))
                LIST_ADD(annotations->inheritable, NEW_COPY(struct annotation_reader, reader));
            parse_annotation(&parser);
        }
        if (reader->failed)
            recover(reader);
        else if (!reader_accept(reader, ","))
            reader_accept(reader, ";");
    } while (reader->token.kind != ANNOTATION_END && reader->diagnostics->errors < most);
}

void annotations_inherit(struct annotations *instance, const struct annotations *template,
                         struct diagnostics *diagnostics)
{
    instance->is_inherited = true;
    FOR_EACH (struct annotation_reader, start, template->inheritable) {
        struct annotation_reader reader = *start;
        reader.diagnostics = diagnostics;
        parse_annotation(&(struct parser){.annotations = instance, .reader = &reader});
    }
}

static void add_names(expression_list *names, struct expression *expression)
{
    if (!expression)
        return;
    if (expression->kind == EXPRESSION_NAME)
        LIST_ADD(*names, expression);
    for (size_t i = 0; i < COUNT_OF(expression->operands); i++)
        add_names(names, expression->operands[i]);
}

expression_list annotations_names(const struct annotations *annotations)
{
    expression_list names = {0};
    for (size_t i = 0; i < COUNT_OF(annotations->items.axes); i++) {
        add_names(&names, annotations->items.axes[i]);
        add_names(&names, annotations->block.axes[i]);
    }
    FOR_EACH (struct extent, extent, annotations->extents)
        add_names(&names, extent->count);
    FOR_EACH (struct alignment, alignment, annotations->alignments)
        add_names(&names, alignment->bytes);
    FOR_EACH (struct expression, requirement, annotations->requirements)
        add_names(&names, requirement);
    FOR_EACH (struct shared_annotation, shared, annotations->shared)
        add_names(&names, shared->count);
    return names;
}
