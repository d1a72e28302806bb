/* usage: bench_launch [--check]
 *
 * Checks that every variant delivers the same arguments, which is all that --check does. Then times
 * them, and runs itself under callgrind to count their instructions. Each round runs a batch of
 * every variant, in a new order, and the table has the medians. */
#include "table.h"

#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

enum {
    TIMED_ROUNDS = 101,
    COUNTED_ROUNDS = 45,
    MOST_CELLS = 128 /* a cell is a row at one arity */
};

static struct samples {
    double values[TIMED_ROUNDS];
    int count;
} times[MOST_CELLS], counts[MOST_CELLS];

static size_t cell_count(void)
{
    return row_count * ARITIES;
}

static const struct rig *rig_of(size_t cell)
{
    return &rigs[rows[cell / ARITIES].rig];
}

static void add_sample(struct samples *samples, double value)
{
    if (samples->count < TIMED_ROUNDS)
        samples->values[samples->count++] = value;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(struct samples *samples)
{
    qsort(samples->values, (size_t)samples->count, sizeof(double), compare_doubles);
    return samples->values[samples->count / 2];
}

/* The one loop that every variant is measured in. */
__attribute__((noinline)) static void run_batch(size_t cell, int calls)
{
    variant_function *variant = rows[cell / ARITIES].variants[cell % ARITIES];
    const struct inputs *inputs = rig_of(cell)->inputs;
    int failed = 0;
    for (int call = 0; call < calls; call++)
        failed |= variant(&inputs[call & 1]);
    if (failed)
        fail("a launch failed");
}

static double nanoseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void time_batch(size_t cell)
{
    int calls = rig_of(cell)->timed_calls;
    double start = nanoseconds_now();
    run_batch(cell, calls);
    add_sample(&times[cell], (nanoseconds_now() - start) / calls);
}

/* Callgrind's collection is switched for one thread, so the driver's own threads aren't counted. */
static void count_batch(size_t cell)
{
    char label[32];
    snprintf(label, sizeof label, "%zu", cell);
    CALLGRIND_TOGGLE_COLLECT;
    run_batch(cell, rig_of(cell)->counted_calls);
    CALLGRIND_TOGGLE_COLLECT;
    CALLGRIND_DUMP_STATS_AT(label);
}

static void run_rounds(int rounds, void (*measure)(size_t cell))
{
    size_t order[MOST_CELLS] = {0}, cells = cell_count();
    unsigned seed = 1;
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < cells; i++) {
            size_t other = (size_t)rand_r(&seed) % (i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        for (size_t i = 0; i < cells; i++) {
            const struct rig *rig = rig_of(order[i]);
            run_batch(order[i], 2); /* so that the batch starts from its own values */
            measure(order[i]);
            if (rig->drain)
                rig->drain(rig);
        }
    }
}

static void check_variants(void)
{
    if (cell_count() > MOST_CELLS)
        fail("there are too many rows");
    for (size_t cell = 0; cell < cell_count(); cell++) {
        const struct row *row = &rows[cell / ARITIES];
        const struct rig *rig = rig_of(cell);
        int arity = (int)(cell % ARITIES);
        if (row->variants != rig->harness && !rig->delivers(rig, row->variants[arity], arity)) {
            fprintf(stderr, "%s: %s, %d arguments\n", rig->title, row->name,
                    argument_counts[arity]);
            fail("that variant delivers other arguments than it was given");
        }
    }
}

static void read_counts(FILE *profile)
{
    static const char label[] = "desc: Trigger: Client Request: ", total[] = "totals: ";
    size_t cell = SIZE_MAX;
    for (char line[4096]; fgets(line, sizeof line, profile);) {
        if (strncmp(line, label, strlen(label)) == 0)
            cell = strtoul(line + strlen(label), NULL, 10);
        if (strncmp(line, total, strlen(total)) == 0 && cell < cell_count()) {
            add_sample(&counts[cell],
                       strtod(line + strlen(total), NULL) / rig_of(cell)->counted_calls);
            cell = SIZE_MAX;
        }
    }
}

/* Leaves the profile beside the program, for callgrind_annotate. */
static void count_under_callgrind(void)
{
    static const char flag[] = "--callgrind-out-file=";
    char self[PATH_MAX] = "", output[PATH_MAX + 64];
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        fail("can't find this program's path");
    snprintf(output, sizeof output, "%s%s.callgrind", flag, self);
    char *command[] = {"valgrind",
                       "--quiet",
                       "--tool=callgrind",
                       "--instr-atstart=no",
                       "--collect-atstart=no",
                       "--combine-dumps=yes",
                       output,
                       self,
                       "--count",
                       NULL};
    pid_t child;
    int status;
    if (posix_spawnp(&child, command[0], NULL, NULL, command, environ) != 0)
        fail("can't run valgrind, which counts the instructions");
    if (waitpid(child, &status, 0) != child || status != 0)
        fail("the run under callgrind failed");
    FILE *profile = fopen(output + strlen(flag), "r");
    if (!profile)
        fail("callgrind wrote no profile");
    read_counts(profile);
    fclose(profile);
}

int main(int argc, char **argv)
{
    bool only_check = argc == 2 && strcmp(argv[1], "--check") == 0;
    bool only_count = argc == 2 && strcmp(argv[1], "--count") == 0;
    if (argc > 1 && !only_check && !only_count) {
        fputs("usage: bench_launch [--check]\n", stderr);
        return 2;
    }
    open_cuda_rigs();
    open_opencl_rigs();
    check_variants();
    if (only_check)
        return EXIT_SUCCESS;
    if (only_count) {
        CALLGRIND_START_INSTRUMENTATION;
        run_rounds(COUNTED_ROUNDS, count_batch);
        return EXIT_SUCCESS;
    }

    run_rounds(TIMED_ROUNDS, time_batch);
    count_under_callgrind();
    for (size_t cell = 0; cell < cell_count(); cell++) {
        if (counts[cell].count != COUNTED_ROUNDS)
            fail("callgrind's profile lacks some batches");
        rows[cell / ARITIES].instructions[cell % ARITIES] = median(&counts[cell]);
        rows[cell / ARITIES].nanoseconds[cell % ARITIES] = median(&times[cell]);
    }
    print_table();
    return EXIT_SUCCESS;
}
