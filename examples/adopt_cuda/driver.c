#include "driver.h"

#include <dlfcn.h>
#include <stdio.h>

bool driver_load(struct driver *driver)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    bool loaded = library;
#define LOAD(name, ...) loaded = loaded && (*(void **)&driver->name = dlsym(library, #name));
    DRIVER_FUNCTIONS(LOAD)
    if (!loaded)
        (void)fprintf(stderr, "%s\n", dlerror());
    return loaded;
}
