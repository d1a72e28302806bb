/* Names that a compiler can resolve at the end of a source, whatever else is declared there. */
#ifndef CLANG_NAMING_H
#define CLANG_NAMING_H

#include "clang/libclang.h"
#include "model/type.h"

/* A type that is no pointer or array, without its qualifiers: "struct ::audio::Params". C has no
 * "::". */
struct source_name name_of_type(CXType type, bool is_cxx);

/* A C type with its typedefs kept, as text that a declarator can follow. */
const char *name_as_written(CXType type);

/* A C++ function's type: "void(float *, int)". */
struct source_name name_of_signature(CXType function);

/* "::ns::k<float, 4>". No qualified name is sure to reach into an unnamed namespace, so a function
 * that is directly in one gets its bare name, and must be named from inside. */
struct source_name name_of_function(CXCursor function);
bool is_in_unnamed_namespace(CXCursor declaration);

/* For the explicit instantiation of a function template: the instance's arguments, with commas
 * between, and any parameter's type. Where one has no name, these give clang's own text. */
const char *name_template_arguments(CXCursor instance);
const char *name_parameter_type(CXType type);

/* Whether the member is private or protected. */
bool is_hidden_member(CXCursor member);

/* How the end of a source reaches a unique name that it has added to a namespace. No qualified name
 * is sure to lead into an unnamed namespace, so using-declarations bring the name out of those. */
struct exported_name {
    const char *declarations; /* for file scope; may be "" */
    const char *prefix;       /* to put before the name: "::ns::" */
};

struct exported_name name_export(CXCursor scope, const char *name);

#endif
