#ifndef TESTS_EMULATE_FIXTURE_H
#define TESTS_EMULATE_FIXTURE_H

#include "m.kstub.h"
#include "support/cuda_kernels.h"

enum {
    CELLS = 4096
};

extern kstub_device *device;
extern m_module *module;
extern kstub_mem_i32 out; /* CELLS zeros */

void open_emulator(void);
void close_emulator(void);

/* Waits for the launch, and gives what is in `out`. */
const int32_t *results(kstub_status launched);

#endif
