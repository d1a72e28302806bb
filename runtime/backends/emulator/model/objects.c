/* The objects that are live: a list of them all, and trees that find one by its handle or by an
 * address within it. */
#include "core/arithmetic.h"
#include "model.h"

#include <search.h>

struct object *kstub_model_objects;
static void *by_handle, *by_address;

/* Ranges that overlap are equal. */
static int compare_ranges(const void *left, const void *right)
{
    const struct object *a = left, *b = right;
    if (a->start >= b->start)
        return a->start - b->start >= b->size;
    return -(b->start - a->start >= a->size);
}

static bool is_placed(const struct object *object)
{
    return (object->kind == MEMORY || object->kind == HOST_MEMORY || object->kind == VARIABLE) &&
           object->size > 0;
}

bool kstub_model_place(struct object *object, const void *start, size_t size)
{
    object->start = (uintptr_t)start;
    object->size = size;
    if (!is_placed(object) || tsearch(object, &by_address, compare_ranges))
        return true;
    kstub_model_destroy(object);
    return false;
}

struct object *kstub_model_object_at(uintptr_t address)
{
    struct object *const *found =
        tfind(&(struct object){.start = address, .size = 1}, &by_address, compare_ranges);
    return found ? *found : NULL;
}

struct object *kstub_model_create(enum kind kind, struct object *owner, void *data)
{
    struct object *object = calloc(1, sizeof *object);
    if (!object || !tsearch(object, &by_handle, kstub_compare_pointers)) {
        free(object);
        free(data);
        return NULL;
    }
    object->kind = kind;
    object->owner = owner;
    object->data = data;
    object->next = kstub_model_objects;
    object->link = &kstub_model_objects;
    if (object->next)
        object->next->link = &object->next;
    return kstub_model_objects = object;
}

void kstub_model_destroy(struct object *object)
{
    *object->link = object->next;
    if (object->next)
        object->next->link = object->link;
    tdelete(object, &by_handle, kstub_compare_pointers);
    if (is_placed(object) && kstub_model_object_at(object->start) == object)
        tdelete(object, &by_address, compare_ranges);
    if (object->kind == CONTEXT)
        kstub_work_discard_context(object);
    if (object->kind == STREAM && object->queue)
        kstub_work_close_queue(object->queue);
    if (object->kind == EVENT)
        kstub_work_forget_event(&object->event);
    /* Queued work may still use the memory, function or texture. Freeing one needn't wait. */
    kstub_work_free_later(object->data);
    free(object);
}

struct object *kstub_model_find(const void *handle, enum kind kind)
{
    struct object *const *found = tfind(handle, &by_handle, kstub_compare_pointers);
    struct object *object = found ? *found : NULL;
    if (!object || object->kind != kind)
        return NULL;
    const struct object *context = kind == FUNCTION ? object->owner->owner : object->owner;
    return kind == CONTEXT || context == kstub_model_context() ? object : NULL;
}

CUresult kstub_model_release(const void *handle, enum kind kind, CUresult result)
{
    struct object *object = kstub_model_find(handle, kind);
    if (object)
        kstub_model_destroy(object);
    return result != CUDA_SUCCESS || object ? result : CUDA_ERROR_INVALID_HANDLE;
}
