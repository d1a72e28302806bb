#include "proof/cuda.h"

#include "clang/cursors.h"
#include "clang/include_path.h"
#include "clang/lexer.h"
#include "clang/naming.h"
#include "clang/spelling.h"
#include "image/fingerprint.h"
#include "proof/claims.h"
#include "proof/constants.h"
#include "proof/cuda_globals.h"
#include "support/arena.h"
#include "support/file.h"

#include <inttypes.h>
#include <string.h>

extern const struct embedded_file proof_preambles[];

/* A part of a unit: the kernels that the same architectures have. Most units have one part. */
struct part {
    struct attempt *attempt;  /* with only those kernels */
    const char *open, *close; /* the #if and #endif around their claims, or "" */
    const char *tag; /* keeps names apart where units are included in one file or linked together */
    struct claims claims;
    struct editor *editor; /* of all parts, with the claims that stand inside the source */
    struct diagnostics *diagnostics;
};

typedef LIST(struct part) part_list;

static const char *preamble(const char *name)
{
    return embedded_find(proof_preambles, name)->bytes;
}

static bool is_overloaded(const struct part *part, const struct found_kernel *kernel)
{
    CXCursor own = kernel->function->definition->cursor;
    const char *name = spell_declaration(own);
    FOR_EACH (CXCursor, other, part->attempt->reading.declarations)
        if (cursor_is_function(*other) && string_equal(spell_declaration(*other), name) &&
            !cursor_is_instance(*other) &&
            !clang_equalCursors(clang_getCanonicalCursor(*other), clang_getCanonicalCursor(own)))
            return true;
    return false;
}

/* A type that lists the kernel's parameters as the compiler has them. It has no text if the kernel
 * can't be named. */
static struct source_name find_params(struct part *part, const struct found_kernel *kernel)
{
    struct source_name function = name_of_function(kernel->cursor);
    struct source_name wanted = name_of_signature(cursor_type(kernel->cursor));
    if (!function.text || (!wanted.text && is_overloaded(part, kernel)))
        return (struct source_name){0};
    wanted.text = wanted.text ? wanted.text : "void";
    CXCursor parent = clang_getCursorSemanticParent(kernel->cursor);
    const char *finder = string_format("kstub_find_%s_%zu", part->tag, part->claims.names++);
    struct exported_name exported = name_export(parent, finder);
    bool is_inside = *exported.declarations || is_in_unnamed_namespace(kernel->cursor);
    if (function.is_hidden && !is_inside)
        return (struct source_name){
            string_format("decltype(::kstub_proof::pick<%s>(&%s, 0))", wanted.text, function.text),
            true};

    /* Through a template, so that an overload that is missing is a false claim like any other. */
    struct scope_text scope = {"", ""};
    const char *prefix = "";
    if (is_inside) {
        scope = cursor_scope_text(parent);
        scope.open = string_format("} %s", scope.open);
        scope.close = string_format("%s%s namespace kstub_claims_%s {", scope.close,
                                    exported.declarations, part->tag);
        prefix = exported.prefix;
        const char *outer = string_format("::%s::", spell_declaration(parent));
        if (string_starts_with(function.text, outer))
            function.text += strlen(outer);
    }
    claims_line(&part->claims, "%sKSTUB_FINDER_(%s, %s);%s", scope.open, finder, function.text,
                scope.close);
    return (struct source_name){string_format("decltype(%s%s<%s>(0))", prefix, finder, wanted.text),
                                wanted.is_hidden};
}

static void claim_kernel(struct part *part, const struct found_kernel *kernel)
{
    const struct variant *variant = kernel->variant;
    struct claims *claims = &part->claims;
    claims->where = variant->where;
    struct source_name params = find_params(part, kernel);
    if (!params.text) {
        report(part->diagnostics, RULE_UNPROVED_SIGNATURE, variant->where,
               "kernel '%s' is told from its namesakes by a type that has no name, so the compiler "
               "can't prove its signature; give the type a name",
               variant->qualified);
        return;
    }
    params = claims_name(claims, params);
    claims_add(claims, params.is_hidden,
               string_format("KSTUB_COUNT_(%s) == %zu", params.text, variant->params.count),
               string_format("the kernel '%s'", variant->demangled));
    for (size_t i = 0; i < variant->params.count; i++) {
        const struct param *param = variant->params.items[i];
        struct source_name actual = {string_format("KSTUB_PARAM_(%zu, %s)", i, params.text),
                                     params.is_hidden};
        claims_add_param(claims, param, actual,
                         string_format("parameter %s of kernel '%s'", param_label(param, i),
                                       variant->qualified));
    }
    FOR_EACH (struct shared_annotation, shared, variant->annotations.shared)
        if (shared->type && shared->type->source_name.text)
            claims_add_type(claims, shared->type, shared->type->source_name,
                            string_format("shared memory '%s' of kernel '%s'", shared->name,
                                          variant->qualified));
}

/* On a line of its own, so that the compiler's messages about the source keep their places. */
static void insert_line(struct part *part, unsigned offset, const char *text)
{
    CXTranslationUnit parsed = part->attempt->reading.parsed.unit;
    const char *path = part->attempt->setup.path;
    unsigned line;
    clang_getPresumedLocation(
        clang_getLocationForOffset(parsed, clang_getFile(parsed, path), offset), NULL, &line, NULL);
    editor_insert(
        part->editor, path, offset,
        string_format("\n%s#line %u\n%s\n%s#line %u\n", part->open, line, text, part->close, line),
        NULL);
}

static void claim_constant(struct part *part, const struct placed_constant *placed)
{
    const struct probe_place *place = &placed->kernel->place;
    const struct variant *variant = placed->kernel->variant;
    const char *claim = constant_claim(placed, "KSTUB_CLAIM_");
    /* An instance's claim is in a template with the kernel's parameters, as its probe was. */
    const char *scope = string_format("kstub_scope_%s_%zu", part->tag, part->claims.names++);
    if (place->template_parameters)
        claim = string_format("template <%s> struct kstub_at { %s };", place->template_parameters,
                              claim);
    if (place->imported)
        claim = string_format("using namespace %s; %s", place->imported, claim);
    claim = string_format("extern \"C++\" { namespace %s { %s } }", scope, claim);
    part->claims.where = variant->where;
    const struct setup *setup = &part->attempt->setup;
    if (placed->is_claimable && string_equal(place->file, setup->path)) {
        insert_line(part, place->offset, claim);
    } else if (placed->holds_at_end) {
        claims_line(&part->claims, "%s%s%s", place->scope.open, claim, place->scope.close);
    } else {
        constant_report_unproved(placed, part->diagnostics);
        return;
    }
    if (place->template_parameters)
        claims_line(&part->claims, "%stemplate struct %s::kstub_at<%s >;%s", place->scope.open,
                    scope, place->template_arguments, place->scope.close);
}

/* A unit lies apart from its source, so it names in full each header that the source finds beside
 * itself. A flag for that folder would change what other headers include. Returns false if one is
 * needed all the same, because a name is no plain text. */
static bool anchor_includes(struct part *part, const char *folder)
{
    const struct setup *setup = &part->attempt->setup;
    struct tokens tokens = tokens_of(text_string(&setup->text), setup->text.size);
    bool is_whole = true;
    for (size_t i = 1; i < tokens.count; i++) {
        bool is_test = token_is(&tokens, i, "__has_include") && token_is(&tokens, i + 1, "(");
        if (!is_test && !token_is_directive(&tokens, i - 1, " include include_next import "))
            continue;
        size_t at = i + 1 + is_test;
        const char *operand = at < tokens.count ? token_text(&tokens, at) : "<";
        const char *name = header_name(operand);
        if (*operand == '<' ||
            (name && (*name == '/' || !path_is_regular(path_from(folder, name)))))
            continue;
        if (name && path_suits_include(folder))
            editor_insert(part->editor, setup->path, tokens.items[at].start + 1,
                          string_format("%s/", folder), NULL);
        else
            is_whole = false;
    }
    return is_whole;
}

static void add_source(struct text *text, struct part *part)
{
    const struct setup *setup = &part->attempt->setup;
    struct text source =
        editor_apply(part->editor, setup->path, text_string(&setup->text), setup->text.size);
    /* The compiler's messages then name the source. A byte order mark may only come first. */
    size_t mark = string_mark_length(text_string(&source));
    text_add_format(text, "#line 1 %s\n", string_quoted(setup->path));
    text_add_bytes(text, text_string(&source) + mark, source.size - mark);
    text_add(text, "\n\n");
}

static void add_instantiations(struct text *text, const struct part *part)
{
    FOR_EACH (struct found_kernel, kernel, part->attempt->found)
        if (kernel->instantiation)
            text_add_format(text, "%s%s\n%s", part->open, kernel->instantiation, part->close);
}

/* These need the source's macros, which the claims about types undefine. */
static void add_constants(struct text *text, struct part *part)
{
    placed_list constants = constants_place(part->attempt);
    FOR_EACH (struct placed_constant, placed, constants)
        claim_constant(part, placed);
    text_add_format(text, "%s%s%s", part->open, text_string(&part->claims.text), part->close);
    part->claims.text = (struct text){0};
    part->claims.file = NULL;
}

/* Returns whether it wrote the function kstub_check(). */
static bool add_types(struct text *text, struct part *part)
{
    struct claims *claims = &part->claims;
    text_add_format(&claims->text, "%snamespace kstub_claims_%s {\n", preamble("cuda.h"),
                    part->tag);
    FOR_EACH (struct found_kernel, kernel, part->attempt->found)
        claim_kernel(part, kernel);
    string_list macros = flags_values(&part->attempt->setup.flags, " -D ");
    bool is_optimised = true;
    FOR_EACH (const char, macro, macros)
        is_optimised &= !string_equal(macro, "KSTUB_UNOPTIMISED");
    bool has_checks = claims->checks.size && is_optimised;
    if (has_checks)
        text_add_format(
            &claims->text,
            "#if KSTUB_OPTIMISES_\n%s"
            "static __device__ __attribute__((used)) void kstub_check(char *kstub_at)\n{\n%s}\n"
            "#endif\n",
            text_string(&claims->failures), text_string(&claims->checks));
    text_add(&claims->text, "}\n");
    cuda_globals_add_tests(claims, part->attempt, part->tag);
    string_list words = claims_words(text_string(&claims->text));
    text_add(text, part->open);
    FOR_EACH (const char, word, words)
        text_add_format(text, "#undef %s\n", word);
    text_add_format(text, "%s%s", text_string(&claims->text), part->close);
    return has_checks;
}

/* A device link drops a function that nothing refers to, and a failed claim's call with it. */
static void keep_checks(struct text *text, const struct part *part)
{
    text_add_format(text,
                    "%s#if defined(__NVCC__) && defined(__CUDACC_RDC__)\n"
                    "__device__ KSTUB_KEPT_ void (*kstub_checks_%s)(char *)\n"
                    "#if defined(__CUDA_ARCH__) && KSTUB_OPTIMISES_\n"
                    "    = kstub_claims_%s::kstub_check\n#endif\n    ;\n#endif\n%s",
                    part->open, part->tag, part->tag, part->close);
}

/* For the host's pass too, which registers each variable. The array isn't const, or clang would put
 * it in constant memory, all of which the source may need. */
static void add_fingerprint(struct text *text, const struct part *part, const struct text *bytes)
{
    text_add_format(text,
                    "extern \"C\" __device__ __attribute__((__weak__)) KSTUB_KEPT_ unsigned "
                    "char " FINGERPRINT_PREFIX "%s[] = {",
                    part->tag);
    for (size_t i = 0; i < bytes->size; i++)
        text_add_format(text, "%s%u,", i % 16 ? " " : "\n    ", (unsigned char)bytes->bytes[i]);
    text_add(text, "\n};\n");
}

static struct part *add_part(part_list *parts, const struct part *like,
                             const struct attempt *attempt, const char *condition)
{
    struct part *part = NEW_COPY(struct part, like);
    part->attempt = NEW_COPY(struct attempt, attempt);
    part->attempt->found = (found_list){0};
    if (parts->count) /* the first part tests the variables, on every architecture */
        part->attempt->globals = (found_global_list){0};
    part->open = condition ? string_format("#if %s\n", condition) : "";
    part->close = condition ? "#endif\n" : "";
    part->tag = parts->count ? string_format("%s_p%zu", like->tag, parts->count) : like->tag;
    LIST_ADD(*parts, part);
    return part;
}

/* Adds the attempt's kernels to the parts. Those that every architecture has go in the first. */
static void add_kernels(part_list *parts, const struct part *like, const struct attempt *attempt)
{
    struct map by_condition = {0};
    FOR_EACH (struct found_kernel, kernel, attempt->found) {
        struct part *part =
            kernel->condition ? map_get(&by_condition, kernel->condition) : parts->items[0];
        if (!part) {
            part = add_part(parts, like, attempt, kernel->condition);
            map_put(&by_condition, kernel->condition, part);
        }
        LIST_ADD(part->attempt->found, kernel);
    }
}

struct text cuda_unit(const struct attempt *attempt, struct diagnostics *diagnostics)
{
    mark_list marks = image_marks(attempt->setup.source);
    struct text identity = {0};
    text_add(&identity, attempt->setup.source->name);
    FOR_EACH (struct mark, mark, marks)
        text_add_format(&identity, " %" PRIx64 " %" PRIx64, mark->key, mark->value);
    struct part like = {.tag = string_format("%016" PRIx64, string_hash(text_string(&identity))),
                        .editor = NEW(struct editor),
                        .diagnostics = diagnostics};
    part_list parts = {0};
    struct part *first = add_part(&parts, &like, attempt, NULL);
    add_kernels(&parts, &like, attempt);
    FOR_EACH (struct attempt, other, attempt->others)
        add_kernels(&parts, &like, other);

    struct text text = {0}, constants = {0}, kept = {0};
    FOR_EACH (struct part, part, parts)
        add_constants(&constants, part);
    text_add(&text, preamble("cuda_head.h"));
    const char *folder = path_real(path_folder(attempt->setup.path));
    bool is_anchored = anchor_includes(first, folder);
    add_source(&text, first);
    FOR_EACH (struct part, part, parts)
        add_instantiations(&text, part);
    text_add_format(&text, "#ifdef __CUDA_ARCH__\n%s", text_string(&constants));
    FOR_EACH (struct part, part, parts)
        if (add_types(&text, part))
            keep_checks(&kept, part);
    text_add_format(&text, "#endif\n%s", text_string(&kept));
    cuda_globals_add_witnesses(&text, first->attempt, first->tag);
    struct text bytes = fingerprint_bytes(&marks);
    add_fingerprint(&text, first, &bytes);
    if (!is_anchored)
        text_add_format(&text, "// Compile with -iquote %s\n", string_quoted(folder));
    return text;
}
