/* Statements, as branches and jumps. A loop has one jump back, which is its last instruction. */
#include "audit/read/reader.h"

#include "calls/tokens.h"

/* A `switch`, whose tests are read before its body. */
struct selection {
    struct cursor_map labels; /* of its cases */
    const struct node *value;
    struct label *fallback;
    struct reader *reader;
};

static enum CXChildVisitResult read_child(CXCursor cursor, CXCursor parent, CXClientData reader)
{
    (void)parent;
    read_statement(reader, cursor);
    return CXChildVisit_Continue;
}

/* A variable whose address was taken may be used until its block ends. */
static void read_block(struct reader *reader, CXCursor block)
{
    variable_list outer = reader->body.scope;
    reader->body.scope = (variable_list){0};
    clang_visitChildren(block, read_child, reader);
    size_t end = reader->body.function->code.count;
    FOR_EACH (struct variable, local, reader->body.scope)
        if (local->is_escaped && local->last < end)
            local->last = end;
    reader->body.scope = outer;
}

/* The children after any declarations, which this reads. */
static cursor_list after_declarations(struct reader *reader, CXCursor statement, size_t least)
{
    cursor_list children = libclang_children(statement);
    while (children.count > least && !clang_isExpression(children.items[0]->kind)) {
        read_statement(reader, *children.items[0]);
        children.items++;
        children.count--;
    }
    return children;
}

static void read_if(struct reader *reader, CXCursor statement)
{
    cursor_list parts = after_declarations(reader, statement, 2);
    for (; parts.count > 3; parts.count--)
        read_statement(reader, **parts.items++);
    if (parts.count < 2)
        return;
    struct label *other = new_label(reader);
    read_condition(reader, *parts.items[0], other, NULL);
    read_statement(reader, *parts.items[1]);
    if (parts.count == 3) {
        struct label *end = new_label(reader);
        emit_jump(reader, end);
        place_label(reader, other);
        read_statement(reader, *parts.items[2]);
        other = end;
    }
    place_label(reader, other);
}

struct loop {
    struct label *head, *next_round, *end;
};

static struct loop start_loop(struct reader *reader)
{
    struct loop loop = {new_label(reader), new_label(reader), new_label(reader)};
    /* Two loops must not start at one instruction. */
    emit_jump(reader, loop.head);
    place_label(reader, loop.head);
    return loop;
}

static void read_loop_body(struct reader *reader, const struct loop *loop, CXCursor statement)
{
    struct body *body = &reader->body;
    struct label *after_loop = body->after_loop, *next_round = body->next_round;
    body->after_loop = loop->end;
    body->next_round = loop->next_round;
    read_statement(reader, statement);
    body->after_loop = after_loop;
    body->next_round = next_round;
    place_label(reader, loop->next_round);
}

static void end_loop(struct reader *reader, const struct loop *loop)
{
    emit_jump(reader, loop->head);
    place_label(reader, loop->end);
}

static void read_while(struct reader *reader, CXCursor statement)
{
    struct loop loop = start_loop(reader);
    cursor_list parts = after_declarations(reader, statement, 2);
    if (parts.count == 2) {
        read_condition(reader, *parts.items[0], loop.end, loop.head);
        read_loop_body(reader, &loop, *parts.items[1]);
    }
    end_loop(reader, &loop);
}

static void read_do(struct reader *reader, CXCursor statement)
{
    cursor_list parts = libclang_children(statement);
    if (parts.count != 2)
        return;
    struct loop loop = start_loop(reader);
    read_loop_body(reader, &loop, *parts.items[0]);
    read_condition(reader, *parts.items[1], loop.end, loop.head);
    /* do { ... } while (0) is no loop. */
    const struct function *function = reader->body.function;
    const struct node *test = function->code.items[function->code.count - 1]->value;
    if (test && test->kind == NODE_INTEGER && !test->integer &&
        function->code.count == loop.next_round->index + 1)
        place_label(reader, loop.end);
    else
        end_loop(reader, &loop);
}

static void read_for(struct reader *reader, CXCursor statement)
{
    cursor_list children = libclang_children(statement);
    bool is_written[3] = {false};
    if (children.count == 4)
        is_written[0] = is_written[1] = is_written[2] = true;
    bool is_clear = children.count == 4 ||
                    (read_for_parts(is_written, statement) &&
                     children.count == 1U + is_written[0] + is_written[1] + is_written[2]);
    CXCursor parts[3];
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = is_clear && is_written[i] ? *children.items[next++] : clang_getNullCursor();
    read_statement(reader, parts[0]);
    struct loop loop = start_loop(reader);
    for (; next + 1 < children.count; next++)
        read_statement(reader, *children.items[next]);
    if (!is_clear || is_written[1])
        read_condition(reader, parts[1], loop.end, loop.head);
    read_loop_body(reader, &loop, *children.items[next]);
    read_statement(reader, parts[2]);
    end_loop(reader, &loop);
}

static void read_range_for(struct reader *reader, CXCursor statement)
{
    cursor_list parts = libclang_children(statement);
    if (parts.count < 3)
        return;
    CXCursor declaration = *parts.items[parts.count - 3];
    CXCursor given = without_casts(*parts.items[parts.count - 2]);
    const struct node *range = read_expression(reader, given);
    range = pointee_node(in_temporary(reader, bare_address(as_place(reader, range))), NULL);
    long long length = clang_getArraySize(cursor_type(given));
    const struct node *index = in_temporary(reader, integer_node(0));
    struct loop loop = start_loop(reader);
    const struct node *size =
        length >= 0 ? integer_node(length) : field_node(reader, range, reader->size_field);
    emit_branch(reader, operation_node(OPERATOR_LESS, index, size), loop.end, loop.head);
    if (declaration.kind == CXCursor_VarDecl) {
        struct variable *variable = variable_of(reader, declaration);
        const struct node *element =
            typed_node(element_node(range, index), cursor_type(declaration));
        emit_assign(reader, variable_node(reader, variable),
                    variable->is_reference ? bare_address(element) : element);
    }
    read_loop_body(reader, &loop, *parts.items[parts.count - 1]);
    emit_assign(reader, index, operation_node(OPERATOR_ADD, index, integer_node(1)));
    end_loop(reader, &loop);
}

static enum CXChildVisitResult test_case(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    struct selection *selection = data;
    struct reader *reader = selection->reader;
    if (cursor.kind == CXCursor_SwitchStmt || !clang_isStatement(cursor.kind))
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_CaseStmt && cursor.kind != CXCursor_DefaultStmt)
        return CXChildVisit_Recurse;
    struct label *label = new_label(reader);
    cursor_map_add(&selection->labels, cursor, label);
    if (cursor.kind == CXCursor_DefaultStmt) {
        selection->fallback = label;
        return CXChildVisit_Recurse;
    }
    cursor_list parts = libclang_children(cursor);
    /* A range of cases has a third child. */
    const struct node *matches = parts.count == 2 ? operation_node(OPERATOR_EQUAL, selection->value,
                                                                   constant_of(*parts.items[0]))
                                                  : &unknown_node;
    emit_branch(reader, operation_node(OPERATOR_EQUAL, matches, integer_node(0)), label, NULL);
    return CXChildVisit_Recurse;
}

static void read_switch(struct reader *reader, CXCursor statement)
{
    cursor_list parts = after_declarations(reader, statement, 2);
    if (parts.count < 2)
        return;
    struct body *body = &reader->body;
    struct label *after_loop = body->after_loop, *end = new_label(reader);
    struct selection *outer = body->selection, selection = {.fallback = end, .reader = reader};
    selection.value = in_temporary(reader, read_rvalue(reader, *parts.items[parts.count - 2]));
    clang_visitChildren(statement, test_case, &selection);
    emit_jump(reader, selection.fallback);
    body->selection = &selection;
    body->after_loop = end;
    read_statement(reader, *parts.items[parts.count - 1]);
    body->selection = outer;
    body->after_loop = after_loop;
    place_label(reader, end);
}

static struct label *label_named(struct reader *reader, CXCursor cursor)
{
    const char *name = libclang_spelling(cursor);
    struct label *label = map_get(&reader->body.labels, name);
    if (!label) {
        label = new_label(reader);
        map_put(&reader->body.labels, name, label);
    }
    return label;
}

/* Labels nest, so a long row of cases is read in a loop. */
static void read_labelled(struct reader *reader, CXCursor cursor)
{
    while (cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_CaseStmt ||
           cursor.kind == CXCursor_DefaultStmt) {
        const struct selection *selection = reader->body.selection;
        struct label *label = cursor.kind == CXCursor_LabelStmt ? label_named(reader, cursor)
                              : selection ? cursor_map_get(&selection->labels, cursor)
                                          : NULL;
        if (label)
            place_label(reader, label);
        cursor_list parts = libclang_children(cursor);
        cursor = parts.count ? *parts.items[parts.count - 1] : clang_getNullCursor();
    }
    read_statement(reader, cursor);
}

static void read_return(struct reader *reader, CXCursor statement)
{
    CXCursor value = operands_in(statement).first;
    const struct node *result = NULL;
    if (!clang_Cursor_isNull(value))
        result = reader->body.returns_reference
                     ? address_node(reader, read_expression(reader, value), value)
                     : read_rvalue(reader, value);
    emit(reader, INSTRUCTION_RETURN)->value = result;
}

/* A handler is followed from where the `try` starts. */
static void read_try(struct reader *reader, CXCursor statement)
{
    cursor_list parts = libclang_children(statement);
    struct label *end = new_label(reader);
    for (size_t i = 0; i < parts.count; i++) {
        struct label *next = new_label(reader);
        if (i + 1 < parts.count)
            emit_branch(reader, &unknown_node, next, NULL);
        read_statement(reader, *parts.items[i]);
        emit_jump(reader, end);
        place_label(reader, next);
    }
    place_label(reader, end);
}

static void read_kind(struct reader *reader, CXCursor cursor)
{
    static const struct {
        enum CXCursorKind kind;
        void (*read)(struct reader *reader, CXCursor statement);
    } readers[] = {
        {CXCursor_CompoundStmt, read_block},   {CXCursor_IfStmt, read_if},
        {CXCursor_WhileStmt, read_while},      {CXCursor_DoStmt, read_do},
        {CXCursor_ForStmt, read_for},          {CXCursor_CXXForRangeStmt, read_range_for},
        {CXCursor_SwitchStmt, read_switch},    {CXCursor_CaseStmt, read_labelled},
        {CXCursor_DefaultStmt, read_labelled}, {CXCursor_LabelStmt, read_labelled},
        {CXCursor_ReturnStmt, read_return},    {CXCursor_CXXTryStmt, read_try},
        {CXCursor_VarDecl, read_variable},
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (readers[i].kind == cursor.kind) {
            readers[i].read(reader, cursor);
            return;
        }
    }
    if (cursor.kind == CXCursor_BreakStmt || cursor.kind == CXCursor_ContinueStmt)
        emit_jump(reader, cursor.kind == CXCursor_BreakStmt ? reader->body.after_loop
                                                            : reader->body.next_round);
    else if (cursor.kind == CXCursor_GotoStmt)
        emit_jump(reader, label_named(reader, cursor_child(cursor, CXCursor_LabelRef)));
    else if (clang_isExpression(cursor.kind))
        read_expression(reader, cursor);
    else if (clang_isStatement(cursor.kind))
        clang_visitChildren(cursor, read_child, reader);
}

void read_statement(struct reader *reader, CXCursor cursor)
{
    if (!descend(reader, cursor))
        return;
    if (cursor.kind != CXCursor_VarDecl)
        reader->body.statement = cursor;
    read_kind(reader, cursor);
    reader->body.depth--;
}
