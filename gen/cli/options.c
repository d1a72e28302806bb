#include "cli/options.h"

#include "support/arena.h"

#include <string.h>

enum {
    SCAN = 1 << COMMAND_SCAN,
    GEN = 1 << COMMAND_GEN,
    CHECK = 1 << COMMAND_CHECK,
    AUDIT = 1 << COMMAND_AUDIT,
    UNIT = 1 << COMMAND_UNIT,
    ANYWHERE = (1 << COMMAND_COUNT) - 1,
};

enum form {
    SWITCH,
    STRING,
    OPTIONAL_STRING, /* only as --option=value */
    STRINGS,
    COUNT,
};

#define AT(member) offsetof(struct options, member)

static const struct option {
    const char *name;
    unsigned commands;
    enum form form;
    size_t offset;
} all_options[] = {
    {"--name", GEN, STRING, AT(name)},
    {"-o", GEN, STRING, AT(output)},
    {"-x", SCAN | GEN, STRING, AT(language)},
    {"--annotations", SCAN | GEN | UNIT, STRING, AT(annotations)},
    {"--launched-instances", SCAN | GEN | UNIT, SWITCH, AT(launched_instances)},
    {"--check-bodies", SCAN | GEN, SWITCH, AT(check_bodies)},
    {"--no-member-stubs", GEN, SWITCH, AT(no_member_stubs)},
    {"--host-header", GEN, STRINGS, AT(host_headers)},
    {"--image", GEN, STRINGS, AT(images)},
    {"--emulate", GEN, STRINGS, AT(emulated)},
    {"--unit", GEN, STRINGS, AT(units)},
    {"--max-param-bytes", SCAN | GEN, COUNT, AT(max_param_bytes)},
    {"--vulkan", SCAN | GEN, OPTIONAL_STRING, AT(vulkan)},
    {"--depfile", GEN | CHECK | AUDIT, STRING, AT(depfile)},
    {"--depfile-target", GEN | CHECK | AUDIT, STRING, AT(depfile_target)},
    {"--signatures", GEN | CHECK, STRINGS, AT(signatures)},
    {"--verify", GEN, SWITCH, AT(verify)},
    {"--manifest", CHECK | AUDIT, STRINGS, AT(manifests)},
    {"--kernel-folder", CHECK | AUDIT, STRINGS, AT(kernel_folders)},
    {"--strict", CHECK | AUDIT, SWITCH, AT(strict)},
    {"--json", SCAN | CHECK | AUDIT, SWITCH, AT(json)},
    {"--sarif", AUDIT, SWITCH, AT(sarif)},
    {"--config", AUDIT, STRING, AT(config)},
    {"-p", GEN | CHECK | AUDIT, STRING, AT(compile_commands)},
    {"-j", SCAN | GEN | CHECK | AUDIT, COUNT, AT(jobs)},
    {"--help", ANYWHERE, SWITCH, AT(help)},
    {"-h", ANYWHERE, SWITCH, AT(help)},
    {"--version", ANYWHERE, SWITCH, AT(version)},
};

const struct command_row all_commands[COMMAND_COUNT] = {
    [COMMAND_NONE] = {"kstubgen", NULL, false},
    [COMMAND_SCAN] = {"scan", command_scan, false},
    [COMMAND_GEN] = {"gen", command_gen, false},
    [COMMAND_CHECK] = {"check", command_check, false},
    [COMMAND_AUDIT] = {"audit", command_audit, true},
    [COMMAND_UNIT] = {"unit", command_unit, false},
};

static enum command find_command(const char *word, struct diagnostics *diagnostics)
{
    string_list names = {0};
    for (enum command command = COMMAND_SCAN; command < COMMAND_COUNT; command++) {
        if (string_equal(word, all_commands[command].name))
            return command;
        LIST_ADD(names, all_commands[command].name);
    }
    const char *all = string_format("; the commands are %s", string_join(&names, ", "));
    REPORT_USAGE(diagnostics, "unknown command '%s'%s", word, string_suggestion(word, &names, all));
    return COMMAND_NONE;
}

/* Finds the option that the argument starts with, and the value that is joined to it, if any. */
static const struct option *find_option(const char *argument, const char **value)
{
    for (const struct option *option = all_options; option < all_options + COUNT_OF(all_options);
         option++) {
        if (!string_starts_with(argument, option->name))
            continue;
        const char *rest = argument + strlen(option->name);
        bool takes_joined_value = option->name[1] != '-' && option->form != SWITCH;
        if (*rest && *rest != '=' && !takes_joined_value)
            continue;
        *value = *rest ? rest + (*rest == '=') : NULL;
        return option;
    }
    return NULL;
}

static void report_unknown(const char *argument, struct diagnostics *diagnostics)
{
    string_list names = {0};
    for (size_t i = 0; i < COUNT_OF(all_options); i++)
        if (all_options[i].name[1] == '-')
            LIST_ADD(names, all_options[i].name);
    const char *name = string_copy_bytes(argument, strcspn(argument, "="));
    REPORT_USAGE(diagnostics, "unknown option '%s'%s", argument,
                 string_suggestion(name, &names, "; compiler flags go after '--'"));
}

static size_t parse_count(const struct option *option, const char *value,
                          struct diagnostics *diagnostics)
{
    uint64_t count;
    if (!string_read_decimal(&count, value) || count == 0)
        REPORT_USAGE(diagnostics, "'%s' takes a positive whole number, not '%s'", option->name,
                     value);
    return count;
}

static void store(struct options *options, const struct option *option, const char *value,
                  struct diagnostics *diagnostics)
{
    void *member = (char *)options + option->offset;
    if (!(option->commands & 1U << options->command))
        REPORT_USAGE(diagnostics, "'%s' is not an option of '%s'", option->name,
                     all_commands[options->command].name);
    else if (option->form == SWITCH && value)
        REPORT_USAGE(diagnostics, "'%s' takes no value", option->name);
    else if (option->form == SWITCH)
        *(bool *)member = true;
    else if (option->form != OPTIONAL_STRING && (!value || !*value))
        REPORT_USAGE(diagnostics, "'%s' needs a value", option->name);
    else if (option->form == COUNT)
        *(size_t *)member = parse_count(option, value, diagnostics);
    else if (option->form == STRINGS)
        LIST_ADD(*(string_list *)member, value);
    else if (*(const char **)member)
        REPORT_USAGE(diagnostics, "'%s' is given twice", option->name);
    else
        *(const char **)member = value ? value : "";
}

static void check_complete(const struct options *options, struct diagnostics *diagnostics)
{
    enum command command = options->command;
    if (command == COMMAND_NONE) {
        REPORT_USAGE(diagnostics, "no command given");
        return;
    }
    bool reads_callers = command == COMMAND_CHECK || command == COMMAND_AUDIT;
    if (options->inputs.count == 0 && !(reads_callers && options->compile_commands))
        REPORT_USAGE(diagnostics, "no input files");
    if (options->json && options->sarif)
        REPORT_USAGE(diagnostics, "give '--json' or '--sarif', not both");
    if (command == COMMAND_UNIT && options->inputs.count > 1)
        REPORT_USAGE(diagnostics, "'unit' takes one source, not %zu", options->inputs.count);
    if (command == COMMAND_CHECK && options->manifests.count == 0)
        REPORT_USAGE(diagnostics, "'check' needs '--manifest FILE'");
    if (command == COMMAND_GEN && !options->name)
        REPORT_USAGE(diagnostics, "'gen' needs '--name NAME'");
    if (command == COMMAND_GEN && !options->output)
        REPORT_USAGE(diagnostics, "'gen' needs '-o DIR'");
    if (options->depfile_target && !options->depfile)
        REPORT_USAGE(diagnostics, "'--depfile-target' needs '--depfile FILE'");
    if (options->name && !string_is_identifier(options->name))
        REPORT_USAGE(diagnostics, "the name '%s' is not a C identifier", options->name);
    if (string_equal(options->name, "kstub"))
        REPORT_USAGE(diagnostics, "the name 'kstub' is the runtime's own prefix");
}

void options_parse(struct options *options, int count, char **arguments,
                   struct diagnostics *diagnostics)
{
    *options = (struct options){.jobs = 1};
    int at = 1;
    if (at < count && arguments[at][0] != '-') {
        options->command = find_command(arguments[at++], diagnostics);
        if (options->command == COMMAND_NONE)
            return;
    }
    for (; at < count && strcmp(arguments[at], "--") != 0; at++) {
        const char *argument = arguments[at], *value = NULL;
        const struct option *option = find_option(argument, &value);
        bool needs_value = option && option->form != SWITCH && option->form != OPTIONAL_STRING;
        if (needs_value && !value && at + 1 < count && !string_starts_with(arguments[at + 1], "--"))
            value = arguments[++at];
        if (option)
            store(options, option, value, diagnostics);
        else if (argument[0] == '-')
            report_unknown(argument, diagnostics);
        else
            LIST_ADD(options->inputs, argument);
    }
    for (at++; at < count; at++)
        LIST_ADD(options->flags, arguments[at]);
    if (!options->help && !options->version && !diagnostics->errors)
        check_complete(options, diagnostics);
}
