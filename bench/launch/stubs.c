/* The generated stubs, called in each way that changes their cost. */
#include "variants.h"
#include "work.kstub.h"

#define BORROWED(k) , kstub_borrow(kstub_mem_f32, in->buffers[k].address)
#define HANDLE(k) , (kstub_mem_f32 *)&in->buffers[k].handle
#define POINTER(k) , in->buffers[k].pointer

#define PACK(arity, index, BUFFER)                                                                 \
    work_args_k##arity args;                                                                       \
    work_pack_k##arity(&args ARGUMENTS_##arity(BUFFER, PASS_INT, PASS_FLOAT));                     \
    in->consume(args.addresses, args.shared_bytes);                                                \
    return 0

DEFINE_VARIANT(pack_borrowed, PACK, BORROWED);
DEFINE_VARIANT(pack_handles, PACK, HANDLE);
DEFINE_VARIANT(pack_pointers, PACK, POINTER);

#define LAUNCH(arity, index, shape, BUFFER)                                                        \
    return work_launch_k##arity(in->module, &in->stream,                                           \
                                shape ARGUMENTS_##arity(BUFFER, PASS_INT, PASS_FLOAT))

DEFINE_VARIANT(launch_automatic, LAUNCH, kstub_auto(), HANDLE);
DEFINE_VARIANT(launch_shaped, LAUNCH, kstub_1d(in->ints[0], in->block), HANDLE);
DEFINE_VARIANT(launch_pointers, LAUNCH, kstub_auto(), POINTER);
