/* What threads do together, and what they do with memory. */
#include <assert.h>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>

namespace cg = cooperative_groups;

/* The rank of the group's next thread, by way of shared memory. */
template <class Group> __device__ int neighbour(Group group, int rank)
{
    __shared__ int ranks[128];
    __syncthreads();
    ranks[rank] = -1;
    __syncthreads();
    ranks[rank] = rank;
    group.sync();
    return ranks[rank - group.thread_rank() + (group.thread_rank() + 1) % group.size()];
}

__global__ void groups(unsigned long long *out, int stride)
{
    __shared__ cg::block_tile_memory<128> scratch;
    cg::grid_group grid = cg::this_grid();
    cg::thread_block block = cg::this_thread_block(scratch);
    auto warps = cg::tiled_partition<64>(block);
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    int r = threadIdx.x + 16 * threadIdx.y + 64 * threadIdx.z, agree;
    cg::coalesced_group thirds = cg::labeled_partition(warp, r % 32 % 3);
    out += (128 * blockIdx.x + r) * stride;
#define EXACT(expression, reference) *out++ = (expression);
#include "../cases/threads.def"
}

/* Reverses the grid's ranks in place. */
__global__ void across_grid(int *ranks)
{
#if defined KSTUB_EMULATING || defined __NVCC__
    cg::grid_group grid = cg::this_grid();
    ranks[grid.thread_rank()] = grid.thread_rank();
    grid.sync();
    int opposite = ranks[grid.size() - 1 - grid.thread_rank()];
    cg::sync(grid);
    ranks[grid.thread_rank()] = grid.is_valid() ? opposite : -1;
#endif
}

/* All start as zero. */
__global__ void atomics(int *words, long long *longs, double *reals, half2 *halves,
                        nv_bfloat16 *bfloats)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&words[0], r);
    atomicSub_system(&words[1], 2);
    atomicMin_block(&words[2 + blockIdx.x], -r);
    atomicOr(&words[4], 1 << r % 20);
    atomicInc((unsigned *)&words[5], 9);
    atomicDec((unsigned *)&words[6], 9);
    atomicAdd(&words[7], atomicCAS(&words[8], 0, 77) == 0);
    atomicMin(&longs[0], r * -0x100000000LL);
    atomicMax((unsigned long long *)&longs[1], (unsigned long long)(r - 1));
    atomicAdd(reals, 0.25);
    atomicAdd(&halves[0], half2(1, 2));
    atomicAdd(&halves[1].y, half(0.5F));
    atomicAdd(&bfloats[1], nv_bfloat16(1));
    atomicAdd((nv_bfloat162 *)&bfloats[2], nv_bfloat162(2, -1));
}

/* Copies 16 words in as many ways. */
__global__ void copies(const int *in, int *out)
{
    __stcg((int4 *)out, __ldcg((const int4 *)in));
    __stcs((float2 *)(out + 4), __ldg((const float2 *)(in + 4)));
    __stwt((char2 *)(out + 6), __ldcv((const char2 *)(in + 6)));
    __stcg((half *)(out + 6) + 1, __ldcs((const half *)(in + 6) + 1));
    for (int i = 0; i < 4; i++)
        __stcg((char *)(out + 7) + i, __ldcg((const char *)(in + 7) + i));
    int *heap = (int *)malloc(8 * sizeof(int));
    memcpy(heap, in + 8, 8 * sizeof(int));
    for (int i = 0; i < 8; i++)
        out[8 + i] = __ldcv(heap + i);
    free(heap);
}

__global__ void texels(cudaTextureObject_t row, cudaTextureObject_t picture, float *out)
{
    char4 bytes = tex1Dfetch<char4>(row, 1);
    float2 pair = tex2D<float2>(picture, 2.5F, 1.5F);
    float first;
    tex2D(&first, picture, 1.5F, 0.5F);
    float values[] = {(float)bytes.x, (float)bytes.w, pair.x, pair.y, first};
    memcpy(out, values, sizeof values);
}

__global__ void asserts(int value)
{
    assert(value == 1);
}
