#include "driver.h"

void harmless(CUdeviceptr out, unsigned count, size_t size, float wrong, int rarely)
{
    RUN(get("fill_8"), ((void *[]){&out, &count})); //: warning fill_8 //! harmless-difference
    RUN(get("fill_8"), ((void *[]){&out, &size})); //: warning fill_8 //! harmless-difference
    void *args[] = {&out, &rarely};
    if (rarely)
        args[1] = &wrong; //! path-mismatch
    RUN(get("fill_8"), args); //: warning fill_8
}
