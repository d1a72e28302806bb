#include "clang/types.h"

#include "support/arena.h"

CXType type_desugar(CXType type)
{
    if (type.kind == CXType_Elaborated)
        return clang_Type_getNamedType(type);
    if (type.kind == CXType_Typedef)
        return clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
    return clang_getCanonicalType(type);
}

CXCursor type_definition(CXType type)
{
    CXCursor declaration = clang_getTypeDeclaration(type);
    CXCursor definition = clang_getCursorDefinition(declaration);
    return clang_Cursor_isNull(definition) ? declaration : definition;
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData fields)
{
    LIST_ADD(*(cursor_list *)fields, NEW_COPY(CXCursor, &field));
    return CXVisit_Continue;
}

cursor_list type_fields(CXType record)
{
    cursor_list fields = {0};
    clang_Type_visitFields(record, add_field, &fields);
    return fields;
}

bool type_is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

bool type_is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

bool type_is_function(CXType type)
{
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

bool type_is_tagged(CXType type)
{
    return type.kind == CXType_Record || type.kind == CXType_Enum;
}

CXType type_without_arrays(CXType type)
{
    while (type_is_array(type))
        type = clang_getArrayElementType(type);
    return type;
}

unsigned type_address_space(CXType type)
{
    return type.kind == CXType_Invalid ? 0 : clang_getAddressSpace(type);
}
