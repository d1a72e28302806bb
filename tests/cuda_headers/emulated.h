/* The kernels of inputs/, on the emulator. */
#ifndef TESTS_CUDA_HEADERS_EMULATED_H
#define TESTS_CUDA_HEADERS_EMULATED_H

#include "functions.kstub.h"
#include "support/cuda_kernels.h"

extern kstub_device *device;
extern functions_module *module;

/* A suite's .init and .fini. */
void open_module(void);
void close_module(void);

/* Makes a handle for a copy of an array. */
#define UPLOAD(memory, array)                                                                      \
    (assert_ok(kstub_alloc_bytes(device, memory, sizeof(array))),                                  \
     assert_ok(kstub_upload_bytes(NULL, memory, array, sizeof(array))))

/* Copies the memory back to the array, and frees it. */
#define TAKE(array, memory)                                                                        \
    (assert_ok(kstub_download_bytes(NULL, array, memory, sizeof(array))),                          \
     assert_ok(kstub_free(memory)))

#endif
