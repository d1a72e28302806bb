/* audit: the command that reads hand-written launches. */
#include "audit/audit.h"
#include "audit/read/read.h"
#include "calls/commands.h"
#include "calls/includes.h"
#include "calls/scan.h"
#include "clang/include_path.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/sources.h"
#include "manifest/read.h"
#include "scan/scan.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"
#include "support/parallel.h"

#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

struct job {
    const struct compile_command *command;
    struct caller caller;
    struct unit unit;
    bool has_failed;
};

struct run {
    const struct options *options;
    struct module module; /* of the kernel sources, which aren't linked */
    struct catalogue catalogue;
    struct config config;
    LIST(struct job) jobs;
    string_list dependencies;
    time_t started; /* 0 unless progress is to be shown */
    atomic_size_t files_read;
};

static bool shows_progress(const struct run *run)
{
    return run->started && time(NULL) > run->started + 1;
}

static void note_progress(struct run *run)
{
    size_t done = ++run->files_read, count = run->module.sources.count + run->jobs.count;
    if (shows_progress(run))
        fprintf(stderr, ERASE_LINE "kstubgen: read %zu of %zu files%s", done, count,
                done == count ? "; following the launches" : "");
}

static void read_kernels(void *context, size_t index, struct diagnostics *diagnostics)
{
    struct run *run = context;
    struct diagnostics all = {0};
    scan_source(run->module.sources.items[index],
                &(struct scan_options){.flags = run->options->flags}, &all);
    /* The rest is about stubs. */
    FOR_EACH (struct diagnostic, diagnostic, all.all)
        if (rule_severity(diagnostic->rule) == SEVERITY_ERROR)
            diagnostics_add(diagnostics, diagnostic);
    note_progress(run);
}

static void read_caller(void *context, size_t index, struct diagnostics *diagnostics)
{
    struct run *run = context;
    struct job *job = run->jobs.items[index];
    struct walk_client client =
        unit_client(&job->unit, job->command->language == CALLER_CXX, diagnostics);
    scan_caller(&job->caller, job->command, &client, diagnostics);
    report_caller_errors(job->command->path, &job->caller.errors, diagnostics);
    job->has_failed = diagnostics->errors;
    note_progress(run);
}

static void gather_kernels(struct run *run, struct diagnostics *diagnostics)
{
    parallel_for(run->module.sources.count, run->options->jobs, read_kernels, run, diagnostics);
    struct map seen = {0};
    FOR_EACH (struct source, source, run->module.sources) {
        catalogue_add(&run->catalogue, source);
        LIST_ADD_ALL(run->dependencies, source->dependencies);
        FOR_EACH (const char, path, source->dependencies) {
            struct text text;
            if (!map_add(&seen, path, path) && !include_folder_is_system(path_folder(path)) &&
                path_is_regular(path) && file_read(&text, path, MAX_SOURCE_BYTES, "source", NULL))
                LIST_ADD(run->catalogue.texts, text_string(&text));
        }
    }
    FOR_EACH (const char, path, run->options->manifests) {
        const struct module *module = manifest_read(path, diagnostics);
        LIST_ADD(run->dependencies, path);
        if (!module)
            continue;
        FOR_EACH (struct source, source, module->sources)
            catalogue_add(&run->catalogue, source);
    }
}

static void plan(struct run *run, struct diagnostics *diagnostics)
{
    const struct options *options = run->options;
    struct options kernels = {.command = options->command};
    string_list callers = {0};
    FOR_EACH (const char, path, options->inputs) {
        string_list *kind = path_is_device_source(path) ? &kernels.inputs : &callers;
        LIST_ADD(*kind, path);
    }
    if (!kernels.inputs.count && !options->manifests.count)
        REPORT_USAGE(diagnostics,
                     "no kernels; name .cu, .cuh or .cl files, or give '--manifest FILE'");
    if (!callers.count && !options->compile_commands)
        REPORT_USAGE(diagnostics,
                     "no callers; name the C or C++ files that launch, or give '-p DIR'");
    sources_add(&run->module, &kernels, diagnostics);
    if (options->config) {
        config_read(&run->config, options->config, diagnostics);
        LIST_ADD(run->dependencies, options->config);
    }
    /* The callers are all the host code that there is. */
    string_list flags = {0};
    FOR_EACH (const char, flag, options->flags)
        if (!string_equal(flag, "-Xhost"))
            LIST_ADD(flags, flag);
    command_list commands = caller_commands(&callers, &flags, options->compile_commands,
                                            &run->dependencies, diagnostics);
    commands = distinct_commands(&commands);
    struct include_search search = {.dependencies = &(string_list){0}};
    FOR_EACH (struct compile_command, command, commands) {
        expect_headers(&search, command);
        LIST_ADD(run->jobs, NEW_WITH(struct job, .command = command));
    }
}

/* The launches of the callers that parse are judged even if others don't. */
static struct audit judge(struct run *run, struct diagnostics *diagnostics)
{
    parallel_for(run->jobs.count, run->options->jobs, read_caller, run, diagnostics);
    struct program program = {0};
    FOR_EACH (struct job, job, run->jobs) {
        program.is_partial |= job->has_failed;
        LIST_ADD(program.units, &job->unit);
        LIST_ADD_ALL(run->dependencies, job->caller.dependencies);
        FOR_EACH (const char, text, job->unit.kernel_texts)
            LIST_ADD(run->catalogue.texts,
                     string_replace(string_replace(text, "\\n", "\n"), "\\t", " "));
    }
    program_link(&program, &run->config, diagnostics);
    struct audit audit =
        audit_program(&program, &run->catalogue, &run->config, run->options->strict, diagnostics);
    audit_report(&audit, &(struct locator){.folders = run->options->kernel_folders}, diagnostics);
    return audit;
}

void command_audit(struct text *out, const struct options *options, struct diagnostics *diagnostics)
{
    struct run run = {options, .started = isatty(STDERR_FILENO) ? time(NULL) : 0};
    plan(&run, diagnostics);
    if (!diagnostics->errors)
        gather_kernels(&run, diagnostics);
    if (!diagnostics->errors) {
        struct audit audit = judge(&run, diagnostics);
        text_add(out, options->sarif  ? audit_sarif(&audit, diagnostics, KSTUBGEN_VERSION)
                      : options->json ? audit_json(&audit)
                                      : audit_summary(&audit));
    }
    if (shows_progress(&run))
        fputs(ERASE_LINE, stderr);
    write_stamp_depfile(options, &run.dependencies, diagnostics);
}
