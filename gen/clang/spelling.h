/* Types and declarations as text. clang's own printing changes from version to version, and what
 * the generator writes mustn't. */
#ifndef CLANG_SPELLING_H
#define CLANG_SPELLING_H

#include "clang/libclang.h"

/* "const __global float *", "audio::Params". */
const char *spell_type(CXType type);

/* Its two parts, for a type that is no pointer or array: "__global const " and "float". */
const char *spell_qualifiers(CXType type);
const char *spell_unqualified(CXType type);

/* "__global " or its like, or "" for a type that has none which a parameter can point to. */
const char *spell_address_space(CXType type);

/* "struct", "union" or "enum". A class is a struct. */
const char *spell_keyword(CXCursor tag);

/* "ns::k", "Box<float, 4>::Inner"; without unnamed and inline namespaces, and without a function's
 * template arguments. */
const char *spell_declaration(CXCursor cursor);

/* The declaration's own name: for a struct without a tag its typedef's, and "" if it has none. */
const char *spell_name(CXCursor cursor);

/* Those of an instance of a function or class template, with packs spread out. */
string_list spell_template_arguments(CXCursor instance);

/* Text that names the type in a probe or a unit, if any text does. */
const char *spell_for_compiler(CXType type);

/* "ns::k<float, 4>" for an instance of a function template, and otherwise spell_declaration(). */
const char *spell_instance(CXCursor function);

/* Text from clang or a demangler, without unnamed namespaces and without the space in "> >". */
const char *spell_tidy(const char *text);

/* Splits at the commas that no bracket encloses, up to the end or to a bracket that closes
 * nothing. Angle brackets count only if asked. */
string_list split_arguments(const char *text, bool with_angles);

#endif
