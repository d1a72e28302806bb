/* Validation of each access to memory: its alignment, and in shared memory its bounds and races. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    NULL_PAGE = 4096
};

/* A barrier starts a new epoch. Within one, only __syncwarp() orders two threads' accesses. */
struct access {
    uint64_t epoch;
    uint32_t site, clock;
    uint16_t thread;
    bool is_atomic;
};

struct byte_history {
    struct access write, atomic_writes[2], reads[2];
};

struct kstub_history {
    uint64_t epoch;
    struct byte_history *bytes;
    /* For each thread, the number of each lane's __syncwarp() calls that it is ordered after. */
    uint64_t clocks[][WARP];
};

static size_t shared_size(const kstub_emulated_block *block)
{
    return (size_t)block->dynamic_offset + block->dynamic_bytes;
}

struct kstub_history *kstub_history_create(const kstub_emulated_block *block)
{
    struct kstub_history *history =
        calloc(1, sizeof *history + block->thread_count * sizeof *history->clocks +
                      shared_size(block) * sizeof *history->bytes);
    if (history)
        history->bytes = (void *)(history->clocks + block->thread_count);
    return history;
}

void kstub_history_order_block(kstub_emulated_block *block)
{
    if (kstub_block_of(block)->history)
        kstub_block_of(block)->history->epoch++;
}

void kstub_history_order_lanes(struct kstub_block *block, uint32_t first_thread, uint32_t lanes)
{
    if (!block->history)
        return;
    uint64_t(*clocks)[WARP] = block->history->clocks + first_thread, joined[WARP] = {0};
    for (uint32_t lane = 0; lane < WARP; lane++) {
        if (!(lanes >> lane & 1))
            continue;
        clocks[lane][lane]++;
        for (uint32_t i = 0; i < WARP; i++)
            joined[i] = clocks[lane][i] > joined[i] ? clocks[lane][i] : joined[i];
    }
    for (uint32_t lane = 0; lane < WARP; lane++)
        if (lanes >> lane & 1)
            memcpy(clocks[lane], joined, sizeof joined);
}

static bool is_ordered(const struct kstub_history *history, const struct access *earlier,
                       const struct access *now)
{
    return earlier->epoch != now->epoch || earlier->thread == now->thread ||
           (earlier->thread / WARP == now->thread / WARP &&
            (int32_t)(history->clocks[now->thread][earlier->thread % WARP] - earlier->clock) > 0);
}

static void check_race(struct kstub_block *block, const struct access *earlier, const char *did,
                       const struct access *now, const char *does)
{
    if (!is_ordered(block->history, earlier, now) && !(earlier->is_atomic && now->is_atomic))
        kstub_block_fail(block, CUDA_ERROR_LAUNCH_FAILED,
                         "a race on shared memory: %s %s what %s %s, with no barrier between",
                         kstub_block_describe(block, now->thread, now->site).text, does,
                         kstub_block_describe(block, earlier->thread, earlier->site).text, did);
}

/* Two of the accesses that don't race with each other are enough, if they are in two warps whenever
 * that is so of any. */
static void remember(const struct kstub_history *history, struct access *two,
                     const struct access *now)
{
    if (is_ordered(history, &two[0], now) &&
        (two[0].is_atomic || !now->is_atomic || two[0].epoch != now->epoch))
        two[0] = *now;
    else if (two[1].epoch != now->epoch || two[1].thread / WARP == two[0].thread / WARP)
        two[1] = *now;
}

/* `changes` is false if a write stores what is there, as when all threads set one flag. */
static void record(struct kstub_block *block, struct byte_history *byte, const struct access *now,
                   bool writes, bool changes)
{
    const char *does = writes ? "overwrites" : "reads";
    if (!writes || changes)
        check_race(block, &byte->write, "wrote", now, does);
    for (int i = 0; i < 2; i++) {
        check_race(block, &byte->atomic_writes[i], "wrote", now, does);
        if (writes)
            check_race(block, &byte->reads[i], "read", now, does);
    }
    if (writes && !now->is_atomic)
        byte->write = *now;
    else
        remember(block->history, writes ? byte->atomic_writes : byte->reads, now);
}

static bool is_in_a_variable(const struct kstub_block *block, size_t offset, size_t size)
{
    const kstub_emulated_kernel *kernel = block->worker->run->launch->kernel;
    if (offset >= block->seen.dynamic_offset)
        return offset < shared_size(&block->seen) && size <= shared_size(&block->seen) - offset;
    for (const kstub_emulated_shared *shared = kernel->shareds;
         kernel->shared_count && shared < kernel->shareds + kernel->shared_count; shared++)
        if (offset >= shared->offset && offset + size <= shared->offset + shared->size)
            return true;
    return false;
}

void kstub_machine_check(kstub_emulated_block *seen, uint32_t thread, uint32_t site,
                         const void *address, uint32_t size, uint32_t access, const void *value)
{
    struct kstub_block *block = kstub_block_of(seen);
    bool writes = access & KSTUB_TOUCH_WRITE;
    if (block->worker->is_watched && writes)
        kstub_stall_note_write(block->worker, address, size, value);
    if (!block->history)
        return;
    size_t offset = (uintptr_t)address - (uintptr_t)seen->shared;
    bool is_shared = access & KSTUB_TOUCH_SHARED || offset < shared_size(seen);
    const char *problem = NULL;
    if ((uintptr_t)address < NULL_PAGE)
        problem = "through a null pointer";
    else if (is_shared && !is_in_a_variable(block, offset, size))
        problem = "outside its shared memory";
    if (problem || (uintptr_t)address % size)
        kstub_block_fail(block,
                         problem ? CUDA_ERROR_ILLEGAL_ADDRESS : CUDA_ERROR_MISALIGNED_ADDRESS,
                         "%s %s %u byte%s %s", kstub_block_describe(block, thread, site).text,
                         writes ? "writes" : "reads", size, size == 1 ? "" : "s",
                         problem ? problem : "at a misaligned address");
    if (!is_shared)
        return;
    struct kstub_history *history = block->history;
    struct access now = {history->epoch, site, (uint32_t)history->clocks[thread][thread % WARP],
                         (uint16_t)thread, access & KSTUB_TOUCH_ATOMIC};
    bool changes = !value || memcmp(address, value, size) != 0;
    for (size_t i = 0; i < size; i++)
        record(block, &history->bytes[offset + i], &now, writes, changes);
}
