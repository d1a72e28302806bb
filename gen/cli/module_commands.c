/* scan, gen and unit: the commands that read kernel sources. */
#include "check/check.h"
#include "cli/code.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/signatures.h"
#include "cli/sources.h"
#include "emit/emit.h"
#include "link/link.h"
#include "manifest/write.h"
#include "scan/scan.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/parallel.h"
#include "vulkan/vulkan.h"

#include <string.h>

struct run {
    const struct options *options;
    struct module module;
    struct scan_options scan;
    struct vulkan_settings vulkan;
    const char **images, **emulated;
    const struct database_entry **commands; /* see sources_set_commands() */
    string_list dependencies;
    struct output *generated;
};

/* Returns false if the command line leaves nothing worth scanning. */
static bool start(struct run *run, const struct options *options, struct diagnostics *diagnostics)
{
    *run = (struct run){
        .options = options,
        .module.name = options->name,
        .module.omits_member_stubs = options->no_member_stubs,
        .scan.flags = options->flags,
        .scan.read_bodies = options->vulkan != NULL,
        .scan.check_bodies = options->check_bodies,
        .scan.launched_instances = options->launched_instances,
        .scan.embed = options->command == COMMAND_GEN,
    };
    sources_add(&run->module, options, diagnostics);
    run->images = sources_images(&run->module, options, diagnostics);
    run->emulated = sources_emulated(&run->module, options, diagnostics);
    sources_set_units(&run->module, options, diagnostics);
    run->commands = NEW_ARRAY(const struct database_entry *, run->module.sources.count + 1);
    sources_set_commands(run->commands, &run->module, options, &run->dependencies, diagnostics);
    run->scan.read_pointees = options->host_headers.count > 0;
    FOR_EACH (struct source, source, run->module.sources)
        run->scan.read_pointees |= !diagnostics->errors && source_is_linked(source);
    scan_check_flags(&options->flags, diagnostics);
    if (options->vulkan)
        vulkan_settings_parse(&run->vulkan, options->vulkan, diagnostics);
    if (options->annotations && !diagnostics->errors) {
        run->scan.annotations = annotation_file_read(options->annotations, diagnostics);
        LIST_ADD(run->dependencies, options->annotations);
    }
    return !diagnostics->errors;
}

static const struct scan_options *options_with_command(const struct run *run, size_t index)
{
    struct scan_options *options = NEW_COPY(struct scan_options, &run->scan);
    options->command = run->commands[index];
    return options;
}

static void read_source(void *context, size_t index, struct diagnostics *diagnostics)
{
    struct run *run = context;
    struct source *source = run->module.sources.items[index];
    scan_source(source, options_with_command(run, index), diagnostics);
    drop_unlaunchable_instances(source, diagnostics);
    const char *image = run->images[index], *emulated = run->emulated[index];
    mark_list marks = image || emulated ? image_marks(source) : (mark_list){0};
    struct diagnostics unlaunchable = {0};
    FOR_EACH (struct variant, variant, source->variants)
        check_launchable(variant, &unlaunchable);
    /* Where both refuse a parameter, our message names the field, and clang's doesn't. */
    diagnostics_append(diagnostics, unlaunchable.errors ? &unlaunchable : &source->refusals);
    FOR_EACH (struct variant, variant, source->variants)
        check_annotations(variant, diagnostics);
    code_attach(source, &marks, image, emulated, diagnostics);
}

static void use_host_headers(struct run *run, struct diagnostics *diagnostics)
{
    type_list types = {0};
    struct map by_name = {0};
    FOR_EACH (const char, path, run->options->host_headers) {
        const char *name = path_base_name(path), *earlier = map_add(&by_name, name, path);
        if (earlier && !path_same(earlier, path))
            report(diagnostics, RULE_USAGE, (struct location){.file = path},
                   "the stubs include a host header by its file name, which '%s' has too; rename "
                   "one, or give a header that includes both",
                   earlier);
        if (earlier)
            continue;
        if (!path_suits_include(name))
            report(diagnostics, RULE_USAGE, (struct location){.file = path},
                   "#include can't name this header; rename it");
        scan_host_header(&types, &run->dependencies, path,
                         options_with_command(run, run->module.sources.count), diagnostics);
        LIST_ADD(run->module.host_headers, name);
    }
    check_host_types(&run->module, &types, diagnostics);
}

/* Every stage runs whatever the earlier ones found, so that one run reports all the errors. */
static bool build_module(struct run *run, struct diagnostics *diagnostics)
{
    struct module *module = &run->module;
    parallel_for(module->sources.count, run->options->jobs, read_source, run, diagnostics);
    /* The kernel that a key is meant for may be in a source that failed. */
    if (!diagnostics->errors)
        annotation_file_report_unused(run->scan.annotations, diagnostics);
    merge_variants(module, diagnostics);
    check_variant_pointees(module, diagnostics);
    collect_families(module, diagnostics);
    collect_types(module, diagnostics);
    use_host_headers(run, diagnostics);
    check_param_bytes(module, run->options->max_param_bytes, diagnostics);
    if (run->options->vulkan && !diagnostics->errors)
        plan_vulkan(module, &run->vulkan, diagnostics);
    if (!diagnostics->errors && module->kernels.count == 0)
        report(diagnostics, RULE_NO_KERNELS, (struct location){0}, "the sources define no kernel");
    return !diagnostics->errors;
}

void command_scan(struct text *out, const struct options *options, struct diagnostics *diagnostics)
{
    struct run run;
    if (start(&run, options, diagnostics) && build_module(&run, diagnostics))
        text_add(out, options->json ? manifest_write(&run.module) : emit_table(&run.module));
}

static const char *emit_manifest(const struct module *module, struct diagnostics *diagnostics)
{
    (void)diagnostics;
    return manifest_write(module);
}

/* In the order in which they are put in place. */
enum {
    GENERATED_MANIFEST,
    GENERATED_SOURCE,
    GENERATED_HEADER
};

static const struct {
    const char *extension;
    const char *(*emit)(const struct module *module, struct diagnostics *diagnostics);
} generated_files[] = {
    [GENERATED_MANIFEST] = {"json", emit_manifest},
    [GENERATED_SOURCE] = {"c", emit_source},
    [GENERATED_HEADER] = {"h", emit_header},
};

static void generate_file(void *context, size_t index, struct diagnostics *diagnostics)
{
    struct run *run = context;
    const char *folder = run->options->output;
    run->generated[index] = (struct output){
        string_format("%s%s%s.kstub.%s", folder, string_ends_with(folder, "/") ? "" : "/",
                      run->module.name, generated_files[index].extension),
        generated_files[index].emit(&run->module, diagnostics)};
}

static void note_unproved(const struct source *source, struct diagnostics *diagnostics)
{
    report(
        diagnostics, RULE_UNPROVED_VARIANT, (struct location){.file = source->path},
        "no compiler proves the host variants of this file, so their stubs are right only if "
        "kstubgen has the compiler's flags; give '--unit %s=FILE', and compile FILE in its place",
        source->name);
}

/* An output that is an input, or another output, would destroy that. */
static void check_distinct(const struct output *outputs, size_t count, const string_list *inputs,
                           struct diagnostics *diagnostics)
{
    struct map taken = {0};
    FOR_EACH (const char, path, *inputs)
        map_put(&taken, path_real(path), "read");
    for (size_t i = 0; i < count; i++) {
        const char *use = map_add(&taken, path_real_so_far(outputs[i].path), "written");
        if (use)
            report(diagnostics, RULE_UNWRITABLE_FILE, (struct location){.file = outputs[i].path},
                   "cannot write this file: it is also %s for another purpose", use);
    }
}

void command_gen(struct text *out, const struct options *options, struct diagnostics *diagnostics)
{
    (void)out;
    struct run run;
    if (!start(&run, options, diagnostics) || !build_module(&run, diagnostics))
        return;
    emit_prepare(&run.module);
    struct output *outputs =
        NEW_ARRAY(struct output, 1 + options->signatures.count + run.module.sources.count +
                                     COUNT_OF(generated_files));
    bool has_depfile = options->depfile && !options->verify;
    struct output *signatures = outputs + has_depfile;
    size_t count = has_depfile + options->signatures.count;
    FOR_EACH (struct source, source, run.module.sources) {
        LIST_ADD_ALL(run.dependencies, source->dependencies);
        if (run.images[source->index])
            LIST_ADD(run.dependencies, run.images[source->index]);
        if (run.emulated[source->index])
            LIST_ADD(run.dependencies, run.emulated[source->index]);
        if (source->unit)
            outputs[count++] =
                (struct output){source->unit, emit_unit(&run.module, source, diagnostics)};
        else if (source_is_linked(source) && source->variants.count)
            note_unproved(source, diagnostics);
    }
    run.generated = outputs + count;
    count += COUNT_OF(generated_files);
    parallel_for(COUNT_OF(generated_files), options->jobs, generate_file, &run, diagnostics);
    for (size_t i = 0; i < options->signatures.count; i++) {
        signatures[i].path = options->signatures.items[i];
        if (!diagnostics->errors)
            signatures[i].content = signatures_text(run.generated[GENERATED_MANIFEST].content,
                                                    run.generated[GENERATED_HEADER].content);
    }
    const char *target =
        options->depfile_target ? options->depfile_target : outputs[count - 1].path;
    if (has_depfile)
        outputs[0] =
            (struct output){options->depfile, depfile_text(target, &run.dependencies, diagnostics)};
    check_distinct(outputs, count, &run.dependencies, diagnostics);
    if (!diagnostics->errors)
        (options->verify ? outputs_verify : outputs_write)(outputs, count, diagnostics);
}

void command_unit(struct text *out, const struct options *options, struct diagnostics *diagnostics)
{
    struct run run;
    if (!start(&run, options, diagnostics))
        return;
    run.scan.unit = out;
    scan_source(run.module.sources.items[0], &run.scan, diagnostics);
}
