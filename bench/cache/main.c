/* Times the load of all of darktable's kernels: from source, into an empty cache, and from the
 * cache. Each load has a process to itself, and the driver's own cache is off. */
#include "../timing.h"
#include "darktable.kstub.h"

#include <glob.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 3,
    WARM_LOADS_A_ROUND = 3
};

struct result {
    double seconds;
    kstub_device_info device;
};

static struct result *result; /* shared with the child */

static void load(const char *folder)
{
    kstub_device *device;
    darktable_module *module;
    check(kstub_device_open("opencl", &device));
    result->device = *kstub_device_get_info(device);
    double start = seconds_on(CLOCK_MONOTONIC);
    check(darktable_load(device, &(kstub_load_options){.cache_folder = folder}, &module));
    result->seconds = seconds_on(CLOCK_MONOTONIC) - start;
    check(darktable_unload(module));
    check(kstub_device_close(device));
}

static double time_load(const char *folder)
{
    pid_t child = fork();
    if (child == 0) {
        load(folder);
        exit(EXIT_SUCCESS);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        fputs("the benchmark failed: a load didn't finish\n", stderr);
        exit(EXIT_FAILURE);
    }
    return result->seconds;
}

static void measure_and_remove(const char *folder)
{
    glob_t entries = {0};
    double bytes = 0;
    if (chdir(folder) == 0)
        glob("*", 0, NULL, &entries);
    for (size_t i = 0; i < entries.gl_pathc; i++) {
        struct stat facts;
        if (stat(entries.gl_pathv[i], &facts) == 0)
            bytes += (double)facts.st_size;
        unlink(entries.gl_pathv[i]);
    }
    rmdir(folder);
    printf("\nThe cache has %zu entries, of %.1f MB in all.\n", entries.gl_pathc, bytes / 1e6);
    globfree(&entries);
}

int main(void)
{
    char folder[] = "/tmp/kstub-bench-XXXXXX";
    result = mmap(NULL, sizeof *result, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (result == MAP_FAILED || !mkdtemp(folder)) {
        perror("the benchmark failed");
        return EXIT_FAILURE;
    }
    setenv("POCL_KERNEL_CACHE", "0", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("CUDA_CACHE_DISABLE", "1", 1);

    double cold = time_load(folder), source[ROUNDS], warm[ROUNDS * WARM_LOADS_A_ROUND];
    for (int round = 0; round < ROUNDS; round++) {
        source[round] = time_load(NULL);
        for (int i = 0; i < WARM_LOADS_A_ROUND; i++)
            warm[round * WARM_LOADS_A_ROUND + i] = time_load(folder);
    }
    double from_source = median(source, ROUNDS);
    double from_cache = median(warm, ROUNDS * WARM_LOADS_A_ROUND);
    printf("| Load of darktable's module on %s | Takes | Against a build from source |\n",
           result->device.name);
    printf("|---|--:|---|\n| from source | %.2f s | |\n", from_source);
    printf("| the first with a cache | %.2f s | %.1f times as long |\n", cold, cold / from_source);
    printf("| from the cache | %.3f s | %.1f times as fast |\n", from_cache,
           from_source / from_cache);
    measure_and_remove(folder);
    return EXIT_SUCCESS;
}
