/* What every call goes through: the lock. */
#include "model.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool initialised;

CUresult kstub_model_open_gate(const char *function, enum needs needs)
{
    pthread_mutex_lock(&lock);
    CUresult planted = kstub_engine_call(function);
    if (planted != CUDA_SUCCESS)
        return planted;
    if (needs != NEEDS_NOTHING && !initialised)
        return CUDA_ERROR_NOT_INITIALIZED;
    if (needs != NEEDS_CONTEXT)
        return CUDA_SUCCESS;
    return kstub_model_context() ? kstub_model_context()->fault : CUDA_ERROR_INVALID_CONTEXT;
}

void kstub_model_close_gate(const CUresult *result)
{
    (void)result;
    pthread_mutex_unlock(&lock);
}

CUresult DRIVER(cuInit)(unsigned flags)
{
    ENTER(NEEDS_NOTHING);
    if (flags != 0)
        return CUDA_ERROR_INVALID_VALUE;
    initialised = true;
    return CUDA_SUCCESS;
}
