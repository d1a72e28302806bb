/* What a unit leaves in an image, so that `gen` can tell which claims its compiler proved.
 *
 * The fingerprint is an array of bytes in device memory. It has a key and a value for each mark,
 * both 8 bytes with the lowest first, and ends with the version. Any change to what goes into a
 * value needs a new version; an image of another version counts as having no fingerprint. */
#ifndef IMAGE_FINGERPRINT_H
#define IMAGE_FINGERPRINT_H

#include "model/module.h"

/* How the array's symbol starts. An image that was linked from several units has several. */
#define FINGERPRINT_PREFIX "kstub_fingerprint_"

/* An image that still calls a function whose name starts so failed a claim that only the optimiser
 * can check. The name goes on with failed_claim_stem(), and then what was expected. */
#define FAILED_CLAIM_PREFIX "kstub_the_stubs_expect_"

/* How such a name starts, and what a message calls the same thing. `field` may be NULL. */
const char *failed_claim_stem(const struct type *owner, const struct field *field);
const char *claim_subject(const struct type *owner, const struct field *field);

enum {
    FINGERPRINT_VERSION = 1
};

/* Stands for one kernel's parameters, or for one constant or shared type in its annotations. */
struct mark {
    uint64_t key, value;
    const struct variant *variant;
    const char *subject;  /* "the parameters of kernel 'k'" */
    const char *expected; /* a constant's value or a shared type's name; NULL for the parameters */
    struct location where;
    bool is_constant; /* so `value` is the number itself */
};

typedef LIST(struct mark) mark_list;

/* The marks that the source's image should have: for each variant, that of its parameters first.
 * Call it before check_annotations(), before an image has settled the variants' symbols, and before
 * the types are linked. */
mark_list image_marks(const struct source *source);

struct text fingerprint_bytes(const mark_list *marks);

/* A global's claims mustn't stop a build that doesn't use the global, so a unit doesn't assert
 * them. It defines a witness: an array of KSTUB_WITNESS_HOLDS bytes if they hold, and of more if
 * not. This is its symbol, which has a hash of the global's name and, after the last underscore,
 * one of its type. */
const char *fingerprint_witness(const struct global *global, struct map *cache);

/* The marks of all the fingerprints in one cubin or PTX text. A zeroed one has none. */
struct fingerprint {
    struct text pairs;
    bool is_present, is_sorted;
};

/* Adds the marks in an array that fingerprint_bytes() made, and ignores any other array. */
void fingerprint_read(struct fingerprint *fingerprint, const char *bytes, size_t size);

/* What an image has under a mark's key. Units that were linked together may disagree. */
struct mark_finding {
    bool has_same, has_other;
    uint64_t other;
};

struct mark_finding fingerprint_find(struct fingerprint *fingerprint, const struct mark *mark);

/* The position of the one parameter by which `other` differs from the value of this mark of a
 * kernel's parameters; or SIZE_MAX, if several differ. */
size_t fingerprint_changed_param(const struct mark *mark, uint64_t other);

#endif
