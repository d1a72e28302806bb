#include "scan/setup.h"

#include "scan/scanner.h"
#include "support/file.h"
#include "support/input_limits.h"

static const struct scanner *const scanners[LANGUAGE_COUNT] = {
    [LANGUAGE_CUDA] = &cuda_scanner,
    [LANGUAGE_OPENCL] = &opencl_scanner,
    [LANGUAGE_HOST] = &host_scanner,
};

static void read_flags(struct setup *setup, bool drops_includes, struct diagnostics *diagnostics)
{
    static const char forced[] = " -include -imacros ";
    struct flags *flags = &setup->flags;
    *flags = (struct flags){.audience = flags->audience};
    flags_add(flags, &setup->options->flags, NULL);
    size_t given = flags_values(flags, forced).count;
    flags->drops_includes = drops_includes;
    if (setup->options->command)
        flags_add_command(flags, setup->options->command, diagnostics);
    setup->has_commands_includes = flags_values(flags, forced).count > given;
}

bool setup_fall_back(struct setup *setup)
{
    if (setup->has_commands_includes) {
        read_flags(setup, true, NULL);
        return true;
    }
    if (!setup->scanner->can_fall_back || !setup->compiler ||
        !compiler_made_difference(setup->compiler))
        return false;
    setup->compiler = NULL;
    return true;
}

bool setup_forced_stubs(const struct setup *setup, const string_list *files)
{
    FOR_EACH (const char, path, *files)
        if (setup->has_commands_includes && path_is_generated_header(path))
            return true;
    return false;
}

bool setup_start(struct setup *setup, enum language language, const char *path, const char *what,
                 const struct scan_options *options, struct diagnostics *diagnostics)
{
    *setup = (struct setup){scanners[language], options, path, .flags.audience = 1U << language};
    read_flags(setup, false, diagnostics);
    if (!file_read(&setup->text, path, MAX_SOURCE_BYTES, what, diagnostics))
        return false;
    const char *text = text_string(&setup->text);
    if (string_has_utf16_mark(text) || (setup->text.size > 1 && (!text[0] || !text[1]))) {
        report(diagnostics, RULE_SOURCE_ERROR, (struct location){.file = path},
               "this %s is UTF-16 or no text at all, which compilers don't read; save it as UTF-8",
               what);
        return false;
    }
    const struct scanner *scanner = setup->scanner;
    setup->target = target_of(&setup->flags, scanner->is_cxx);
    if (!setup->target.problem && scanner->target_problem)
        setup->target.problem = scanner->target_problem(&setup->target);
    if (setup->target.problem) {
        report(diagnostics, RULE_UNSUPPORTED_TARGET, (struct location){0},
               "cannot scan for the target '%s': %s", setup->target.triple, setup->target.problem);
        return false;
    }
    setup->compiler = scanner->compiler ? scanner->compiler(setup) : NULL;
    return true;
}

struct parse_request setup_request(const struct setup *setup)
{
    struct parse_request request = {
        .path = setup->path,
        .options =
            CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_SkipFunctionBodies,
        .with_instantiations = setup->scanner->is_cxx,
    };
    setup->scanner->add_arguments(&request, setup);
    if (setup->is_like_a_driver) /* whose clang may be older than 15, which made these errors */
        REQUEST_ADD(&request, "-Wno-implicit-int", "-Wno-int-conversion");
    else /* Where C takes a missing type for int, the word before it was an undefined macro. */
        REQUEST_ADD(&request, "-Wno-everything", "-Werror=implicit-int");
    return request;
}

bool setup_parse_bodies(struct parsed *parsed, const struct setup *setup,
                        struct diagnostics *diagnostics)
{
    struct parse_request request = setup_request(setup);
    request.options &= ~(unsigned)CXTranslationUnit_SkipFunctionBodies;
    unsaved_add(&request.files, setup->path, text_string(&setup->text), setup->text.size);
    return compiler_parse(setup->compiler, parsed, &request, diagnostics);
}
