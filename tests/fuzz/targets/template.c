#include "fuzz.h"

#include "emit/mustache.h"

#include <string.h>

/* A form feed ends the template and starts its partial. The view's lists are short, since sections
 * inside one another repeat their text as a power of the length. */
void fuzz(struct text input, struct diagnostics *diagnostics)
{
    const char *text = text_string(&input);
    size_t length = strcspn(text, "\f");
    const struct embedded_file templates[] = {
        {"main.mustache", string_copy_bytes(text, length), length},
        {"part.mustache", text + length, strlen(text + length)},
        {0},
    };
    const json_t *view =
        json_loads("{\"name\": \"k\", \"doc\": \"a\\nb\", \"size\": 4, \"on\": true,"
                   " \"off\": false, \"none\": null, \"empty\": [], \"real\": 0.5,"
                   " \"words\": [\"x\"], \"params\": [{\"type\": {\"name\": \"f\"}}]}",
                   0, NULL);
    REQUIRE(view);
    const char *output = mustache_render(templates, "main", view, diagnostics);
    REQUIRE(!output == (diagnostics->errors > 0));
}
