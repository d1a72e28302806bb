/* The walker, with a client that knows nothing of stubs. */
#include "support/scratch.h"

#include "calls/scan.h"
#include "support/arena.h"

#include <stdlib.h>

static bool is_setter(void *context, const char *name)
{
    (void)context;
    return string_equal(name, "clSetKernelArg");
}

static bool has_four_params(void *context, CXCursor function, const char *name)
{
    (void)context;
    (void)name;
    return clang_Cursor_getNumArguments(function) == 4;
}

static void describe(struct text *out, const struct call *call)
{
    text_add_format(out, "%u:", call->where.line);
    if (call->form == CALL_ADDRESS)
        text_add(out, " address");
    if (call->form == CALL_TEMPLATE)
        text_add(out, " template");
    if (call->form == CALL_PLAIN) {
        struct call_argument *const *arguments = call->arguments.items;
        text_add_format(out, " %s[%d] = %s, %d bytes", arguments[0]->name,
                        (int)arguments[1]->value->magnitude, arguments[3]->name,
                        (int)arguments[2]->value->magnitude);
    }
    FOR_EACH (struct allowance, allowance, call->allowances)
        text_add_format(out, ", allows %s", allowance->rule);
    text_add(out, "\n");
}

static const char *walk(const char *path, enum caller_language language, const char *text)
{
    arena_start(abort);
    write_file("cl.h", "int clSetKernelArg(void *, unsigned, unsigned long, const void *);\n"
                       "int clFinish(void *);\n");
    write_file(path, text);
    struct text found = {0};
    struct walk_client client = {.wants_name = is_setter, .wants_function = has_four_params};
    struct compile_command command = {.path = path, .language = language};
    struct caller caller = {0};
    struct diagnostics diagnostics = {0};
    scan_caller(&caller, &command, &client, &diagnostics);
    cr_assert_eq(diagnostics.errors + caller.errors.errors, 0);
    FOR_EACH (struct call, call, caller.calls)
        describe(&found, call);
    return text_string(&found);
}

Test(walker, visits_the_uses_of_what_its_client_selects)
{
    cr_assert_str_eq(walk("main.c", CALLER_C,
                          "#include \"cl.h\"\n"
                          "#define SET(i, x) clSetKernelArg(blur, i, sizeof x, &x)\n"
                          "void *run(void *blur, short width, double gain) {\n"
                          "    clSetKernelArg(blur, 0, sizeof width, &width);\n"
                          "    SET(1, gain); // kstub-allow: narrowing\n"
                          "    clFinish(blur);\n"
                          "    return clSetKernelArg;\n}\n"),
                     "4: blur[0] = width, 2 bytes\n"
                     "5: blur[1] = gain, 8 bytes, allows narrowing\n"
                     "7: address\n");
}

Test(walker, sees_instances_and_passes_over_a_namesake)
{
    cr_assert_str_eq(
        walk("main.cpp", CALLER_CXX,
             "#include \"cl.h\"\n"
             "void clSetKernelArg(int);\n"
             "template <class T> void set(void *k, T x) { clSetKernelArg(k, 2, sizeof x, &x); }\n"
             "void run(void *blur) { set(blur, 'a'); set(blur, 1.0f); clSetKernelArg(1); }\n"),
        "3: template\n3: k[2] = x, 1 bytes\n3: k[2] = x, 4 bytes\n");
}
