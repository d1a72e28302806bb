/* The config, for wrappers whose code isn't there. */
#include "fixture.h"

TestSuite(config, .init = copy_inputs);

Test(config, describes_each_kind_of_wrapper)
{
    assert_audit("described.c", "--config described.json kernels.cl kernels.cu");
    assert_success(
        run("/usr/bin/python3 -m jsonschema -i described.json '%s/docs/audit.schema.json'",
            PROJECT_DIR));
}

Test(config, is_suggested_where_it_would_help)
{
    struct outcome outcome = assert_success(kstubgen("audit described.c kernels.cl kernels.cu"));
    assert_contains(outcome.err, "\"factories\": [{\"function\": \"lib_find\"");
    assert_contains(outcome.err, "\"names\": [{\"handle\": \"plugin\"");
    assert_contains(
        outcome.err,
        "\"launchers\": [{\"function\": \"lib_start\", \"kernel\": 1, \"arguments\": 2}]");
}

Test(config, a_named_handle_of_any_type_may_get_arguments_from_unseen_code)
{
    static const char *const holders[][3] = {
        {"extern int plugin;", "", "plugin"},
        {"struct state { int plugin; };", ", struct state *s", "s->plugin"},
        {"", ", int plugin", "plugin"},
    };
    for (size_t i = 0; i < sizeof holders / sizeof *holders; i++) {
        write_file("named.c",
                   formatted("void unseen(int, const void *); void lib_run(int, int);\n%s\n"
                             "void go(void *data%s) { unseen(%s, &data); lib_run(0, %s); }\n",
                             holders[i][0], holders[i][1], holders[i][2], holders[i][2]));
        write_file("named.json",
                   "{\"launchers\": [{\"function\": \"lib_run\", \"kernel\": 2}],\n"
                   " \"names\": [{\"handle\": \"plugin\", \"kernels\": [\"scale\"]}]}");
        struct outcome outcome = kstubgen("audit --config named.json named.c kernels.cl");
        assert_contains(assert_success(outcome).out, "0 checked, 1 unresolved");
    }
}

Test(config, may_be_saved_on_windows)
{
    assert_success(run("sed 's/$/\\r/' described.json | iconv -t UTF-16 >saved.json"));
    assert_audit("described.c", "--config saved.json kernels.cl kernels.cu");
}

Test(config, a_position_past_the_last_argument_is_refused)
{
    assert_success(run("sed -i 's/\"value\": 4/\"value\": 5/' described.json"));
    assert_refused(kstubgen("audit --config described.json described.c kernels.cl kernels.cu"),
                   "described.c:25:", "audit-config");
}

Test(config, a_mistake_in_it_is_named)
{
    static const char *const mistakes[][2] = {
        {"[]", "one object"},
        {"{\"format\": 2}", "'format' is 1"},
        {"{\"setter\": []}", "did you mean 'setters'?"},
        {"{\"setters\": {}}", "must be a list"},
        {"{\"setters\": [], \"setters\": []}", "duplicate"},
        {"{\"factories\": [{\"function\": \"f\"}]}",
         "in entry 1 of 'factories', 'name' is missing"},
        {"{\"factories\": [{\"function\": \"f\", \"name\": 0}]}", "arguments count from 1"},
        {"{\"factories\": [{\"function\": \"f\", \"name\": 1, \"language\": \"host\"}]}",
         "cuda or opencl"},
        {"{\"launchers\": [{\"function\": \"f\", \"kernel\": 1}, {\"function\": \"f\", \"kernel\": "
         "2}]}",
         "a second time"},
        {"{\"varargs\": [{\"function\": \"f\", \"kernel\": 1, \"from\": 2, \"group\": 2, "
         "\"value\": 3}]}",
         "within a group"},
        {"{\"names\": [{\"handle\": \"k\", \"kernels\": \"scale\"}]}", "a list of names"},
        {"{\"names\": [{\"handle\": \"k\", \"kernels\": [\"sacle\"]}]}", "did you mean 'scale'?"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        write_file("c.json", mistakes[i][0]);
        assert_contains(assert_refused(kstubgen("audit --config c.json described.c kernels.cl"),
                                       "c.json:", "audit-config")
                            .err,
                        mistakes[i][1]);
    }
}
