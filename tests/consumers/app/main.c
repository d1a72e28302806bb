/* The program that every consumer builds. Prints the module's back ends and 2x + y. */
#include "blas.kstub.h"

#include <stdio.h>

static kstub_status run(int n, const float *host_x, float *host_y)
{
    kstub_device *device;
    blas_module *blas;
    kstub_mem_f32 x, y;
    KSTUB_TRY(kstub_device_open(NULL, &device));
    KSTUB_TRY(blas_load(device, NULL, &blas));
    KSTUB_TRY(kstub_alloc(device, &x, n));
    KSTUB_TRY(kstub_alloc(device, &y, n));
    KSTUB_TRY(kstub_upload(NULL, &x, host_x, n));
    KSTUB_TRY(kstub_upload(NULL, &y, host_y, n));
    KSTUB_TRY(blas_launch_saxpy(blas, NULL, kstub_auto(), n, 2.0f, &x, &y));
    KSTUB_TRY(kstub_download(NULL, host_y, &y, n));
    KSTUB_TRY(kstub_free(&x));
    KSTUB_TRY(kstub_free(&y));
    KSTUB_TRY(blas_unload(blas));
    return kstub_device_close(device);
}

int main(void)
{
    float x[] = {1, 2, 3}, y[] = {10, 20, 30};
    if (run(3, x, y) != KSTUB_OK) {
        (void)fprintf(stderr, "%s\n", kstub_last_error());
        return 1;
    }
    printf("%s: %g %g %g\n", blas_backends(), y[0], y[1], y[2]);
    return 0;
}
