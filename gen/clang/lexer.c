#include "clang/lexer.h"

#include "support/arena.h"

#include <limits.h>
#include <string.h>

/* The characters that may end a line, or start or end a comment or a literal. */
static const bool is_special[UCHAR_MAX + 1] = {
    ['\n'] = true, ['\r'] = true, ['\\'] = true, ['/'] = true,
    ['*'] = true,  ['"'] = true,  ['\''] = true,
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_word_part(char character)
{
    char lower = (char)(character | 0x20);
    return (lower >= 'a' && lower <= 'z') || is_digit(character) || character == '_' ||
           character == '$' || (character & 0x80);
}

static bool skip_newline(struct lexer *lexer)
{
    const char *at = lexer->at;
    if (at == lexer->end || (*at != '\n' && *at != '\r'))
        return false;
    lexer->line_start = lexer->at += at + 1 < lexer->end && at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    lexer->line++;
    return true;
}

/* A splice is a backslash at the end of a line, which joins it to the next. */
static void skip_splices(struct lexer *lexer)
{
    while (lexer->at < lexer->end && *lexer->at == '\\') {
        struct lexer after = *lexer;
        after.at += 1 + strspn(after.at + 1, " \t\f\v");
        if (after.at > after.end || !skip_newline(&after))
            return;
        *lexer = after;
    }
}

/* Gives '\n' for any kind of line ending, and at the end of the text. */
static inline char take(struct lexer *lexer)
{
    skip_splices(lexer);
    return (char)(lexer->at == lexer->end || skip_newline(lexer) ? '\n' : *lexer->at++);
}

static inline char peek(const struct lexer *lexer)
{
    if (lexer->at < lexer->end && *lexer->at != '\\' && *lexer->at != '\r')
        return *lexer->at;
    struct lexer ahead = *lexer;
    return take(&ahead);
}

static bool take_if(struct lexer *lexer, char wanted)
{
    return peek(lexer) == wanted && take(lexer);
}

/* Most of a comment, and of a line that nobody looks at, is passed over here. */
static void skip_ordinary(struct lexer *lexer)
{
    const char *at = lexer->at;
    while (at < lexer->end && !is_special[(unsigned char)*at])
        at++;
    lexer->at = at;
}

static bool skip_comment(struct lexer *lexer)
{
    if (take_if(lexer, '/')) {
        for (skip_ordinary(lexer); peek(lexer) != '\n'; skip_ordinary(lexer))
            take(lexer);
        return true;
    }
    if (!take_if(lexer, '*'))
        return false;
    const char *start = lexer->at;
    do {
        skip_ordinary(lexer);
        lexer->is_cut_short = lexer->at == lexer->end;
    } while (!lexer->is_cut_short && !(take(lexer) == '*' && take_if(lexer, '/')));
    lexer->may_hide_directive |= memchr(start, '#', (size_t)(lexer->at - start)) != NULL;
    return true;
}

/* A quote that its line doesn't close, as in prose under #if 0, runs to the end of the line. */
static void skip_quoted(struct lexer *lexer, char closer)
{
    while (peek(lexer) != '\n' && !take_if(lexer, closer))
        if (take(lexer) == '\\' && lexer->state != LINE_BEFORE_HEADER && peek(lexer) != '\n')
            take(lexer);
}

static bool skip_raw_string(struct lexer *lexer, const char *word)
{
    enum {
        LONGEST_DELIMITER = 16
    };
    const char *quote = lexer->at;
    if (lexer->is_plain_c || quote == lexer->end || *quote != '"' ||
        !string_is_among(string_copy_bytes(word, (size_t)(quote - word)), " R LR uR UR u8R "))
        return false;
    size_t length = strcspn(quote + 1, "()\\ \t\r\n");
    if (length > LONGEST_DELIMITER || quote[length + 1] != '(')
        return false;
    const char *closer = string_format(")%.*s\"", (int)length, quote + 1);
    const char *found = memmem(quote, (size_t)(lexer->end - quote), closer, strlen(closer));
    lexer->may_hide_directive = true;
    lexer->is_cut_short = !found;
    for (const char *stop = found ? found + strlen(closer) : lexer->end; lexer->at < stop;)
        take(lexer);
    return true;
}

static enum token_kind skip_token(struct lexer *lexer)
{
    const char *start = lexer->at;
    char first = take(lexer);
    if (is_word_part(first)) {
        bool has_separators = is_digit(first) && !lexer->is_plain_c;
        while (is_word_part(peek(lexer)) || (has_separators && *lexer->at == '\'' &&
                                             is_word_part(lexer->at[1]) && lexer->at < lexer->end))
            take(lexer);
        return is_digit(first) || skip_raw_string(lexer, start) ? TOKEN_LITERAL : TOKEN_WORD;
    }
    if (first == '"' || first == '\'' || (first == '<' && lexer->state == LINE_BEFORE_HEADER)) {
        skip_quoted(lexer, (char)(first == '<' ? '>' : first));
        return TOKEN_LITERAL;
    }
    if (lexer->state == LINE_EMPTY && (first == '#' || (first == '%' && take_if(lexer, ':'))))
        lexer->state = LINE_AFTER_HASH;
    return first == '/' && skip_comment(lexer) ? TOKEN_COMMENT : TOKEN_MARK;
}

/* Skips a token, and notes what it means for the next one on its line. */
static enum token_kind follow_token(struct lexer *lexer)
{
    const char *start = lexer->at;
    enum token_kind kind = skip_token(lexer);
    if (lexer->state == LINE_EMPTY && kind != TOKEN_COMMENT)
        lexer->state = LINE_CODE;
    if (lexer->state < LINE_AFTER_HASH || kind == TOKEN_COMMENT || kind == TOKEN_MARK)
        return kind;
    bool takes_header =
        lexer->state == LINE_AFTER_HASH
            ? string_starts_with(start, "include") || string_starts_with(start, "import")
            : string_starts_with(start, "__has_include");
    lexer->state = takes_header ? LINE_BEFORE_HEADER : LINE_DIRECTIVE;
    return kind;
}

struct lexer lexer_start(const char *text, size_t size)
{
    const char *first = text + (size ? string_mark_length(text) : 0);
    return (struct lexer){
        .text = text, .at = first, .end = text + size, .line_start = text, .line = 1};
}

bool lexer_next(struct lexer *lexer, struct token *token)
{
    while (lexer->at < lexer->end && (unsigned char)peek(lexer) <= ' ')
        if (take(lexer) == '\n')
            lexer->state = LINE_EMPTY;
    skip_splices(lexer);
    if (lexer->at == lexer->end)
        return false;
    *token = (struct token){.start = (unsigned)(lexer->at - lexer->text),
                            .line = lexer->line,
                            .column = (unsigned)(lexer->at - lexer->line_start) + 1};
    bool is_first = lexer->state == LINE_EMPTY;
    token->kind = (unsigned char)follow_token(lexer);
    token->end = (unsigned)(lexer->at - lexer->text);
    token->last_line = lexer->line;
    token->in_directive = lexer->state >= LINE_AFTER_HASH;
    token->starts_directive = is_first && token->in_directive;
    return true;
}

void lexer_skip_line(struct lexer *lexer)
{
    while (peek(lexer) != '\n') {
        const char *start = lexer->at;
        skip_ordinary(lexer);
        if (peek(lexer) == '\n')
            break;
        /* What a quote means depends on the word before it, as in R"(a)" and 1'000. */
        while (lexer->at > start && is_word_part(lexer->at[-1]))
            lexer->at--;
        skip_token(lexer);
    }
    take(lexer);
    lexer->state = LINE_EMPTY;
}

const char *lexer_take_line(struct lexer *lexer)
{
    struct text line = {0};
    for (skip_splices(lexer); peek(lexer) != '\n'; skip_splices(lexer)) {
        struct lexer from = *lexer;
        if (follow_token(lexer) == TOKEN_COMMENT)
            text_add_char(&line, ' ');
        else
            while (from.at < lexer->at)
                text_add_char(&line, take(&from));
    }
    lexer_skip_line(lexer);
    return text_string(&line);
}

const char *leading_word(const char *text)
{
    size_t length = 0;
    while (is_word_part(text[length]))
        length++;
    return string_copy_bytes(text, length);
}

string_list identifiers_in(const char *text)
{
    string_list found = {0};
    struct lexer lexer = lexer_start(text, strlen(text));
    for (struct token token; lexer_next(&lexer, &token);)
        if (token.kind == TOKEN_WORD)
            LIST_ADD(found, string_copy_bytes(text + token.start, token.end - token.start));
    return found;
}

struct tokens tokens_of(const char *text, size_t size)
{
    struct tokens tokens = {.text = text, .size = size};
    struct lexer lexer = lexer_start(text, size);
    size_t capacity = 0;
    for (struct token token; lexer_next(&lexer, &token);) {
        if (tokens.count == capacity) {
            capacity = capacity * 2 + size / 4 + 1;
            tokens.items = ENLARGED(tokens.items, tokens.count, capacity);
        }
        tokens.items[tokens.count++] = token;
    }
    return tokens;
}

size_t tokens_find(const struct tokens *tokens, unsigned offset)
{
    size_t low = 0;
    for (size_t high = tokens->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tokens->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool token_is_code(const struct token *token)
{
    return token->kind != TOKEN_COMMENT && !token->in_directive && !token->is_inactive;
}

struct location token_location(const struct token *token, const char *path)
{
    return (struct location){path, token->line, token->column, token->end - token->start, NULL};
}

bool token_is(const struct tokens *tokens, size_t index, const char *text)
{
    if (index >= tokens->count)
        return false;
    const struct token *token = &tokens->items[index];
    return token->end - token->start == strlen(text) &&
           memcmp(tokens->text + token->start, text, token->end - token->start) == 0;
}

bool token_opens_condition(const struct tokens *tokens, size_t index)
{
    return token_is_directive(tokens, index, " if ifdef ifndef ");
}

bool token_starts_branch(const struct tokens *tokens, size_t index)
{
    return token_is_directive(tokens, index, " else elif elifdef elifndef ");
}

bool token_is_directive(const struct tokens *tokens, size_t index, const char *words)
{
    return tokens->items[index].starts_directive && index + 1 < tokens->count &&
           string_is_among(token_text(tokens, index + 1), words);
}

size_t tokens_directive_end(const struct tokens *tokens, size_t hash)
{
    size_t at = hash + 1;
    while (at < tokens->count && tokens->items[at].in_directive &&
           !tokens->items[at].starts_directive)
        at++;
    return at;
}

bool token_is_operand_of(const struct tokens *tokens, size_t index, const char *words)
{
    index -= index && token_is(tokens, index - 1, "(");
    return index && string_is_among(token_text(tokens, index - 1), words);
}

bool token_is_only_tested(const struct tokens *tokens, size_t index)
{
    return token_is_operand_of(tokens, index, " ifdef ifndef elifdef elifndef defined ");
}

const char *token_text(const struct tokens *tokens, size_t index)
{
    const struct token *token = &tokens->items[index];
    return string_copy_bytes(tokens->text + token->start, token->end - token->start);
}

size_t tokens_opening_bracket(const struct tokens *tokens, size_t index)
{
    size_t depth = 0;
    for (size_t at = index + 1; at-- > 0;) {
        if (!token_is_code(&tokens->items[at]) || tokens->items[at].kind != TOKEN_MARK)
            continue;
        char mark = tokens->text[tokens->items[at].start];
        if (mark == ')' || mark == ']')
            depth++;
        else if ((mark == '(' || mark == '[') && --depth == 0)
            return at;
    }
    return index;
}
