#include "annotations/file.h"

#include "annotations/reader.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"
#include "support/json.h"

#include <fnmatch.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define GLOB_MARKS "*?[\\"

enum {
    MAX_SUGGESTIONS = 20 /* each is a search of every name */
};

struct entry {
    const char *key;
    const char *file, *name; /* the key's patterns; `file` may be NULL */
    struct location where;
    annotation_lines text; /* one line */
    struct annotations parsed;
    size_t index;
    bool has_matched;
};

typedef LIST(struct entry) entry_list;

struct annotation_file {
    entry_list entries;
    struct map buckets;   /* see bucket_key() */
    pthread_mutex_t lock; /* for `names`, and each entry's `has_matched` */
    string_list names;    /* of the functions that were offered */
};

/* Jansson keeps no positions, so a cursor steps through valid JSON and has it decode each part.
 * This is the next key or value, with its place and its text; NULL at the object's end. */
static json_t *cursor_take(struct text_cursor *cursor, struct location *where, const char **raw)
{
    text_cursor_advance(cursor, strspn(cursor->at, " \t\r\n:,"));
    json_error_t error;
    json_t *value = json_loads(cursor->at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    *raw = cursor->at;
    *where = cursor->where;
    where->length = (unsigned)error.position;
    text_cursor_advance(cursor, where->length);
    return value;
}

/* The column of each byte of a decoded string, whose text in the file is `raw`. */
static const unsigned *map_columns(const char *decoded, const char *raw, unsigned column)
{
    size_t size = strlen(decoded);
    unsigned *columns = NEW_ARRAY(unsigned, size + 1);
    const char *at = raw + 1;
    for (size_t i = 0; i < size;) {
        size_t bytes = 1, width = *at == '\\' ? 2 : 1;
        if (*at == '\\' && at[1] == 'u') {
            while ((decoded[i + bytes] & 0xc0) == 0x80)
                bytes++;
            width = bytes == 4 ? 12 : 6;
        }
        for (; bytes; bytes--)
            columns[i++] = column + (unsigned)(at - raw);
        at += width;
    }
    columns[size] = column + (unsigned)(at - raw);
    return columns;
}

/* The colon in file:name, which is neither half of a :: nor inside a glob's brackets. */
static const char *find_separator(const char *key)
{
    const char *separator = NULL;
    size_t brackets = 0;
    for (const char *at = key; *at; at++) {
        brackets += *at == '[';
        brackets -= brackets && *at == ']';
        if (at[0] == ':' && at[1] == ':')
            at++;
        else if (*at == ':' && !brackets)
            separator = at;
    }
    return separator;
}

static void split_key(struct entry *entry)
{
    const char *separator = find_separator(entry->key);
    entry->name = separator ? separator + 1 : entry->key;
    if (!separator)
        return;
    char *file = string_copy_bytes(entry->key, (size_t)(separator - entry->key));
    for (char *at = file; (at = strchr(at, '\\'));)
        *at = '/';
    entry->file = string_starts_with(file, "./") ? file + 2 : file;
}

/* Entries are filed under what a match must have: the file's base name, if the key spells it out,
 * and the name as far as its first wildcard. So a function is held against few of many keys. */
static char *bucket_key(const char *base_name, const char *name, size_t length)
{
    return string_format("%s:%.*s", base_name, (int)length, name);
}

static void add_entry(struct annotation_file *file, struct entry *entry)
{
    split_key(entry);
    const char *base_name = entry->file ? path_base_name(entry->file) : "";
    const char *key = bucket_key(strpbrk(base_name, GLOB_MARKS) ? "" : base_name, entry->name,
                                 strcspn(entry->name, GLOB_MARKS));
    entry_list *bucket = MAP_GET_OR_NEW(entry_list, &file->buckets, key);
    entry->index = file->entries.count;
    LIST_ADD(*bucket, entry);
    LIST_ADD(file->entries, entry);
}

static void parse_entry(struct annotations *annotations, const struct entry *entry,
                        struct diagnostics *diagnostics)
{
    struct annotation_reader reader = reader_start(entry->text.items, 0, diagnostics);
    if (reader.token.kind != ANNOTATION_END)
        annotations_parse(annotations, &reader);
}

static void read_entries(struct annotation_file *file, struct text_cursor cursor,
                         struct diagnostics *diagnostics)
{
    struct map keys = {0};
    text_cursor_advance(&cursor, strcspn(cursor.at, "{") + 1);
    for (;;) {
        struct entry *entry = NEW(struct entry);
        struct annotation_line *line = NEW(struct annotation_line);
        const char *raw;
        entry->key = json_string_value(cursor_take(&cursor, &entry->where, &raw));
        if (!entry->key)
            return;
        line->text = json_string_value(cursor_take(&cursor, &line->where, &raw));
        const struct entry *earlier = map_get(&keys, entry->key);
        if (earlier) {
            report_note(report(diagnostics, RULE_ANNOTATIONS_FILE, entry->where,
                               "the key '%s' appears twice; join the two texts", entry->key),
                        earlier->where, "the first is here");
        } else if (!line->text) {
            report(diagnostics, RULE_ANNOTATIONS_FILE, line->where,
                   "the value of '%s' must be a string, such as \"items(n) block(256)\"",
                   entry->key);
        } else {
            line->columns = map_columns(line->text, raw, line->where.column);
            LIST_ADD(entry->text, line);
            parse_entry(&entry->parsed, entry, diagnostics);
            map_put(&keys, entry->key, entry);
            add_entry(file, entry);
        }
    }
}

struct annotation_file *annotation_file_parse(const char *path, struct text content,
                                              struct diagnostics *diagnostics)
{
    struct json_file json = {path, "annotations file", .rule = RULE_ANNOTATIONS_FILE};
    if (!json_file_parse(&json, content, diagnostics))
        return NULL;
    struct text_cursor cursor = json.start;
    if (!json_is_object(json.root)) {
        text_cursor_advance(&cursor, strspn(cursor.at, " \t\r\n"));
        report(diagnostics, RULE_ANNOTATIONS_FILE, cursor.where,
               "an annotations file is one object, such as {\"saxpy\": \"items(n) block(256)\"}");
        return NULL;
    }
    size_t errors = diagnostics->errors;
    struct annotation_file *file = NEW(struct annotation_file);
    pthread_mutex_init(&file->lock, NULL);
    read_entries(file, cursor, diagnostics);
    return diagnostics->errors == errors ? file : NULL;
}

struct annotation_file *annotation_file_read(const char *path, struct diagnostics *diagnostics)
{
    struct text content;
    if (!file_read(&content, path, MAX_SOURCE_BYTES, "annotations file", diagnostics))
        return NULL;
    return annotation_file_parse(path, content, diagnostics);
}

/* Whether the pattern matches the path, or a tail of it that starts after a slash. */
static bool matches_file(const char *pattern, const char *path)
{
    for (const char *tail = path; *tail; tail++)
        if ((tail == path || tail[-1] == '/') &&
            (string_equal(pattern, tail) || fnmatch(pattern, tail, FNM_PATHNAME) == 0))
            return true;
    return false;
}

static void add_matches(entry_list *matches, const struct annotation_file *file,
                        const char *base_name, const char *path, const char *name)
{
    char *key = bucket_key(base_name, name, strlen(name));
    for (size_t length = strlen(key); length > strlen(base_name); key[--length] = '\0') {
        const entry_list *bucket = map_get(&file->buckets, key);
        if (!bucket)
            continue;
        FOR_EACH (struct entry, entry, *bucket)
            if (fnmatch(entry->name, name, 0) == 0 &&
                (!entry->file || matches_file(entry->file, path)))
                LIST_ADD(*matches, entry);
    }
}

static int compare_entries(const void *a, const void *b)
{
    size_t first = (*(struct entry *const *)a)->index, second = (*(struct entry *const *)b)->index;
    return (first > second) - (first < second);
}

void annotation_file_apply(struct annotations *annotations, struct annotation_file *file,
                           const char *source_path, const string_list *names,
                           struct diagnostics *diagnostics)
{
    if (!file)
        return;
    entry_list matches = {0};
    FOR_EACH (const char, name, *names) {
        add_matches(&matches, file, "", source_path, name);
        add_matches(&matches, file, path_base_name(source_path), source_path, name);
    }
    if (matches.count)
        qsort(matches.items, matches.count, sizeof *matches.items, compare_entries);
    for (size_t i = 0; i < matches.count; i++) {
        if (i && matches.items[i] == matches.items[i - 1])
            continue;
        if (annotations->is_inherited)
            annotations_inherit(annotations, &matches.items[i]->parsed, diagnostics);
        else
            parse_entry(annotations, matches.items[i], diagnostics);
    }

    pthread_mutex_lock(&file->lock);
    FOR_EACH (struct entry, entry, matches)
        entry->has_matched = true;
    LIST_ADD_ALL(file->names, *names);
    pthread_mutex_unlock(&file->lock);
}

void annotation_file_report_unused(const struct annotation_file *file,
                                   struct diagnostics *diagnostics)
{
    if (!file)
        return;
    /* Threads added the names in any order, and a tie between suggestions goes to the first. */
    strings_sort(&file->names);
    size_t searches = 0;
    FOR_EACH (struct entry, entry, file->entries) {
        if (entry->has_matched)
            continue;
        const char *nearest =
            searches++ < MAX_SUGGESTIONS ? string_nearest(entry->name, &file->names) : NULL;
        const char *hint = "";
        if (entry->file && string_equal(nearest, entry->name))
            hint = string_format(": '%s' is not in a source named '%s'", nearest, entry->file);
        else if (nearest)
            hint = string_format("; did you mean '%s'?", nearest);
        report(diagnostics, RULE_UNMATCHED_KEY, entry->where, "the key '%s' matches no kernel%s",
               entry->key, hint);
    }
}
