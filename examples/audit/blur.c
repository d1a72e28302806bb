/* An ordinary OpenCL launch, with a mistake that the compiler and the driver both accept. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

cl_int blur(cl_command_queue queue, cl_program program, cl_mem in, cl_mem out, int width,
            int strength)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, "blur", &error);
    size_t items = (size_t)width;
    error |= clSetKernelArg(kernel, 0, sizeof(cl_mem), &in);
    error |= clSetKernelArg(kernel, 1, sizeof(cl_mem), &out);
    error |= clSetKernelArg(kernel, 2, sizeof width, &width);
    error |= clSetKernelArg(kernel, 3, sizeof strength, &strength);
    error |= clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
    return error | clReleaseKernel(kernel);
}
