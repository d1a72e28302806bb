#include "fixture.h"

#include "support/arena.h"

#include <stdlib.h>

void generate_all_kernels(void)
{
    assert_success(kstubgen("gen --name k -o out '%s/kernels.cu' '%s/images.cl'", INPUTS, INPUTS));
}

void generate_from(const char *kernels)
{
    write_file("k.cl", kernels);
    assert_success(kstubgen("gen --name k -o out k.cl"));
}

void generate_fill(void)
{
    generate_from("kernel void fill(global float *out, int n) {}\n");
}

void write_caller(const char *path, const char *statement)
{
    write_file(path, formatted("#include \"k.kstub.h\"\n"
                               "void f(k_module *module, kstub_shape shape, kstub_mem_f32 *memory, "
                               "size_t size)\n{\n    %s\n}\n",
                               statement));
}

json_t *parse_json(const char *text)
{
    arena_start(abort);
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    cr_assert_not_null(root, "line %d: %s\n%s", error.line, error.text, text);
    return root;
}

const char *json_at(json_t *root, const char *path)
{
    for (char *rest = formatted("%s", path); rest;) {
        const char *step = strsep(&rest, "/");
        root = json_is_array(root) ? json_array_get(root, strtoul(step, NULL, 10))
                                   : json_object_get(root, step);
    }
    return root ? json_dumps(root, JSON_COMPACT | JSON_ENCODE_ANY) : "absent";
}
