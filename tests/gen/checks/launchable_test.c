#include "support/scratch.h"

static const char *refusal(const char *file, const char *source, const char *place)
{
    write_file(file, source);
    return assert_refused(kstubgen("scan %s", file), place, "unlaunchable-type").err;
}

Test(launchable, a_member_with_a_copy_constructor_is_named)
{
    const char *message = refusal("k.cu",
                                  "struct Ticket { int n; __device__ Ticket(const Ticket &); };\n"
                                  "struct Job { float scale; Ticket tickets[2]; };\n"
                                  "__global__ void process(Job pending_job) {}\n",
                                  "k.cu:3:29:");
    assert_contains(message, "'pending_job.tickets[0]'");
    assert_contains(message, "k.cu:2:34: note:");
}

Test(launchable, references_and_long_double_are_refused)
{
    const char *message =
        refusal("k.cu", "__global__ void k(int &total,\nlong double) {}\n", "k.cu:1:24:");
    assert_contains(message, "parameter 'total'");
    assert_contains(message, "parameter 2 of kernel 'k'");
}

Test(launchable, every_field_that_opencl_forbids_is_named)
{
    const char *message = refusal("k.cl",
                                  "typedef struct { global float *texels; size_t pitch; } Plane;\n"
                                  "typedef struct { union { bool flip; }; Plane luma; } Frame;\n"
                                  "kernel void brighten(Frame frame) {}\n",
                                  "k.cl:3:28:");
    assert_contains(message, "'frame.luma.texels'");
    assert_contains(message, "'frame.luma.pitch'");
    assert_contains(message, "'frame.flip'");
}

Test(launchable, the_same_fields_are_fine_in_cuda_and_behind_a_pointer)
{
    write_file("k.cu", "struct Plane { float *texels; size_t pitch; bool flip;\n"
                       "               __device__ Plane() {} };\n"
                       "struct Counted { int n; __device__ Counted(const Counted &); };\n"
                       "__global__ void k(Plane plane, Counted *counted) {}\n");
    write_file("j.cl", "typedef struct { bool flip; } Flags;\nkernel void j(global Flags *f) {}\n");
    assert_success(kstubgen("scan k.cu j.cl"));
}
