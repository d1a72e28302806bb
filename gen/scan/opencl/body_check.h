/* --check-bodies: the errors that would otherwise wait for the device's compiler. */
#ifndef SCAN_OPENCL_BODY_CHECK_H
#define SCAN_OPENCL_BODY_CHECK_H

#include "scan/setup.h"

/* Parses the source whole, and reports what clang refuses in it and in the files it includes. */
void opencl_check_bodies(const struct setup *setup, struct diagnostics *diagnostics);

#endif
