#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern cl_program program;
extern cl_command_queue queue;

#define CREATE(name) clCreateKernel(program, name, NULL)
#define SET(kernel, index, value) clSetKernelArg(kernel, index, sizeof(value), &(value))
#define LAUNCH(kernel) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, NULL, NULL, 0, NULL, NULL)
