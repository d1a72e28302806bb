/* A caller's functions and variables. A header's static function is read only once it is named. */
#include "audit/read/read.h"

#include "audit/read/reader.h"
#include "clang/cursors.h"
#include "clang/types.h"
#include "support/file.h"

/* A body, or a global's initialiser. */
struct unread {
    struct function *function;
    CXCursor cursor;
};

/* What libclang takes long to find. */
struct caller_file {
    const char *path, *text;
    size_t size;
};

static struct caller_file *file_of(struct reader *reader, CXFile file)
{
    struct caller_file *known = map_get_at(&reader->files, file);
    if (!known) {
        known = NEW_WITH(struct caller_file, .path = libclang_path(file));
        map_put(&reader->files, address_key(file), known);
    }
    return known;
}

struct location location_of(struct reader *reader, CXCursor cursor, const char *name)
{
    struct location where = {0};
    CXFile file;
    unsigned offset;
    clang_getFileLocation(clang_getCursorLocation(cursor), &file, &where.line, &where.column,
                          &offset);
    if (!file)
        return (struct location){0};
    struct caller_file *known = file_of(reader, file);
    where.file = known->path;
    if (name && !known->text)
        known->text =
            clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, &known->size);
    if (name && known->text && offset < known->size &&
        string_starts_with(known->text + offset, name))
        where.length = (unsigned)strlen(name);
    return where;
}

struct span span_of(struct reader *reader, CXCursor cursor, const char *name)
{
    struct span span = {.where = location_of(reader, cursor, name)};
    CXCursor whole = reader->body.statement;
    if (!clang_isExpression(whole.kind) && whole.kind != CXCursor_DeclStmt &&
        whole.kind != CXCursor_ReturnStmt)
        whole = cursor;
    CXSourceRange extent = clang_getCursorExtent(whole);
    clang_getExpansionLocation(clang_getRangeStart(extent), NULL, &span.first_line, NULL, NULL);
    clang_getFileLocation(clang_getRangeEnd(extent), NULL, &span.last_line, NULL, NULL);
    if (span.first_line > span.where.line || span.last_line < span.where.line)
        span.first_line = span.last_line = span.where.line;
    return span;
}

const char *library_of(CXCursor declaration)
{
    CXCursor outermost = clang_getNullCursor();
    for (CXCursor scope = declaration; clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope))
        outermost = scope.kind == CXCursor_Namespace ? scope : outermost;
    if (clang_Cursor_isNull(outermost))
        return NULL;
    CXString spelling = clang_getCursorSpelling(outermost);
    const char *name = clang_getCString(spelling);
    const char *library = string_equal(name, "cl")                            ? "cl"
                          : *name && string_is_among(name, " std __gnu_cxx ") ? "std"
                                                                              : NULL;
    clang_disposeString(spelling);
    return library;
}

static bool is_foreign(struct reader *reader, CXCursor declaration)
{
    if (cursor_in_system_header(declaration) || (reader->is_cxx && library_of(declaration)))
        return true;
    const char *file = location_of(reader, declaration, NULL).file;
    return !file || libclang_is_built_in(file) || path_is_generated_header(file);
}

static const char *external_key(CXCursor declaration)
{
    return clang_getCursorLinkage(declaration) == CXLinkage_External ? cursor_usr(declaration)
                                                                     : NULL;
}

static void enqueue(struct reader *reader, struct function *function, CXCursor cursor)
{
    function->has_body = true;
    LIST_ADD(reader->queue, NEW_WITH(struct unread, function, cursor));
}

struct callable *callable_of(struct reader *reader, CXCursor function)
{
    CXCursor canonical = clang_getCanonicalCursor(function);
    struct callable *callable = cursor_map_get(&reader->functions, canonical);
    if (callable)
        return callable;
    callable = NEW_WITH(struct callable, .cursor = function, .owner = "");
    cursor_map_add(&reader->functions, canonical, callable);
    struct function *read = &callable->function;
    LIST_ADD(reader->unit->functions, read);
    read->name = libclang_spelling(function);
    read->never_returns = strstr(libclang_type_text(cursor_type(function)), "noreturn");
    read->is_instance = cursor_is_instance(function);
    callable->library = reader->is_cxx ? library_of(function) : NULL;
    if (function.kind != CXCursor_FunctionDecl)
        callable->owner = libclang_spelling(clang_getCursorSemanticParent(function));
    CXCursor definition = clang_getCursorDefinition(function);
    bool is_defined = !clang_Cursor_isNull(definition);
    read->is_system = is_foreign(reader, is_defined ? definition : function);
    read->key = read->is_system ? NULL : external_key(function);
    if (is_defined && !read->is_system)
        enqueue(reader, read, definition);
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang_getOverriddenCursors(function, &overridden, &count);
    for (unsigned i = 0; i < count; i++)
        callable_of(reader, overridden[i])->function.is_overridden = true;
    clang_disposeOverriddenCursors(overridden);
    return callable;
}

struct function *driver_function(struct reader *reader, const char *name)
{
    struct function *function = MAP_GET_OR_NEW(struct function, &reader->drivers, name);
    if (!function->name) {
        *function = (struct function){name, .is_system = true};
        LIST_ADD(reader->unit->functions, function);
    }
    return function;
}

struct variable *new_local(struct reader *reader, enum variable_kind kind, const char *name)
{
    struct function *owner = reader->body.function;
    struct variable *local =
        NEW_WITH(struct variable, kind, name, .owner = owner, .first = owner->code.count);
    local->same = local;
    LIST_ADD(reader->body.locals, local);
    LIST_ADD(reader->body.scope, local);
    return local;
}

/* A field's USR is the same wherever a struct's tag is used again. */
static const char *field_key(struct reader *reader, CXCursor field, const char *name)
{
    struct location where = location_of(reader, field, NULL);
    const char *file = where.file ? where.file : "";
    const char *real = map_get(&reader->real_paths, file);
    if (!real) {
        real = path_real(file);
        map_put(&reader->real_paths, file, real);
    }
    return string_format("%s:%u:%u:%s", name, where.line, where.column, real);
}

static void read_global(struct reader *reader, struct variable *global, CXCursor declaration)
{
    CXCursor definition = clang_getCursorDefinition(declaration);
    global->key = external_key(declaration);
    global->is_defined = !clang_Cursor_isNull(definition);
    if (!global->is_defined ||
        clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(definition)) ||
        cursor_in_system_header(definition))
        return;
    global->initialiser = NEW_WITH(struct function, .name = "");
    LIST_ADD(reader->unit->functions, global->initialiser);
    enqueue(reader, global->initialiser, definition);
}

struct variable *variable_of(struct reader *reader, CXCursor declaration)
{
    CXCursor canonical = clang_getCanonicalCursor(declaration);
    struct variable *variable = cursor_map_get(&reader->variables, canonical);
    if (variable)
        return variable;
    const char *name = libclang_spelling(declaration);
    bool is_field = declaration.kind == CXCursor_FieldDecl;
    if (is_field || clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1) {
        variable =
            NEW_WITH(struct variable, is_field ? VARIABLE_FIELD : VARIABLE_GLOBAL, .name = name);
        variable->same = variable;
        LIST_ADD(reader->unit->variables, variable);
        if (is_field)
            variable->key = field_key(reader, declaration, name);
        else
            read_global(reader, variable, declaration);
    } else {
        variable = new_local(reader, VARIABLE_LOCAL, name);
        /* An instance of a lambda may be read before the function that it is in. */
        CXCursor owner = clang_getCursorSemanticParent(declaration);
        if (reader->is_cxx && cursor_is_function(owner))
            variable->owner = &callable_of(reader, owner)->function;
    }
    cursor_map_add(&reader->variables, canonical, variable);
    CXType type = cursor_type(declaration);
    variable->is_reference = type_is_reference(type);
    variable->is_const = clang_isConstQualifiedType(type);
    while (clang_getArrayElementType(type).kind != CXType_Invalid)
        type = clang_getArrayElementType(type);
    variable->is_kernel =
        host_role_of(variable->is_reference ? clang_getPointeeType(type) : type) == HOST_KERNEL;
    return variable;
}

static void add_param(struct reader *reader, struct variable *param)
{
    struct function *function = reader->body.function;
    param->kind = VARIABLE_PARAMETER;
    param->position = function->params.count;
    LIST_ADD(function->params, param);
}

static void read_params(struct reader *reader, CXCursor definition)
{
    struct body *body = &reader->body;
    if (definition.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(definition))
        add_param(reader, new_local(reader, VARIABLE_PARAMETER, "this"));
    for (int i = 0; i < clang_Cursor_getNumArguments(definition); i++) {
        CXCursor param = clang_Cursor_getArgument(definition, (unsigned)i);
        add_param(reader, variable_of(reader, param));
        body->has_varargs |= strstr(libclang_type_text(cursor_type(param)), "va_list") != NULL;
    }
    if (clang_Cursor_isVariadic(definition)) {
        body->function->extras = new_local(reader, VARIABLE_PARAMETER, NULL);
        body->function->extras->last = SIZE_MAX;
        body->has_varargs = true;
    }
    CXType result = clang_getCanonicalType(clang_getCursorResultType(definition));
    enum CXTypeKind pointee = clang_getPointeeType(result).kind;
    body->returns_reference = type_is_reference(result);
    body->function->returns_lead =
        body->returns_reference || result.kind == CXType_Record || pointee == CXType_Char_S ||
        pointee == CXType_Char_U || pointee == CXType_Pointer || pointee == CXType_FunctionProto ||
        (pointee == CXType_Record && host_role_of(result) <= HOST_KERNEL);
}

static const struct node *this_object(struct reader *reader)
{
    return pointee_node(variable_node(reader, reader->body.function->params.items[0]), NULL);
}

/* Those that the class gives its members, where the constructor has none. */
static void read_default_initialisers(struct reader *reader, CXCursor constructor)
{
    cursor_list fields =
        cursor_children(clang_getCursorSemanticParent(constructor), CXCursor_FieldDecl);
    cursor_list named = cursor_children(constructor, CXCursor_MemberRef);
    FOR_EACH (CXCursor, field, fields) {
        CXCursor value = operands_in(*field).last;
        bool is_set = clang_Cursor_isNull(value) || clang_Cursor_isBitField(*field) ||
                      (type_is_array(cursor_type(*field)) && value.kind != CXCursor_InitListExpr);
        FOR_EACH (CXCursor, member, named)
            is_set |= clang_equalCursors(clang_getCursorReferenced(*member), *field) != 0;
        if (!is_set)
            read_initialiser(reader,
                             field_node(reader, this_object(reader), variable_of(reader, *field)),
                             clang_getCursorType(*field), value);
    }
}

/* A constructor's children name each member or base, and then give its initialiser. */
static void read_definition(struct reader *reader, CXCursor definition)
{
    read_params(reader, definition);
    if (definition.kind == CXCursor_Constructor)
        read_default_initialisers(reader, definition);
    cursor_list children = libclang_children(definition);
    CXCursor member = clang_getNullCursor();
    FOR_EACH (CXCursor, child, children) {
        if (clang_isStatement(child->kind))
            read_statement(reader, *child);
        if (clang_isExpression(child->kind) && definition.kind == CXCursor_Constructor) {
            const struct node *place = this_object(reader);
            bool is_member = member.kind == CXCursor_FieldDecl;
            place = is_member ? field_node(reader, place, variable_of(reader, member)) : place;
            reader->body.statement = *child;
            read_initialiser(reader, place, clang_getCursorType(is_member ? member : *child),
                             *child);
        }
        member = clang_getCursorReferenced(*child);
    }
}

static void note_uses(const struct function *function, const struct node *node, size_t index)
{
    for (; node; node = node->left) {
        if (node->kind == NODE_VARIABLE && node->variable->owner == function &&
            node->variable->last < index)
            node->variable->last = index;
        note_uses(function, node->right, index);
    }
}

/* Settles where paths meet, and how long each variable lives. */
static void finish_body(struct reader *reader)
{
    struct function *function = reader->body.function;
    emit(reader, INSTRUCTION_RETURN);
    struct instruction **code = function->code.items;
    size_t end = function->code.count - 1;
    FOR_EACH (struct label, label, reader->body.all_labels) {
        label->index = label->index > end ? end : label->index;
        code[label->index]->is_join = true;
    }
    FOR_EACH (struct variable, local, reader->body.scope)
        local->last = local->is_escaped ? SIZE_MAX : local->last;
    for (size_t i = 0; i <= end; i++) {
        note_uses(function, code[i]->target, i);
        note_uses(function, code[i]->value, i);
        if (!code[i]->invocation)
            continue;
        note_uses(function, code[i]->invocation->pointer, i);
        FOR_EACH (struct argument, argument, code[i]->invocation->arguments)
            note_uses(function, argument->value, i);
    }
    for (size_t i = 0; i <= end; i++) {
        size_t head = code[i]->label ? code[i]->label->index : SIZE_MAX;
        if (head > i)
            continue;
        code[i]->is_join = true;
        FOR_EACH (struct variable, local, reader->body.locals) {
            if (local->first > head)
                break;
            if (local->last >= head && local->last < i && (local->name || local->first < head))
                local->last = i;
        }
    }
}

static void read_queue(struct reader *reader)
{
    while (reader->queue_head < reader->queue.count) {
        const struct unread *next = reader->queue.items[reader->queue_head++];
        reader->body = (struct body){next->function, .statement = next->cursor};
        if (next->cursor.kind == CXCursor_VarDecl)
            read_initialiser(reader, variable_node(reader, variable_of(reader, next->cursor)),
                             clang_getCursorType(next->cursor),
                             clang_Cursor_getVarDeclInitializer(next->cursor));
        else
            read_definition(reader, next->cursor);
        finish_body(reader);
    }
}

static bool take_declaration(void *context, CXCursor declaration)
{
    struct reader *reader = context;
    if (cursor_in_system_header(declaration) || (reader->is_cxx && library_of(declaration)))
        return true;
    bool is_function = cursor_is_function(declaration);
    if (!is_function && declaration.kind != CXCursor_VarDecl)
        return !cursor_is_scope(declaration) && !(reader->is_cxx && cursor_is_record(declaration));
    if (!clang_isCursorDefinition(declaration))
        return true;
    bool is_helper = clang_Cursor_getStorageClass(declaration) == CX_SC_Static &&
                     !clang_Location_isFromMainFile(clang_getCursorLocation(declaration)) &&
                     clang_Cursor_isFunctionInlined(declaration);
    if (!is_function)
        variable_of(reader, declaration);
    else if (!is_helper)
        callable_of(reader, declaration);
    read_queue(reader);
    return true;
}

static bool wants_no_name(void *context, const char *name)
{
    (void)context, (void)name;
    return false;
}

struct walk_client unit_client(struct unit *unit, bool is_cxx, struct diagnostics *diagnostics)
{
    struct reader *reader = NEW_WITH(struct reader, unit, diagnostics, .is_cxx = is_cxx);
    struct variable *size = NEW_WITH(struct variable, VARIABLE_FIELD, .key = "size()");
    size->same = reader->size_field = size;
    LIST_ADD(unit->variables, size);
    return (struct walk_client){reader, wants_no_name, .takes_declaration = take_declaration};
}
