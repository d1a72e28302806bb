/* memcpy, memset and strcmp, also where clang compiles for a target whose C library isn't
 * installed. */
#ifndef KSTUB_BYTES_H
#define KSTUB_BYTES_H

#ifdef __clang__
#if __has_include(<string.h>)
#include <string.h>
#endif
#define KSTUB_MEMCPY_ __builtin_memcpy
#define KSTUB_MEMSET_ __builtin_memset
#define KSTUB_STRCMP_ __builtin_strcmp
#else
#include <string.h>
#define KSTUB_MEMCPY_ memcpy
#define KSTUB_MEMSET_ memset
#define KSTUB_STRCMP_ strcmp
#endif

#endif
