/* Takes the markers off comments, and tells annotations from documentation. */
#include "annotations/reader.h"

#include "support/arena.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t\f\v"

static void skip_line_ending(struct text_cursor *cursor)
{
    text_cursor_advance(cursor, string_starts_with(cursor->at, "\r\n") ? 2 : 1);
}

/* Takes `length` bytes as a line. Returns whether they end in a backslash, which is left out. */
static bool take_line(annotation_lines *all, struct text_cursor *cursor, size_t length)
{
    const char *at = cursor->at;
    size_t kept = length;
    while (kept && isspace((unsigned char)at[kept - 1]))
        kept--;
    bool spliced = kept && at[kept - 1] == '\\';
    for (kept -= spliced; kept && isspace((unsigned char)at[kept - 1]);)
        kept--;
    LIST_ADD(*all,
             NEW_WITH(struct annotation_line, string_copy_bytes(at, kept), .where = cursor->where));
    text_cursor_advance(cursor, length);
    return spliced;
}

/* What Doxygen puts after the opening marker. */
static void skip_doxygen_marks(struct text_cursor *cursor)
{
    text_cursor_advance(cursor, *cursor->at == '!');
    text_cursor_advance(cursor, *cursor->at == '<');
}

static void split_line_comment(annotation_lines *all, struct text_cursor *cursor)
{
    text_cursor_advance(cursor, strspn(cursor->at, "/"));
    skip_doxygen_marks(cursor);
    while (take_line(all, cursor, strcspn(cursor->at, "\r\n")) && *cursor->at) {
        skip_line_ending(cursor);
        if (string_starts_with(cursor->at + strspn(cursor->at, BLANKS), "//"))
            break;
    }
}

/* Stars down the left edge are decoration. In a comment that has them on only some lines, one that
 * continues an expression is a multiplication. */
static void strip_stars(struct annotation_line **lines, size_t count)
{
    bool on_every_line = true;
    for (size_t i = 0; i < count; i++) {
        size_t indent = strspn(lines[i]->text, BLANKS);
        size_t stars = strspn(lines[i]->text + indent, "*");
        lines[i]->margin = stars ? indent + stars : 0;
        on_every_line &= stars || !lines[i]->text[indent];
    }
    for (size_t i = 0; on_every_line && i < count; i++) {
        lines[i]->text += lines[i]->margin;
        lines[i]->where.column += (unsigned)lines[i]->margin;
        lines[i]->margin = 0;
    }
}

static void strip_trailing_stars(struct annotation_line *line)
{
    size_t length = strlen(line->text);
    while (length && line->text[length - 1] == '*')
        length--;
    line->text = string_copy_bytes(line->text, length);
}

/* Whether each line ends in a star, which then is no multiplication. */
static bool has_right_edge(struct annotation_line *const *lines, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!string_ends_with(lines[i]->text, "*"))
            return false;
    return true;
}

static void split_block_comment(annotation_lines *all, struct text_cursor *cursor)
{
    text_cursor_advance(cursor, 2);
    const char *end = strstr(cursor->at, "*/");
    end = end ? end : cursor->at + strlen(cursor->at);
    while (cursor->at < end && *cursor->at == '*')
        text_cursor_advance(cursor, 1);
    skip_doxygen_marks(cursor);
    size_t first = all->count;
    for (;; skip_line_ending(cursor)) {
        size_t length = 0;
        while (cursor->at + length < end && !strchr("\r\n", cursor->at[length]))
            length++;
        take_line(all, cursor, length);
        if (cursor->at >= end)
            break;
    }
    text_cursor_advance(cursor, 2);
    struct annotation_line **lines = all->items + first;
    size_t last = all->count - first - 1;
    bool is_box = last && !*lines[0]->text && has_right_edge(lines + 1, last - 1);
    for (size_t i = is_box ? 1 : last; i <= last; i++)
        strip_trailing_stars(lines[i]);
    strip_stars(lines + 1, last);
}

static bool opens_doxygen_comment(const char *at)
{
    return at[0] == '/' && (at[1] == '/' || at[1] == '*') && (at[2] == at[1] || at[2] == '!');
}

static annotation_lines split(const char *comment, struct location start)
{
    annotation_lines lines = {0};
    for (struct text_cursor cursor = {comment, start}; *cursor.at;) {
        size_t first = lines.count;
        bool is_doxygen = opens_doxygen_comment(cursor.at);
        if (string_starts_with(cursor.at, "//"))
            split_line_comment(&lines, &cursor);
        else if (string_starts_with(cursor.at, "/*"))
            split_block_comment(&lines, &cursor);
        else
            text_cursor_advance(&cursor, 1);
        for (size_t i = first; i < lines.count; i++)
            lines.items[i]->is_doxygen = is_doxygen;
    }
    return lines;
}

static const char *line_start(const struct annotation_line *line)
{
    const char *at = line->text + line->margin;
    return at + strspn(at, BLANKS);
}

/* At the start of a line the marker always counts. After other words it may be prose, and counts if
 * an annotation follows. */
static const char *find_marker(const struct annotation_line *line)
{
    const char *start = line_start(line);
    for (const char *at = start; (at = strstr(at, ANNOTATION_MARKER)); at++) {
        const char *rest = at + strlen(ANNOTATION_MARKER);
        if (!annotation_word_length(rest) &&
            (at == start || (isspace((unsigned char)at[-1]) && annotation_starts(rest, false))))
            return at;
    }
    return NULL;
}

/* The length of a near miss at the start of the line, such as "@ksutb" or "\kstub"; or 0. */
static size_t misspelt_marker_length(const struct annotation_line *line)
{
    const char *start = line_start(line), *word = start;
    if (*word == '@' || *word == '\\')
        word += 1 + strspn(word + 1, " ");
    size_t length = annotation_word_length(word);
    const char *rest = word + length + (word[length] == ':');
    if (word == start)
        return length == strlen("kstub") && string_starts_with(word, "kstub") &&
                       annotation_starts(rest, true)
                   ? length
                   : 0;
    string_list marker = {0};
    LIST_ADD(marker, "kstub");
    bool is_near = string_nearest(string_copy_bytes(word, length), &marker);
    return is_near && annotation_starts(rest, false) ? (size_t)(word - start) + length : 0;
}

static struct location locate(const struct annotation_line *line, const char *at, size_t length)
{
    return annotation_line_locate(line, (size_t)(at - line->text), length);
}

bool annotations_in_comment(struct location *where, const char *comment, struct location start)
{
    annotation_lines lines = split(comment, start);
    FOR_EACH (struct annotation_line, line, lines) {
        const char *marker = find_marker(line);
        size_t length = marker ? strlen(ANNOTATION_MARKER) : misspelt_marker_length(line);
        if (length) {
            *where = locate(line, marker ? marker : line_start(line), length);
            return true;
        }
    }
    return false;
}

static void check_unmarked(const struct annotation_line *line, bool follows_annotation,
                           struct diagnostics *diagnostics)
{
    const char *start = line_start(line);
    size_t length = misspelt_marker_length(line);
    if (length)
        report(diagnostics, RULE_UNKNOWN_ANNOTATION, locate(line, start, length),
               "unknown marker '%.*s'; did you mean '" ANNOTATION_MARKER "'?", (int)length, start);
    else if (follows_annotation && annotation_starts(start, true))
        report(diagnostics, RULE_UNMARKED_ANNOTATION,
               locate(line, start, annotation_word_length(start)),
               "this line is read as documentation; to make it an annotation, start it with "
               "'" ANNOTATION_MARKER "'");
}

/* Keeps the text before `end`. A ruler counts as a blank line. */
static void add_documentation(string_list *lines, const struct annotation_line *line,
                              const char *end)
{
    const char *start = line->text + line->margin;
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    const char *text = string_copy_bytes(start, (size_t)(end - start));
    LIST_ADD(*lines, text[strspn(text, BLANKS "-=*/")] ? text : "");
}

/* Without the common indentation, and with blank lines only singly and between others. */
static const char *join_documentation(const string_list *lines)
{
    size_t indent = SIZE_MAX;
    FOR_EACH (const char, line, *lines)
        if (*line && strspn(line, BLANKS) < indent)
            indent = strspn(line, BLANKS);
    struct text text = {0};
    bool after_blank = false;
    FOR_EACH (const char, line, *lines) {
        if (*line) {
            text_add(&text, !text.size ? "" : after_blank ? "\n\n" : "\n");
            text_add(&text, line + indent);
        }
        after_blank = !*line;
    }
    return text.size ? string_as_utf8(text_string(&text)) : NULL;
}

struct documentation annotations_parse_comment(struct annotations *annotations, const char *comment,
                                               struct location start,
                                               struct diagnostics *diagnostics)
{
    annotation_lines lines = split(comment, start);
    string_list all = {0}, doxygen = {0};
    bool follows_annotation = false;
    for (struct annotation_line *const *at = lines.items; at && *at; at++) {
        const struct annotation_line *line = *at;
        const char *marker = find_marker(line);
        const char *end = marker ? marker : line->text + strlen(line->text);
        if (marker != line_start(line))
            add_documentation(&all, line, end);
        if (marker != line_start(line) && line->is_doxygen)
            add_documentation(&doxygen, line, end);
        if (marker) {
            struct annotation_reader reader =
                reader_start(at, (size_t)(marker - line->text), diagnostics);
            annotations_parse(annotations, &reader);
            at = reader.line;
        } else {
            check_unmarked(line, follows_annotation, diagnostics);
        }
        follows_annotation = marker;
    }
    return (struct documentation){join_documentation(&all), join_documentation(&doxygen)};
}
