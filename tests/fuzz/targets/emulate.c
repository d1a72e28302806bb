#include "fuzz.h"

#include "emulate/emulate.h"
#include "support/arena.h"

void fuzz(struct text input, struct diagnostics *diagnostics)
{
    struct emulation emulation = {"fuzz.ptx", text_string(&input), .name = "m"};
    LIST_ADD(emulation.kernels, NEW_WITH(struct emulated_kernel, "k", "k", "k", false));
    const char *text = emulate_translate(&emulation, diagnostics);
    REQUIRE(!text == (diagnostics->errors > 0));
}
