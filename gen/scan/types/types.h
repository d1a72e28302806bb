/* clang's types as the model's. */
#ifndef SCAN_TYPES_TYPES_H
#define SCAN_TYPES_TYPES_H

#include "model/module.h"
#include "scan/reading.h"

/* Set `reading` and `diagnostics`, and zero the rest. */
struct type_reader {
    struct reading *reading;
    struct diagnostics *diagnostics;
    struct cursor_map records;       /* and enums, as far as they have been read */
    struct cursor_map typedef_names; /* of the tags that a typedef defines */
    bool has_typedef_names;
    struct location param; /* of the parameter that is being read */
    unsigned depth;
    struct type_reader *pointees; /* reads those, and keeps its complaints to itself */
    bool is_for_pointees, wants_names_only;
    bool passed_limit; /* which has been reported */
};

/* Never NULL: what can't be launched has a `problem`. Only a passed limit is an error. */
struct type *types_read(struct type_reader *reader, CXType type);

/* The same for what a pointer points to: without array dimensions, and void if incomplete. */
struct type *types_read_pointee(struct type_reader *reader, CXType type);

/* `declaration` is the parameter's, and `type` is the one in the function's canonical type. */
struct param *types_read_param(struct type_reader *reader, CXCursor declaration, CXType type);

/* What stands for these in a kernel's name, each after an underscore: "_f32_4". Neither reads a
 * record's fields, so neither asks for a probe. One that is very long becomes its hash. */
const char *types_name_arguments(struct type_reader *reader, CXCursor instance);
const char *types_name_params(struct type_reader *reader, CXCursor function);

/* What the first of those leaves out: "_f32" for k<&f<float>>. */
const char *types_name_inner_arguments(CXCursor instance);

/* An underscore and eight hexadecimal digits. They are part of public names, so must not change. */
const char *types_name_hash(const char *text);

/* For the files that implement this header. */
struct type *types_new(enum type_kind kind, CXType from);
struct type *types_read_record(struct type_reader *reader, CXType type);
void types_fill_unknown(struct type_reader *reader, struct type *record, CXType type);
struct type *types_refuse_depth(struct type_reader *reader, CXType type);
const char *types_name_tag(struct type_reader *reader, CXCursor tag);
bool types_is_runtime(CXCursor declaration);

/* The name of the number that C or CUDA spells so: "u8" for "unsigned char"; or NULL. */
const char *types_number_spelled(const char *text);

/* The vector, handle or 16-bit float that CUDA or our runtime declares as a struct; or NULL. */
struct type *types_known_record(struct type_reader *reader, CXType type);

/* The same for a typedef of the drivers' and toolkits' headers, such as CUtexObject or cl_float4.
 */
struct type *types_api_typedef(const char *name, CXType type);

#endif
