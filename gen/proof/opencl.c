/* A signature is proved by declaring the kernel again, and anything else by an array whose size is
 * negative if a claim is false. Many build logs quote no source, so the claim is the array's name,
 * and what it is about stands in place of the file's name. Others quote it and ignore #line.
 *
 * If the claims fail, the runtime finds out which kernels the source has on its device, and tries
 * again with kstub_listed defined, and kstub_lacks_NAME for each kernel that is missing.
 *
 * The preamble, and what is said of each kernel or type, starts with a #line. The emitter cuts the
 * text there, and embeds once what several sources have in common. */
#include "proof/opencl.h"

#include "clang/spelling.h"
#include "clang/types.h"
#include "proof/claims.h"
#include "proof/opencl_names.h"
#include "support/arena.h"

#include <string.h>

/* Compilers that aren't clang's kin can only compare the sizes of fields, not their types. */
static const char preamble[] =
    "#line 1 \"<kstub_proof>\"\n"
    "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
    "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
    "#if defined(__clang__) && !defined(__cplusplus)\n"
    "#define kstub_is_clang\n"
    "#define kstub_offset(T, field) __builtin_offsetof(T, field)\n"
    "#define kstub_has_type(value, T) __builtin_types_compatible_p(__typeof__(value), T)\n"
    "#else\n"
    "#ifdef __clang__\n"
    "#define kstub_offset(T, field) __builtin_offsetof(T, field)\n"
    "#else\n"
    "#define kstub_offset(T, field) ((size_t)&((T *)0)->field)\n"
    "#endif\n"
    "#define kstub_has_type(value, T) (sizeof(value) == sizeof(T))\n"
    "#endif\n"
    "#ifdef __clang__\n"
    "#define kstub_has_alignment(T, bytes) (__alignof__(T) == (bytes))\n"
    "#else\n"
    "#define kstub_has_alignment(T, bytes) 1\n"
    "#endif\n";

enum need {
    NEED_DOUBLE = 1,
    NEED_HALF = 2,
};

/* What most devices define if a declaration with those needs compiles. Testing it spares the others
 * from being asked for their kernels. */
static const char *const need_conditions[] = {
    [NEED_DOUBLE] = "defined(cl_khr_fp64) || defined(cl_amd_fp64) || defined(__opencl_c_fp64)",
    [NEED_HALF] = "defined(cl_khr_fp16)",
    [NEED_DOUBLE | NEED_HALF] = "(defined(cl_khr_fp64) && defined(cl_khr_fp16))",
};

/* A struct or enum that some kernel uses. */
struct used_type {
    CXType type;
    size_t number;
    const struct found_kernel *last_user;
};

typedef LIST(struct used_type) used_list;

struct proof {
    struct text body;
    struct opencl_names names;
    struct map macros; /* the object-like ones */
    used_list types;
    struct map types_by_key;
    /* What the claims about the current type suppose, as "!it || "; or "". */
    const char *exemption;
};

/* What one kernel's parameters involve. */
struct uses {
    const struct found_kernel *kernel;
    used_list types;
    unsigned needs;
};

/* False if the kernel has used it before. */
static bool note_use(struct proof *proof, struct uses *uses, CXType type)
{
    struct used_type *used = map_get(&proof->types_by_key, opencl_type_key(type));
    if (!used) {
        used = NEW_WITH(struct used_type, .type = type, .number = proof->types.count);
        map_put(&proof->types_by_key, opencl_type_key(type), used);
        LIST_ADD(proof->types, used);
    }
    if (used->last_user == uses->kernel)
        return false;
    used->last_user = uses->kernel;
    LIST_ADD(uses->types, used);
    return true;
}

/* Notes the structs and enums in a parameter's type, and the extensions that it needs. */
static void survey(struct proof *proof, struct uses *uses, CXType type, bool is_pointee)
{
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Pointer) {
        survey(proof, uses, clang_getPointeeType(type), true);
    } else if (type_is_array(type) || type.kind == CXType_ExtVector) {
        survey(proof, uses, clang_getElementType(type),
               is_pointee && type.kind != CXType_ExtVector);
    } else if (type.kind == CXType_Double || (type.kind == CXType_Half && !is_pointee)) {
        uses->needs |= type.kind == CXType_Double ? NEED_DOUBLE : NEED_HALF;
    } else if (type_is_tagged(type) && note_use(proof, uses, type)) {
        cursor_list fields = type_fields(type);
        /* Any device takes an array of half in a struct. */
        FOR_EACH (CXCursor, field, fields)
            if (cursor_type(*field).kind != CXType_Pointer)
                survey(proof, uses, cursor_type(*field), true);
    }
}

static void add_subject(struct proof *proof, const char *subject)
{
    const char *name = string_format("<kstub_proof: the stubs were generated for %s>", subject);
    text_add_format(&proof->body, "#line 1 %s\n", string_quoted(name));
}

/* The runtime knows a failed proof by the way that these names start. */
static const char *claim_name(const char *claim)
{
    struct text name = {0};
    text_add(&name, "kstub_proof");
    for (const char *at = claim; *at; at++) {
        const char *word = *at == '-' ? "minus" : leading_word(at);
        if (!*word)
            continue;
        text_add_format(&name, "_%s", word);
        at += *at == '-' ? 0 : strlen(word) - 1;
    }
    return text_string(&name);
}

const char *opencl_claim(const char *claim, const char *condition)
{
    /* In OpenCL C, clang warns of || between constants, and a load may give -Werror. */
    condition = string_replace(condition, " || ", " ? 1 : ");
    return string_format("void kstub_claim(char %s[(%s) ? 1 : -1]); /* kstub_proof: %s */",
                         claim_name(claim), condition, claim);
}

static void add_claim(struct proof *proof, const char *claim, const char *condition)
{
    condition = string_format("%s%s", proof->exemption, condition);
    text_add_format(&proof->body, "%s\n", opencl_claim(claim, condition));
}

/* A stub lays out a pointer in a struct as 8 bytes. Where a device's are smaller, such a struct can
 * still be used by kernels alone, so nothing is claimed of it there. */
static void add_exemptions(string_list *exemptions, CXType record)
{
    cursor_list fields = type_fields(record);
    FOR_EACH (CXCursor, field, fields) {
        CXType type = type_without_arrays(cursor_type(*field));
        if (type.kind == CXType_Record)
            add_exemptions(exemptions, type);
        if (type.kind != CXType_Pointer)
            continue;
        const char *space = spell_address_space(clang_getPointeeType(type));
        const char *exemption = string_format("sizeof(%schar *) != 8 || ", space);
        if (!strings_have(exemptions, exemption))
            LIST_ADD(*exemptions, exemption);
    }
}

/* NULL if the type has no name, or one that means another type in another standard. */
static const char *field_type_name(const struct proof *proof, CXType type)
{
    for (CXType at = type; at.kind == CXType_Pointer || type_is_array(at);) {
        bool is_pointer = at.kind == CXType_Pointer;
        at = clang_getCanonicalType(is_pointer ? clang_getPointeeType(at)
                                               : clang_getArrayElementType(at));
        unsigned space = type_address_space(at);
        if (is_pointer && (space < ADDRESS_SPACE_GLOBAL || space > ADDRESS_SPACE_CONSTANT))
            return NULL;
    }
    return opencl_declare(&proof->names, type, "");
}

/* Claims for the fields of `record`, which lies at `base` in `root`, behind `prefix`. */
static void prove_fields(struct proof *proof, const char *root, CXType record, const char *prefix,
                         long long base)
{
    cursor_list fields = type_fields(record);
    FOR_EACH (CXCursor, field, fields) {
        CXType type = cursor_type(*field);
        long long offset = base + clang_Cursor_getOffsetOfField(*field) / 8;
        if (clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type))) {
            prove_fields(proof, root, type, prefix, offset);
            continue;
        }
        const char *path = string_format("%s%s", prefix, libclang_spelling(*field));
        const char *subject = string_format("%s.%s", root, path);
        add_claim(proof, string_format("%s must be at offset %lld", subject, offset),
                  string_format("kstub_offset(%s, %s) == %lld", root, path, offset));
        for (; type_is_array(type); path = string_format("%s[0]", path)) {
            if (type.kind == CXType_ConstantArray)
                add_claim(
                    proof,
                    string_format("%s must have %lld elements", subject, clang_getArraySize(type)),
                    string_format("sizeof(((%s *)0)->%s) == %lld", root, path,
                                  clang_Type_getSizeOf(type)));
            type = clang_getCanonicalType(clang_getArrayElementType(type));
        }
        const char *name = field_type_name(proof, type);
        long long size = clang_Type_getSizeOf(type);
        if (name)
            add_claim(proof, string_format("%s must be %s", subject, name),
                      string_format("kstub_has_type(((%s *)0)->%s, %s)", root, path, name));
        else
            add_claim(proof, string_format("%s must have %lld bytes", subject, size),
                      string_format("sizeof(((%s *)0)->%s) == %lld", root, path, size));
        if (!name && type.kind == CXType_Record)
            prove_fields(proof, root, type, string_format("%s.", path), offset);
    }
}

/* A field that appears in the padding moves nothing, but an initialiser then lacks it. */
static void prove_field_count(struct proof *proof, const char *name, CXType record, size_t number)
{
    cursor_list fields = type_fields(record);
    string_list values = {0};
    long long unused = clang_Type_getSizeOf(record);
    FOR_EACH (CXCursor, field, fields) {
        CXType type = cursor_type(*field);
        if (clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type)) ||
            clang_Type_getSizeOf(type) <= 0)
            return;
        unused -= clang_Type_getSizeOf(type);
        const char *path = libclang_spelling(*field), *open = "", *close = "";
        for (; type.kind == CXType_ConstantArray; path = string_format("%s[0]", path)) {
            open = string_format("%s{", open);
            close = string_format("%s}", close);
            type = clang_getCanonicalType(clang_getArrayElementType(type));
        }
        /* Only some devices can read a half. */
        const char *value = type.kind == CXType_Half ? "0" : string_format("kstub_from->%s", path);
        LIST_ADD(values, string_format("%s%s%s", open, value, close));
    }
    if (unused <= 0 || !values.count ||
        clang_getTypeDeclaration(record).kind != CXCursor_StructDecl)
        return;
    text_add_format(&proof->body,
                    "#ifdef kstub_is_clang\n"
                    "#pragma clang diagnostic push\n"
                    "#pragma clang diagnostic error \"-Wmissing-field-initializers\"\n"
                    "inline void %s(%s *kstub_from) { %s kstub_to = {%s\n"
                    "}; (void)kstub_to; } /* kstub_proof %zu */\n"
                    "#pragma clang diagnostic pop\n"
                    "#endif\n",
                    claim_name(string_format("%s has no other fields %zu", name, number)), name,
                    name, string_join(&values, ", "), number);
}

/* `name` may be NULL for an enum. */
static void add_type_claims(struct proof *proof, const struct used_type *used, const char *name,
                            long long size)
{
    CXType type = used->type;
    string_list exemptions = {0};
    add_exemptions(&exemptions, type);
    proof->exemption = string_join(&exemptions, "");
    /* The fields come first, since the first claim that fails is the one that a message names. */
    if (type.kind == CXType_Record) {
        prove_fields(proof, name, type, "", 0);
        prove_field_count(proof, name, type, used->number);
    }
    if (name)
        add_claim(proof, string_format("%s must have %lld bytes", name, size),
                  string_format("sizeof(%s) == %lld", name, size));
    if (type.kind == CXType_Record) {
        long long alignment = opencl_alignment(&proof->names, type);
        add_claim(proof, string_format("%s must be aligned to %lld", name, alignment),
                  string_format("kstub_has_alignment(%s, %lld)", name, alignment));
        return;
    }
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (clang_getCursorSemanticParent(declaration).kind == CXCursor_FunctionDecl)
        return;
    cursor_list enumerators = cursor_children(declaration, CXCursor_EnumConstantDecl);
    FOR_EACH (CXCursor, enumerator, enumerators) {
        const char *constant = libclang_spelling(*enumerator);
        long long value = clang_getEnumConstantDeclValue(*enumerator);
        add_claim(proof, string_format("%s must be %lld", constant, value),
                  string_format("(long)%s == %s", constant, claims_number(value)));
    }
}

static void prove_type(struct proof *proof, const struct used_type *used)
{
    const char *name = opencl_base_name(&proof->names, used->type);
    long long size = clang_Type_getSizeOf(used->type);
    if (size < 0 || (used->type.kind == CXType_Record && !name))
        return;
    add_subject(proof, name ? string_format("%s of %lld bytes", name, size) : "other enumerators");
    text_add_format(&proof->body, "#ifdef kstub_uses_%zu\n", used->number);
    add_type_claims(proof, used, name, size);
    text_add(&proof->body, "#endif\n");
}

/* Adds the kernel as a subject, and returns its declaration, or "" if it can't have one. */
static const char *start_signature(struct proof *proof, const struct found_kernel *kernel,
                                   struct diagnostics *diagnostics)
{
    CXType function = cursor_type(kernel->cursor);
    string_list types = {0}, named = {0};
    for (unsigned i = 0; (int)i < clang_getNumArgTypes(function); i++) {
        CXType type = clang_getCanonicalType(clang_getArgType(function, i));
        CXCursor param = clang_Cursor_getArgument(kernel->cursor, i);
        const char *unnamed = opencl_declare(&proof->names, type, "");
        if (!unnamed) {
            report(diagnostics, RULE_UNPROVED_SIGNATURE, libclang_cursor_location(param),
                   "the type of '%s' has no name of its own, so loading can't prove that kernel "
                   "'%s' still has this signature; name the type at file scope",
                   libclang_spelling(param), kernel->variant->qualified);
            add_subject(proof, libclang_spelling(kernel->cursor));
            return "";
        }
        LIST_ADD(types, unnamed);
        LIST_ADD(named, opencl_declare(&proof->names, type, libclang_spelling(param)));
    }
    const char *name = libclang_spelling(kernel->cursor);
    add_subject(proof, string_format("%s(%s)", name, string_join(&named, ", ")));
    /* The parentheses keep a function-like macro of that name away. */
    return string_format("__kernel void (%s)(%s); /* kstub_proof */\n", name,
                         types.count ? string_join(&types, ", ") : "void");
}

/* The source may leave a kernel out, but not change it. A type is proved if a kernel that is there
 * uses it. */
static void prove_kernel(struct proof *proof, const struct found_kernel *kernel,
                         struct diagnostics *diagnostics)
{
    struct uses uses = {.kernel = kernel};
    CXType function = cursor_type(kernel->cursor);
    for (unsigned i = 0; (int)i < clang_getNumArgTypes(function); i++)
        survey(proof, &uses, clang_getArgType(function, i), false);

    const char *name = libclang_spelling(kernel->cursor);
    const char *declaration = start_signature(proof, kernel, diagnostics);
    text_add_format(&proof->body, "#ifndef kstub_lacks_%s\n", kernel->variant->symbol);
    if (uses.needs)
        text_add_format(&proof->body, "#if defined(kstub_listed) || %s\n",
                        need_conditions[uses.needs]);
    text_add(&proof->body, declaration);
    FOR_EACH (struct used_type, used, uses.types)
        text_add_format(&proof->body, "#define kstub_uses_%zu\n", used->number);
    if (uses.needs)
        text_add_format(
            &proof->body,
            "#else\nenum { %s }; /* kstub_proof that the kernel is missing */\n#endif\n", name);
    text_add(&proof->body, "#endif\n");
}

static bool is_compilers(const char *name)
{
    return *name == '_' || string_starts_with(name, "cl_") || string_starts_with(name, "CLK_");
}

static void note_declaration(struct proof *proof, const CXCursor *cursor)
{
    if (cursor->kind == CXCursor_MacroDefinition && !clang_Cursor_isMacroFunctionLike(*cursor))
        map_put(&proof->macros, libclang_spelling(*cursor), proof);
    else if (cursor->kind == CXCursor_TypedefDecl)
        opencl_names_note_typedef(&proof->names, cursor);
}

/* Undefines the source's macros and any that redefine a type, where `body` has the word. Others
 * stay, since a compiler may use macros for its keywords or to rename what clashes with it. */
static void add_shield(struct text *text, const struct proof *proof, const char *body)
{
    string_list words = identifiers_in(body);
    struct map seen = {0};
    FOR_EACH (const char, word, words) {
        if (is_compilers(word) || map_add(&seen, word, word))
            continue;
        if (map_get(&proof->macros, word) || opencl_is_type_word(word))
            text_add_format(text, "#undef %s\n", word);
    }
}

static const char *write_proof(const struct attempt *attempt, struct diagnostics *diagnostics)
{
    struct proof proof = {0};
    cursor_list all =
        libclang_children(clang_getTranslationUnitCursor(attempt->reading.parsed.unit));
    FOR_EACH (CXCursor, cursor, all)
        note_declaration(&proof, cursor);
    text_add(&proof.body, preamble);
    FOR_EACH (struct found_kernel, kernel, attempt->found)
        prove_kernel(&proof, kernel, diagnostics);
    FOR_EACH (struct used_type, used, proof.types)
        prove_type(&proof, used);
    struct text text = {0};
    text_add(&text, "#line 1 \"<kstub_proof>\"\n");
    add_shield(&text, &proof, text_string(&proof.body));
    text_add(&text, text_string(&proof.body));
    return text_string(&text);
}

/* Writing the proof takes ten times the memory of its text. */
const char *opencl_proof(const struct attempt *attempt, struct diagnostics *diagnostics)
{
    struct diagnostics found = {0};
    struct scratch scratch = {0}, *outer = scratch_use(&scratch);
    const char *proof = write_proof(attempt, &found);
    scratch_use(outer);
    proof = string_copy(proof);
    diagnostics_append(diagnostics, &found);
    (found.all.count ? scratch_keep : scratch_free)(&scratch);
    return proof;
}
