/* The toolkit's own headers, read as a host compiler would, and then CUDA's keywords. */
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>

#include "kstub_keywords.h"

#include <assert.h>
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <device_launch_parameters.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <type_traits>
#include <utility>

/* What clang turns <<<...>>> into, by the version of the toolkit that it assumes. */
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);

/* The C++ forms that take a kernel or a variable, which a host compiler doesn't get. Their
 * arguments need only be parsed, for the instances that they name. */
#define KSTUB_TAKES_ANYTHING_(name) template <class... Arguments> cudaError_t name(Arguments &&...)
KSTUB_TAKES_ANYTHING_(cudaFuncGetAttributes);
KSTUB_TAKES_ANYTHING_(cudaFuncGetName);
KSTUB_TAKES_ANYTHING_(cudaFuncSetAttribute);
KSTUB_TAKES_ANYTHING_(cudaFuncSetCacheConfig);
KSTUB_TAKES_ANYTHING_(cudaFuncSetSharedMemConfig);
KSTUB_TAKES_ANYTHING_(cudaGetKernel);
KSTUB_TAKES_ANYTHING_(cudaGetSymbolAddress);
KSTUB_TAKES_ANYTHING_(cudaGetSymbolSize);
KSTUB_TAKES_ANYTHING_(cudaMemcpyFromSymbol);
KSTUB_TAKES_ANYTHING_(cudaMemcpyFromSymbolAsync);
KSTUB_TAKES_ANYTHING_(cudaMemcpyToSymbol);
KSTUB_TAKES_ANYTHING_(cudaMemcpyToSymbolAsync);
