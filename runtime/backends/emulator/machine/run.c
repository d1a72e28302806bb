/* Loads a module, and spreads a launch's blocks over the host's threads. */
#include "core/arithmetic.h"
#include "internal.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHARED_ALIGN = 1024,
    BATCHES_PER_WORKER = 16,
    UNWRITTEN = 0xff /* a NaN, or -1 */
};

/* AddressSanitizer's, if the program has it. */
__attribute__((weak)) void poison(const void *, size_t) __asm__("__asan_poison_memory_region");

/* Of exactly this size, so that a sanitizer sees an overrun. */
static void *allocate(size_t size, size_t align, int byte)
{
    void *memory;
    if (posix_memalign(&memory, align > sizeof(void *) ? align : sizeof(void *), size ? size : 1))
        return NULL;
    return memset(memory, byte, size);
}

struct kstub_machine *kstub_machine_load(const kstub_emulated_module *module)
{
    struct kstub_machine *machine =
        calloc(1, sizeof *machine + module->global_count * sizeof *machine->globals);
    if (!machine)
        return NULL;
    machine->module = module;
    for (uint32_t i = 0; i < module->global_count; i++) {
        machine->globals[i] = allocate(module->globals[i].size, module->globals[i].align, 0);
        if (!machine->globals[i]) {
            kstub_machine_unload(machine);
            return NULL;
        }
    }
    if (module->initialise)
        module->initialise(machine->globals);
    return machine;
}

void kstub_machine_unload(struct kstub_machine *machine)
{
    for (uint32_t i = 0; machine && i < machine->module->global_count; i++)
        free(machine->globals[i]);
    free(machine);
}

void *kstub_machine_global(const struct kstub_machine *machine, uint32_t index)
{
    return machine->globals[index];
}

static bool create_shared(kstub_emulated_block *block, const kstub_emulated_kernel *kernel)
{
    const kstub_emulated_shared *shareds = kernel->shareds;
    uint32_t count = kernel->shared_count;
    uint32_t end = count ? shareds[count - 1].offset + shareds[count - 1].size : 0;
    block->dynamic_offset = (uint32_t)kstub_align_up(end + KSTUB_SHARED_GAP, SHARED_ALIGN);
    block->shared =
        allocate((size_t)block->dynamic_offset + block->dynamic_bytes, SHARED_ALIGN, UNWRITTEN);
    block->shared_address = (uintptr_t)block->shared;
    for (uint32_t i = 0, gap = 0; block->shared && poison && i <= count; i++) {
        poison(block->shared + gap, (i < count ? shareds[i].offset : block->dynamic_offset) - gap);
        gap = i < count ? shareds[i].offset + shareds[i].size : 0;
    }
    return block->shared;
}

static bool create_block(struct kstub_worker *worker, size_t index)
{
    const struct kstub_machine_launch *launch = worker->run->launch;
    const uint32_t *size = launch->block;
    struct kstub_block *block = &worker->blocks[index];
    kstub_emulated_block *seen = &block->seen;
    block->worker = worker;
    *seen = (kstub_emulated_block){
        .services = &kstub_machine_services,
        .ntid = {size[0], size[1], size[2]},
        .nctaid = {launch->grid[0], launch->grid[1], launch->grid[2]},
        .thread_count = size[0] * size[1] * size[2],
        .dynamic_bytes = launch->shared_bytes,
        .validates = launch->validates,
        .is_cooperative = launch->is_cooperative,
        .globals = worker->run->machine->globals,
        .params = launch->params,
        .frames = worker->frames + worker->frames_size / worker->block_count * index,
    };
    if (!create_shared(seen, launch->kernel))
        return false;
    block->history = launch->validates ? kstub_history_create(seen) : NULL;
    if (launch->validates && !block->history)
        return false;
    if (!launch->kernel->frame_size)
        return true;
    seen->threads = calloc(seen->thread_count, sizeof *seen->threads);
    for (uint32_t i = 0; seen->threads && i < seen->thread_count; i++)
        seen->threads[i] = (kstub_emulated_thread){
            .tid = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]}};
    return seen->threads;
}

static bool create_worker(struct kstub_worker *worker)
{
    const struct kstub_machine_launch *launch = worker->run->launch;
    const kstub_emulated_kernel *kernel = launch->kernel;
    size_t count = launch->is_cooperative && kernel->frame_size ? worker->run->block_count : 1;
    worker->frames_size =
        count * launch->block[0] * launch->block[1] * launch->block[2] * kernel->frame_size;
    worker->frames = allocate(worker->frames_size, kernel->frame_align, 0);
    worker->blocks = calloc(count, sizeof *worker->blocks);
    if (!worker->frames || !worker->blocks)
        return false;
    worker->block_count = count;
    for (size_t i = 0; i < count; i++)
        if (!create_block(worker, i))
            return false;
    return true;
}

static void destroy_worker(struct kstub_worker *worker)
{
    for (size_t i = 0; i < worker->block_count; i++) {
        free(worker->blocks[i].seen.shared);
        free(worker->blocks[i].seen.threads);
        free(worker->blocks[i].history);
    }
    free(worker->blocks);
    free(worker->frames);
    free(worker->snapshot);
}

static void start_block(struct kstub_block *block, uint64_t index, size_t frame_size)
{
    kstub_emulated_block *seen = &block->seen;
    block->index = index;
    seen->ctaid[0] = (uint32_t)(index % seen->nctaid[0]);
    seen->ctaid[1] = (uint32_t)(index / seen->nctaid[0] % seen->nctaid[1]);
    seen->ctaid[2] = (uint32_t)(index / seen->nctaid[0] / seen->nctaid[1]);
    kstub_history_order_block(seen);
    if (!frame_size)
        return;
    memset(block->barriers, 0, sizeof block->barriers);
    memset(block->held_passes, 0, sizeof block->held_passes);
    for (uint32_t i = 0; i < seen->thread_count; i++) {
        seen->threads[i].wait = KSTUB_WAIT_NONE;
        memset((char *)seen->frames + i * frame_size, 0, sizeof(uint32_t));
    }
}

static void release_grid(struct kstub_worker *worker)
{
    for (struct kstub_block *block = worker->blocks; block < worker->blocks + worker->block_count;
         block++) {
        kstub_history_order_block(&block->seen);
        for (uint32_t i = 0; i < block->seen.thread_count; i++)
            if (block->seen.threads[i].wait == KSTUB_WAIT_GRID)
                block->seen.threads[i].wait = KSTUB_WAIT_NONE;
    }
}

static void run_blocks(struct kstub_worker *worker, uint64_t first)
{
    const kstub_emulated_kernel *kernel = worker->run->launch->kernel;
    kstub_stall_forget(worker);
    for (size_t i = 0; i < worker->block_count; i++)
        start_block(&worker->blocks[i], first + i, kernel->frame_size);
    if (!kernel->frame_size) {
        kernel->run(&worker->blocks->seen);
        return;
    }
    for (enum kstub_progress most = KSTUB_PROGRESS_MADE; most != KSTUB_PROGRESS_ENDED;) {
        most = KSTUB_PROGRESS_ENDED;
        for (size_t i = 0; i < worker->block_count; i++) {
            kernel->run(&worker->blocks[i].seen);
            enum kstub_progress progress = kstub_block_settle(&worker->blocks[i]);
            most = progress > most ? progress : most;
        }
        if (most == KSTUB_PROGRESS_AT_GRID)
            release_grid(worker);
        kstub_stall_watch(worker);
    }
}

/* Blocks are taken in order, so one that waits for an earlier one's store will get it. Those before
 * a failed block still run, so that a launch always reports the same fault. */
static void take_blocks(struct kstub_worker *worker)
{
    struct kstub_grid_run *run = worker->run;
    if (setjmp(worker->escape))
        return;
    if (worker->block_count > 1) {
        run_blocks(worker, 0);
        return;
    }
    for (;;) {
        uint64_t first = atomic_fetch_add(&run->next_block, run->batch);
        for (uint64_t index = first; index < first + run->batch; index++) {
            if (index >= run->block_count || index > run->failed_block)
                return;
            run_blocks(worker, index);
        }
    }
}

static void work(void *context, size_t index)
{
    (void)index;
    struct kstub_grid_run *run = context;
    struct kstub_worker worker = {.run = run};
    if (run->next_block < run->block_count && create_worker(&worker)) {
        /* The program may flush denormals, round another way, or trap. */
        fenv_t environment;
        fegetenv(&environment);
        fesetenv(FE_DFL_ENV);
        kstub_stall_count_worker(run, true);
        take_blocks(&worker);
        kstub_stall_count_worker(run, false);
        fesetenv(&environment);
        run->has_started = true;
    }
    destroy_worker(&worker);
}

bool kstub_machine_run(struct kstub_machine *machine, const struct kstub_machine_launch *launch,
                       struct kstub_machine_fault *fault)
{
    uint64_t count = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
    size_t tasks = launch->is_cooperative ? 1 : (size_t)launch->workers->count;
    tasks = tasks < count ? tasks : count;
    struct kstub_grid_run run = {.machine = machine,
                                 .launch = launch,
                                 .block_count = count,
                                 .batch = count / (tasks * BATCHES_PER_WORKER + 1) + 1,
                                 .failed_block = UINT64_MAX,
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .fault = fault};
    if (tasks <= 1 || !kstub_workers_try(launch->workers, work, &run, tasks))
        work(&run, 0);
    pthread_mutex_destroy(&run.lock);
    if (!run.has_started)
        *fault = (struct kstub_machine_fault){CUDA_ERROR_OUT_OF_MEMORY,
                                              "no memory for a block's threads"};
    return run.has_started && run.failed_block == UINT64_MAX;
}
