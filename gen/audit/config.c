/* The audit's config: docs/audit.md describes it. */
#include "audit/wrappers.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"
#include "support/json.h"

enum {
    CONFIG_FORMAT = 1
};

/* One object of the file. */
struct entry {
    struct config *config;
    const char *path, *label;
    json_t *object;
    struct diagnostics *diagnostics;
};

#define REFUSE(entry, format, ...)                                                                 \
    report((entry)->diagnostics, RULE_AUDIT_CONFIG, (struct location){.file = (entry)->path},      \
           "in %s, " format, (entry)->label, __VA_ARGS__)

/* Each list has a space before and after each key. */
static void check_keys(const struct entry *entry, const char *needed, const char *optional)
{
    string_list keys = string_split(needed, " ");
    FOR_EACH (const char, key, keys)
        if (!json_object_get(entry->object, key))
            REFUSE(entry, "'%s' is missing", key);
    keys = string_split(string_format("%s%s", needed, optional), " ");
    const char *key, *all = string_format("; the keys are %s", string_join(&keys, ", "));
    json_t *value;
    json_object_foreach (entry->object, key, value)
        if (!strings_have(&keys, key) && !string_equal(key, "comment"))
            REFUSE(entry, "'%s' is no key%s", key, string_suggestion(key, &keys, all));
}

static const char *text_at(const struct entry *entry, const char *key)
{
    const json_t *value = json_object_get(entry->object, key);
    if (value && !json_string_length(value))
        REFUSE(entry, "'%s' must be a string that isn't empty", key);
    return json_string_value(value);
}

static size_t position_at(const struct entry *entry, const char *key)
{
    const json_t *value = json_object_get(entry->object, key);
    double position = json_number_value(value);
    if (!value || (position >= 1 && position <= MAX_PARAMS && position == (int)position))
        return (size_t)position;
    REFUSE(entry, "'%s' must be a whole number from 1 to %d; arguments count from 1", key,
           MAX_PARAMS);
    return 0;
}

static enum language language_at(const struct entry *entry)
{
    const char *name = text_at(entry, "language");
    enum language language = language_named(name);
    if (language != LANGUAGE_COUNT && languages[language].code == CODE_LINKED)
        language = LANGUAGE_COUNT;
    if (name && language == LANGUAGE_COUNT)
        REFUSE(entry, "'language' must be cuda or opencl, not '%s'", name);
    return language;
}

static void read_wrapper(const struct entry *entry, enum wrapper_role role)
{
    const json_t *launches = json_object_get(entry->object, "launches");
    if (launches && !json_is_boolean(launches))
        REFUSE(entry, "'%s' must be true or false", "launches");
    struct wrapper *wrapper = NEW_WITH(struct wrapper, text_at(entry, "function"), role,
                                       language_at(entry), .launches = json_is_true(launches));
    const struct {
        const char *key;
        size_t *position;
    } positions[] = {{"name", &wrapper->name},           {"handle", &wrapper->handle},
                     {"kernel", &wrapper->kernel},       {"index", &wrapper->index},
                     {"size", &wrapper->size},           {"value", &wrapper->value},
                     {"arguments", &wrapper->arguments}, {"from", &wrapper->from},
                     {"group", &wrapper->group}};
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        *positions[i].position = position_at(entry, positions[i].key);
    if (wrapper->group && (wrapper->size > wrapper->group || wrapper->value > wrapper->group))
        REFUSE(entry, "'size' and 'value' count within a group, which has %zu", wrapper->group);
    if (wrapper->function && map_add(&entry->config->wrappers, wrapper->function, wrapper))
        REFUSE(entry, "'%s' is described a second time", wrapper->function);
}

static void read_name_rule(const struct entry *entry)
{
    struct name_rule *rule = NEW_WITH(struct name_rule, text_at(entry, "handle"),
                                      text_at(entry, "file"), .where.file = entry->path);
    const json_t *patterns = json_object_get(entry->object, "kernels");
    for (size_t i = 0; json_string_length(json_array_get(patterns, i)); i++)
        LIST_ADD(rule->patterns, json_string_value(json_array_get(patterns, i)));
    if (patterns && (!rule->patterns.count || rule->patterns.count != json_array_size(patterns)))
        REFUSE(entry, "'%s' must be a list of names, such as [\"blur_*\"]", "kernels");
    LIST_ADD(entry->config->names, rule);
}

static const struct section {
    const char *name, *needed, *optional;
    enum wrapper_role role;
} sections[] = {
    {"factories", " function name ", "handle language ", WRAPPER_FACTORY},
    {"setters", " function kernel index value ", "size ", WRAPPER_SETTER},
    {"varargs", " function kernel from group value ", "size index launches ", WRAPPER_VARARGS},
    {"launchers", " function kernel ", "arguments ", WRAPPER_LAUNCHER},
    {"names", " handle kernels ", "file ", WRAPPER_FACTORY},
};

static void read_section(const struct entry *root, const struct section *section)
{
    const json_t *list = json_object_get(root->object, section->name);
    if (list && !json_is_array(list))
        REFUSE(root, "'%s' must be a list of objects", section->name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct entry entry = *root;
        entry.object = json_array_get(list, i);
        entry.label = string_format("entry %zu of '%s'", i + 1, section->name);
        if (!json_is_object(entry.object)) {
            REFUSE(root, "%s must be an object", entry.label);
            continue;
        }
        check_keys(&entry, section->needed, section->optional);
        if (string_equal(section->name, "names"))
            read_name_rule(&entry);
        else
            read_wrapper(&entry, section->role);
    }
}

void config_read(struct config *config, const char *path, struct diagnostics *diagnostics)
{
    struct text content;
    struct json_file file = {path, "config", RULE_AUDIT_CONFIG, .flags = JSON_REJECT_DUPLICATES};
    if (!file_read(&content, path, MAX_SOURCE_BYTES, "config", diagnostics) ||
        !json_file_parse(&file, content, diagnostics))
        return;
    struct entry root = {config, path, "the config", file.root, diagnostics};
    const json_t *format = json_object_get(file.root, "format");
    if (!json_is_object(file.root) || (format && json_number_value(format) != CONFIG_FORMAT)) {
        report(diagnostics, RULE_AUDIT_CONFIG, (struct location){.file = path},
               "a config is one object, whose 'format' is %d for this kstubgen", CONFIG_FORMAT);
        return;
    }
    check_keys(&root, " ", "factories setters varargs launchers names format $schema ");
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        read_section(&root, &sections[i]);
}
