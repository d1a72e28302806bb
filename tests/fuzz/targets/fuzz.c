#include "fuzz.h"

#include "support/arena.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    arena_start(abort);
    struct text input = {0};
    struct diagnostics diagnostics = {0};
    text_add_bytes(&input, data, size);
    fuzz(input, &diagnostics);

    char *printed = NULL;
    size_t printed_size;
    FILE *stream = open_memstream(&printed, &printed_size);
    REQUIRE(stream);
    diagnostics_print(stream, &diagnostics);
    fclose(stream);
    free(printed);
    arena_release();
    return 0;
}

void fuzz_require(bool holds, const char *condition)
{
    if (holds)
        return;
    fprintf(stderr, "does not hold: %s\n", condition);
    abort();
}

static struct type *create_type(enum type_kind kind, const char *number, size_t size)
{
    struct type *type = NEW(struct type);
    *type = (struct type){kind, size, 4, .number = number_named(number), .count = 2};
    return type;
}

static void add_field(struct type *record, const char *name, struct type *type)
{
    struct field *field = NEW(struct field);
    *field = (struct field){.name = name, .type = type};
    LIST_ADD(record->fields, field);
}

static void add_param(struct variant *variant, const char *name, enum param_kind kind,
                      struct type *type)
{
    struct param *param = NEW(struct param);
    *param = (struct param){.name = name, .kind = kind, .type = type};
    LIST_ADD(variant->params, param);
}

struct variant *fuzz_variant(const char *symbol)
{
    struct type *frame = create_type(TYPE_RECORD, NULL, 16);
    add_field(frame, "pitch", create_type(TYPE_NUMBER, "i32", 4));
    add_field(frame, "size", create_type(TYPE_VECTOR, "i32", 8));
    struct variant *variant = NEW(struct variant);
    *variant =
        (struct variant){.name = "k", .qualified = "k", .symbol = symbol, .max_threads = 256};
    add_param(variant, "n", PARAM_SCALAR, create_type(TYPE_NUMBER, "i32", 4));
    add_param(variant, "a", PARAM_SCALAR, create_type(TYPE_NUMBER, "f32", 4));
    add_param(variant, "frame", PARAM_SCALAR, frame);
    add_param(variant, "x", PARAM_MEMORY, create_type(TYPE_NUMBER, "f32", 4));
    return variant;
}
