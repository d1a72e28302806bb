#include "calls/tokens.h"

#include "clang/cursors.h"
#include "clang/lexer.h"
#include "support/arena.h"

#include <ctype.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

/* Longest first, so that a match is a whole token. */
static const char *const operators[] = {
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=",
    "&=",  "|=",  "^=", "<",  ">",  "+",  "-",  "*",  "/",  "%",  "&",  "|",  "^",  "=",  ","};

struct place {
    const char *text; /* the whole file, or NULL */
    size_t size, offset;
};

CXSourceLocation spelled_location(CXTranslationUnit unit, CXSourceLocation location)
{
    libclang_token(unit, &location);
    return location;
}

static CXSourceLocation start_of(CXCursor cursor)
{
    return clang_getRangeStart(clang_getCursorExtent(cursor));
}

const char *first_token(CXCursor expression)
{
    CXSourceLocation start = start_of(expression);
    return libclang_token(clang_Cursor_getTranslationUnit(expression), &start);
}

static struct place place_of(CXTranslationUnit unit, CXSourceLocation location)
{
    struct place place = {0};
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    place.text = file ? clang_getFileContents(unit, file, &place.size) : NULL;
    place.offset = offset;
    return place;
}

static bool is_blank(char character)
{
    return isspace((unsigned char)character) || character == '\\';
}

/* A comma here may only separate a macro's arguments, and a slash may end a comment. */
static const char *operator_before(struct place place)
{
    size_t end = place.text ? place.offset : 0;
    while (end && is_blank(place.text[end - 1]))
        end--;
    if (!end || place.text[end - 1] == ',' || (end > 1 && !memcmp(place.text + end - 2, "*/", 2)))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        size_t length = strlen(operators[i]);
        if (length <= end && memcmp(place.text + end - length, operators[i], length) == 0)
            return operators[i];
    }
    return NULL;
}

static const char *operator_after_parentheses(struct place place)
{
    if (!place.text || place.offset >= place.size || place.text[place.offset] != '(')
        return NULL;
    const char *text = place.text + place.offset;
    struct lexer lexer = lexer_start(text, place.size - place.offset);
    struct token token = {0};
    for (long depth = 0; lexer_next(&lexer, &token);) {
        if (!depth && token.start && token.kind != TOKEN_COMMENT)
            break;
        depth += (text[token.start] == '(') - (text[token.start] == ')');
    }
    for (size_t i = 0; token.kind == TOKEN_MARK && i < COUNT_OF(operators); i++)
        if (string_starts_with(text + token.start, operators[i]))
            return operators[i];
    return NULL;
}

const char *binary_operator(CXCursor expression, CXCursor left, CXCursor right)
{
    const char *found = libclang_spelling(expression);
    if (*found)
        return found;
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(expression);
    found = operator_before(place_of(unit, spelled_location(unit, start_of(right))));
    if (found)
        return found;
    /* The right operand starts with a macro, or with a macro's parameter. */
    struct place from = place_of(unit, start_of(left)), to = place_of(unit, start_of(right));
    found = from.text == to.text && from.offset < to.offset ? operator_before(to) : NULL;
    if (found)
        return found;
    for (cursor_list inner; left.kind == CXCursor_UnexposedExpr; left = *inner.items[0]) {
        inner = libclang_children(left);
        if (inner.count != 1)
            return NULL;
    }
    if (left.kind != CXCursor_ParenExpr)
        return NULL;
    return operator_after_parentheses(place_of(unit, spelled_location(unit, start_of(left))));
}

static int (*unary_kind)(CXCursor);

static void find_unary_kind(void)
{
    *(void **)&unary_kind = dlsym(RTLD_DEFAULT, "clang_getCursorUnaryOperatorKind");
}

static const char *postfix_operator(CXCursor expression)
{
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(expression);
    struct place end = place_of(unit, clang_getRangeEnd(clang_getCursorExtent(expression)));
    const char *last = end.text && end.offset > 1 ? end.text + end.offset - 2 : "";
    if (string_starts_with(last, "++") || string_starts_with(last, "--"))
        return *last == '+' ? "++ " : "-- ";
    /* It is in a macro. The function may have only one of the two. */
    const char *body = cursor_print(clang_getCursorSemanticParent(expression), true);
    return !strstr(body, "--") ? "++ " : !strstr(body, "++") ? "-- " : NULL;
}

const char *unary_operator(CXCursor expression)
{
    /* In the order of CXUnaryOperatorKind. */
    static const char *const words[] = {
        NULL, "++ ", "-- ", "++", "--",       "&",        "*",
        "+",  "-",   "~",   "!",  "__real__", "__imag__", "__extension__"};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_unary_kind);
    if (unary_kind) {
        size_t kind = (size_t)unary_kind(expression);
        return kind < COUNT_OF(words) ? words[kind] : NULL;
    }
    const char *first = first_token(expression);
    for (size_t i = 1; i < COUNT_OF(words); i++)
        if (string_equal(first, words[i]))
            return words[i];
    return postfix_operator(expression);
}

bool read_for_parts(bool is_written[3], CXCursor statement)
{
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(statement);
    struct place place = place_of(unit, spelled_location(unit, start_of(statement)));
    if (!place.text)
        return false;
    const char *text = place.text + place.offset;
    struct lexer lexer = lexer_start(text, place.size - place.offset);
    size_t part = 0;
    long depth = 0;
    for (struct token token; part < 3 && lexer_next(&lexer, &token);) {
        int mark = token.kind == TOKEN_MARK ? text[token.start] : 'a';
        if (mark == ')' && --depth == 0)
            return part == 2;
        if (mark == ';' && depth == 1)
            part++;
        else if (depth > 0 && token.kind != TOKEN_COMMENT && mark != '\\')
            is_written[part] = true;
        depth += mark == '(';
    }
    return false;
}
