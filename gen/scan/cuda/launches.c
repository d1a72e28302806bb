/* --launched-instances: clang makes each instance that a body uses, and they are asked for by name
 * in the parse that reads signatures. */
#include "clang/naming.h"
#include "clang/spelling.h"
#include "scan/cuda/bodies.h"
#include "scan/spans.h"
#include "support/arena.h"

/* The cast picks among overloaded templates. */
static const char *expression_for(CXCursor instance)
{
    const char *name = name_of_function(instance).text;
    const char *type = name_of_signature(cursor_type(instance)).text;
    return name && type ? string_format("static_cast<__typeof__(%s) &>(%s)", type, name) : NULL;
}

static void add_instance(struct launches *launches, const struct setup *setup, CXCursor cursor)
{
    CXCursor template = clang_getSpecializedCursorTemplate(cursor);
    if (cursor.kind != CXCursor_FunctionDecl || template.kind != CXCursor_FunctionTemplate ||
        !setup->scanner->is_kernel(setup, template))
        return;
    LIST_ADD(launches->instances, NEW_WITH(struct launched_instance, spell_declaration(template),
                                           spell_instance(cursor), expression_for(cursor)));
}

struct survey {
    const struct setup *setup;
    struct launches *launches;
    span_list host_code; /* the user's functions that only the host runs */
    bool has_template;
};

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct survey *survey = data;
    if (cursor_is_scope(cursor))
        return CXChildVisit_Recurse;
    add_instance(survey->launches, survey->setup, cursor);
    if (cursor.kind == CXCursor_FunctionTemplate)
        survey->has_template |= survey->setup->scanner->is_kernel(survey->setup, cursor);
    if (cursor_in_system_header(cursor))
        return CXChildVisit_Continue;
    if (cursor_is_function(cursor) && !cursor_children(cursor, CXCursor_CUDAGlobalAttr).count &&
        !cursor_children(cursor, CXCursor_CUDADeviceAttr).count)
        LIST_ADD(survey->host_code, NEW_WITH(struct span, cursor, cursor_start(cursor),
                                             .end = cursor_end(cursor).offset));
    return cursor_is_record(cursor) || cursor.kind == CXCursor_ClassTemplate
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

/* clang drops a statement that it can't read, and any launch in it. One note says enough. */
static void note_unread(const struct survey *survey, CXTranslationUnit unit)
{
    error_list errors = libclang_errors(unit);
    FOR_EACH (void, error, errors) {
        struct offset place = offset_of(clang_getDiagnosticLocation(error));
        FOR_EACH (struct span, function, survey->host_code) {
            if (function->start.file != place.file || place.offset < function->start.offset ||
                place.offset >= function->end)
                continue;
            report(&survey->launches->doubts, RULE_UNREAD_HOST_CODE,
                   libclang_location(clang_getDiagnosticLocation(error)),
                   "libclang can't read this host code (%s), so an instance that it launches may "
                   "get no stub; ask for any such with '@kstub instantiate'",
                   libclang_message(error));
            return;
        }
    }
}

struct launches *cuda_find_launches(const struct setup *setup)
{
    struct survey survey = {setup, NEW(struct launches), .has_template = false};
    struct parsed parsed;
    if (!setup_parse_bodies(&parsed, setup, &survey.launches->doubts))
        return survey.launches;
    clang_visitChildren(clang_getTranslationUnitCursor(parsed.unit), visit, &survey);
    if (survey.has_template)
        note_unread(&survey, parsed.unit);
    survey.launches->shared_users = cuda_shared_users(setup, parsed.unit);
    libclang_dispose(&parsed);
    return survey.launches;
}
