#include "table.h"

#include <math.h>
#include <stdio.h>

#define ROW(rig_id, functions, text) {.rig = (rig_id), .name = (text), .variants = (functions)}

struct row rows[] = {
    ROW(RIG_PACK, pack_borrowed, "pack stub, with `kstub_borrow`"),
    ROW(RIG_PACK, pack_handles, "pack stub, with handles"),
    ROW(RIG_PACK, pack_pointers, "pack stub, with pointers that may be NULL"),
    ROW(RIG_PACK, pack_by_hand, "`void *args[]` by hand"),
    ROW(RIG_PACK, pack_counted_array, "fixed array with counters"),
    ROW(RIG_PACK, pack_heap_vector, "heap vector"),
    ROW(RIG_PACK, pack_nothing, "the harness alone"),

    ROW(RIG_CUDA, launch_automatic, "launch stub"),
    ROW(RIG_CUDA, launch_pointers, "launch stub, with pointers that may be NULL"),
    ROW(RIG_CUDA, launch_shaped, "launch stub, block chosen at run time"),
    ROW(RIG_CUDA, cuda_bare, "bare `cuLaunchKernel`"),
    ROW(RIG_CUDA, cuda_bare_shaped, "bare, block chosen at run time"),
    ROW(RIG_CUDA, launch_nothing, "the harness alone"),

    ROW(RIG_CUDA_SWITCHING, launch_automatic, "launch stub, which pushes and pops it"),
    ROW(RIG_CUDA_SWITCHING, launch_nothing, "the harness alone"),

    ROW(RIG_OPENCL_ONE, launch_automatic, "launch stub"),
    ROW(RIG_OPENCL_ONE, opencl_raw, "raw calls"),
    ROW(RIG_OPENCL_ONE, opencl_raw_changed, "raw calls for the buffers and that value only"),
    ROW(RIG_OPENCL_ONE, launch_nothing, "the harness alone"),

    ROW(RIG_OPENCL_ALL, launch_automatic, "launch stub"),
    ROW(RIG_OPENCL_ALL, opencl_raw, "raw calls"),
    ROW(RIG_OPENCL_ALL, opencl_hpp, "`cl::KernelFunctor`"),
#ifdef HAVE_BOOST_COMPUTE
    ROW(RIG_OPENCL_ALL, opencl_boost, "Boost.Compute"),
#endif
    ROW(RIG_OPENCL_ALL, launch_nothing, "the harness alone"),
};

const size_t row_count = sizeof rows / sizeof *rows;

enum {
    AT_3 = 1,
    AT_8 = 2,
    AT_20 = 4,
    AT_ALL = AT_3 | AT_8 | AT_20
};

/* Ours may take `factor` times the peer's instructions, plus `allowance`. */
static const struct target {
    const char *text;
    enum rig_id rig;
    int arities; /* where it applies */
    variant_function *const *ours, *const *peer;
    double factor, allowance;
} targets[] = {
    {"pack: at most 1.1 times by hand, plus 4", RIG_PACK, AT_ALL, pack_borrowed, pack_by_hand, 1.1,
     4},
    {"pack: below the fixed array", RIG_PACK, AT_ALL, pack_borrowed, pack_counted_array, 1, -1},
    {"pack: at most a tenth of the heap vector", RIG_PACK, AT_ALL, pack_borrowed, pack_heap_vector,
     0.1, 0},
    {"CUDA: at most 120 more than bare", RIG_CUDA, AT_8, launch_automatic, cuda_bare, 1, 120},
    {"OpenCL, one changing: at most 0.90 of raw", RIG_OPENCL_ONE, AT_20, launch_automatic,
     opencl_raw, 0.9, 0},
    {"OpenCL, all changing: at most 1.03 of raw", RIG_OPENCL_ALL, AT_20, launch_automatic,
     opencl_raw, 1.03, 0},
    {"OpenCL, all changing: below `cl::KernelFunctor`", RIG_OPENCL_ALL, AT_20, launch_automatic,
     opencl_hpp, 1, -1},
#ifdef HAVE_BOOST_COMPUTE
    {"OpenCL, all changing: below Boost.Compute", RIG_OPENCL_ALL, AT_20, launch_automatic,
     opencl_boost, 1, -1},
#endif
};

static const struct row *find_row(enum rig_id rig, variant_function *const *variants)
{
    for (size_t i = 0; i < row_count; i++)
        if (rows[i].rig == rig && rows[i].variants == variants)
            return &rows[i];
    fail("a target or a harness has no row");
}

static double own_instructions(const struct row *row, int arity)
{
    const struct row *harness = find_row(row->rig, rigs[row->rig].harness);
    return round(row->instructions[arity] - harness->instructions[arity]);
}

static void print_heading(const char *title)
{
    printf("\n| %s |", title);
    for (int arity = 0; arity < ARITIES; arity++)
        printf(" %d arguments |", argument_counts[arity]);
    printf("\n|---|--:|--:|--:|\n");
}

static void print_row(const struct row *row)
{
    printf("| %-48s |", row->name);
    for (int arity = 0; arity < ARITIES; arity++)
        printf(" %5.0f, %6.*f ns |", own_instructions(row, arity), row->nanoseconds[arity] < 1000,
               row->nanoseconds[arity]);
    putchar('\n');
}

static void print_target(const struct target *target)
{
    printf("| %-48s |", target->text);
    for (int arity = 0; arity < ARITIES; arity++) {
        double ours = own_instructions(find_row(target->rig, target->ours), arity);
        double peer = own_instructions(find_row(target->rig, target->peer), arity);
        bool applies = target->arities & 1 << arity;
        bool met = ours <= peer * target->factor + target->allowance;
        if (target->allowance > 0)
            printf(" %+6.0f", ours - peer);
        else
            printf(" %6.3f", ours / peer);
        printf("%-9s |", !applies ? "" : met ? ", met" : ", MISSED");
    }
    putchar('\n');
}

void print_table(void)
{
    printf("Each cell: instructions on the calling thread, less the harness's; median time.\n");
    for (size_t i = 0; i < row_count; i++) {
        if (i == 0 || rows[i].rig != rows[i - 1].rig)
            print_heading(rigs[rows[i].rig].title);
        print_row(&rows[i]);
    }
    print_heading("Target, in instructions");
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        print_target(&targets[i]);
#ifndef HAVE_BOOST_COMPUTE
    printf("\nBoost.Compute isn't installed, so it was left out.\n");
#endif
}
