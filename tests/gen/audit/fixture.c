#include "fixture.h"

#include <jansson.h>
#include <stdlib.h>

void copy_inputs(void)
{
    assert_success(run("cp -r '%s/tests/gen/audit/inputs/.' .", PROJECT_DIR));
}

static const char *string_at(const json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    cr_assert_not_null(string, "there is no '%s'", key);
    return string;
}

static const char *place_of(const json_t *object)
{
    const char *file = string_at(object, "file");
    return formatted("%s:%d:", strncmp(file, "./", 2) == 0 ? file + 2 : file,
                     (int)json_integer_value(json_object_get(object, "line")));
}

static const char *with_findings(const char *lines, const json_t *owner)
{
    const json_t *findings = json_object_get(owner, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        lines = formatted("%s%s//! %s\n", lines, place_of(finding), string_at(finding, "rule"));
    }
    return lines;
}

void assert_audit(const char *callers, const char *arguments)
{
    struct outcome outcome = kstubgen("audit --json %s %s", callers, arguments);
    json_t *root = json_loads(outcome.out, 0, NULL);
    cr_assert_not_null(root, "%s", outcome.err);
    const char *lines = with_findings("", root);
    const json_t *sites = json_object_get(root, "sites");
    for (size_t i = 0; i < json_array_size(sites); i++) {
        const json_t *site = json_array_get(sites, i), *kernels = json_object_get(site, "kernels");
        lines = formatted("%s%s//: %s", with_findings(lines, site), place_of(site),
                          string_at(site, "verdict"));
        for (size_t k = 0; k < json_array_size(kernels); k++)
            lines = formatted("%s %s", lines, json_string_value(json_array_get(kernels, k)));
        lines = formatted("%s\n", lines);
    }
    json_decref(root);
    write_file("found", lines);
    assert_success(run("grep -HnoE '//[:!][^/]*' %s | sed 's/ *$//' | sort -u >expected", callers));
    struct outcome difference = run("test -s expected && sort -u found | diff expected -");
    cr_assert_eq(difference.status, 0, "%s\n%s", difference.out, outcome.err);
    cr_assert_eq(outcome.status, strstr(outcome.err, " error: ") != NULL, "%s", outcome.err);
    assert_lacks(outcome.err, "[caller-error]");
}
