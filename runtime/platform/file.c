#include "platform.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void *kstub_file_read(const char *path, size_t *size)
{
    /* Opening a pipe would otherwise wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    FILE *file = fdopen(descriptor, "r");
    if (!file) {
        close(descriptor);
        return NULL;
    }
    struct stat facts;
    char *bytes = NULL;
    if (fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0) {
        *size = (size_t)facts.st_size;
        bytes = malloc(*size);
    }
    if (bytes && fread(bytes, 1, *size, file) != *size) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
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
