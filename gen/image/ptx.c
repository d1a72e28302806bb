/* The entries of PTX text with their parameters, its variables, and what a unit left in it.
 * Function bodies are skipped. */
#include "image/image.h"
#include "image/ptx_lexer.h"
#include "support/arena.h"
#include "support/map.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    char letter;
    enum image_param_class class;
} classes[] = {{'b', IMAGE_BITS}, {'u', IMAGE_INTEGER}, {'s', IMAGE_INTEGER}, {'f', IMAGE_FLOAT}};

/* Multiplies `product` by the number that comes next. */
static bool take_factor(struct ptx_lexer *lexer, uint64_t *product)
{
    uint64_t factor;
    return ptx_take_count(lexer, &factor) && !__builtin_mul_overflow(*product, factor, product);
}

/* Reads a directive such as .u64 or .f32, and ignores those that aren't types. */
static void read_type(struct image_param *param, const struct ptx_lexer *lexer)
{
    if (ptx_sees(lexer, ".texref") || ptx_sees(lexer, ".samplerref") || ptx_sees(lexer, ".surfref"))
        param->size = sizeof(uint64_t);
    for (size_t i = 0; i < COUNT_OF(classes) && lexer->length > 2; i++)
        if (lexer->token[1] == classes[i].letter && isdigit((unsigned char)lexer->token[2])) {
            param->class = classes[i].class;
            param->size = strtoull(lexer->token + 2, NULL, 10) / 8;
        }
}

/* Reads what stands before a declaration's name: directives, their numbers, and anything in
 * parentheses, such as a function's result. Returns whether a name follows. */
static bool read_declarator(struct image_param *type, struct ptx_lexer *lexer)
{
    for (bool is_enclosed = false; !strchr(";}", *lexer->token); ptx_advance(lexer)) {
        if (is_enclosed || ptx_sees(lexer, "("))
            is_enclosed = !ptx_sees(lexer, ")");
        else if (*lexer->token == '.')
            read_type(type, lexer);
        else if (!isdigit((unsigned char)*lexer->token))
            break;
    }
    return ptx_is_word_part(*lexer->token);
}

/* From the name to the end of any [N] after it. */
static bool read_lengths(struct image_param *type, struct ptx_lexer *lexer)
{
    ptx_advance(lexer);
    while (ptx_take(lexer, "[")) {
        type->class = IMAGE_AGGREGATE;
        if (!take_factor(lexer, &type->size) || !ptx_take(lexer, "]"))
            return false;
    }
    return true;
}

/* .param [.align N] .TYPE [.ptr [.SPACE] [.align N]] NAME [[N]] */
static bool read_param(struct image_entry *entry, struct ptx_lexer *lexer)
{
    struct image_param *param =
        NEW_WITH(struct image_param, IMAGE_BITS, .where = ptx_locate(lexer));
    if (!ptx_take(lexer, ".param") || !read_declarator(param, lexer) || !param->size ||
        !read_lengths(param, lexer))
        return false;
    LIST_ADD(entry->params, param);
    return true;
}

/* From the name that follows .entry, to the body or to the semicolon of a declaration. */
static bool read_entry(struct image_member *member, struct ptx_lexer *lexer)
{
    struct image_entry *entry = NEW_WITH(struct image_entry, .member = member);
    if (!ptx_is_word_part(*lexer->token))
        return false;
    entry->symbol = string_copy_bytes(lexer->token, lexer->length);
    entry->where = ptx_locate(lexer);
    entry->has_params = true;
    ptx_advance(lexer);
    if (ptx_take(lexer, "(") && !ptx_take(lexer, ")")) {
        do {
            if (!read_param(entry, lexer))
                return false;
        } while (ptx_take(lexer, ","));
        if (!ptx_take(lexer, ")"))
            return false;
    }
    entry->max_threads = ptx_take_tuning(lexer);
    if (ptx_sees(lexer, "{"))
        LIST_ADD(member->entries, entry);
    return *lexer->token != '\0';
}

/* NAME[N] = {1, 2, 3}. Any other use of the name is passed over. */
static void read_fingerprint(struct image_member *member, struct ptx_lexer *lexer)
{
    ptx_advance(lexer);
    struct ptx_lexer ahead = *lexer;
    struct text bytes = {0};
    uint64_t size = 1;
    if (!ptx_take(&ahead, "[") || !take_factor(&ahead, &size) || !ptx_take(&ahead, "]") ||
        !ptx_take(&ahead, "=") || !ptx_take(&ahead, "{"))
        return;
    do {
        uint64_t byte = 1;
        if (!take_factor(&ahead, &byte) || byte > UCHAR_MAX)
            return;
        text_add_char(&bytes, (char)byte);
    } while (ptx_take(&ahead, ","));
    if (!ptx_take(&ahead, "}") || bytes.size != size)
        return;
    fingerprint_read(&member->fingerprint, bytes.bytes, bytes.size);
    *lexer = ahead;
}

/* Looks ahead at ".SPACE [.attribute(...)] [.align N] .TYPE NAME [[N]]". */
static void read_variable(struct image_member *member, struct ptx_lexer lexer)
{
    struct image_param type = {0};
    if (!read_declarator(&type, &lexer))
        return;
    const char *symbol = string_copy_bytes(lexer.token, lexer.length);
    if (read_lengths(&type, &lexer) && type.size)
        LIST_ADD(member->variables, NEW_WITH(struct image_variable, symbol, type.size));
}

/* After .extern: ".func [(RESULT)] NAME", or ".SPACE [.align N] .TYPE NAME". */
static void read_import(struct image_member *member, struct ptx_lexer *lexer, struct map *imports)
{
    bool is_function = ptx_take(lexer, ".func");
    if (!is_function && !ptx_sees(lexer, ".global") && !ptx_sees(lexer, ".const"))
        return;
    if (!read_declarator(&(struct image_param){0}, lexer) ||
        ptx_sees_prefix(lexer, FAILED_CLAIM_PREFIX))
        return;
    struct image_import *import =
        NEW_WITH(struct image_import, string_copy_bytes(lexer->token, lexer->length),
                 .is_tolerated = !is_function);
    if (!map_add(imports, import->symbol, import))
        LIST_ADD(member->imports, import);
    ptx_advance(lexer);
}

static void note_use(const struct ptx_lexer *lexer, const struct map *imports, struct text *word)
{
    if (!imports->count || !ptx_is_word_part(*lexer->token))
        return;
    word->size = 0;
    text_add_bytes(word, lexer->token, lexer->length);
    struct image_import *import = map_get(imports, text_string(word));
    if (import)
        import->is_used = true;
}

bool ptx_recognise(const char *text)
{
    struct ptx_lexer lexer = ptx_start(text);
    return ptx_sees(&lexer, ".version");
}

bool ptx_read(struct image_member *member, const char *path, const char *text,
              struct diagnostics *diagnostics)
{
    struct ptx_lexer lexer = ptx_start(text);
    lexer.path = path;
    lexer.is_whole_file = !member->label;
    size_t depth = 0;
    bool is_sound = true, may_define = true;
    struct map imports = {0};
    struct text word = {0};
    while (is_sound && *lexer.token) {
        /* One look for each statement, since each look may read far. */
        if (!depth && may_define && (ptx_sees(&lexer, ".global") || ptx_sees(&lexer, ".const"))) {
            read_variable(member, lexer);
            may_define = false;
        }
        may_define = ptx_sees(&lexer, ";") || ptx_sees(&lexer, "}") ||
                     (may_define && !ptx_sees(&lexer, ".extern"));
        if (ptx_take(&lexer, ".entry")) {
            is_sound = read_entry(member, &lexer);
        } else if (ptx_take(&lexer, ".extern")) {
            read_import(member, &lexer, &imports);
        } else if (!depth && ptx_sees_prefix(&lexer, FINGERPRINT_PREFIX)) {
            read_fingerprint(member, &lexer);
        } else if (!depth && ptx_sees_prefix(&lexer, FAILED_CLAIM_PREFIX)) {
            LIST_ADD(member->failed_claims, string_copy_bytes(lexer.token, lexer.length));
            ptx_advance(&lexer);
        } else if (ptx_sees(&lexer, "}") && !depth) {
            is_sound = false;
        } else {
            note_use(&lexer, &imports, &word);
            depth += ptx_sees(&lexer, "{");
            depth -= ptx_sees(&lexer, "}");
            ptx_advance(&lexer);
        }
    }
    if (is_sound && !depth)
        return true;
    ptx_report_unexpected(&lexer, diagnostics);
    return false;
}
