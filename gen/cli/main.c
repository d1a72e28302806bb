#include "clang/libclang.h"
#include "cli/options.h"
#include "support/arena.h"
#include "support/embedded.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_REJECTED = 1,
    EXIT_USAGE = 2,
};

extern const struct embedded_file help_files[];

/* Other threads may be inside libclang, so its exit handlers must not run. */
static void out_of_memory(void)
{
    fputs("kstubgen: error: out of memory [internal]\n", stderr);
    _exit(EXIT_REJECTED);
}

static void run(struct text *out, const struct options *options, struct diagnostics *diagnostics)
{
    const char *help = string_format("%s.txt", all_commands[options->command].name);
    if (options->help)
        text_add(out, embedded_find(help_files, help)->bytes);
    else if (options->version)
        text_add_format(out, "kstubgen %s\n%s\n", KSTUBGEN_VERSION,
                        libclang_library()->description);
    else
        all_commands[options->command].run(out, options, diagnostics);
}

static void print(const struct text *out, struct diagnostics *diagnostics)
{
    if (fwrite(text_string(out), 1, out->size, stdout) != out->size || fflush(stdout) != 0)
        report(diagnostics, RULE_UNWRITABLE_FILE, (struct location){0},
               "cannot write to standard output: %s", strerror(errno));
}

int main(int count, char **arguments)
{
    /* A write past the file size limit should be an error, not the end of the process. */
    signal(SIGXFSZ, SIG_IGN);
    arena_start(out_of_memory);
    struct diagnostics diagnostics = {0};
    struct options options;
    struct text out = {0};
    options_parse(&options, count, arguments, &diagnostics);
    if (!diagnostics.errors)
        run(&out, &options, &diagnostics);
    diagnostics_print(stderr, &diagnostics);
    struct diagnostics late = {0};
    if (!diagnostics.errors || all_commands[options.command].sums_up)
        print(&out, &late);
    diagnostics_print(stderr, &late);

    int status = diagnostics.errors || late.errors ? EXIT_REJECTED : 0;
    FOR_EACH (struct diagnostic, diagnostic, diagnostics.all)
        if (diagnostic->rule == RULE_USAGE)
            status = EXIT_USAGE;
    if (status == EXIT_USAGE)
        fprintf(stderr, "See 'kstubgen %s%s--help'.\n",
                options.command ? all_commands[options.command].name : "",
                options.command ? " " : "");
    arena_release();
    return status;
}
