#include "emit/view.h"

void view_set_string(json_t *view, const char *key, const char *string)
{
    json_object_set_new_nocheck(view, key, string ? json_string_nocheck(string) : json_null());
}

void view_set_size(json_t *view, const char *key, size_t size)
{
    json_object_set_new_nocheck(view, key, json_integer((json_int_t)size));
}

void view_set_flag(json_t *view, const char *key, bool flag)
{
    json_object_set_new_nocheck(view, key, json_boolean(flag));
}

void view_set_strings(json_t *view, const char *key, const string_list *strings)
{
    json_t *array = view_add_array(view, key);
    FOR_EACH (const char, string, *strings)
        json_array_append_new(array, json_string_nocheck(string));
}

json_t *view_add_array(json_t *view, const char *key)
{
    json_t *array = json_array();
    json_object_set_new_nocheck(view, key, array);
    return array;
}

json_t *view_add_object(json_t *array)
{
    json_t *object = json_object();
    json_array_append_new(array, object);
    return object;
}

size_t param_unit_size(const struct param *param)
{
    if (param->kind != PARAM_SHARED)
        return param_size(param);
    return param->type->size ? param->type->size : 1;
}

size_t param_unit_align(const struct param *param)
{
    return param->kind == PARAM_SHARED ? param->type->align : param_align(param);
}

json_t *view_add_params(json_t *view, const param_list *params)
{
    json_t *entries = view_add_array(view, "params");
    size_t values = 0, shared = 0;
    FOR_EACH (struct param, param, *params) {
        json_t *entry = view_add_object(entries);
        bool is_shared = param->kind == PARAM_SHARED;
        view_set_size(entry, "slot", is_shared ? shared++ : values++);
        view_set_size(entry, "size", param_unit_size(param));
        view_set_size(entry, "align", param_unit_align(param));
        view_set_flag(entry, "is_memory", param->kind == PARAM_MEMORY);
        view_set_flag(entry, "is_shared", is_shared);
        view_set_flag(entry, "is_value", !is_shared && param->kind != PARAM_MEMORY);
    }
    return entries;
}

void view_use_name(const struct emitter *emitter, const char *name)
{
    if (c_may_undefine(&emitter->reserved, name))
        LIST_ADD(*emitter->plain_names, name);
}
