#include "calls/stubs.h"

#include "calls/value.h"
#include "support/arena.h"
#include "support/file.h"

enum {
    PACK_LEADING = 1,   /* args */
    LAUNCH_LEADING = 3, /* module, stream, shape; a family's stub has its member too */
};

/* Takes the stub with all that comes from its kernel or family filled in. */
static void add_stub(struct stub_table *stubs, const struct stub *common, const param_list *params,
                     struct diagnostics *diagnostics)
{
    struct stub *stub = NEW_COPY(struct stub, common);
    stub->leading = stub->is_launch ? (size_t)LAUNCH_LEADING + stub->is_family : PACK_LEADING;
    FOR_EACH (struct param, param, *params)
        LIST_ADD(*(stub->is_launch && param->count ? &stub->sized : &stub->params), param);
    const char *name = string_format("%s_%s_%s", stub->module->name,
                                     stub->is_launch ? "launch" : "pack", stub->kernel);
    const struct stub *earlier = map_add(&stubs->by_name, name, stub);
    if (earlier && !diagnostics->errors)
        report(diagnostics, RULE_BAD_MANIFEST, (struct location){.file = stub->manifest},
               "the stub '%s' is also in %s; check modules of one name in separate runs", name,
               earlier->manifest);
    LIST_ADD(stubs->names, name);
}

void stubs_add(struct stub_table *stubs, const struct module *module, const char *manifest,
               struct diagnostics *diagnostics)
{
    if (!module->name) {
        report(diagnostics, RULE_BAD_MANIFEST, (struct location){.file = manifest},
               "this isn't a manifest from 'kstubgen gen': 'module' is null, as 'scan' writes it");
        return;
    }
    static const char *const verbs[] = {"launch", "pack"};
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        struct stub stub = {.module = module, .manifest = manifest, .is_launch = i == 0};
        FOR_EACH (struct kernel, kernel, module->kernels) {
            stub.kernel = kernel->name;
            stub.family = kernel->family;
            stub.where = kernel->variants.items[0]->where;
            add_stub(stubs, &stub, &kernel->params, diagnostics);
        }
        stub.is_family = true;
        stub.family = NULL;
        FOR_EACH (struct family, family, module->families) {
            stub.kernel = family->name;
            stub.where = family->members.items[0]->variants.items[0]->where;
            add_stub(stubs, &stub, &family->params, diagnostics);
        }
        LIST_ADD(stubs->prefixes, string_format("%s_%s_", module->name, verbs[i]));
    }
}

static bool starts_as_stub(void *context, const char *name)
{
    const struct stub_table *stubs = context;
    FOR_EACH (const char, prefix, stubs->prefixes)
        if (string_starts_with(name, prefix))
            return true;
    return false;
}

/* Tells a stub from a function of the user's that is named like one. */
static bool is_generated(void *context, CXCursor function, const char *name)
{
    const struct stub_table *stubs = context;
    const char *file = libclang_cursor_location(function).file;
    if (file && path_is_generated_header(file))
        return true;
    const struct stub *stub = map_get(&stubs->by_name, name);
    CXType first = clang_getArgType(clang_getCursorType(function), 0);
    const char *tag = call_type_of(first).tag;
    return stub && tag &&
           string_starts_with(tag, string_format("%s_%s", stub->module->name,
                                                 stub->is_launch ? "module" : "args_"));
}

struct walk_client stubs_client(struct stub_table *stubs)
{
    return (struct walk_client){stubs, starts_as_stub, is_generated, NULL};
}
