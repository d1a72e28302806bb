#include "emit/c_text.h"

#include "support/arena.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum {
    LINE_WIDTH = 92
};

/* Keywords of C23 and C++20, then the object-like macros and type names that a stub or its caller
 * may have in scope. */
static const char reserved_words[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq "
    "BUFSIZ EOF I INFINITY NAN NULL complex errno i386 imaginary linux math_errhandling noreturn "
    "stderr stdin stdout unix "
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t uintptr_t memcpy "
    "memset ";

static void add_escaped(struct text *text, unsigned char byte, unsigned char previous)
{
    /* Three digits always, so that a digit that follows can't join the escape. */
    char octal[] = {'\\', (char)('0' + (byte >> 6)), (char)('0' + (byte >> 3 & 7)),
                    (char)('0' + (byte & 7))};
    bool could_be_trigraph = byte == '?' && previous == '?';
    if (byte == '"' || byte == '\\' || could_be_trigraph)
        text_add_char(text, '\\');
    if (byte == '\n' || byte == '\t')
        text_add(text, byte == '\n' ? "\\n" : "\\t");
    else if (byte < ' ' || byte > '~')
        text_add_bytes(text, octal, sizeof octal);
    else
        text_add_char(text, (char)byte);
}

static bool is_plain(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
}

static const char *literal(const char *bytes, size_t size, size_t width)
{
    struct text text = {0};
    text_add_char(&text, '"');
    for (size_t at = 0, line_start = 0; at < size;) {
        /* An empty line stays with the one before it. */
        bool starts_line = at > 0 && bytes[at - 1] == '\n' && bytes[at] != '\n';
        if (width < size && (starts_line || at - line_start == width)) {
            text_add(&text, "\"\n\"");
            line_start = at;
        }
        size_t end = at, limit = size - line_start > width ? line_start + width : size;
        while (end < limit && is_plain(bytes[end]))
            end++;
        text_add_bytes(&text, bytes + at, end - at);
        if (end < limit)
            add_escaped(&text, (unsigned char)bytes[end],
                        (unsigned char)(end ? bytes[end - 1] : 0));
        at = end + (end < limit);
    }
    text_add_char(&text, '"');
    return text_string(&text);
}

const char *c_string(const char *string)
{
    return string ? literal(string, strlen(string), SIZE_MAX) : "NULL";
}

const char *c_string_lines(const char *bytes, size_t size)
{
    return literal(bytes, size, LINE_WIDTH);
}

/* U+202A to U+202E and U+2066 to U+2069 reorder the text on screen, and compilers warn of them. */
static bool is_bidi_control(const unsigned char *at)
{
    return at[0] == 0xe2 && ((at[1] == 0x80 && at[2] >= 0xaa && at[2] <= 0xae) ||
                             (at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9));
}

const char *c_comment_text(const char *text)
{
    struct text out = {0};
    const char *start = string_as_utf8(text);
    for (const char *at = start; *at; at++) {
        if (is_bidi_control((const unsigned char *)at)) {
            at += 2;
            text_add_char(&out, ' ');
        } else if (*at == '\n') {
            text_add(&out, at[1] == '\n' ? "\n *" : "\n * ");
        } else {
            bool is_control = (unsigned char)*at < ' ' || *at == '\177';
            text_add_bytes(&out, is_control ? " " : at, 1);
        }
        /* Parts what would end the comment, start one, or make a trigraph. */
        if (string_starts_with(at, "*/") || string_starts_with(at, "/*") ||
            (at > start && string_starts_with(at - 1, "?\?/")))
            text_add_char(&out, ' ');
    }
    return text_string(&out);
}

const char *c_integer(int64_t value, bool is_unsigned)
{
    if (value < 0 && is_unsigned)
        return string_format("%" PRIu64 "u", (uint64_t)value);
    return value == INT64_MIN ? "INT64_MIN" : string_format("%" PRId64, value);
}

const char *c_declaration(const char *type, const char *name)
{
    return string_format("%s%s%s", type, string_ends_with(type, "*") ? "" : " ", name);
}

const char *c_lines(const string_list *items, const char *separator)
{
    struct text text = {0};
    size_t line_start = 0;
    FOR_EACH (const char, item, *items) {
        bool is_full = text.size - line_start + strlen(item) + strlen(separator) + 1 > LINE_WIDTH;
        if (text.size)
            text_add_format(&text, "%s%c", separator, is_full ? '\n' : ' ');
        if (is_full)
            line_start = text.size;
        text_add(&text, item);
    }
    return text_string(&text);
}

const char *c_list(const string_list *items)
{
    return c_lines(items, ",");
}

struct reserved_names c_reserved_names(const struct module *module)
{
    struct reserved_names reserved = {.module_prefix = string_format("%s_", module->name)};
    for (const char *word = reserved_words; *word; word = strchr(word, ' ') + 1)
        map_put(&reserved.words, string_copy_bytes(word, strcspn(word, " ")), module);
    FOR_EACH (struct type, type, module->types) {
        if (type->host_spelling)
            map_put(&reserved.words, type->host_spelling, module);
        map_put(&reserved.words, string_format("%s_%s", module->name, type->name), module);
        FOR_EACH (struct enumerator, enumerator, type->enumerators)
            map_put(&reserved.words,
                    string_format("%s_%s_%s", module->name, type->name, enumerator->name), module);
    }
    map_put(&reserved.words, string_format("%s_module", module->name), module);
    return reserved;
}

/* Whether the name is in a family that the compiler, the runtime or the module may use up. */
static bool has_reserved_prefix(const struct reserved_names *reserved, const char *name)
{
    static const char *const module_parts[] = {"args_", "pack_",   "symbol_",
                                               "mem_",  "shared_", "vulkan_"};
    if (string_starts_with(name, reserved->module_prefix))
        for (size_t i = 0; i < COUNT_OF(module_parts); i++)
            if (string_starts_with(name + strlen(reserved->module_prefix), module_parts[i]))
                return true;
    return string_starts_with(name, "kstub_") || string_starts_with(name, "KSTUB_") ||
           (name[0] == '_' && (name[1] == '_' || isupper((unsigned char)name[1])));
}

/* The object-like macros of <stdint.h>, which every stub includes, by C's own pattern for them. */
static bool is_limit_macro(const char *name)
{
    static const char *const types[] = {"INT",    "UINT",  "SIZE_",      "PTRDIFF_",
                                        "WCHAR_", "WINT_", "SIG_ATOMIC_"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (string_starts_with(name, types[i]))
            return string_ends_with(name, "_MIN") || string_ends_with(name, "_MAX") ||
                   string_ends_with(name, "_WIDTH");
    return false;
}

static bool is_free(const struct reserved_names *reserved, const char *name)
{
    return string_is_identifier(name) && !has_reserved_prefix(reserved, name) &&
           !map_get(&reserved->words, name) && !is_limit_macro(name);
}

bool c_may_undefine(const struct reserved_names *reserved, const char *name)
{
    return is_free(reserved, name) && !string_is_among(name, " defined offsetof ");
}

static const char *substitute(const struct reserved_names *reserved, const struct map *taken,
                              const char *wanted)
{
    const char *name = string_as_identifier(
        string_format("%s%s", has_reserved_prefix(reserved, wanted) ? "arg_" : "", wanted));
    while (map_get(&reserved->words, name) || is_limit_macro(name) || map_get(taken, name))
        name = string_format("%s_", name);
    return name;
}

string_list c_identifiers(const struct reserved_names *reserved, struct map *taken,
                          const string_list *wanted)
{
    bool *keeps = NEW_ARRAY(bool, wanted->count);
    for (size_t i = 0; i < wanted->count; i++) {
        const char *name = wanted->items[i];
        keeps[i] = is_free(reserved, name) && !map_get(taken, name);
        if (keeps[i])
            map_put(taken, name, name);
    }
    string_list names = {0};
    for (size_t i = 0; i < wanted->count; i++) {
        const char *name =
            keeps[i] ? wanted->items[i] : substitute(reserved, taken, wanted->items[i]);
        map_put(taken, name, name);
        LIST_ADD(names, name);
    }
    return names;
}
