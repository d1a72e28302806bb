#include "calls/commands.h"

#include "support/arena.h"
#include "support/file.h"

#include <string.h>

struct loader {
    struct database database;
    const string_list *extra_flags;
    string_list *dependencies;
    struct diagnostics *diagnostics;
    command_list commands;
};

static enum caller_language language_of(const char *path, const char *compiler, const char *option)
{
    static const char cxx[] = " .cc .cpp .cxx .c++ .cp .C .CPP .hh .hpp .hxx .h++ .tcc .ipp ";
    if (option && string_starts_with(option, "c++"))
        return CALLER_CXX;
    if (option && string_is_among(option, " c c-header "))
        return CALLER_C;
    const char *extension = strrchr(path, '.');
    if (extension && string_is_among(extension, " .c .h "))
        return compiler && strstr(path_base_name(compiler), "++") ? CALLER_CXX : CALLER_C;
    return extension && string_is_among(extension, cxx) ? CALLER_CXX : CALLER_UNKNOWN;
}

/* The entry's flags, if there is one, and then those after --. */
static void add_command(struct loader *loader, const char *path, const struct database_entry *entry)
{
    if (entry && !database_require_words(&loader->database, entry, loader->diagnostics))
        return;
    struct compile_command *command =
        NEW_WITH(struct compile_command, path, .flags.audience = FOR_CALLERS);
    if (entry) {
        flags_add_command(&command->flags, entry, loader->diagnostics);
        command->compiler = database_compiler(entry);
    }
    flags_add(&command->flags, loader->extra_flags, loader->diagnostics);
    command->language = language_of(path, command->compiler, command->flags.language);
    LIST_ADD_ALL(*loader->dependencies, command->flags.files);
    LIST_ADD(loader->commands, command);
}

static void add_named(struct loader *loader, const string_list *callers)
{
    struct map by_path = {0};
    FOR_EACH (const char, caller, *callers)
        map_put(&by_path, path_real(caller), NEW(database_entry_list));
    FOR_EACH (struct database_entry, entry, loader->database.entries) {
        database_entry_list *own = map_get(&by_path, path_real(entry->path));
        if (own)
            LIST_ADD(*own, entry);
    }
    FOR_EACH (const char, caller, *callers) {
        const database_entry_list *own = map_get(&by_path, path_real(caller));
        FOR_EACH (struct database_entry, entry, *own)
            add_command(loader, caller, entry);
        if (!own->count)
            report(loader->diagnostics, RULE_CALLER_FLAGS, (struct location){.file = caller},
                   "%s has no command for this file; leave out -p and give its flags after '--'",
                   loader->database.path);
    }
}

/* By its extension, or by the -x in its command. */
static bool is_c_or_cxx(const struct database_entry *entry)
{
    if (language_of(entry->path, NULL, NULL) != CALLER_UNKNOWN)
        return true;
    struct flags flags = {.audience = FOR_CALLERS};
    flags_add_command(&flags, entry, NULL); /* they may be another language's */
    return language_of(entry->path, NULL, flags.language) != CALLER_UNKNOWN;
}

command_list caller_commands(const string_list *callers, const string_list *flags,
                             const char *database, string_list *dependencies,
                             struct diagnostics *diagnostics)
{
    struct loader loader = {
        .extra_flags = flags, .dependencies = dependencies, .diagnostics = diagnostics};
    if (!database) {
        FOR_EACH (const char, caller, *callers)
            add_command(&loader, caller, NULL);
        return loader.commands;
    }
    if (!database_read(&loader.database, database, diagnostics))
        return loader.commands;
    LIST_ADD(*dependencies, loader.database.path);
    if (callers->count) {
        add_named(&loader, callers);
        return loader.commands;
    }
    FOR_EACH (struct database_entry, entry, loader.database.entries)
        if (is_c_or_cxx(entry))
            add_command(&loader, path_in_real_folder(entry->path), entry);
    return loader.commands;
}

command_list distinct_commands(const command_list *commands)
{
    command_list distinct = {0};
    struct map flag_cache = {0}, seen = {0};
    FOR_EACH (struct compile_command, command, *commands) {
        flags_settle(&command->flags, command->language == CALLER_CXX ? "-xc++" : "-xc",
                     &flag_cache);
        const char *key = string_format("%s\n%d\n%s\n%s\n%s", command->path, command->language,
                                        command->compiler ? command->compiler : "",
                                        command->flags.target ? command->flags.target : "",
                                        string_join(&command->flags.arguments, "\n"));
        if (!map_add(&seen, key, command))
            LIST_ADD(distinct, command);
    }
    return distinct;
}
