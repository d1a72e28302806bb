#include "clang/flags.h"

#include "clang/libclang.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FILES = 256 /* for one list of flags, which ends a file that names itself */
};

struct sorter {
    struct flags *flags;
    const char *folder;
    size_t files; /* of flags, that have been asked for */
    struct diagnostics *diagnostics;
};

/* A run of words, and whom it is meant for. */
struct words {
    const string_list *list;
    size_t next;
    unsigned aim;
    bool is_open; /* they are a host compiler's own, and we can't know all of those */
};

static void sort_words(struct sorter *sorter, struct words words);

PRINTF_LIKE(2) static void refuse(struct sorter *sorter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(sorter->diagnostics,
           sorter->flags->audience == FOR_CALLERS ? RULE_CALLER_FLAGS : RULE_USAGE,
           (struct location){0}, "%s", string_format_list(format, arguments));
    va_end(arguments);
}

static void pass_with_value(struct sorter *sorter, const struct flag *flag, const char *name,
                            const char *value)
{
    LIST_ADD(sorter->flags->values, NEW_WITH(struct flag_value, name, value));
    const char *words[] = {name, value};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        /* Past the driver, which would prefer a gcc precompiled header that clang can't read. */
        if (flag->action == FLAG_INCLUDE)
            LIST_ADD(sorter->flags->arguments, "-Xclang");
        LIST_ADD(sorter->flags->arguments, words[i]);
    }
}

static void take_file(struct sorter *sorter, const char *path, struct words words)
{
    struct text content = {0};
    if (sorter->files++ == MAX_FILES)
        refuse(sorter, "more than %d files of flags are read; does '%s' name itself?", MAX_FILES,
               path);
    if (sorter->files > MAX_FILES)
        return;
    if (!file_read(&content, path, MAX_SOURCE_BYTES, "file of flags", NULL)) {
        refuse(sorter, "cannot read the file of flags '%s'", path);
        return;
    }
    string_list inner = string_split_words(text_string(&content));
    LIST_ADD(sorter->flags->files, path);
    sort_words(sorter, (struct words){&inner, 0, words.aim, words.is_open});
}

const char *flags_older_standard(const char *standard)
{
    static const char *const names[][2] = {{"++23", "++2b"}, {"++26", "++2b"},
                                           {"++2c", "++2b"}, {"23", "2x"},
                                           {"2y", "2x"},     {"iso9899:2024", "c2x"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (string_ends_with(standard, names[i][0]))
            return string_format("-std=%.*s%s", (int)(strlen(standard) - strlen(names[i][0])),
                                 standard, names[i][1]);
    }
    return string_format("-std=%s", standard);
}

const char *flags_opencl_standard(const struct flags *flags)
{
    return flags->standard ? string_format("CL%s", flags->standard + strlen("CL")) : "CL1.2";
}

/* Of a caller's, the one for the other language is among the flags that libclang will refuse. */
static void take_standard(struct flags *flags, const char *standard)
{
    flags->standard = standard;
    LIST_ADD(flags->doubtful, flags_older_standard(standard));
    LIST_ADD(flags->doubtful, string_format("-std=%s", standard));
}

/* From "sm_86", "compute_90a" or "arch=compute_75,code=[sm_75,sm_80]", whose `arch` comes first or
 * last and alone decides what the source sees. */
static const char *architecture_in(const char *value)
{
    const char *virtual = strstr(value, "arch=");
    const char *name = virtual ? virtual + strlen("arch=") : value;
    const char *number = name + strcspn(name, "_,");
    size_t digits = *number == '_' ? strspn(++number, "0123456789") : 0;
    if (digits < 2 || digits > 3)
        return NULL;
    return string_copy_bytes(number, digits + !!islower(number[digits] & 127));
}

/* What is wrong with the flag whomever it is for, or NULL. */
static const char *fault_of(const struct flag *flag, const char *word, const char *value)
{
    if (!value)
        return string_format("compiler flag '%s' needs a value", word);
    if (flag->action == FLAG_REFUSE)
        return string_format("cannot scan with '%s': %s", word, flag->becomes);
    if (flag->action == FLAG_STANDARD && !flag_standard_audience(value))
        return string_format("'%s' in '%s' is no standard of C, C++ or OpenCL C", value, word);
    if (flag->action == FLAG_ARCHITECTURE && !architecture_in(value) &&
        !string_is_among(value, " native all all-major "))
        return string_format("'%s' in '%s' is no CUDA architecture such as sm_75", value, word);
    if (flag->action == FLAG_MACRO &&
        !string_is_identifier(string_copy_bytes(value, strcspn(value, "=("))))
        return string_format("'%s%s' doesn't start with a macro's name", flag->becomes, value);
    return NULL;
}

static void take_own(struct sorter *sorter, const struct flag *flag, const char *word,
                     const char *value)
{
    struct flags *flags = sorter->flags;
    const char *path = path_from(sorter->folder, value);
    word = flag->becomes ? string_format("%s%s", flag->becomes, value) : word;
    switch (flag->action) {
    case FLAG_PASS:
    case FLAG_HOSTS:
        LIST_ADD(flags->arguments, word);
        LIST_ADD(flags->program, word);
        break;
    case FLAG_DOUBTFUL:
        LIST_ADD(flags->doubtful, word);
        break;
    case FLAG_PROGRAM:
        LIST_ADD(flags->program, word);
        break;
    case FLAG_PATH:
        pass_with_value(sorter, flag, flag->becomes, path);
        break;
    case FLAG_INCLUDE: /* one that isn't in the folder is looked for like any header */
        if (!flags->drops_includes)
            pass_with_value(sorter, flag, flag->becomes, access(path, F_OK) == 0 ? path : value);
        break;
    case FLAG_MACRO:
        pass_with_value(sorter, flag, flag->becomes, value);
        break;
    case FLAG_DEFINES:
        if (!string_equal(value, "false"))
            pass_with_value(sorter, flag, "-D", flag->becomes);
        break;
    case FLAG_STANDARD:
        if (flag_standard_audience(value) & flags->audience)
            take_standard(flags, value);
        break;
    case FLAG_LANGUAGE:
        flags->language = value;
        break;
    case FLAG_ARCHITECTURE:
        value = architecture_in(value);
        if (value && !strings_have(&flags->architectures, value))
            LIST_ADD(flags->architectures, value);
        break;
    case FLAG_TOOLKIT:
        flags->toolkit = value;
        break;
    case FLAG_TARGET:
        flags->target = value;
        break;
    case FLAG_COMPILER:
        flags->compiler = value;
        break;
    case FLAG_HOST_COMPILER:
        flags->host_compiler = value;
        break;
    case FLAG_CLANGS:
        flags->are_clangs = true;
        break;
    default:
        break;
    }
}

static void take_value(struct sorter *sorter, struct words words, const struct flag *flag,
                       const char *word, const char *value)
{
    bool is_aimed = words.aim != FOR_ALL;
    bool is_hosts = flag->action == FLAG_HOSTS || flag->action == FLAG_COMPILER;
    words.aim &= flag->audience & (is_hosts && !is_aimed ? FOR_GCC : FOR_ALL);
    const char *fault = fault_of(flag, word, value);
    if (fault) {
        if (sorter->flags->audience != FOR_CALLERS)
            refuse(sorter, "%s", fault);
    } else if (flag->action == FLAG_FILE) {
        take_file(sorter, path_from(sorter->folder, value), words);
    } else if (flag->action == FLAG_FORWARD) {
        string_list inner = string_split(value, flag->becomes);
        sort_words(sorter, (struct words){&inner, 0, words.aim, true});
    } else if (words.aim & sorter->flags->audience) {
        if (flag_sets_mode_macro(word))
            LIST_ADD(sorter->flags->modes, word);
        take_own(sorter, flag, word, value);
    }
}

static void sort_word(struct sorter *sorter, struct words *words, const char *word)
{
    const char *value;
    const struct flag *flag = flag_find(word, &value);
    if (!flag) {
        if (!words->is_open)
            refuse(sorter,
                   word[0] == '-' ? "unknown compiler flag '%s'"
                                  : "'%s' is no compiler flag; files go before '--'",
                   word);
        return;
    }
    /* Only nvcc's -Werror has a value, which is no flag. */
    if (string_equal(word, "-Werror") &&
        (words->next == words->list->count || strchr("-@", *words->list->items[words->next])))
        return;
    if (!value && words->next < words->list->count)
        value = words->list->items[words->next++];
    if (!value || flag->form != FORM_LIST) {
        take_value(sorter, *words, flag, word, value);
        return;
    }
    string_list values = string_split(value, ",");
    FOR_EACH (const char, one, values)
        take_value(sorter, *words, flag, word, one);
}

/* Whom the word after this one is for; 0 if this is a flag of its own. */
static unsigned aim_of(const char *word)
{
    if (string_is_among(word, " -Xclang -Xpreprocessor "))
        return FOR_ALL;
    enum language language = language_named(string_starts_with(word, "-X") ? word + 2 : NULL);
    return language == LANGUAGE_COUNT ? 0 : 1U << language;
}

static void sort_words(struct sorter *sorter, struct words words)
{
    const string_list *list = words.list;
    while (words.next < list->count) {
        const char *word = list->items[words.next];
        unsigned aim = aim_of(word);
        if (!aim) {
            words.next++;
            sort_word(sorter, &words, word);
            continue;
        }
        /* A flag and its value may each have their own -X, as in -Xcuda -arch -Xcuda sm_80. */
        string_list aimed = {0};
        for (; words.next < list->count && aim_of(list->items[words.next]) == aim;
             words.next += 2) {
            if (words.next + 1 < list->count)
                LIST_ADD(aimed, list->items[words.next + 1]);
            else
                refuse(sorter, "'%s' needs a compiler flag after it", word);
        }
        sort_words(sorter,
                   (struct words){&aimed, 0, words.aim & aim, words.is_open || aim == FOR_ALL});
    }
}

void flags_add(struct flags *flags, const string_list *words, struct diagnostics *diagnostics)
{
    struct sorter sorter = {flags, NULL, 0, diagnostics ? diagnostics : NEW(struct diagnostics)};
    sort_words(&sorter, (struct words){words, 0, FOR_ALL, flags->audience == FOR_CALLERS});
}

void flags_add_command(struct flags *flags, const struct database_entry *entry,
                       struct diagnostics *diagnostics)
{
    string_list words = database_words(entry);
    struct sorter sorter = {flags, entry->folder, 0,
                            diagnostics ? diagnostics : NEW(struct diagnostics)};
    sort_words(&sorter, (struct words){&words, 0, FOR_ALL, true});
}

string_list flags_values(const struct flags *flags, const char *names)
{
    string_list values = {0};
    FOR_EACH (struct flag_value, pair, flags->values)
        if (string_is_among(pair->name, names))
            LIST_ADD(values, pair->value);
    return values;
}

/* Not through libclang_parse(), since libclang leaks the unsaved files of a parse that it refuses.
 */
bool flags_libclang_takes(const char *flag, const char *language)
{
    const char *arguments[] = {"-w", language, flag};
    struct parsed parsed = {.index = clang_createIndex(0, 0)};
    bool takes =
        clang_parseTranslationUnit2(parsed.index, "/dev/null", arguments, (int)COUNT_OF(arguments),
                                    NULL, 0, 0, &parsed.unit) == CXError_Success &&
        clang_getNumDiagnostics(parsed.unit) == 0;
    libclang_dispose(&parsed);
    return takes;
}

void flags_settle(struct flags *flags, const char *language, struct map *cache)
{
    FOR_EACH (const char, flag, flags->doubtful) {
        const char *key = string_format("%s %s", language, flag);
        if (!map_get(cache, key))
            map_put(cache, key, flags_libclang_takes(flag, language) ? flag : "");
        if (string_equal(map_get(cache, key), flag))
            LIST_ADD(flags->arguments, flag);
    }
    flags->doubtful = (string_list){0};
}
