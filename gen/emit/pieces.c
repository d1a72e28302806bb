/* Text is cut before each #line, which is where a header starts or ends. Parts that always come
 * together are then joined again, so text that shares nothing stays in one piece. */
#include "emit/pieces.h"

#include "support/arena.h"
#include "support/map.h"

/* Equal parts are one object. */
struct part {
    size_t size;
    /* The neighbours that it has everywhere, or NULL. */
    const struct part *before, *after;
    bool is_seen;
    const struct piece *piece; /* the one that it starts, once that has a name */
};

typedef LIST(struct part) part_list;

static part_list cut(struct map *known, const char *text)
{
    part_list parts = {0};
    while (*text) {
        const char *next = strstr(text, "\n#line ");
        size_t size = next ? (size_t)(next - text) + 1 : strlen(text);
        struct part *part = MAP_GET_OR_NEW(struct part, known, string_copy_bytes(text, size));
        part->size = size;
        LIST_ADD(parts, part);
        text += size;
    }
    for (size_t i = 0; i < parts.count; i++) {
        struct part *part = parts.items[i];
        const struct part *before = i ? parts.items[i - 1] : NULL, *after = parts.items[i + 1];
        part->before = !part->is_seen || part->before == before ? before : NULL;
        part->after = !part->is_seen || part->after == after ? after : NULL;
        part->is_seen = true;
    }
    return parts;
}

static bool ends_piece(const struct part *part)
{
    return !part->after || part->after->before != part;
}

/* New pieces are named `stem`, with a number unless they are the whole text. */
static piece_list join(piece_list *defined, const part_list *parts, const char *text,
                       const char *stem)
{
    piece_list pieces = {0};
    for (size_t i = 0; i < parts->count; i++) {
        struct part *first = parts->items[i];
        size_t size = first->size;
        while (!ends_piece(parts->items[i]))
            size += parts->items[++i]->size;
        if (!first->piece) {
            bool is_whole = !pieces.count && i + 1 == parts->count;
            const char *name = is_whole ? stem : string_format("%s_%zu", stem, pieces.count);
            first->piece = NEW_WITH(struct piece, name, text, size, .is_text = true);
            LIST_ADD(*defined, first->piece);
        }
        LIST_ADD(pieces, first->piece);
        text += size;
    }
    return pieces;
}

/* The runtime finds the end of a piece by its NUL. */
static bool can_cut(const struct source *source)
{
    return languages[source->language].code == CODE_TEXT &&
           strlen(text_string(&source->code)) == source->code.size;
}

const struct source_pieces *pieces_of_sources(const struct module *module)
{
    struct map known = {0};
    part_list *codes = NEW_ARRAY(part_list, module->sources.count);
    part_list *proofs = NEW_ARRAY(part_list, module->sources.count);
    for (size_t i = 0; i < module->sources.count; i++) {
        const struct source *source = module->sources.items[i];
        codes[i] = cut(&known, can_cut(source) ? text_string(&source->code) : "");
        proofs[i] = cut(&known, source->proof ? source->proof : "");
    }
    struct source_pieces *all = NEW_ARRAY(struct source_pieces, module->sources.count);
    for (size_t i = 0; i < module->sources.count; i++) {
        const struct source *source = module->sources.items[i];
        const char *name = string_format("kstub_code_%zu", i);
        struct source_pieces *own = &all[i];
        own->code = join(&own->defined, &codes[i], source->code.bytes, name);
        if (source->code.size && !own->code.count) {
            const struct piece *whole =
                NEW_WITH(struct piece, name, source->code.bytes, .size = source->code.size);
            LIST_ADD(own->code, whole);
            LIST_ADD(own->defined, whole);
        }
        own->proof =
            join(&own->defined, &proofs[i], source->proof, string_format("kstub_proof_%zu", i));
    }
    return all;
}
