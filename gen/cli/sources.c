#include "cli/sources.h"

#include "support/arena.h"
#include "support/file.h"
#include "support/map.h"

#include <string.h>

/* LANGUAGE_COUNT if the extension doesn't tell. */
static enum language language_of_path(const char *path)
{
    const char *extension = strrchr(path_base_name(path), '.');
    enum language language = extension ? 0 : LANGUAGE_COUNT;
    while (language < LANGUAGE_COUNT &&
           !strcasestr(languages[language].extensions, string_format(" %s ", extension)))
        language++;
    return language;
}

bool path_is_device_source(const char *path)
{
    enum language language = language_of_path(path);
    return language != LANGUAGE_COUNT && languages[language].code != CODE_LINKED;
}

/* "cuda, opencl or c". */
static const char *language_options(const char *before, const char *after)
{
    struct text list = {0};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        text_add_format(&list, "%s%s%s%s",
                        !i                       ? ""
                        : i + 1 < LANGUAGE_COUNT ? ", "
                                                 : " or ",
                        before, languages[i].option, after);
    return text_string(&list);
}

static enum language language_of_option(const char *option, struct diagnostics *diagnostics)
{
    for (enum language language = 0; language < LANGUAGE_COUNT; language++)
        if (string_equal(option, languages[language].option))
            return language;
    REPORT_USAGE(diagnostics, "'-x' takes %s, not '%s'", language_options("", ""), option);
    return LANGUAGE_COUNT;
}

static bool has_code(const struct source *source, enum code_origin code)
{
    return source->language != LANGUAGE_COUNT && languages[source->language].code == code;
}

static const struct language_facts *first_language_with(enum code_origin code)
{
    const struct language_facts *language = languages;
    while (language->code != code)
        language++;
    return language;
}

/* -x is for the sources whose extensions don't tell. If all do, it can only mean to overrule. */
static void choose_languages(struct module *module, const char *option,
                             struct diagnostics *diagnostics)
{
    enum language chosen = option ? language_of_option(option, diagnostics) : LANGUAGE_COUNT;
    bool all_tell = true;
    FOR_EACH (struct source, source, module->sources)
        all_tell = all_tell && source->language != LANGUAGE_COUNT;
    FOR_EACH (struct source, source, module->sources) {
        if (option && (all_tell || source->language == LANGUAGE_COUNT))
            source->language = chosen;
        else if (source->language == LANGUAGE_COUNT)
            report(diagnostics, RULE_USAGE, (struct location){.file = source->path},
                   "the extension doesn't tell this file's language; give %s",
                   language_options("'-x ", "'"));
    }
}

/* The tail of `path` that is one folder longer than `tail`. */
static const char *longer_tail(const char *path, const char *tail)
{
    if (tail <= path + 1)
        return tail;
    for (tail--; tail > path && tail[-1] != '/';)
        tail--;
    return tail;
}

/* Tails are taken from absolute paths, so that names don't depend on the working folder. */
static void choose_names(struct module *module)
{
    const char **paths = NEW_ARRAY(const char *, module->sources.count);
    FOR_EACH (struct source, source, module->sources) {
        paths[source->index] = path_in_real_folder(source->path);
        source->name = path_base_name(paths[source->index]);
    }
    for (bool changed = true; changed;) {
        struct map seen = {0}, repeated = {0};
        FOR_EACH (struct source, source, module->sources)
            map_put(map_get(&seen, source->name) ? &repeated : &seen, source->name, source);
        changed = false;
        FOR_EACH (struct source, source, module->sources) {
            if (!map_get(&repeated, source->name))
                continue;
            const char *longer = longer_tail(paths[source->index], source->name);
            changed = changed || longer != source->name;
            source->name = longer;
        }
    }
}

void sources_add(struct module *module, const struct options *options,
                 struct diagnostics *diagnostics)
{
    struct map seen = {0};
    FOR_EACH (const char, path, options->inputs)
        if (!map_add(&seen, path_real(path), path))
            LIST_ADD(module->sources,
                     NEW_WITH(struct source, path, .language = language_of_path(path),
                              .index = module->sources.count));
    const char *option = options->language;
    /* A unit is what an image is compiled from, so its language needn't be told. */
    if (options->command == COMMAND_UNIT && module->sources.count &&
        !has_code(module->sources.items[0], CODE_IMAGE))
        option = first_language_with(CODE_IMAGE)->option;
    choose_languages(module, option, diagnostics);
    choose_names(module);
}

/* An option whose value is [SOURCE=]FILE. */
struct pairing {
    const char *option;
    enum code_origin code; /* of the sources that it is for */
    const char *twice;     /* what a source is given if it has two */
};

typedef LIST(const struct source) source_list;

/* Splits SOURCE=FILE at the first '=' that follows a source, since a path may hold one too. */
static const struct source *named_source(const source_list *sources, const char **file)
{
    for (const char *equals = strchr(*file, '='); equals; equals = strchr(equals + 1, '=')) {
        const char *name = string_copy_bytes(*file, (size_t)(equals - *file));
        FOR_EACH (const struct source, source, *sources)
            if (string_equal(source->name, name) || path_same(source->path, name)) {
                *file = equals + 1;
                return source;
            }
    }
    return NULL;
}

static const char **pair_files(const struct module *module, const string_list *arguments,
                               struct pairing pairing, struct diagnostics *diagnostics)
{
    const char **files = NEW_ARRAY(const char *, module->sources.count);
    source_list suited = {0};
    FOR_EACH (struct source, source, module->sources)
        if (has_code(source, pairing.code))
            LIST_ADD(suited, source);
    FOR_EACH (const char, argument, *arguments) {
        const char *file = argument;
        const struct source *source = named_source(&suited, &file);
        if (!source && suited.count == 1)
            source = suited.items[0];
        if (!source)
            REPORT_USAGE(diagnostics,
                         suited.count
                             ? "'%s %s' is for one of several %s sources; name it as SOURCE=FILE"
                             : "'%s %s' is for a %s source, and there is none",
                         pairing.option, argument, first_language_with(pairing.code)->title);
        else if (files[source->index])
            REPORT_USAGE(diagnostics, "'%s' is given %s", source->path, pairing.twice);
        else
            files[source->index] = file;
    }
    return files;
}

const char **sources_images(const struct module *module, const struct options *options,
                            struct diagnostics *diagnostics)
{
    struct pairing pairing = {"--image", CODE_IMAGE,
                              "two images; for several architectures, give one fatbin"};
    return pair_files(module, &options->images, pairing, diagnostics);
}

const char **sources_emulated(const struct module *module, const struct options *options,
                              struct diagnostics *diagnostics)
{
    struct pairing pairing = {"--emulate", CODE_IMAGE, "two files to translate"};
    return pair_files(module, &options->emulated, pairing, diagnostics);
}

void sources_set_units(struct module *module, const struct options *options,
                       struct diagnostics *diagnostics)
{
    const char **units = pair_files(
        module, &options->units, (struct pairing){"--unit", CODE_LINKED, "two units"}, diagnostics);
    FOR_EACH (struct source, source, module->sources) {
        source->unit = units[source->index];
        if (source->unit && !path_suits_include(path_in_real_folder(source->path)))
            report(diagnostics, RULE_USAGE, (struct location){.file = source->path},
                   "a unit's #include can't name this path; rename it");
    }
}

/* A source's own flags only add to its target's. A C file's command is better than any other. */
static const struct database_entry *plainest_entry(const struct database *database)
{
    const struct database_entry *best = NULL;
    size_t least = SIZE_MAX;
    FOR_EACH (struct database_entry, entry, database->entries) {
        size_t cost =
            database_words(entry).count + (string_ends_with(entry->path, ".c") ? 0 : INT32_MAX);
        best = cost < least ? entry : best;
        least = cost < least ? cost : least;
    }
    return best;
}

void sources_set_commands(const struct database_entry **commands, const struct module *module,
                          const struct options *options, string_list *dependencies,
                          struct diagnostics *diagnostics)
{
    struct database database;
    if (!options->compile_commands ||
        !database_read(&database, options->compile_commands, diagnostics))
        return;
    LIST_ADD(*dependencies, database.path);
    /* Neither a unit nor the module's own source need exist yet, nor their folder. */
    struct map by_path = {0};
    FOR_EACH (struct database_entry, entry, database.entries)
        map_add(&by_path, path_real_so_far(entry->path), entry);
    const struct database_entry *usual = map_get(
        &by_path,
        path_real_so_far(path_from(options->output, string_format("%s.kstub.c", module->name))));
    usual = usual ? usual : plainest_entry(&database);
    commands[module->sources.count] = usual;
    FOR_EACH (struct source, source, module->sources) {
        if (!source_is_linked(source))
            continue;
        const struct database_entry *own =
            source->unit ? map_get(&by_path, path_real_so_far(source->unit)) : NULL;
        own = own ? own : map_get(&by_path, path_real_so_far(source->path));
        commands[source->index] = own ? own : usual;
    }
    for (size_t i = 0; i <= module->sources.count; i++)
        if (commands[i] && !database_require_words(&database, commands[i], diagnostics))
            return;
}
