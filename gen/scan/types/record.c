/* Structs, classes and unions: their fields, their bases, and whether their bytes can be copied. */
#include "scan/types/types.h"

#include "clang/naming.h"
#include "clang/spelling.h"
#include "clang/types.h"
#include "scan/scanner.h"
#include "support/arena.h"
#include "support/input_limits.h"

#include <limits.h>
#include <string.h>

/* Every TYPE_RECORD that a reader makes is the start of one of these. */
struct record {
    struct type type;
    size_t height;          /* structs and arrays inside one another, this one included */
    size_t field_total;     /* as MAX_RECORD_FIELDS counts them */
    string_list names;      /* of a class: all that it and its bases declare, once for each time */
    bool has_unknown_names; /* one of several bases may declare any name */
};

/* A direct base of the record that is being read. */
struct base {
    struct type *type;
    size_t offset;
    bool is_hidden;
};

struct type *types_refuse_depth(struct type_reader *reader, CXType type)
{
    struct type *refused = types_new(TYPE_UNSUPPORTED, type);
    refused->problem = "is nested too deeply";
    if (!reader->passed_limit)
        report(reader->diagnostics, RULE_INPUT_LIMIT,
               reader->param.file ? reader->param
                                  : (struct location){.file = reader->reading->setup->path},
               "a type has structs and arrays more than %d deep inside one another",
               MAX_TYPE_DEPTH);
    reader->passed_limit = true;
    return refused;
}

static void count_member(struct record *record, const struct type *member)
{
    size_t height = 1;
    for (; member->kind == TYPE_ARRAY; member = member->element)
        height++;
    record->field_total++;
    if (member->kind == TYPE_RECORD) {
        height += ((const struct record *)member)->height;
        record->field_total += ((const struct record *)member)->field_total;
    }
    if (height > record->height)
        record->height = height;
}

static bool passes_limit(struct type_reader *reader, struct record *record, CXType type)
{
    if (record->height > MAX_TYPE_DEPTH)
        types_refuse_depth(reader, type);
    if (record->field_total > MAX_RECORD_FIELDS && !reader->passed_limit) {
        report(reader->diagnostics, RULE_INPUT_LIMIT, record->type.where,
               "'%s' has more than %d fields, counting those of the structs in it",
               record->type.spelling, MAX_RECORD_FIELDS);
        reader->passed_limit = true;
    }
    return reader->passed_limit;
}

static void read_fields(struct type_reader *reader, struct record *record, CXType type)
{
    cursor_list cursors = type_fields(type);
    struct field *fields = NEW_ARRAY(struct field, cursors.count);
    for (size_t i = 0; i < cursors.count; i++) {
        fields[i].type = types_read(reader, clang_getCursorType(*cursors.items[i]));
        count_member(record, fields[i].type);
    }
    if (passes_limit(reader, record, type))
        return;
    for (size_t i = 0; i < cursors.count; i++) {
        CXCursor cursor = *cursors.items[i];
        struct field *field = &fields[i];
        long long offset = clang_Cursor_getOffsetOfField(cursor);
        if (offset < 0)
            record->type.problem = "has a field whose place isn't known";
        field->name = spell_name(cursor);
        field->bit_offset = offset < 0 ? 0 : (size_t)offset;
        field->is_bit_field = clang_Cursor_isBitField(cursor);
        field->bit_width = field->is_bit_field ? (size_t)clang_getFieldDeclBitWidth(cursor) : 0;
        field->where = libclang_cursor_location(cursor);
        field->is_hidden =
            is_hidden_member(cursor) ||
            (field->is_bit_field && clang_isVolatileQualifiedType(cursor_type(cursor)));
        record->type.member_count += *field->name || !field->is_bit_field;
        LIST_ADD(record->type.fields, field);
    }
}

static bool assigns_from_own_type(CXCursor method)
{
    if (!string_equal(libclang_spelling(method), "operator="))
        return false;
    CXType from = cursor_type(clang_Cursor_getArgument(method, 0));
    if (type_is_reference(from))
        from = clang_getPointeeType(from);
    return clang_equalLocations(clang_getCursorLocation(type_definition(from)),
                                clang_getCursorLocation(clang_getCursorSemanticParent(method)));
}

/* Why this member keeps its class from being trivially copyable, or NULL. */
static const char *member_problem(CXCursor member)
{
    if (member.kind == CXCursor_CXXBaseSpecifier)
        return clang_isVirtualBase(member) ? "has a virtual base class" : NULL;
    if (clang_CXXMethod_isVirtual(member))
        return "has a virtual function";
    if (clang_CXXMethod_isDefaulted(member) ||
        clang_getCursorAvailability(member) == CXAvailability_NotAvailable)
        return NULL;
    if (member.kind == CXCursor_Destructor)
        return "has a destructor";
    if (clang_CXXConstructor_isCopyConstructor(member))
        return "has a copy constructor";
    if (clang_CXXConstructor_isMoveConstructor(member))
        return "has a move constructor";
    if (member.kind == CXCursor_CXXMethod && assigns_from_own_type(member))
        return "has an assignment operator";
    return NULL;
}

/* An instance of a template shows no members, so this gives the template's, with `pattern` set. */
static cursor_list members_of(CXCursor declaration, CXCursor *pattern)
{
    *pattern = clang_getSpecializedCursorTemplate(declaration);
    CXCursor definition = clang_getCursorDefinition(*pattern);
    if (!clang_Cursor_isNull(definition))
        *pattern = definition;
    /* An explicit specialisation has its own, but an explicit instantiation has only a name. */
    cursor_list own = libclang_children(declaration);
    bool is_written_out = clang_Cursor_isNull(*pattern);
    FOR_EACH (CXCursor, child, own)
        is_written_out |=
            clang_isDeclaration(child->kind) || child->kind == CXCursor_CXXBaseSpecifier;
    if (is_written_out)
        *pattern = clang_getNullCursor();
    return is_written_out ? own : libclang_children(*pattern);
}

/* The base that a template's base specifier stands for in the instance `derived`. It is invalid if
 * that isn't known, or not yet. */
static CXType base_type(struct type_reader *reader, CXType derived, CXCursor pattern,
                        CXCursor specifier)
{
    CXType written = clang_getCursorType(specifier);
    if (clang_getCanonicalType(written).kind == CXType_Record)
        return clang_getCanonicalType(written);
    const char *name = libclang_type_text(written);
    cursor_list parameters = cursor_template_parameters(pattern);
    for (unsigned i = 0; pattern.kind == CXCursor_ClassTemplate && i < parameters.count; i++) {
        CXCursor parameter = *parameters.items[i];
        if (parameter.kind == CXCursor_TemplateTypeParameter &&
            string_equal(libclang_spelling(parameter), name) &&
            !strstr(cursor_print(parameter, false), "..."))
            return clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(derived, i));
    }
    /* A base's own name is a member of the class that derives from it. */
    name = libclang_spelling(clang_getTypeDeclaration(written));
    CXType none = {CXType_Invalid, {NULL, NULL}};
    if (!string_is_identifier(name) || string_equal(name, libclang_spelling(pattern)))
        return none;
    const struct probe *probe =
        probe_type(&reader->reading->probes, NULL,
                   string_format("struct %s::%s", spell_for_compiler(derived), name));
    if (probe->is_pending || probe->error)
        return none;
    return clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(probe->answer));
}

static bool base_offset(int64_t *offset, struct type_reader *reader, CXType derived, CXType base)
{
    /* Under __builtin_constant_p, clang folds what is otherwise no constant expression. */
    const char *distance = string_format("(long)(%s *)(%s *)4096 - 4096", spell_for_compiler(base),
                                         spell_for_compiler(derived));
    const char *folded =
        string_format("__builtin_constant_p(%s) ? %s : %s", distance, distance, distance);
    return probe_integer_value(offset, probe_integer(&reader->reading->probes, NULL, folded));
}

/* The members of an anonymous struct and of an enum are in the scope around it. */
static void add_names(string_list *names, const cursor_list *members)
{
    FOR_EACH (CXCursor, member, *members) {
        if (clang_isDeclaration(member->kind))
            LIST_ADD(*names, libclang_spelling(*member));
        if (member->kind == CXCursor_EnumDecl || clang_Cursor_isAnonymousRecordDecl(*member)) {
            cursor_list inner = libclang_children(*member);
            add_names(names, &inner);
        }
    }
}

/* A base's field, under a name that the derived record lacks. An anonymous member's fields are in
 * that record's scope too, so they are copied likewise. `uses` counts the record's names. */
static struct field *inherited_field(struct record *record, struct type *base,
                                     const struct field *original, const struct map *uses)
{
    struct field *field = NEW_COPY(struct field, original);
    const size_t *count = map_get(uses, field->name);
    field->is_shadowed |= *field->name && ((count && *count > 1) || record->has_unknown_names);
    size_t listed = record->type.shadowed_bases.count;
    if (field->is_shadowed && (!listed || record->type.shadowed_bases.items[listed - 1] != base))
        LIST_ADD(record->type.shadowed_bases, base);
    while (*field->name && type_field(&record->type, field->name))
        field->name = string_format("%s_%s", type_identifier(base), field->name);
    if (*field->name || field->type->kind != TYPE_RECORD)
        return field;
    struct record *member = NEW_COPY(struct record, original->type);
    member->type.fields.items = NULL;
    member->type.fields.count = 0;
    FOR_EACH (struct field, inner, original->type->fields)
        LIST_ADD(member->type.fields, inherited_field(record, base, inner, uses));
    field->type = &member->type;
    return field;
}

static void inherit(struct record *record, const struct base *from, const struct map *uses)
{
    struct type *base = from->type;
    count_member(record, base);
    record->type.has_bases = true;
    record->type.member_count++;
    if (base->problem && !record->type.problem)
        record->type.problem =
            string_format("derives from '%s', which %s", base->spelling, base->problem);
    /* A base such as float4 has no fields of its own in the model. */
    struct field whole = {base->spelling, base, .where = record->type.where, .is_shadowed = true};
    size_t count = base->kind == TYPE_RECORD ? base->fields.count : 1;
    for (size_t i = 0; i < count; i++) {
        const struct field *original = base->kind == TYPE_RECORD ? base->fields.items[i] : &whole;
        /* The derived record's own fields may lie in those, so it fills its gaps anew. */
        if (original->is_filler)
            continue;
        struct field *field = inherited_field(record, base, original, uses);
        field->bit_offset += from->offset * CHAR_BIT;
        field->is_hidden |= from->is_hidden;
        LIST_ADD(record->type.fields, field);
    }
}

static void read_class_parts(struct type_reader *reader, struct record *record, CXType type)
{
    CXCursor pattern;
    cursor_list members = members_of(type_definition(type), &pattern);
    cursor_list bases = {0};
    bool is_dynamic = false;
    FOR_EACH (CXCursor, member, members) {
        const char *problem = member_problem(*member);
        if (problem && !record->type.problem)
            record->type.problem = string_format("%s, so its bytes can't be copied", problem);
        is_dynamic |= problem && strstr(problem, "virtual");
        if (member->kind == CXCursor_CXXBaseSpecifier)
            LIST_ADD(bases, member);
    }
    if (is_dynamic)
        return;
    LIST_ADD(record->names, libclang_spelling(type_definition(type)));
    add_names(&record->names, &members);
    LIST(struct base) known = {0};
    FOR_EACH (CXCursor, specifier, bases) {
        CXType base = base_type(reader, type, pattern, *specifier);
        struct type *read = base.kind == CXType_Record ? types_read(reader, base) : NULL;
        bool is_empty = read && read->kind == TYPE_RECORD && !read->fields.count;
        int64_t offset = 0;
        if (!read || (bases.count > 1 && !is_empty && !base_offset(&offset, reader, type, base))) {
            record->type.has_unknown_base = true;
            continue;
        }
        record->type.has_unknown_base |= read->has_unknown_base;
        LIST_ADD(known, NEW_WITH(struct base, read, (size_t)offset, is_hidden_member(*specifier)));
        if (read->kind == TYPE_RECORD) {
            LIST_ADD_ALL(record->names, ((struct record *)read)->names);
        } else {
            cursor_list lanes = type_fields(base);
            add_names(&record->names, &lanes);
        }
    }
    struct map uses = {0};
    for (size_t i = 0; known.count && i < record->names.count; i++)
        ++*MAP_GET_OR_NEW(size_t, &uses, record->names.items[i]);
    record->has_unknown_names = record->type.has_unknown_base && bases.count > 1;
    FOR_EACH (struct base, base, known)
        inherit(record, base, &uses);
}

/* Stable, since a union's fields share an offset. Bases come last, and are all that has to move. */
static void sort_fields(struct type *type)
{
    for (size_t i = 1; i < type->fields.count; i++) {
        struct field *field = type->fields.items[i];
        size_t at = i;
        for (; at && type->fields.items[at - 1]->bit_offset > field->bit_offset; at--)
            type->fields.items[at] = type->fields.items[at - 1];
        type->fields.items[at] = field;
    }
}

struct type *types_read_record(struct type_reader *reader, CXType type)
{
    CXCursor declaration = type_definition(type);
    struct type *known = cursor_map_get(&reader->records, declaration);
    if (known)
        return known;
    type = cursor_type(declaration);
    known = types_known_record(reader, type);
    if (known) {
        cursor_map_add(&reader->records, declaration, known);
        return known;
    }
    struct record *record = NEW_WITH(struct record, .type = *types_new(TYPE_RECORD, type));
    record->type.name = types_name_tag(reader, declaration);
    record->type.where = libclang_cursor_location(declaration);
    record->type.is_union = declaration.kind == CXCursor_UnionDecl;
    record->type.host_abi = reader->reading->setup->target.abi;
    record->type.is_runtime_type = types_is_runtime(declaration);
    if (record->type.where.file && libclang_is_built_in(record->type.where.file))
        record->type.where = (struct location){0};
    if (reader->wants_names_only)
        return &record->type;
    cursor_map_add(&reader->records, declaration, record);
    if (clang_isInvalidDeclaration(declaration) || clang_Type_getSizeOf(type) < 0) {
        report(reader->diagnostics, RULE_SOURCE_ERROR, record->type.where,
               "the layout of '%s' isn't known", record->type.spelling);
        return &record->type;
    }
    read_fields(reader, record, type);
    if (reader->reading->setup->scanner->is_cxx && !reader->passed_limit) {
        read_class_parts(reader, record, type);
        sort_fields(&record->type);
        if (record->type.has_unknown_base) {
            types_fill_unknown(reader, &record->type, type);
            sort_fields(&record->type);
        }
    }
    return &record->type;
}
