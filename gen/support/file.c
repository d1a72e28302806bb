#include "support/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns 0 or an errno value; EFBIG past the limit. */
static int read_all(struct text *content, const char *path, size_t limit)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno;
    char block[65536];
    int error = 0;
    while (!error && !feof(file)) {
        size_t size = fread(block, 1, sizeof block, file);
        if (ferror(file))
            error = errno ? errno : EIO;
        else if (content->size + size > limit)
            error = EFBIG;
        else
            text_add_bytes(content, block, size);
    }
    fclose(file);
    return error;
}

bool file_read(struct text *content, const char *path, size_t limit, const char *what,
               struct diagnostics *diagnostics)
{
    *content = (struct text){0};
    int error = read_all(content, path, limit);
    struct location where = {.file = path};
    if (error == EFBIG && diagnostics)
        report(diagnostics, RULE_INPUT_LIMIT, where, "this %s is larger than the limit of %zu MiB",
               what, limit >> 20);
    else if (error && diagnostics)
        report(diagnostics, RULE_UNREADABLE_FILE, where, "cannot read this %s: %s", what,
               strerror(error));
    return !error;
}

bool file_equals(const char *path, const char *content)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char block[65536];
    size_t left = strlen(content);
    bool is_same = true;
    while (is_same && !feof(file)) {
        size_t size = fread(block, 1, sizeof block, file);
        is_same = !ferror(file) && size <= left && memcmp(block, content, size) == 0;
        if (is_same) {
            content += size;
            left -= size;
        }
    }
    fclose(file);
    return is_same && !left;
}

const char *path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : string_copy_bytes(path, (size_t)(slash - path));
}

const char *path_identifier(const char *path)
{
    const char *name = path_base_name(path);
    return string_as_identifier(string_copy_bytes(name, strcspn(name, ".")));
}

const char *path_real(const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? string_copy(resolved) : path;
}

const char *path_in_real_folder(const char *path)
{
    return path_from(path_real(path_folder(path)), path_base_name(path));
}

const char *path_from(const char *folder, const char *path)
{
    return folder && *path != '/' ? string_format("%s/%s", folder, path) : path;
}

bool path_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_same(const char *a, const char *b)
{
    struct stat first, second;
    return string_equal(a, b) || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                  first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

const char *path_real_so_far(const char *path)
{
    const char *folder = path_folder(path);
    if (access(path, F_OK) == 0 || string_equal(folder, path))
        return path_real(path);
    return path_from(path_real_so_far(folder), path_base_name(path));
}

bool path_suits_include(const char *path)
{
    return !strpbrk(path, "\"\\\n\r") && !strstr(path, "??");
}

bool path_is_generated_header(const char *path)
{
    return string_ends_with(path, ".kstub.h");
}
