#include "arithmetic.h"
#include "platform.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The most CPUs that Linux can be configured for. */
enum {
    MAX_CPUS = 8192
};

/* Reads the numbers that a file starts with. One that is missing, or is "max", reads as 0. */
static void read_numbers(int64_t *numbers, int count, const char *folder, const char *name)
{
    char path[PATH_MAX];
    char line[64] = "";
    bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path;
    FILE *file = fits ? fopen(path, "re") : NULL;
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    char *next = line;
    for (int i = 0; i < count; i++)
        numbers[i] = strtoll(next, &next, 10);
}

static int64_t quota_of_group(const char *folder, bool unified)
{
    int64_t numbers[2];
    if (unified) {
        read_numbers(numbers, 2, folder, "cpu.max");
    } else {
        read_numbers(&numbers[0], 1, folder, "cpu.cfs_quota_us");
        read_numbers(&numbers[1], 1, folder, "cpu.cfs_period_us");
    }
    int64_t quota = numbers[0], period = numbers[1];
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : INT64_MAX;
}

/* Going up to the mount also finds a container's quota, whose group is mounted as the root. */
static int64_t quota_of_lineage(const char *root, const char *group, bool unified)
{
    const char *hierarchy = unified ? "" : "/cpu";
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s%s%s", root, hierarchy, group) >= (int)sizeof folder)
        return INT64_MAX;
    char *below_mount = folder + strlen(root) + strlen(hierarchy);
    int64_t quota = quota_of_group(folder, unified);
    for (char *slash = strrchr(below_mount, '/'); slash; slash = strrchr(below_mount, '/')) {
        *slash = '\0';
        quota = kstub_least(quota, quota_of_group(folder, unified));
    }
    return quota;
}

static bool names_cpu(char *controllers)
{
    while (controllers)
        if (strcmp(strsep(&controllers, ","), "cpu") == 0)
            return true;
    return false;
}

int64_t kstub_cpu_quota(const char *membership, const char *root)
{
    FILE *file = fopen(membership, "re");
    if (!file)
        return INT64_MAX;
    int64_t quota = INT64_MAX;
    char line[PATH_MAX];
    /* Each line is ID:CONTROLLERS:GROUP, with no controllers in version 2. */
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group)
            continue;
        bool unified = *controllers == '\0';
        if (unified || names_cpu(controllers))
            quota = kstub_least(quota, quota_of_lineage(root, group, unified));
    }
    fclose(file);
    return quota;
}

int64_t kstub_cpu_count(void)
{
    cpu_set_t mask[MAX_CPUS / CPU_SETSIZE];
    int64_t count = sched_getaffinity(0, sizeof mask, mask) == 0 ? CPU_COUNT_S(sizeof mask, mask)
                                                                 : sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1
                     : kstub_least(count, kstub_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
}
