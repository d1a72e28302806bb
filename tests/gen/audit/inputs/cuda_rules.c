#include "driver.h"

#include <stdbool.h>
#include <stdlib.h>

void counts(int n, float a, CUdeviceptr x, CUdeviceptr y)
{
    void *right[] = {&n, &a, &x, &y, NULL};
    RUN(get("saxpy"), right); //: ok saxpy
    void *few[] = {&n, &x, &y};
    RUN(get("saxpy"), few); //: error saxpy //! argument-count
    void *many[] = {&n, &a, &x, &y,
                    &n}; //! argument-count
    RUN(get("saxpy"), many); //: error saxpy
    RUN(get("nothing"), NULL); //: ok nothing
    RUN(get("offset"), NULL); //: error offset //! argument-count
}

void values(int n, double a, CUdeviceptr x, float *device, CUtexObject texture, bool vertical)
{
    float host[16], *heap = malloc(64);
    void *wrong[] = {&a, //! argument-type //! swapped-arguments
                     &n, //! argument-type
                     host, //! memory-type
                     &heap}; //! memory-type
    RUN(get("saxpy"), wrong); //: error saxpy
    RUN(get("copy"), ((void *[]){&device, &x})); //: ok copy
    void *direct[] = {device, //! missing-address
                      (void *)x}; //! missing-address
    RUN(get("copy"), direct); //: error copy
    RUN(get("offset"), (void *[]){&n}); //: error offset //! argument-size
    RUN(get("flip"), ((void *[]){&x, &vertical})); //: ok flip
    RUN(get("flip"), ((void *[]){&x, &n})); //: warning flip //! int-as-bool
    RUN(get("fetch"), ((void *[]){&texture, host})); //: ok fetch
    RUN(get("fetch"), ((void *[]){&x, host})); //: error fetch //! argument-type
    void *allowed[] = {&n, // kstub-allow: argument-size //! argument-size
                       };
    RUN(get("offset"), allowed); //: allowed offset
}

void layouts(void)
{
    struct { int low, high; float gain; double bias; } same;
    struct { int white, black; float gain; double bias; } swapped;
    struct { int black, white; float gain, bias; } narrow;
    RUN(get("stretch"), (void *[]){&same}); //: ok stretch
    RUN(get("stretch"), (void *[]){&swapped}); //: error stretch //! argument-layout
    RUN(get("stretch"), (void *[]){&narrow}); //: error stretch //! argument-layout
}

void names(int n)
{
    RUN(get("_Z7mangledi"), (void *[]){&n}); //: ok mangled
    RUN(get("mangled"), (void *[]){&n}); //: error //! unknown-kernel
}
