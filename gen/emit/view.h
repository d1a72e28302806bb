/* Views: the model as the JSON values that the templates read. */
#ifndef EMIT_VIEW_H
#define EMIT_VIEW_H

#include "emit/c_text.h"
#include "model/module.h"

#include <jansson.h>

struct emitter {
    const struct module *module;
    struct reserved_names reserved;
    struct diagnostics *diagnostics;
    string_list *plain_names; /* see view_use_name() */
};

/* Records that the header names a parameter or a field so, with no prefix that would keep a
 * caller's macro from replacing it. */
void view_use_name(const struct emitter *emitter, const char *name);

/* A NULL string is stored as null. */
void view_set_string(json_t *view, const char *key, const char *string);
void view_set_size(json_t *view, const char *key, size_t size);
void view_set_flag(json_t *view, const char *key, bool flag);
void view_set_strings(json_t *view, const char *key, const string_list *strings);

/* Adds an empty array under `key`, or an empty object to an array, and returns it. */
json_t *view_add_array(json_t *view, const char *key);
json_t *view_add_object(json_t *array);

/* Those of the value that the driver gets, or of one element of shared memory. */
size_t param_unit_size(const struct param *param);
size_t param_unit_align(const struct param *param);

/* Adds and returns "params": what the stubs and the thunks both need of each. A slot is
 * a place among the shared parameters, or among the others. */
json_t *view_add_params(json_t *view, const param_list *params);

/* Sets the `c_name` of each field of a record. */
void name_fields(const struct reserved_names *reserved, const struct type *record);

/* One of the module's records or enums. */
json_t *type_view(const struct emitter *emitter, struct type *type);

json_t *kernel_view(const struct emitter *emitter, const struct kernel *kernel);
json_t *family_view(const struct emitter *emitter, const struct family *family);

/* Adds "globals", for both the stubs and the table. */
void view_add_globals(json_t *view, const struct module *module);

/* The kernel's Vulkan route and cluster, or null if it has no plan. */
json_t *vulkan_view(const struct emitter *emitter, const struct kernel *kernel,
                    const string_list *names);

/* The checks in a launch stub, whose parameters are `params` (the kernel's own, or its family's)
 * and are called `names`. Its members are the kinds of step, in the order in which they run. */
json_t *steps_view(const struct emitter *emitter, const struct kernel *kernel,
                   const param_list *params, const string_list *names);

/* The function in NAME.kstub.c that works out the kernel's extents, or null if it has none. */
json_t *extents_view(const struct emitter *emitter, const struct kernel *kernel);

/* The entries of NAME.kstub.c's tables. */
void view_add_sources(json_t *view, const struct module *module);
json_t *descriptor_view(const struct emitter *emitter, const struct kernel *kernel,
                        const struct kernel *params_owner);
json_t *thunk_view(const struct module *module, const struct kernel *kernel,
                   const struct variant *linked, bool is_in_unit);

/* By each kernel's index, the first kernel that has the same rows of parameters. */
const struct kernel **params_owners(const struct module *module);

/* The bytes of what the parameter's annotations count. */
size_t param_counted_size(const struct param *param);

/* What the kernel's annotations mean for a caller of a stub with those parameters, as the lines of
 * a list; or "". */
const char *stub_contract(const struct kernel *kernel, const param_list *params,
                          const string_list *names);

/* The text of a launch stub's comment, or NULL if there is nothing to say. `doc` may be NULL. */
const char *stub_comment(const char *doc, const char *contract);

#endif
