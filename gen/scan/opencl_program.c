#include "scan/opencl_program.h"

#include "scan/opencl_program_inline.h"
#include "scan/opencl_proof.h"

#include <ctype.h>
#include <string.h>

/* Drivers know "CL2.0" and "CLC++", where clang also takes lower case. */
static const char *standard_option(const char *flag)
{
    char *standard = string_copy(strchr(flag, '=') + 1);
    for (char *at = standard; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    if (!string_starts_with(standard, "CL") || !standard[2])
        return NULL;
    return string_format("-cl-std=%s", standard);
}

/* The flags that clBuildProgram takes and that the text can't carry. */
static const char *build_options(const string_list *flags)
{
    string_list options = {0};
    const char *standard = NULL;
    FOR_EACH (const char, flag, *flags) {
        bool is_clangs_own =
            string_starts_with(flag, "-cl-ext") || string_equal(flag, "-cl-no-stdinc");
        if (string_starts_with(flag, "-cl-std=") || string_starts_with(flag, "-std="))
            standard = standard_option(flag) ? standard_option(flag) : standard;
        else if (string_starts_with(flag, "-cl-") && !is_clangs_own)
            LIST_ADD(options, flag);
    }
    if (standard)
        LIST_ADD(options, standard);
    return options.count ? string_join(&options, " ") : NULL;
}

void opencl_program_embed(struct source *source, const struct opencl_scan *scan,
                          struct diagnostics *diagnostics)
{
    struct search search;
    search_start(&search, source, scan);
    if (search.untraced.file)
        report(diagnostics, RULE_UNEMBEDDED_INCLUDE, search.untraced,
               "the file that is included here can't be embedded; write a plain '#include'");
    if (!inline_program(&source->code, &search, source->name))
        report(diagnostics, RULE_INPUT_LIMIT, (struct location){.file = source->path},
               "with its includes this source is larger than the limit of %d MiB; do its headers "
               "have include guards?",
               MAX_PROGRAM_BYTES >> 20);
    search_dependencies(&source->dependencies, &search);
    source->proof = opencl_proof(scan, diagnostics);
    source->build_options = build_options(scan->flags);
}
