/* usage: kstub_gpu [PREFIX]
 *
 * Runs everything that needs a real NVIDIA GPU, or the cases whose names start with PREFIX, on the
 * first GPU in CUDA_VISIBLE_DEVICES. It needs only the driver, so it can be copied to another
 * machine. Exits with 0 if no case failed, 1 if any did, and 77 if there is no GPU. */
#include "cases.h"
#include "conformance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SECONDS_PER_CASE = 300
};

static const struct {
    const char *name;
    void (*run)(struct gpu *gpu);
} features[] = {
    {"graph", replay_a_graph},
    {"cooperative", launch_cooperatively},
    {"shared_memory", use_all_shared_memory},
    {"aligned_parameter", pass_an_aligned_struct},
    {"large_parameter", pass_a_large_struct},
    {"cluster", launch_in_clusters},
    {"cluster_refusals", refuse_wrong_clusters},
    {"dependent_launch", launch_a_dependent},
    {"attributes", launch_with_attributes},
    {"globals", use_globals},
    {"pinned_memory", copy_from_pinned_memory},
    {"typed_pointers", borrow_typed_pointers},
    {"two_wraps", share_between_wraps},
    {"timing", time_launches},
};

static size_t feature_count(void)
{
    return sizeof features / sizeof *features;
}

static const char *feature_name(size_t index)
{
    return features[index].name;
}

static void run_feature(size_t index)
{
    struct gpu gpu;
    open_gpu(&gpu);
    features[index].run(&gpu);
    close_gpu(&gpu);
}

static void run_conformance(size_t index)
{
    struct conformance_result result = conformance_run(index, "cuda");
    if (result.verdict != CONFORMANCE_PASSED)
        stop(result.verdict == CONFORMANCE_SKIPPED ? EXIT_SKIPPED : EXIT_FAILURE, "%s",
             result.reason);
}

static const struct group {
    const char *name;
    size_t (*count)(void);
    const char *(*case_name)(size_t index);
    void (*run)(size_t index);
} groups[] = {
    {"conformance", conformance_count, conformance_name, run_conformance},
    {"example", example_count, example_name, run_example},
#ifdef WITH_RECIPES
    {"recipe", recipe_count, recipe_name, run_recipe},
#endif
    {"feature", feature_count, feature_name, run_feature},
};

static void describe_gpu(size_t unused)
{
    (void)unused;
    kstub_device *device;
    kstub_status status = kstub_device_open("cuda", &device);
    if (status == KSTUB_ERROR_UNAVAILABLE)
        stop(EXIT_SKIPPED, "skipped: for want of an NVIDIA GPU: %s", kstub_last_error());
    OK(status);
    printf("kstub %s on %s%s\n", kstub_version(), kstub_device_get_info(device)->name,
           is_emulated ? ", which is no GPU" : "");
    OK(kstub_device_close(device));
}

/* A process that has started the driver can't fork, so only children ever start it. */
static int run_in_child(void (*run)(size_t index), size_t index)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_PER_CASE);
        run(index);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    EXPECT(child > 0 && waitpid(child, &status, 0) == child);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    printf("ended by a signal: %s\n", strsignal(WTERMSIG(status)));
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    const char *prefix = argc > 1 ? argv[1] : "";
    if (argc > 2 || *prefix == '-')
        stop(2, "usage: kstub_gpu [PREFIX], such as conformance, example or feature/timing");
    int status = run_in_child(describe_gpu, 0);
    if (status != EXIT_SUCCESS)
        return status;

    int passed = 0, skipped = 0, failed = 0;
    for (const struct group *group = groups; group < groups + sizeof groups / sizeof *groups;
         group++) {
        for (size_t i = 0; i < group->count(); i++) {
            char name[256];
            snprintf(name, sizeof name, "%s/%s", group->name, group->case_name(i));
            if (strncmp(name, prefix, strlen(prefix)) != 0)
                continue;
            status = run_in_child(group->run, i);
            bool skip = status == EXIT_SKIPPED;
            ++*(status == EXIT_SUCCESS ? &passed : skip ? &skipped : &failed);
            printf("%-8s%s\n",
                   status == EXIT_SUCCESS ? "passed"
                   : skip                 ? "skipped"
                                          : "FAILED",
                   name);
        }
    }
    if (passed + skipped + failed == 0)
        stop(2, "no case's name starts with '%s'", prefix);
    printf("%d passed, %d skipped, %d failed\n", passed, skipped, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
