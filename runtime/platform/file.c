#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_all(int file, char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t count = read(file, bytes, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return false;
        bytes += count;
        size -= (size_t)count;
    }
    return true;
}

void *kstub_file_read(const char *path, size_t *size)
{
    /* Opening a pipe would otherwise wait for a writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat facts;
    char *bytes = NULL;
    if (fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0) {
        *size = (size_t)facts.st_size;
        bytes = malloc(*size);
    }
    if (bytes && !read_all(file, bytes, *size)) {
        free(bytes);
        bytes = NULL;
    }
    close(file);
    return bytes;
}

void kstub_file_replace(const char *path, const struct kstub_bytes *parts, size_t count)
{
    char *temporary;
    if (asprintf(&temporary, "%s.%d-%" PRIx64 ".part", path, getpid(), kstub_clock_now()) < 0)
        return;
    FILE *file = fopen(temporary, "wxe");
    if (file) {
        bool is_written = true;
        for (size_t i = 0; i < count && is_written; i++)
            is_written = fwrite(parts[i].start, 1, parts[i].size, file) == parts[i].size;
        is_written &= fclose(file) == 0;
        if (!is_written || rename(temporary, path) != 0)
            unlink(temporary);
    }
    free(temporary);
}

bool kstub_folder_prepare(const char *path)
{
    char *parent = strdup(path);
    if (!parent)
        return false;
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, S_IRWXU);
        *slash = '/';
    }
    free(parent);
    mkdir(path, S_IRWXU);
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode) &&
           faccessat(AT_FDCWD, path, W_OK | X_OK, AT_EACCESS) == 0;
}
