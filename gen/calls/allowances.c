#include "calls/allowances.h"

#include "clang/lexer.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"

#include <ctype.h>
#include <string.h>

#define ALLOW_MARK "kstub-allow:"

struct comment {
    unsigned first_line, last_line;
    bool stands_alone;
    allowance_list allowances;
};

typedef LIST(struct comment) comment_list;

/* The ids are separated by commas; whatever follows the last is the author's reason. */
static void read_rules(allowance_list *allowances, const char *at, struct location where)
{
    for (const char *from = at;; at++) {
        at += strspn(at, " \t");
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '-' || at[length] == '_')
            length++;
        if (!length && at > from + strspn(from, " \t"))
            return;
        struct allowance *allowance =
            NEW_WITH(struct allowance, string_copy_bytes(at, length), where);
        allowance->where.column += (unsigned)(at - from);
        allowance->where.length = (unsigned)length;
        LIST_ADD(*allowances, allowance);
        at += length + strspn(at + length, " \t");
        if (*at != ',')
            return;
    }
}

static void read_comment(struct comment *comment, struct text_cursor cursor)
{
    for (const char *mark; (mark = strstr(cursor.at, ALLOW_MARK));) {
        text_cursor_advance(&cursor, (size_t)(mark - cursor.at) + strlen(ALLOW_MARK));
        read_rules(&comment->allowances, cursor.at, cursor.where);
    }
}

static comment_list *read_comments(struct comment_reader *reader, const char *path)
{
    CXTranslationUnit unit = reader->unit;
    comment_list *comments = NEW(comment_list);
    CXFile file = unit ? clang_getFile(unit, path) : NULL;
    size_t size = 0;
    const char *text = file ? clang_getFileContents(unit, file, &size) : NULL;
    struct text content;
    if (!unit && path_is_regular(path) &&
        file_read(&content, path, MAX_SOURCE_BYTES, "file", NULL)) {
        text = text_string(&content);
        size = content.size;
    }
    if (!text || !memmem(text, size, ALLOW_MARK, strlen(ALLOW_MARK)))
        return comments;
    struct lexer lexer = lexer_start(text, size);
    struct comment *comment = NULL;
    unsigned code_line = 0;
    for (struct token token; lexer_next(&lexer, &token);) {
        if (token.kind != TOKEN_COMMENT) {
            code_line = token.last_line;
            if (comment && comment->last_line == token.line)
                comment->stands_alone = false;
            continue;
        }
        comment =
            NEW_WITH(struct comment, token.line, token.last_line, token.line != code_line, {0});
        const char *words = string_copy_bytes(text + token.start, token.end - token.start);
        read_comment(comment,
                     (struct text_cursor){words, {path, token.line, .column = token.column}});
        LIST_ADD_ALL(*reader->all, comment->allowances);
        LIST_ADD(*comments, comment);
    }
    return comments;
}

void add_allowances(allowance_list *allowances, struct comment_reader *reader, const char *path,
                    unsigned first, unsigned last)
{
    if (!path)
        return;
    comment_list *comments = map_get(&reader->files, path);
    if (!comments) {
        comments = read_comments(reader, path);
        map_put(&reader->files, path, comments);
    }
    unsigned top = first;
    for (size_t i = comments->count; i && comments->items[i - 1]->last_line + 1 >= top; i--) {
        const struct comment *comment = comments->items[i - 1];
        bool is_above = comment->last_line < first;
        if (is_above ? !comment->stands_alone : comment->first_line > last)
            continue;
        top = is_above ? comment->first_line : top;
        LIST_ADD_ALL(*allowances, comment->allowances);
    }
}
