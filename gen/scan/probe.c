#include "scan/probe.h"

#include "clang/spelling.h"
#include "support/arena.h"

#include <stdlib.h>
#include <string.h>

#define PROBE_NAME "kstub_probe_"
#define END_NAME PROBE_NAME "end"

struct probe_record {
    struct probe probe;
    const struct probe_place *place;
    const char *at_place, *at_end; /* the texts to add, or NULL */
    CXCursor latest;               /* of a probe that may be included several times */
};

typedef LIST(struct probe_record) record_list;

enum question {
    QUESTION_INTEGER,
    QUESTION_TYPE,
    QUESTION_FUNCTION,
};

static const char *declare(enum question question, const char *name, const char *value_name,
                           const char *text)
{
    if (question == QUESTION_INTEGER)
        return string_format("enum %s { %s = (%s) };", name, value_name, text);
    if (question == QUESTION_TYPE)
        return string_format("typedef %s %s;", text, name);
    return string_format("auto *%s = &%s;", name, text);
}

static const char *declare_at_end(enum question question, size_t index, struct scope_text scope,
                                  const char *text)
{
    const char *name = string_format(PROBE_NAME "%zu", index);
    return string_format("%s%s%s", scope.open,
                         declare(question, name, string_format("%sv", name), text), scope.close);
}

/* The probe of an instance is a template with the kernel's parameters, used at the end of the
 * source, where the arguments have been declared too. */
static void compose_at_place(struct probe_record *record, const struct probes *probes,
                             enum question question, const char *text)
{
    const struct probe_place *place = record->place;
    size_t index = probes->all.count;
    if (place->template_parameters) {
        record->at_place =
            string_format("template <%s> struct kstub_at { %s };", place->template_parameters,
                          declare(question, "kstub_type", "kstub_value", text));
        const char *member =
            string_format("kstub_scope_%zu::kstub_at<%s >::%s", index, place->template_arguments,
                          question == QUESTION_TYPE ? "kstub_type" : "kstub_value");
        record->at_end = declare_at_end(question, index, place->scope, member);
    } else {
        record->at_place =
            declare(question, string_format("KSTUB_UNIQUE_(" PROBE_NAME "%zu_)", index),
                    "KSTUB_UNIQUE_(kstub_value_)", text);
    }
    if (probes->is_cxx)
        record->at_place = string_format(
            "extern \"C++\" { namespace kstub_scope_%zu { %s %s } }", index,
            place->imported ? string_format("using namespace %s;", place->imported) : "",
            record->at_place);
}

static const struct probe *ask(struct probes *probes, enum question question,
                               const struct probe_place *place, struct scope_text scope,
                               const char *text)
{
    const char *key = string_format("%d %p %s %s", (int)question, (void *)place, scope.open, text);
    struct probe_record *record = map_get(&probes->by_key, key);
    if (record)
        return &record->probe;
    record = NEW_WITH(struct probe_record, .probe.is_pending = true, .place = place);
    if (place)
        compose_at_place(record, probes, question, text);
    else
        record->at_end = declare_at_end(question, probes->all.count, scope, text);
    if (place && !place->file) {
        record->at_end = string_format("%s%s%s%s", place->scope.open, record->at_place,
                                       place->scope.close, record->at_end ? record->at_end : "");
        record->at_place = NULL;
    }
    if (place && !record->at_end) {
        record_list *anchored = MAP_GET_OR_NEW(record_list, &probes->by_anchor, place->anchor);
        LIST_ADD(*anchored, record);
    }
    map_put(&probes->by_key, key, record);
    LIST_ADD(probes->all, record);
    return &record->probe;
}

static const struct scope_text file_scope = {"", ""};

const struct probe *probe_integer(struct probes *probes, const struct probe_place *place,
                                  const char *expression)
{
    return ask(probes, QUESTION_INTEGER, place, file_scope, expression);
}

const struct probe *probe_type(struct probes *probes, const struct probe_place *place,
                               const char *type)
{
    return ask(probes, QUESTION_TYPE, place, file_scope, type);
}

const struct probe *probe_function(struct probes *probes, struct scope_text scope, const char *name)
{
    return ask(probes, QUESTION_FUNCTION, NULL, scope, name);
}

bool probe_integer_value(int64_t *value, const struct probe *probe)
{
    if (probe->is_pending || probe->error)
        return false;
    cursor_list constants = cursor_children(probe->answer, CXCursor_EnumConstantDecl);
    CXCursor constant = constants.count ? *constants.items[0] : clang_getNullCursor();
    enum CXTypeKind kind = clang_getCanonicalType(clang_getEnumDeclIntegerType(probe->answer)).kind;
    bool is_unsigned = kind <= CXType_UInt128;
    *value = is_unsigned ? (int64_t)clang_getEnumConstantDeclUnsignedValue(constant)
                         : clang_getEnumConstantDeclValue(constant);
    /* clang drops an initialiser that names an invalid declaration, with no further error. */
    return !clang_Cursor_isNull(constant) && cursor_has_child(constant, ANY_KIND) &&
           !(is_unsigned && *value < 0);
}

cursor_list probes_answers(const struct probes *probes)
{
    cursor_list answers = {0};
    FOR_EACH (struct probe_record, record, probes->all)
        if (!record->probe.is_pending && !record->probe.error)
            LIST_ADD(answers, &record->probe.answer);
    return answers;
}

const char *probe_anchor(CXCursor function)
{
    return string_format("%s %s", spell_declaration(function),
                         libclang_type_text(cursor_type(function)));
}

void probes_write(struct probes *probes, struct parse_request *request, const struct setup *setup)
{
    struct editor *editor = &probes->editor;
    *editor = (struct editor){0};
    probes->parsed = probes->all.count;
    probes->saw_end = false;
    /* A skipped body that lacks its closing brace swallows the rest of the file without a word. Two
     * newlines, since the last line may end in a backslash. */
    editor_insert(editor, setup->path, setup->text.size, "\n\ntypedef int " END_NAME ";\n", NULL);
    FOR_EACH (struct probe_record, record, probes->all) {
        record->probe = (struct probe){.error = "it isn't valid here"};
        record->latest = clang_getNullCursor();
        if (record->at_place)
            editor_insert(editor, record->place->file, record->place->offset,
                          string_format(" %s ", record->at_place), record);
        if (record->at_end)
            editor_insert(editor, setup->path, setup->text.size,
                          string_format("%s\n", record->at_end), record);
    }
    unsaved_add(&request->files, setup->path, text_string(&setup->text), setup->text.size);
    editor_apply_all(editor, &request->files);
    if (probes->by_anchor.count)
        REQUEST_ADD(request, "-DKSTUB_PASTE_(a,b)=a##b", "-DKSTUB_JOIN_(a,b)=KSTUB_PASTE_(a,b)",
                    "-DKSTUB_UNIQUE_(a)=KSTUB_JOIN_(a,__COUNTER__)");
}

static void answer(struct probe_record *record, CXCursor cursor)
{
    if (!clang_Cursor_isNull(cursor) && !clang_isInvalidDeclaration(cursor))
        record->probe = (struct probe){.answer = cursor};
}

bool probes_take_declaration(struct probes *probes, CXCursor cursor)
{
    if (cursor.kind == CXCursor_FunctionDecl && probes->by_anchor.count &&
        !cursor_in_system_header(cursor)) {
        const record_list *anchored = map_get(&probes->by_anchor, probe_anchor(cursor));
        for (size_t i = 0; anchored && i < anchored->count; i++)
            answer(anchored->items[i], anchored->items[i]->latest);
    }
    if (cursor.kind != CXCursor_TypedefDecl &&
        (!probes->parsed || (cursor.kind != CXCursor_EnumDecl && cursor.kind != CXCursor_VarDecl)))
        return false;
    const char *name = libclang_spelling(cursor);
    if (!string_starts_with(name, PROBE_NAME))
        return false;
    if (string_equal(name, END_NAME)) {
        probes->saw_end = clang_getCursorLexicalParent(cursor).kind == CXCursor_TranslationUnit;
        return true;
    }
    size_t index = strtoul(name + strlen(PROBE_NAME), NULL, 10);
    if (index >= probes->parsed)
        return false;
    struct probe_record *record = probes->all.items[index];
    if (record->at_end)
        answer(record, cursor);
    else
        record->latest = cursor;
    return true;
}

static struct probe_record *record_at(const struct probes *probes, CXDiagnostic diagnostic)
{
    struct offset place = offset_of(clang_getDiagnosticLocation(diagnostic));
    return editor_owner_at(&probes->editor, libclang_path(place.file), place.offset);
}

bool probes_take_error(struct probes *probes, CXDiagnostic error)
{
    if (!probes->parsed)
        return false;
    struct probe_record *record = record_at(probes, error);
    const char *message = libclang_message(error);
    /* An error inside a template has a note at the place that instantiated it. */
    CXDiagnosticSet notes = clang_getChildDiagnostics(error);
    for (unsigned i = 0; !record && i < clang_getNumDiagnosticsInSet(notes); i++)
        record = record_at(probes, clang_getDiagnosticInSet(notes, i));
    if (record && !record->probe.has_clang_error)
        record->probe = (struct probe){.error = message, .has_clang_error = true};
    return record != NULL;
}
