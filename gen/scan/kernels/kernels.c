#include "scan/kernels/kernels.h"

#include "annotations/annotations.h"
#include "clang/cursors.h"
#include "clang/naming.h"
#include "clang/spelling.h"
#include "scan/errors.h"
#include "scan/scanner.h"
#include "support/arena.h"
#include "support/input_limits.h"

#include <string.h>

struct pass {
    struct attempt *attempt;
    struct reading *reading;
    struct diagnostics *diagnostics;
    struct functions functions;
    struct type_reader types;
    found_list all;              /* those that say `skip` too */
    struct cursor_map by_cursor; /* of those */
    struct map overloads;        /* how many have each qualified name */
    struct map launched;         /* the templates whose launched instances have been asked for */
};

/* "ns_k". With C linkage a function has one name, whatever namespace it is in. */
static const char *plain_name(CXCursor cursor)
{
    const char *name = libclang_spelling(cursor);
    const char *qualified = spell_declaration(cursor);
    if (string_equal(name, qualified) ||
        (cursor.kind == CXCursor_FunctionDecl && !clang_isInvalidDeclaration(cursor) &&
         string_equal(name, cursor_symbol(cursor))))
        return name;
    return string_replace(qualified, "::", "_");
}

static const char *add_paragraph(const char *text, const char *paragraph)
{
    return text && paragraph ? string_format("%s\n\n%s", text, paragraph) : text ? text : paragraph;
}

/* Returns the documentation: the definition's, or else a prototype's. */
static struct documentation read_comments(struct annotations *annotations,
                                          const struct function *function,
                                          struct diagnostics *diagnostics)
{
    struct documentation doc = {0};
    FOR_EACH (struct declaration, declaration, function->declarations) {
        struct documentation own = {0};
        FOR_EACH (struct comment, comment, declaration->preamble.comments) {
            struct documentation part =
                annotations_parse_comment(annotations, comment->text, comment->start, diagnostics);
            own.text = add_paragraph(own.text, part.text);
            own.for_stub = add_paragraph(own.for_stub, part.for_stub);
        }
        bool wins = declaration == function->definition;
        doc.text = own.text && (wins || !doc.text) ? own.text : doc.text;
        doc.for_stub = own.for_stub && (wins || !doc.for_stub) ? own.for_stub : doc.for_stub;
    }
    return doc;
}

/* The same for an instance. The comments may name thousands, so they are read once for all, and
 * add_template() has reported their mistakes. */
static struct documentation inherit_comments(const struct found_kernel *instance,
                                             struct diagnostics *diagnostics)
{
    struct function *template = instance->function;
    if (!template->commented) {
        template->commented = NEW(struct annotations);
        template->doc = read_comments(template->commented, template, &(struct diagnostics){0});
    }
    annotations_inherit(&instance->variant->annotations, template->commented, diagnostics);
    return template->doc;
}

static void apply_file(struct annotations *annotations, const struct pass *pass,
                       const struct function *function, string_list names,
                       struct diagnostics *diagnostics)
{
    const struct setup *setup = pass->reading->setup;
    if (!setup->options->annotations)
        return;
    CXCursor cursor = function->declarations.items[0]->cursor;
    LIST_ADD(names, spell_declaration(cursor));
    LIST_ADD(names, plain_name(cursor));
    LIST_ADD(names, libclang_spelling(cursor));
    annotation_file_apply(annotations, setup->options->annotations, setup->path, &names,
                          diagnostics);
}

static struct found_kernel *add_kernel(struct pass *pass, struct function *function,
                                       CXCursor cursor)
{
    struct found_kernel *kernel =
        cursor_map_get(&pass->by_cursor, clang_getCanonicalCursor(cursor));
    if (kernel)
        return kernel;
    kernel = NEW_WITH(struct found_kernel, NEW(struct variant), cursor, .function = function);
    struct variant *variant = kernel->variant;
    variant->source = pass->reading->setup->source;
    variant->where = libclang_cursor_location(function->definition->cursor);
    variant->name = plain_name(cursor);
    variant->qualified = spell_instance(cursor);
    if (cursor_is_instance(cursor)) {
        kernel->place.template_arguments = name_template_arguments(cursor);
        variant->name =
            string_format("%s%s", variant->name, types_name_arguments(&pass->types, cursor));
    }
    ++*MAP_GET_OR_NEW(size_t, &pass->overloads, variant->qualified);
    cursor_map_add(&pass->by_cursor, clang_getCanonicalCursor(cursor), kernel);
    LIST_ADD(pass->all, kernel);
    return kernel;
}

/* The kernel that the expression names beside the template. If there is none, `why` says why, or
 * stays NULL while the probe is pending. */
static struct found_kernel *add_named(struct pass *pass, CXCursor template, const char *expression,
                                      const char **why)
{
    struct scope_text scope = cursor_scope_text(clang_getCursorSemanticParent(template));
    const struct probe *probe = probe_function(&pass->reading->probes, scope, expression);
    if (probe->is_pending)
        return NULL;
    cursor_list names =
        probe->error ? (cursor_list){0} : cursor_descendants(probe->answer, CXCursor_DeclRefExpr);
    FOR_EACH (CXCursor, name, names) {
        CXCursor cursor = clang_getCursorReferenced(*name);
        struct function *function = functions_get(&pass->functions, cursor);
        if (!function && !clang_Cursor_isNull(cursor))
            function = functions_get(&pass->functions, clang_getSpecializedCursorTemplate(cursor));
        if (function && function->definition)
            return add_kernel(pass, function, cursor);
    }
    *why = probe->error ? probe->error : "it is no kernel that this source defines";
    if (strstr(*why, "overloaded function type"))
        *why = "its arguments don't pick out exactly one template";
    return NULL;
}

static void request_instance(struct pass *pass, CXCursor template,
                             const struct instance_request *request)
{
    const char *why = NULL;
    struct found_kernel *kernel = add_named(pass, template, request->spelling, &why);
    if (why)
        report(pass->diagnostics, RULE_BAD_INSTANCE, request->where, "cannot instantiate '%s': %s",
               request->spelling, why);
    if (!kernel)
        return;
    kernel->is_named_by_user = true;
    if (request->name && kernel->request_name && !string_equal(request->name, kernel->request_name))
        report(pass->diagnostics, RULE_BAD_INSTANCE, request->where,
               "'%s' is already named '%s', and an instance has one name", request->spelling,
               kernel->request_name);
    else if (request->name)
        kernel->request_name = request->name;
}

/* Returns whether the source launches any. */
static bool request_launched(struct pass *pass, CXCursor template)
{
    const struct launches *launches = pass->reading->setup->launches;
    const char *name = spell_declaration(template);
    if (!launches || map_add(&pass->launched, name, name))
        return false;
    bool has_any = false;
    FOR_EACH (struct launched_instance, instance, launches->instances) {
        if (!string_equal(instance->template, name))
            continue;
        has_any = true;
        const char *why = NULL;
        if (instance->expression)
            add_named(pass, template, instance->expression, &why);
        else
            why = "a lambda or a local type is among its arguments, and has no name";
        if (why)
            report(pass->diagnostics, RULE_UNSTUBBED_INSTANCE, libclang_cursor_location(template),
                   "the launched instance '%s' gets no stub: %s", instance->qualified, why);
    }
    return has_any;
}

static const char *instance_key(CXCursor instance)
{
    return string_format("%s %s", spell_instance(instance), probe_anchor(instance));
}

static void add_template(struct pass *pass, struct function *function)
{
    CXCursor cursor = function->definition->cursor;
    struct annotations annotations = {0};
    read_comments(&annotations, function, pass->diagnostics);
    apply_file(&annotations, pass, function, (string_list){0}, pass->diagnostics);
    function->is_skipped = annotations.skip;
    if (annotations.skip)
        return;
    FOR_EACH (CXCursor, instance, function->instances) {
        const char *key = instance_key(*instance);
        if (!pass->reading->probes.parsed)
            map_put(&pass->attempt->own_instances, key, pass->attempt);
        /* One that a probe made counts only if that probe has no error. */
        if (map_get(&pass->attempt->own_instances, key))
            add_kernel(pass, function, *instance);
    }
    FOR_EACH (struct instance_request, request, annotations.instances)
        request_instance(pass, cursor, request);
    function->wants_instances = !request_launched(pass, cursor) && !annotations.instances.count &&
                                !function->instances.count;
}

static void annotate_kernel(struct pass *pass, struct found_kernel *kernel)
{
    struct variant *variant = kernel->variant;
    string_list names = {0};
    if (*(size_t *)map_get(&pass->overloads, variant->qualified) > 1) {
        LIST_ADD(names, variant->name);
        variant->name =
            string_format("%s%s", variant->name, types_name_params(&pass->types, kernel->cursor));
    }
    LIST_ADD(names, variant->name);
    LIST_ADD(names, variant->qualified);
    if (kernel->request_name)
        LIST_ADD(names, kernel->request_name);
    struct annotations *annotations = &variant->annotations;
    struct diagnostics found = {0};
    variant->doc = kernel->function->is_template
                       ? inherit_comments(kernel, &found)
                       : read_comments(annotations, kernel->function, &found);
    apply_file(annotations, pass, kernel->function, names, &found);
    /* A mistake in a template's annotations would come again with each instance. */
    if (!kernel->function->is_template || (found.errors && !pass->diagnostics->errors))
        diagnostics_append(pass->diagnostics, &found);
    if (kernel->request_name || annotations->name)
        variant->name = kernel->request_name ? kernel->request_name : annotations->name;

    struct function *template =
        functions_get(&pass->functions, clang_getSpecializedCursorTemplate(kernel->cursor));
    if (template) {
        annotations->skip |= template->is_skipped;
        template->wants_instances = false;
    } else if (annotations->instances.count) {
        report(pass->diagnostics, RULE_BAD_INSTANCE, annotations->instances.items[0]->where,
               "instantiate() belongs before a template, and '%s' is none", variant->qualified);
    }
    if (annotations->host && !pass->reading->setup->scanner->needs_mark)
        report(pass->diagnostics, RULE_HOST_VARIANT, variant->where,
               "'%s' is annotated 'host', which is for functions in C sources", variant->qualified);
}

/* In C, a function is a kernel only if it says so. */
static bool is_wanted(struct pass *pass, const struct found_kernel *kernel)
{
    const struct annotations *annotations = &kernel->variant->annotations;
    if (annotations->skip || annotations->host || !pass->reading->setup->scanner->needs_mark)
        return !annotations->skip;
    FOR_EACH (struct declaration, declaration, kernel->function->declarations) {
        FOR_EACH (struct comment, comment, declaration->preamble.comments) {
            if (comment->has_annotations)
                report(pass->diagnostics, RULE_UNATTACHED_ANNOTATION, comment->annotation,
                       "this annotation applies to no kernel: add 'host' to make '%s' one",
                       kernel->variant->qualified);
        }
    }
    return false;
}

static struct diagnostics refused_parameters(const struct reading *reading)
{
    struct diagnostics refusals = {0};
    FOR_EACH (void, error, reading->errors) {
        if (error_refuses_parameter(error))
            libclang_report(&refusals, RULE_SOURCE_ERROR, error);
    }
    return refusals;
}

static const struct variant *kernel_named(const struct pass *pass, const char *qualified)
{
    FOR_EACH (struct found_kernel, kernel, pass->all)
        if (string_equal(kernel->variant->qualified, qualified))
            return kernel->variant;
    return NULL;
}

/* A header may declare the kernels of other sources, each of which reads its annotations there. */
static void report_undefined(const struct pass *pass, const struct declaration *prototype)
{
    FOR_EACH (struct comment, comment, prototype->preamble.comments) {
        if (!comment->has_annotations)
            continue;
        const char *name = spell_declaration(prototype->cursor);
        const struct variant *namesake = kernel_named(pass, name);
        if (!namesake && !string_equal(comment->start.file, pass->reading->setup->path))
            continue;
        struct diagnostic *warning =
            report(pass->diagnostics, RULE_MAYBE_UNATTACHED_ANNOTATION, comment->annotation,
                   "this annotation is ignored, because this source doesn't define the '%s' that "
                   "follows it; put it before the definition",
                   name);
        if (namesake)
            report_note(warning, namesake->where, "this '%s' has other parameters", name);
    }
}

static void report_unused(const struct pass *pass)
{
    bool has_looked = pass->reading->setup->launches;
    FOR_EACH (struct function, function, pass->functions.all) {
        for (size_t i = 0; !function->definition && i < function->declarations.count; i++)
            report_undefined(pass, function->declarations.items[i]);
        if (!function->wants_instances || !function->definition)
            continue;
        CXCursor cursor = function->definition->cursor;
        report(pass->diagnostics, RULE_NO_INSTANCE, libclang_cursor_location(cursor),
               "template '%s' has no explicit instantiation%s, so it gets no stub; ask for one "
               "with '@kstub instantiate(%s<...>)'%s, or say '@kstub skip'",
               spell_declaration(cursor), has_looked ? " and no launch" : "",
               libclang_spelling(cursor), has_looked ? "" : " or '--launched-instances'");
    }
    comments_report_unattached(pass->reading, pass->diagnostics);
}

static bool kernels_read(struct reading *reading, void *context, struct diagnostics *diagnostics)
{
    /* What follows an error in the source is noise, so it waits until those have been judged. */
    struct diagnostics later = {0};
    struct pass pass = {context, reading, &later, .functions = functions_find(reading),
                        .types = {reading, &later, .depth = 0}};
    FOR_EACH (struct function, function, pass.functions.all) {
        if (function->is_template)
            add_template(&pass, function);
        else if (function->definition)
            add_kernel(&pass, function, function->definition->cursor);
    }
    found_list *found = &pass.attempt->found;
    *found = (found_list){0};
    cursor_list roots = {0};
    FOR_EACH (struct found_kernel, kernel, pass.all) {
        annotate_kernel(&pass, kernel);
        if (is_wanted(&pass, kernel)) {
            LIST_ADD(*found, kernel);
            LIST_ADD(roots, &kernel->cursor);
        }
    }
    if (!errors_judge(reading, &roots, diagnostics))
        return false;
    if (found->count > MAX_KERNELS) {
        report(diagnostics, RULE_INPUT_LIMIT, found->items[MAX_KERNELS]->variant->where,
               "this source has %zu kernels, and the limit is %d", found->count, MAX_KERNELS);
        return false;
    }
    FOR_EACH (struct found_kernel, kernel, *found) {
        kernel->is_requested = kernel->function->is_template &&
                               !map_get(&pass.attempt->own_instances, instance_key(kernel->cursor));
        kernel->variant->is_only_launched = kernel->is_requested && !kernel->is_named_by_user;
        kernel_read_signature(kernel, &pass.types, &later);
    }
    kernels_part_namesakes(found);
    pass.attempt->globals = globals_read(reading, &later);
    reading->setup->source->refusals = refused_parameters(reading);
    report_unused(&pass);
    diagnostics_append(diagnostics, &later);
    return !pass.types.passed_limit;
}

struct attempt *attempt_run(const struct setup *setup)
{
    struct attempt *attempt = NEW_WITH(struct attempt, .setup = *setup);
    attempt->reading = reading_start(&attempt->setup);
    reading_run(&attempt->reading, kernels_read, attempt, &attempt->diagnostics);
    if (!attempt->diagnostics.errors)
        kernels_evaluate(&attempt->found, setup, &attempt->diagnostics);
    return attempt;
}

void attempt_end(struct attempt *attempt)
{
    reading_end(&attempt->reading);
    FOR_EACH (struct attempt, other, attempt->others)
        reading_end(&other->reading);
}
