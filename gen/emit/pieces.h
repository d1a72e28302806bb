/* The embedded code and proofs, as literals. Text that several sources have is written once. */
#ifndef EMIT_PIECES_H
#define EMIT_PIECES_H

#include "model/module.h"

/* One array of char in NAME.kstub.c. */
struct piece {
    const char *name;
    const char *bytes;
    size_t size;
    bool is_text;
};

typedef LIST(const struct piece) piece_list;

struct source_pieces {
    piece_list code, proof; /* each is its pieces end to end */
    piece_list defined;     /* those that no earlier source has */
};

/* One for each of the module's sources. */
const struct source_pieces *pieces_of_sources(const struct module *module);

#endif
