/* The CUDA examples, each compiled with its main() renamed. They check their own results. */
#include "cases.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int saxpy_main(void);
int transpose_main(void);
int reduce_main(void);
int adopt_cuda_main(int count, char **arguments);

__asm__(".pushsection .rodata\n"
        "video_ptx: .incbin \"" VIDEO_PTX "\"\n"
        ".byte 0\n"
        ".popsection");
extern const char video_ptx[];

/* It reads its PTX from a file, whose path here names a file descriptor. */
static int run_adopt_cuda(void)
{
    int file = memfd_create("video.ptx", 0);
    size_t size = strlen(video_ptx);
    EXPECT(file >= 0 && write(file, video_ptx, size) == (ssize_t)size &&
           dup2(file, VIDEO_PTX_DESCRIPTOR) == VIDEO_PTX_DESCRIPTOR);
    char *arguments[] = {"adopt_cuda", is_emulated ? "--launch-only" : NULL, NULL};
    return adopt_cuda_main(is_emulated ? 2 : 1, arguments);
}

static const struct {
    const char *name;
    int (*run)(void);
} examples[] = {
    {"saxpy", saxpy_main},
    {"transpose", transpose_main},
    {"reduce", reduce_main},
    {"adopt_cuda", run_adopt_cuda},
};

size_t example_count(void)
{
    return sizeof examples / sizeof *examples;
}

const char *example_name(size_t index)
{
    return examples[index].name;
}

void run_example(size_t index)
{
    EXPECT(setenv("KSTUB_DEVICE", "cuda", 1) == 0);
    EXPECT(examples[index].run() == EXIT_SUCCESS);
}
