/* Driver functions that only tests call, to see what the library did. */
#include "backends/emulator/model/model.h"

CUresult cuMemHostGetFlags(unsigned *flags, void *pointer);

CUresult cuMemHostGetFlags(unsigned *flags, void *pointer)
{
    ENTER(NEEDS_CONTEXT);
    *flags = 0;
    for (const struct object *object = kstub_model_objects; object; object = object->next)
        if (object->kind == HOST_MEMORY && object->data == pointer)
            return CUDA_SUCCESS;
    return CUDA_ERROR_INVALID_VALUE;
}
