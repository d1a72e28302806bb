/* Questions about types that libclang has no single call for. */
#ifndef CLANG_TYPES_H
#define CLANG_TYPES_H

#include "clang/libclang.h"
#include "model/qualifiers.h"

/* One step from a typedef or other sugar towards the canonical type. */
CXType type_desugar(CXType type);

/* The definition of a struct or enum, if it has one; libclang 22 gives an earlier declaration. */
CXCursor type_definition(CXType type);

/* Without those of base classes. */
cursor_list type_fields(CXType record);

/* None of these five looks through a typedef. */
bool type_is_array(CXType type);
bool type_is_reference(CXType type);
bool type_is_function(CXType type);
bool type_is_tagged(CXType type); /* a record or an enum */
CXType type_without_arrays(CXType type);

/* An `enum address_space`, or a higher number for one that a parameter can't point to. */
unsigned type_address_space(CXType type);

#endif
