/* check: the command that reads callers. */
#include "calls/check.h"
#include "calls/commands.h"
#include "calls/includes.h"
#include "calls/scan.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/signatures.h"
#include "manifest/locate.h"
#include "manifest/read.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/parallel.h"

struct job {
    const struct compile_command *command;
    struct caller caller;
};

struct run {
    struct stub_table stubs;
    LIST(struct job) jobs;
    string_list dependencies;
};

static void read_manifests(struct run *run, const string_list *paths,
                           struct diagnostics *diagnostics)
{
    struct map seen = {0};
    FOR_EACH (const char, path, *paths) {
        const struct module *module =
            map_add(&seen, path_real(path), path) ? NULL : manifest_read(path, diagnostics);
        if (module)
            stubs_add(&run->stubs, module, path, diagnostics);
        LIST_ADD(run->dependencies, path);
    }
}

/* A job for each distinct way of compiling a file that may contain a call. */
static void plan_jobs(struct run *run, const command_list *commands)
{
    struct include_search search = {run->stubs.prefixes, .dependencies = &run->dependencies};
    command_list suspects = {0};
    FOR_EACH (struct compile_command, command, *commands)
        if (caller_may_call(&search, command))
            LIST_ADD(suspects, command);
    suspects = distinct_commands(&suspects);
    FOR_EACH (struct compile_command, command, suspects)
        LIST_ADD(run->jobs, NEW_WITH(struct job, .command = command));
}

static void scan_job(void *context, size_t index, struct diagnostics *diagnostics)
{
    struct run *run = context;
    struct walk_client client = stubs_client(&run->stubs);
    struct job *job = run->jobs.items[index];
    scan_caller(&job->caller, job->command, &client, diagnostics);
}

void command_check(struct text *out, const struct options *options, struct diagnostics *diagnostics)
{
    if (options->signatures.count && options->signatures.count != options->manifests.count) {
        REPORT_USAGE(diagnostics, "give '--signatures' once for each '--manifest', or not at all");
        return;
    }
    struct run run = {0};
    read_manifests(&run, &options->manifests, diagnostics);
    bool has_stubs = !diagnostics->errors;
    command_list commands =
        caller_commands(&options->inputs, &options->flags, options->compile_commands,
                        &run.dependencies, diagnostics);
    if (!has_stubs)
        return;
    plan_jobs(&run, &commands);
    parallel_for(run.jobs.count, options->jobs, scan_job, &run, diagnostics);

    struct call_check check = {.stubs = &run.stubs, .strict = options->strict};
    FOR_EACH (struct job, job, run.jobs) {
        check_calls(&check, &job->caller, diagnostics);
        LIST_ADD_ALL(run.dependencies, job->caller.dependencies);
    }
    if (options->json)
        text_add(out, verdicts_write(&check));
    struct locator locator = {.folders = options->kernel_folders};
    FOR_EACH (struct judged_call, judged, check.calls)
        if (!options->json)
            findings_report(&judged->findings, &locator, diagnostics);
    run.dependencies = signatures_as_dependencies(&run.dependencies, options);
    write_stamp_depfile(options, &run.dependencies, diagnostics);
}
