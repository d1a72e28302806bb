#include "scan/kernels/comments.h"

#include "annotations/annotations.h"
#include "scan/kernels/owners.h"
#include "scan/scanner.h"
#include "support/arena.h"

#include <fnmatch.h>
#include <string.h>

static bool is_free_comment(const struct token *token)
{
    return token->kind == TOKEN_COMMENT && !token->in_directive && !token->is_inactive;
}

/* The offset up to which the text belongs to earlier declarations. */
static unsigned taken_up_to(const cursor_list *declarations, size_t index, struct offset start)
{
    while (index-- > 0) {
        CXCursor earlier = *declarations->items[index];
        struct offset its_start = cursor_start(earlier);
        if (!clang_File_isEqual(its_start.file, start.file) || its_start.offset > start.offset)
            return 0;
        if (its_start.offset == start.offset ||
            (cursor_is_scope(earlier) && earlier.kind != CXCursor_Namespace))
            continue;
        unsigned end = cursor_is_scope(earlier) ? 0 : cursor_end(earlier).offset;
        return end > its_start.offset && end <= start.offset ? end : its_start.offset + 1;
    }
    return 0;
}

static bool is_conditional_or_pragma(const struct tokens *tokens, size_t hash)
{
    return !token_is(tokens, hash + 1, "define") && !token_is(tokens, hash + 1, "undef") &&
           !token_is(tokens, hash + 1, "include");
}

/* A cursor's extent leaves out `extern "C"`, attributes and macros that expand to nothing. */
static size_t first_token(const struct tokens *tokens, size_t first, unsigned taken)
{
    for (size_t at = first; at-- > 0;) {
        const struct token *token = &tokens->items[at];
        bool blank_follows = token->last_line + 1 < tokens->items[at + 1].line;
        if (blank_follows || (token->starts_directive && !token->is_inactive &&
                              !is_conditional_or_pragma(tokens, at)))
            break;
        if (!token_is_code(token))
            continue;
        if (token_is(tokens, at, ")") || token_is(tokens, at, "]")) {
            at = tokens_opening_bracket(tokens, at);
            if (at && token_is(tokens, at, "("))
                at--;
        } else if (token->kind == TOKEN_MARK) {
            break;
        }
        if (tokens->items[at].start < taken)
            break;
        first = at;
    }
    return first;
}

static struct comment *comment_of(const struct source_file *file, size_t first, size_t last)
{
    const struct token *tokens = file->tokens.items;
    unsigned start = tokens[first].start;
    struct comment *comment = NEW(struct comment);
    comment->text = string_copy_bytes(file->text + start, tokens[last].end - start);
    comment->start =
        (struct location){file->path, tokens[first].line, tokens[first].column, 0, NULL};
    comment->has_annotations =
        annotations_in_comment(&comment->annotation, comment->text, comment->start);
    return comment;
}

/* "Copyright 2020", "(C) Copyright IBM", "SPDX-License-Identifier: MIT", but not a sentence about
 * copyright. */
static bool is_notice(const char *line)
{
    static const char *const forms[] = {
        "copyright [0-9(]*", "copyright \xC2\xA9*",   "copyright*[12][09][0-9][0-9]*", "(c) *",
        "spdx-*:*",          "this file is part of *"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (fnmatch(forms[i], line, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

/* A file's licence comes before all its code. It starts with a notice, or else it has one and
 * stands apart from what follows. */
static bool is_licence(const struct tokens *tokens, size_t last, const char *text)
{
    for (size_t at = 0; at < last; at++)
        if (token_is_code(&tokens->items[at]))
            return false;
    bool stands_apart = tokens->items[last].last_line + 1 < tokens->items[last + 1].line;
    string_list lines = string_split(text, "\r\n");
    FOR_EACH (const char, line, lines) {
        const char *words = line + strspn(line, "/*!=- \t");
        if (is_notice(words))
            return true;
        if (*words && !stands_apart)
            return false;
    }
    return false;
}

/* Where the comments before token `first` begin: after the previous code and any comment that
 * trails it on its line. */
static size_t first_comment(const struct tokens *tokens, size_t first)
{
    size_t at = first;
    while (at && !token_is_code(&tokens->items[at - 1]))
        at--;
    if (!at || tokens->items[at - 1].last_line == tokens->items[first].line)
        return at;
    while (at < first && tokens->items[at].line == tokens->items[at - 1].last_line)
        at++;
    return at;
}

struct preamble comments_before(struct reading *reading, const cursor_list *declarations,
                                size_t index)
{
    CXCursor cursor = *declarations->items[index];
    struct offset start = cursor_start(cursor);
    struct preamble preamble = {reading_file(reading, start.file), start.offset, {NULL, 0}};
    if (!preamble.file)
        return preamble;
    struct tokens *tokens = reading_tokens(reading, preamble.file);
    size_t first = tokens_find(tokens, start.offset);
    if (first == tokens->count)
        return preamble;
    reading_mark_inactive(reading, preamble.file, cursor_inclusion(cursor));
    struct annotation_gap gap = {preamble.file, .end = first, .declaration = cursor};
    first = first_token(tokens, first, taken_up_to(declarations, index, start));
    preamble.start = tokens->items[first].start;

    struct offset name = offset_of(clang_getCursorLocation(cursor));
    size_t end = clang_File_isEqual(name.file, start.file) ? tokens_find(tokens, name.offset) : 0;
    for (size_t at = first_comment(tokens, first); at < first || at < end; at++) {
        if (!is_free_comment(&tokens->items[at]))
            continue;
        size_t run = at;
        while (at + 1 < tokens->count && is_free_comment(&tokens->items[at + 1]) &&
               tokens->items[at + 1].line <= tokens->items[at].last_line + 1)
            at++;
        struct comment *comment = comment_of(preamble.file, run, at);
        if (!comment->has_annotations && (at + 1 != first || is_licence(tokens, at, comment->text)))
            continue;
        gap.annotation = comment->annotation;
        gap.first = run;
        if (!comment->has_annotations || annotation_crosses(reading, &gap))
            LIST_ADD(preamble.comments, comment);
        for (; run <= at; run++)
            tokens->items[run].is_claimed = true;
    }
    reading_mark_inactive(reading, preamble.file, FIRST_INCLUSION);
    return preamble;
}

static const char *advice(const struct reading *reading, const struct tokens *tokens, size_t at)
{
    if (tokens->items[at].in_directive)
        return "a comment inside a macro is lost; put it before the macro's use";
    while (at < tokens->count && !token_is_code(&tokens->items[at]))
        at++;
    if (token_is(tokens, at, "template") && !token_is(tokens, at + 1, "<"))
        return "an instance takes its template's annotations; put them before the template";
    if (reading->setup->scanner->needs_mark)
        return "it belongs just before a function that is annotated 'host'";
    return "it belongs just before a kernel";
}

void comments_report_unattached(struct reading *reading, struct diagnostics *diagnostics)
{
    diagnostics_append(diagnostics, &reading->doubts);
    file_list files = reading_user_files(reading);
    FOR_EACH (struct source_file, file, files) {
        if (!source_file_mentions(file, ANNOTATION_MARKER))
            continue;
        const struct tokens *tokens = reading_tokens(reading, file);
        for (size_t at = 0; at < tokens->count; at++) {
            const struct token *token = &tokens->items[at];
            if (token->kind != TOKEN_COMMENT || token->is_claimed)
                continue;
            const struct comment *comment = comment_of(file, at, at);
            if (comment->has_annotations &&
                (!token->is_inactive || reading_active_later(reading, file, token->start)))
                report(diagnostics, RULE_UNATTACHED_ANNOTATION, comment->annotation,
                       "this annotation applies to no kernel: %s", advice(reading, tokens, at));
        }
    }
}
