/* The types that kernels take, free of any source language's spelling. */
#ifndef MODEL_TYPE_H
#define MODEL_TYPE_H

#include "support/diagnostic.h"
#include "support/list.h"

#include <stdbool.h>
#include <stdint.h>

enum number_class {
    NUMBER_SIGNED,
    NUMBER_UNSIGNED,
    NUMBER_FLOAT,
    NUMBER_BOOL,
};

/* A row of the table of numbers. Compare them by address. */
struct number {
    const char *name;   /* "f32" */
    const char *c_type; /* "float" */
    enum number_class class;
    size_t size;
};

/* NULL if there is none. For two-byte floats, number_of() gives f16. */
const struct number *number_named(const char *name);
const struct number *number_of(enum number_class class, size_t size);

enum type_kind {
    TYPE_VOID,
    TYPE_NUMBER,
    TYPE_VECTOR,
    TYPE_ENUM,
    TYPE_RECORD,  /* a struct, class or union */
    TYPE_ARRAY,   /* only inside a record */
    TYPE_ADDRESS, /* a pointer inside a record, a pointee that is a pointer, a function pointer */
    TYPE_TEXTURE,
    TYPE_SURFACE,
    TYPE_IMAGE,
    TYPE_SAMPLER,
    TYPE_UNSUPPORTED, /* see `problem` */
};

/* The rules by which the host's compiler lays out a struct. */
enum host_abi {
    HOST_ABI_UNIX,
    HOST_ABI_MINGW, /* a bit-field shares its unit only with those whose type has the same size */
    HOST_ABI_MSVC,  /* the same, and #pragma pack leaves an alignas alone */
};

/* How a claim names something in the source's language. */
struct source_name {
    const char *text; /* NULL if nothing names it */
    bool is_hidden;   /* the text passes through a private or protected member */
};

struct field {
    const char *name; /* "" for an anonymous struct or union, or an unnamed bit-field */
    struct type *type;
    size_t bit_offset; /* from the start of the record that lists the field */
    bool is_bit_field;
    size_t bit_width;
    struct location where;
    bool is_hidden;     /* private or protected, or in such a base; or a volatile bit-field */
    bool is_shadowed;   /* inherited, and its name doesn't lead to it from the derived class */
    bool is_filler;     /* bytes that stand for an unknown base; shadowed too */
    const char *c_name; /* set by the emitter: `name`, unless C or C++ reserves it */
};

struct enumerator {
    const char *name;
    int64_t value; /* the bits of a uint64_t, if the enum is unsigned */
};

/* Types form no cycles, since the addresses inside a `pointee` have none of their own. */
struct type {
    enum type_kind kind;
    size_t size, align;          /* on the device; 0 and 1 for void */
    const char *spelling;        /* as a message should quote it: "audio::Params", "size_t" */
    const struct number *number; /* a number; a vector's lanes; an enum's underlying type */
    size_t count;                /* a vector's lanes; an array's elements */
    struct type *element;        /* of an array */
    struct type *pointee;        /* of an address, if scan_options.read_pointees; or NULL */
    const char *first_lane;      /* of a vector: what follows it to give that, as ".x"; or NULL */
    bool is_pointer_sized;       /* a number that OpenCL calls size_t, ptrdiff_t or [u]intptr_t */

    /* Of the canonical type, without qualifiers. Pointers and arrays have none. */
    struct source_name source_name;

    /* Why a value of this type can't be copied to a kernel, as it reads after the type's name: "is
     * a reference", "has a copy constructor". Set for TYPE_UNSUPPORTED, and for a record that is
     * at fault itself and not only through a field. */
    const char *problem;
    /* Of a pointee, likewise: why `size` may not be the one that the kernel sees. */
    const char *size_doubt;

    /* Records and enums. */
    const char *name; /* an identifier: "Ray", "audio_Params", "Box_f32"; NULL if it has none */
    struct location where;
    bool is_union;
    enum host_abi host_abi;    /* which its mirror must suit */
    bool is_runtime_type;      /* declared by <kstub/...> as `name`, so never mirrored */
    LIST(struct field) fields; /* by offset, those of bases included */
    LIST(struct enumerator) enumerators;
    bool has_bases;
    bool is_only_in_globals; /* set by collect_types(): no kernel uses it */
    bool has_unknown_base;   /* libclang doesn't show its fields, so bytes stand in their place */
    size_t member_count;     /* its direct bases and members, as an initialiser counts */
    LIST(struct type) shadowed_bases; /* those that declare a field which is shadowed */

    /* Set by check_host_types(): the user's own type ("Ray", "struct Ray"), proved equal. */
    const char *host_spelling;
    string_list host_claims,
        claimed_fields; /* lines of C that prove it, and the fields they name */
};

/* The name in manifests and messages: "f32", "f32x3a", "struct Ray", "f32[4]", "address". */
const char *type_name(const struct type *type);

/* The same as an identifier, which follows `mem_` and stands in the names of overloads and
 * instances: "f32", "Ray", "f32_4". */
const char *type_identifier(const struct type *type);

/* Where two types differ. `a` and `b` are the innermost fields concerned, or NULL. */
struct type_difference {
    const char *path;   /* "" or ".luma.pitch" */
    const char *aspect; /* "type", "offset", "size", "alignment", "name", "value"... */
    const char *in_a, *in_b;
    const struct field *a, *b;
};

/* NULL if a value of one can be copied to the other: equal in kind, size and alignment, and field
 * by field in name, type and offset. The names of records and enums themselves don't count, nor
 * does a vector's own alignment, which differs between CUDA and OpenCL. */
struct type_difference *type_compare(const struct type *a, const struct type *b);

struct type *type_of_number(const struct number *number);

/* Whether it is a record or an enum that the runtime doesn't declare. */
bool type_is_users(const struct type *type);

/* Whether it is an integer, a bool or an enum. */
bool type_is_integer(const struct type *type);

/* The record's field of that name, anonymous members searched too; or NULL. */
const struct field *type_field(const struct type *record, const char *name);

/* A value's own type, or that of a field at any depth. For an array, its element's. */
struct type_part {
    const struct type *type;
    const struct field *field; /* NULL for the value itself */
    const char *path;          /* "frame.planes[0].pitch" */
};

typedef LIST(struct type_part) type_part_list;

/* The parts of a value called `name`, outermost first. A record that is used twice has its fields
 * listed once, and a type with a `problem` has none listed. */
type_part_list type_parts(const struct type *type, const char *name);

/* The type without any array dimensions. */
struct type *type_innermost(struct type *type);

#endif
