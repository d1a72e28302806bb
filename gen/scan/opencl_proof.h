/* OpenCL C that compiles after a source only while the stubs still fit it. */
#ifndef SCAN_OPENCL_PROOF_H
#define SCAN_OPENCL_PROOF_H

#include "scan/opencl_program.h"

const char *opencl_proof(const struct opencl_scan *scan, struct diagnostics *diagnostics);

#endif
