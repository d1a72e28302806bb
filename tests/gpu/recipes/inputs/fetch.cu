#include <cuda.h>

/// Has the tensor memory accelerator fetch the map's box at (x, y).
/// @kstub items(256) block(256) extent(tile[256])
extern "C" __global__ void fetch(const __grid_constant__ CUtensorMap map, int x, int y, float *tile)
{
    __shared__ alignas(128) float box[256];
    __shared__ unsigned long long barrier;
    unsigned to = __cvta_generic_to_shared(box), done = __cvta_generic_to_shared(&barrier);
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(done) : "memory");
        asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(done),
                     "r"((unsigned)sizeof box)
                     : "memory");
        asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
                     " [%0], [%1, {%2, %3}], [%4];" ::"r"(to),
                     "l"(&map), "r"(x), "r"(y), "r"(done)
                     : "memory");
    }
    for (unsigned has_arrived = 0; !has_arrived;)
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0;"
                     "  selp.u32 %0, 1, 0, p; }"
                     : "=r"(has_arrived)
                     : "r"(done)
                     : "memory");
    tile[threadIdx.x] = box[threadIdx.x];
}
