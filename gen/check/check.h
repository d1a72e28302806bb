/* Model to diagnostics, in the order in which a run calls them. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "image/image.h"
#include "model/module.h"

/* Takes from the source, with a warning, each instance that nobody asked for by name and that can't
 * be launched. */
void drop_unlaunchable_instances(struct source *source, struct diagnostics *diagnostics);

/* Reports each parameter that can't be launched, with the path to the field at fault. */
void check_launchable(const struct variant *variant, struct diagnostics *diagnostics);

/* Binds the names in the variant's annotations to its parameters, and reports those that are
 * unknown or of the wrong kind. */
void check_annotations(struct variant *variant, struct diagnostics *diagnostics);

/* Part of check_annotations(): mistakes that would fail every launch. The names must have been
 * bound. */
void check_annotation_values(const struct variant *variant, struct diagnostics *diagnostics);

/* The product of those sizes in block() that are positive constants. */
uint64_t annotated_least_threads(const struct variant *variant);

/* Gives each of module->types that has a namesake in `host_types` its `host_spelling`, if the two
 * are equal; reports the difference if not. */
void check_host_types(struct module *module, const type_list *host_types,
                      struct diagnostics *diagnostics);

/* Warns where a pointer field of a linked variant's struct has another pointee than the kernel's.
 * Call it before collect_types(), which takes two such structs for one. */
void check_variant_pointees(const struct module *module, struct diagnostics *diagnostics);

/* Checks that source->code, a CUDA image read from `path`, matches the source's variants and their
 * image_marks(), and takes the symbols of internal variants from it. Sets source->is_checked if
 * that leaves the load no parameters to compare. Returns what it read. */
struct image check_image(struct source *source, const mark_list *marks, const char *path,
                         struct diagnostics *diagnostics);

/* Part of check_image(): takes the symbols of internal globals from the image, and warns of each
 * global that has another type there, which then gets no stub. */
void check_image_globals(const struct source *source, const struct image *image,
                         struct diagnostics *diagnostics);

/* Reports an image that uses a function or a variable which only the device link would supply. */
void check_image_link(const struct image *image, struct diagnostics *diagnostics);

/* Holds each kernel's parameter bytes against what devices guarantee and against `limit`, which is
 * --max-param-bytes or 0. */
void check_param_bytes(const struct module *module, size_t limit, struct diagnostics *diagnostics);

#endif
