#include "calls/walk.h"

#include "calls/allowances.h"
#include "calls/tokens.h"
#include "calls/value.h"
#include "clang/cursors.h"
#include "support/arena.h"

#include <string.h>

struct walk {
    const struct walk_client *client;
    struct caller *caller;
    CXTranslationUnit unit;
    bool is_cxx;
    struct comment_reader comments;
    callee_list callees;
    struct map callees_by_name;
    struct map own_functions; /* those that only have a wanted name */
    struct map handled;       /* the references that are accounted for, by hash */
    CXCursor statement;       /* the latest to begin */
};

/* What encloses the cursors being visited. */
struct scope {
    struct walk *walk;
    bool in_template;
    bool in_body;
    CXCursor instance; /* a function, or the null cursor */
};

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data);

/* Returns whether the reference was handled before. */
static bool mark_handled(struct walk *walk, CXCursor reference)
{
    return map_add(&walk->handled, string_format("%x", clang_hashCursor(reference)), walk);
}

/* NULL unless the client wants the cursor's name. Copies no other name. */
static const char *wanted_name(const struct walk *walk, CXCursor cursor)
{
    CXString spelling = clang_getCursorSpelling(cursor);
    const char *name = clang_getCString(spelling);
    name = name && walk->client->wants_name(walk->client->context, name) ? string_copy(name) : NULL;
    clang_disposeString(spelling);
    return name;
}

/* On first use, since a header may declare thousands that a caller never names. */
static const struct declaration *declaration_of(struct callee *callee)
{
    if (callee->declaration)
        return callee->declaration;
    callee->declaration = NEW(struct declaration);
    callee->declaration->where = libclang_cursor_location(callee->function);
    for (int i = 0; i < clang_Cursor_getNumArguments(callee->function); i++) {
        CXCursor cursor = clang_Cursor_getArgument(callee->function, (unsigned)i);
        LIST_ADD(callee->declaration->params,
                 NEW_WITH(struct declared_param, libclang_spelling(cursor),
                          call_type_of(clang_getCursorType(cursor))));
    }
    return callee->declaration;
}

/* The name of the wanted function that a DeclRefExpr stands for, or NULL. */
static const char *referenced_name(const struct walk *walk, CXCursor reference)
{
    CXCursor target = clang_getCursorReferenced(reference);
    if (target.kind != CXCursor_FunctionDecl && target.kind != CXCursor_OverloadedDeclRef)
        return NULL;
    const char *name = wanted_name(walk, target);
    if (!name || target.kind == CXCursor_OverloadedDeclRef)
        return name && map_get(&walk->callees_by_name, name) ? name : NULL;
    /* C declares an unknown function at its first call. */
    bool is_implicit = clang_getCursorType(target).kind == CXType_FunctionNoProto &&
                       !map_get(&walk->own_functions, name);
    return is_implicit || walk->client->wants_function(walk->client->context, target, name) ? name
                                                                                            : NULL;
}

static const char *instance_name(CXCursor function)
{
    const char *name = libclang_string(clang_getCursorDisplayName(function));
    CXCursor owner = clang_getCursorSemanticParent(function);
    if (!cursor_is_instance(owner))
        return name;
    return string_format("%s::%s", libclang_type_text(clang_getCursorType(owner)), name);
}

static void read_places(struct walk *walk, struct call *call, CXCursor whole, CXCursor reference)
{
    CXSourceLocation name = clang_getCursorLocation(reference);
    call->where = libclang_location(name);
    struct location spelled = libclang_location(spelled_location(walk->unit, name));
    if (spelled.line == call->where.line && spelled.column == call->where.column &&
        string_equal(spelled.file, call->where.file))
        call->where.length = (unsigned)strlen(call->name);
    else
        call->spelled = spelled;

    CXSourceRange extent = clang_getCursorExtent(whole);
    unsigned end_line, statement_line;
    clang_getExpansionLocation(clang_getRangeStart(extent), NULL, &call->first_line, NULL, NULL);
    clang_getFileLocation(clang_getRangeEnd(extent), NULL, &end_line, NULL, NULL);
    call->last_line = end_line > call->where.line ? end_line : call->where.line;
    clang_getExpansionLocation(clang_getRangeStart(clang_getCursorExtent(walk->statement)), NULL,
                               &statement_line, NULL, NULL);

    allowance_list *allowances = &call->allowances;
    add_allowances(allowances, &walk->comments, call->where.file, call->first_line,
                   call->last_line);
    add_allowances(allowances, &walk->comments, call->where.file, statement_line, 0);
    add_allowances(allowances, &walk->comments, call->spelled.file, spelled.line, spelled.line);
}

static void read_arguments(struct call *call, CXCursor expression, CXCursor function, bool is_cxx)
{
    call->is_converted = is_cxx && expression.kind == CXCursor_CallExpr &&
                         function.kind == CXCursor_FunctionDecl &&
                         !clang_Cursor_isVariadic(function);
    cursor_list operands = operands_of(expression);
    for (size_t i = 1; i < operands.count; i++)
        LIST_ADD(call->arguments,
                 call_argument_of(*operands.items[i], call->instance != NULL, call->is_converted));
}

static void add_use(const struct scope *scope, enum call_form form, CXCursor whole,
                    CXCursor reference, const char *name)
{
    struct walk *walk = scope->walk;
    struct call *call = NEW_WITH(struct call, form, .name = name);
    struct callee *callee = map_get(&walk->callees_by_name, name);
    call->declaration = callee ? declaration_of(callee) : NULL;
    call->instance = clang_Cursor_isNull(scope->instance) ? NULL : instance_name(scope->instance);
    read_places(walk, call, whole, reference);
    if (form == CALL_PLAIN)
        read_arguments(call, whole, clang_getCursorReferenced(reference), walk->is_cxx);
    LIST_ADD(walk->caller->calls, call);
}

/* clang recovers from a bare name that has overloads by making up an empty call. */
static bool is_made_up(CXCursor call, CXCursor reference)
{
    return clang_Cursor_getNumArguments(call) == 0 &&
           clang_equalRanges(clang_getCursorExtent(call), clang_getCursorExtent(reference));
}

static void add_call(const struct scope *scope, CXCursor expression, CXCursor reference)
{
    const char *name = referenced_name(scope->walk, reference);
    if (!name || is_made_up(expression, reference))
        return;
    mark_handled(scope->walk, reference);
    enum call_form in_template = scope->in_body ? CALL_TEMPLATE : CALL_HIDDEN;
    add_use(scope, scope->in_template ? in_template : CALL_PLAIN, expression, reference, name);
}

/* A callee may be (f), (*f), (fast ? a : b) or a _Generic. */
static void read_callee(const struct scope *scope, CXCursor call, CXCursor callee)
{
    callee = bare_expression(callee);
    if (callee.kind == CXCursor_DeclRefExpr) {
        /* An instance's template argument hangs below a reference that has no name. */
        CXCursor argument = cursor_child(callee, ANY_KIND);
        if (clang_isExpression(argument.kind) && !*libclang_spelling(callee))
            read_callee(scope, call, argument);
        else
            add_call(scope, call, callee);
        return;
    }
    bool is_generic = callee.kind == CXCursor_GenericSelectionExpr;
    bool is_choice = is_generic || callee.kind == CXCursor_ConditionalOperator;
    if (!is_choice && callee.kind != CXCursor_UnaryOperator)
        return;
    cursor_list operands = operands_of(callee);
    for (size_t i = is_choice; i < operands.count; i++) {
        CXCursor operand = *operands.items[i];
        if (!is_generic ||
            clang_equalTypes(clang_getCursorType(operand), clang_getCursorType(callee)))
            read_callee(scope, call, operand);
        else
            mark_handled(scope->walk, bare_expression(operand));
    }
}

/* A constructor call has no callee among its children, and an operator's comes second. */
static void read_call(const struct scope *scope, CXCursor call)
{
    CXCursor first = cursor_child(call, ANY_KIND);
    CXSourceRange argument = clang_getCursorExtent(clang_Cursor_getArgument(call, 0));
    if (clang_isExpression(first.kind) &&
        !clang_equalRanges(clang_getCursorExtent(first), argument))
        read_callee(scope, call, first);
}

/* Even an overload that takes anything refuses a class that can't be copied. clang then keeps the
 * callee and the arguments under an unexposed node that spans more than the callee. */
static bool is_failed_call(const struct scope *scope, CXCursor cursor)
{
    if (cursor.kind != CXCursor_UnexposedExpr || !scope->walk->caller->errors.errors)
        return false;
    CXCursor first = cursor_child(cursor, ANY_KIND);
    CXSourceRange whole = clang_getCursorExtent(cursor), part = clang_getCursorExtent(first);
    return first.kind == CXCursor_DeclRefExpr && operands_of(cursor).count > 1 &&
           clang_equalLocations(clang_getRangeStart(whole), clang_getRangeStart(part));
}

static void read_reference(const struct scope *scope, CXCursor reference)
{
    const char *name = referenced_name(scope->walk, reference);
    if (name && !mark_handled(scope->walk, reference) && !scope->in_template &&
        !clang_isExpression(cursor_child(reference, ANY_KIND).kind))
        add_use(scope, CALL_ADDRESS, reference, reference, name);
}

static bool is_template(enum CXCursorKind kind)
{
    return kind == CXCursor_FunctionTemplate || kind == CXCursor_ClassTemplate ||
           kind == CXCursor_ClassTemplatePartialSpecialization ||
           kind == CXCursor_TypeAliasTemplateDecl;
}

/* Also true of a class template's member that is defined outside it. */
static bool belongs_to_template(CXCursor declaration)
{
    for (; clang_isDeclaration(declaration.kind);
         declaration = clang_getCursorSemanticParent(declaration))
        if (is_template(declaration.kind))
            return true;
    return false;
}

static bool is_generic_lambda(CXCursor lambda)
{
    CXCursor closure = clang_getTypeDeclaration(clang_getCursorType(lambda));
    return cursor_has_child(closure, CXCursor_FunctionTemplate);
}

static enum CXChildVisitResult enter_declaration(const struct scope *outer, CXCursor declaration)
{
    struct scope scope = *outer;
    const struct walk_client *client = scope.walk->client;
    if (client->takes_declaration &&
        (scope.walk->caller->errors.errors || belongs_to_template(declaration) ||
         client->takes_declaration(client->context, declaration)))
        return CXChildVisit_Continue;
    const char *name =
        declaration.kind == CXCursor_FunctionDecl ? wanted_name(scope.walk, declaration) : NULL;
    if (name && client->wants_function(client->context, declaration, name)) {
        struct callee *callee = NEW_WITH(struct callee, name, .function = declaration);
        if (!map_add(&scope.walk->callees_by_name, name, callee))
            LIST_ADD(scope.walk->callees, callee);
        return CXChildVisit_Continue;
    }
    if (name)
        map_put(&scope.walk->own_functions, name, name);
    if (scope.walk->is_cxx) {
        scope.in_template = scope.in_template || belongs_to_template(declaration);
        if (cursor_is_function(declaration) && cursor_is_instance(declaration))
            scope.instance = declaration;
        /* libclang shows the instances of functions, but not of default arguments or members. */
        if (declaration.kind == CXCursor_ParmDecl || declaration.kind == CXCursor_FieldDecl)
            scope.in_body = false;
        else if (cursor_is_function(declaration))
            scope.in_body = true;
    }
    clang_visitChildren(declaration, visit, &scope);
    return CXChildVisit_Continue;
}

/* The visitor passes over the variables of `[s = ...]` and `switch (int s = ...; s)`. */
static void enter_hidden_variable(const struct scope *scope, CXCursor owner, CXCursor use)
{
    CXCursor variable = clang_getCursorReferenced(use);
    struct location start = libclang_location(clang_getCursorLocation(owner));
    struct location where = libclang_location(clang_getCursorLocation(variable));
    if (variable.kind == CXCursor_VarDecl && string_equal(where.file, start.file) &&
        (where.line > start.line || (where.line == start.line && where.column >= start.column)))
        enter_declaration(scope, variable);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const struct scope *scope = data;
    if (clang_isStatement(parent.kind) ? parent.kind != CXCursor_ReturnStmt
                                       : clang_isDeclaration(cursor.kind))
        scope->walk->statement = cursor;
    if (clang_isDeclaration(cursor.kind))
        return enter_declaration(scope, cursor);
    if (cursor.kind == CXCursor_LambdaExpr && !scope->in_template && is_generic_lambda(cursor)) {
        struct scope inner = {scope->walk, true, true, scope->instance};
        clang_visitChildren(cursor, visit, &inner);
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_CallExpr || is_failed_call(scope, cursor))
        read_call(scope, cursor);
    else if (cursor.kind == CXCursor_DeclRefExpr)
        read_reference(scope, cursor);
    else if (cursor.kind == CXCursor_VariableRef)
        enter_hidden_variable(scope, cursor, cursor);
    else if (cursor.kind == CXCursor_SwitchStmt && scope->walk->is_cxx)
        enter_hidden_variable(scope, cursor, bare_expression(cursor_child(cursor, ANY_KIND)));
    return CXChildVisit_Recurse;
}

static void note_unvisited(CXClientData data, const CXIdxEntityRefInfo *info)
{
    const struct scope *scope = data;
    struct walk *walk = scope->walk;
    if (info->cursor.kind != CXCursor_DeclRefExpr || !info->referencedEntity->name ||
        !map_get(&walk->callees_by_name, info->referencedEntity->name))
        return;
    const char *owner = info->parentEntity ? info->parentEntity->name : NULL;
    const char *name = referenced_name(walk, info->cursor);
    if (!name || (owner && map_get(&walk->callees_by_name, owner)) ||
        mark_handled(walk, info->cursor))
        return;
    walk->statement = info->cursor;
    add_use(scope, CALL_HIDDEN, info->cursor, info->cursor, name);
}

/* The visitor skips some corners of C++. The indexer sees into them, though not the arguments. */
static void find_unvisited(struct scope *scope, const struct parsed *parsed)
{
    IndexerCallbacks callbacks = {.indexEntityReference = note_unvisited};
    libclang_index(parsed, callbacks, scope, CXIndexOpt_IndexImplicitTemplateInstantiations);
}

callee_list walk_calls(struct caller *caller, const struct parsed *parsed,
                       const struct walk_client *client, bool is_cxx)
{
    CXTranslationUnit unit = parsed->unit;
    struct walk walk = {.client = client, .caller = caller, .unit = unit, .is_cxx = is_cxx};
    walk.comments = (struct comment_reader){.unit = unit, .all = &caller->allowances};
    struct scope scope = {.walk = &walk, .instance = clang_getNullCursor()};
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, &scope);
    if (is_cxx && walk.callees.count && !caller->errors.errors)
        find_unvisited(&scope, parsed);
    return walk.callees;
}
