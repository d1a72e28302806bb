#include "scan/opencl/body.h"

#include "clang/cursors.h"
#include "support/arena.h"
#include "support/map.h"

/* The push constants that clspv declares where work-groups may be non-uniform. Each is a uint3. */
enum {
    ENQUEUED_LOCAL_SIZE = 1 << 0,
    GLOBAL_SIZE = 1 << 1,
    REGION_OFFSET = 1 << 2,
    GROUP_COUNT = 1 << 3,
    REGION_GROUP_OFFSET = 1 << 4,
    PUSH_CONSTANT_BYTES = 16,
};

static const struct {
    const char *name;
    unsigned push_constants;
} work_item_built_ins[] = {
    {"get_enqueued_local_size", ENQUEUED_LOCAL_SIZE},
    {"get_enqueued_num_sub_groups", ENQUEUED_LOCAL_SIZE},
    {"get_global_size", GLOBAL_SIZE},
    {"get_global_id", REGION_OFFSET},
    {"get_global_linear_id", GLOBAL_SIZE | REGION_OFFSET},
    {"get_num_groups", GROUP_COUNT},
    {"get_group_id", REGION_GROUP_OFFSET},
};

/* A walk through functions and all that they call. */
struct walk {
    struct body_facts facts;
    unsigned push_constants;
    struct map seen;
    cursor_list functions;
};

static void add_function(struct walk *walk, CXCursor definition)
{
    if (!map_add(&walk->seen, cursor_usr(definition), walk))
        LIST_ADD(walk->functions, NEW_COPY(CXCursor, &definition));
}

static bool is_sampled_3d_read(CXCursor call)
{
    if (clang_Cursor_getNumArguments(call) < 3)
        return false;
    CXType image = cursor_type(clang_Cursor_getArgument(call, 0));
    if (image.kind != CXType_OCLImage3dRO && image.kind != CXType_OCLImage3dRW)
        return false;
    CXCursor sampler = clang_Cursor_getArgument(call, 1);
    cursor_list names = cursor_descendants(sampler, CXCursor_DeclRefExpr);
    if (sampler.kind == CXCursor_DeclRefExpr)
        LIST_ADD(names, &sampler);
    /* A sampler among a function's parameters or private variables is no literal when clspv
     * decides. */
    FOR_EACH (CXCursor, name, names) {
        CXCursor declaration = clang_getCursorReferenced(*name);
        if (cursor_type(declaration).kind == CXType_OCLSampler &&
            clang_Cursor_hasVarDeclGlobalStorage(declaration) != 1)
            return true;
    }
    return false;
}

static void note_call(struct walk *walk, CXCursor call)
{
    CXCursor callee = clang_getCursorReferenced(call);
    CXCursor definition = clang_getCursorDefinition(callee);
    if (!clang_Cursor_isNull(definition)) {
        add_function(walk, definition);
        return;
    }
    const char *name = libclang_spelling(callee);
    if (string_starts_with(name, "get_image_channel_"))
        walk->facts.channel_query = name;
    if (string_starts_with(name, "read_image") && !string_equal(name, "read_imageh") &&
        is_sampled_3d_read(call))
        walk->facts.sampled_read = name;
    for (size_t i = 0; i < COUNT_OF(work_item_built_ins); i++) {
        if (!string_equal(name, work_item_built_ins[i].name))
            continue;
        walk->push_constants |= work_item_built_ins[i].push_constants;
        if (!walk->facts.module_built_in)
            walk->facts.module_built_in = name;
    }
}

static enum CXChildVisitResult visit_statement(CXCursor cursor, CXCursor parent, CXClientData data);

/* The compiler emits only one side of an `if` whose condition is constant. */
static bool visit_constant_if(struct walk *walk, CXCursor statement)
{
    cursor_list parts = libclang_children(statement);
    CXEvalResult result = parts.count >= 2 ? clang_Cursor_Evaluate(*parts.items[0]) : NULL;
    if (!result)
        return false;
    bool is_constant = clang_EvalResult_getKind(result) == CXEval_Int;
    const CXCursor *taken =
        is_constant ? parts.items[clang_EvalResult_getAsLongLong(result) ? 1 : 2] : NULL;
    clang_EvalResult_dispose(result);
    if (taken && visit_statement(*taken, statement, walk) == CXChildVisit_Recurse)
        clang_visitChildren(*taken, visit_statement, walk);
    return is_constant;
}

static enum CXChildVisitResult visit_statement(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_CallExpr)
        note_call(data, cursor);
    /* The operand of sizeof isn't evaluated. */
    if (cursor.kind == CXCursor_UnaryExpr ||
        (cursor.kind == CXCursor_IfStmt && visit_constant_if(data, cursor)))
        return CXChildVisit_Continue;
    return CXChildVisit_Recurse;
}

static void finish_walk(struct walk *walk)
{
    for (size_t i = 0; i < walk->functions.count; i++)
        clang_visitChildren(*walk->functions.items[i], visit_statement, walk);
}

/* The functions that are compiled even if nothing calls them. */
static void add_external(struct walk *walk, CXTranslationUnit unit)
{
    cursor_list all = cursor_children(clang_getTranslationUnitCursor(unit), CXCursor_FunctionDecl);
    FOR_EACH (CXCursor, function, all)
        if (clang_isCursorDefinition(*function) &&
            clang_getCursorLinkage(*function) == CXLinkage_External &&
            !clang_Cursor_isFunctionInlined(*function))
            add_function(walk, *function);
}

static bool allows_non_uniform_groups(const struct flags *flags)
{
    return !strings_have(&flags->program, "-cl-uniform-work-group-size") &&
           !string_starts_with(flags_opencl_standard(flags), "CL1");
}

struct body_facts *opencl_body_read(CXCursor cursor, const struct flags *flags)
{
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(cursor);
    struct walk kernel = {0}, source = {0};
    add_function(&kernel, cursor);
    finish_walk(&kernel);
    if (allows_non_uniform_groups(flags)) {
        add_external(&source, unit);
        finish_walk(&source);
    }
    struct body_facts *facts = NEW_COPY(struct body_facts, &kernel.facts);
    facts->module_bytes = (size_t)__builtin_popcount(source.push_constants) * PUSH_CONSTANT_BYTES;
    facts->module_built_in = source.facts.module_built_in;
    facts->is_version_2 = string_equal(flags_opencl_standard(flags), "CL2.0");
    facts->is_partial = libclang_errors(unit).count > 0;
    return facts;
}
