#include "cli/sources.h"

#include "support/arena.h"
#include "support/file.h"
#include "support/map.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *extension, *option;
    enum language language;
} spellings[] = {
    {".cu", "cuda", LANGUAGE_CUDA},
    {".cuh", "cuda", LANGUAGE_CUDA},
    {".cl", "opencl", LANGUAGE_OPENCL},
    {".c", "c", LANGUAGE_HOST},
};

/* LANGUAGE_COUNT if the extension doesn't tell. */
static enum language language_of_path(const char *path)
{
    const char *extension = strrchr(path_base_name(path), '.');
    for (size_t i = 0; extension && i < COUNT_OF(spellings); i++)
        if (strcasecmp(extension, spellings[i].extension) == 0)
            return spellings[i].language;
    return LANGUAGE_COUNT;
}

static enum language language_of_option(const char *option, struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (string_equal(option, spellings[i].option))
            return spellings[i].language;
    report(diagnostics, RULE_USAGE, (struct location){0}, "'-x' takes cuda, opencl or c, not '%s'",
           option);
    return LANGUAGE_COUNT;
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
                   "the extension doesn't tell this file's language; give '-x cuda', '-x opencl' "
                   "or '-x c'");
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
        paths[source->index] = string_format("%s/%s", path_real(path_folder(source->path)),
                                             path_base_name(source->path));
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
    FOR_EACH (const char, path, options->inputs) {
        const char *identity = path_real(path);
        if (map_get(&seen, identity))
            continue;
        map_put(&seen, identity, path);
        struct source *source = NEW(struct source);
        source->path = path;
        source->index = module->sources.count;
        source->language = language_of_path(path);
        LIST_ADD(module->sources, source);
    }
    choose_languages(module, options->command == COMMAND_UNIT ? "cuda" : options->language,
                     diagnostics);
    choose_names(module);
}

/* Splits SOURCE=FILE at the first '=' that follows a CUDA source, since a path may hold one too. */
static const struct source *image_source(const struct module *module, const char **image)
{
    for (const char *equals = strchr(*image, '='); equals; equals = strchr(equals + 1, '=')) {
        const char *name = string_copy_bytes(*image, (size_t)(equals - *image));
        FOR_EACH (struct source, source, module->sources)
            if (source->language == LANGUAGE_CUDA &&
                (string_equal(source->name, name) || path_same(source->path, name))) {
                *image = equals + 1;
                return source;
            }
    }
    return NULL;
}

const char **sources_images(const struct module *module, const struct options *options,
                            struct diagnostics *diagnostics)
{
    const char **images = NEW_ARRAY(const char *, module->sources.count);
    LIST(const struct source) cuda = {0};
    FOR_EACH (struct source, source, module->sources)
        if (source->language == LANGUAGE_CUDA)
            LIST_ADD(cuda, source);
    struct location nowhere = {0};
    FOR_EACH (const char, argument, options->images) {
        const char *image = argument;
        const struct source *source = image_source(module, &image);
        if (!source && cuda.count == 1)
            source = cuda.items[0];
        if (!source)
            report(diagnostics, RULE_USAGE, nowhere, "'--image %s' is for %s", argument,
                   cuda.count ? "one of several CUDA sources; name it as SOURCE=FILE"
                              : "a CUDA source, and there is none");
        else if (images[source->index])
            report(diagnostics, RULE_USAGE, nowhere,
                   "'%s' is given two images; for several architectures, give one fatbin",
                   source->path);
        else
            images[source->index] = image;
    }
    return images;
}
