#include "ocl.kstub.h"
#include "cu.kstub.h"
#include "driver.h"
#include "opencl.h"

void on_cuda(kstub_mem_f32 *x, kstub_mem *bytes)
{
    cu_args_copy args;
    cu_pack_copy(&args, x, x);
    RUN(get(cu_symbol_copy), args.addresses); //: ok copy
    RUN(get("copy_some"), args.addresses); //: error copy_some //! wrong-pack
    cu_args_fill any;
    cu_pack_fill(&any, bytes, 1);
    RUN(get("fill_16"), any.addresses); //: ok fill_16
    RUN(get("flip"), any.addresses); //: error flip //! wrong-pack
}

void on_opencl(kstub_mem_f32 *x)
{
    ocl_args_scale args;
    ocl_pack_scale(&args, x, 2, 3);
    kstub_arg arg;
    cl_kernel scale = CREATE("scale"), shift = CREATE("shift");
    for (kstub_arg_iterator it = kstub_args_begin(&args); kstub_args_next(&it, &arg);)
        clSetKernelArg(scale, arg.index, arg.size, arg.address);
    LAUNCH(scale); //: ok scale
    for (kstub_arg_iterator it = kstub_args_begin(&args); kstub_args_next(&it, &arg);) //! wrong-pack
        clSetKernelArg(shift, arg.index, arg.size, arg.address);
    LAUNCH(shift); //: error shift
}
