#include "cli/output.h"

#include "support/arena.h"
#include "support/file.h"
#include "support/map.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* An output on its way: written in full beside its place, and then renamed. */
struct staged {
    const char *path, *temporary;
    bool is_needed;
};

static bool has_content(const struct output *output)
{
    return path_is_regular(output->path) && file_equals(output->path, output->content);
}

/* Returns 0 or an errno value, as does the next. */
static int make_folder(const char *path)
{
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        return 0;
    if (errno != ENOENT || string_equal(path_folder(path), path))
        return errno;
    int error = make_folder(path_folder(path));
    return error || mkdir(path, 0777) == 0 || errno == EEXIST ? error : errno;
}

static int stage(const struct staged *staged, const char *content)
{
    int error = make_folder(path_folder(staged->path));
    FILE *file = error ? NULL : fopen(staged->temporary, "wxe");
    if (!file)
        return error ? error : errno;
    error = fputs(content, file) == EOF ? errno : 0;
    return fclose(file) != 0 && !error ? errno : error;
}

/* The temporary's name is fixed, so that a run clears what a killed one left. */
static struct staged plan(const struct output *output)
{
    const char *path = path_real(output->path);
    const char *temporary = string_format("%s/.%s.new", path_folder(path), path_base_name(path));
    unlink(temporary);
    return (struct staged){path, temporary, !has_content(output)};
}

static void report_unwritable(const char *path, const char *reason, struct diagnostics *diagnostics)
{
    report(diagnostics, RULE_UNWRITABLE_FILE, (struct location){.file = path},
           "cannot write this file: %s", reason);
}

static void replace_all(const struct output *outputs, size_t count, struct diagnostics *diagnostics)
{
    struct staged *staged = NEW_ARRAY(struct staged, count);
    size_t errors_before = diagnostics->errors;
    for (size_t i = 0; i < count && diagnostics->errors == errors_before; i++) {
        struct stat status;
        if (stat(outputs[i].path, &status) == 0 && !S_ISREG(status.st_mode)) {
            report_unwritable(outputs[i].path, "it is not a regular file", diagnostics);
            break;
        }
        staged[i] = plan(&outputs[i]);
        int error = staged[i].is_needed ? stage(&staged[i], outputs[i].content) : 0;
        if (error)
            report_unwritable(outputs[i].path, strerror(error), diagnostics);
    }
    for (size_t i = 0; i < count; i++) {
        if (!staged[i].is_needed)
            continue;
        if (diagnostics->errors == errors_before && rename(staged[i].temporary, staged[i].path))
            report_unwritable(outputs[i].path, strerror(errno), diagnostics);
        if (diagnostics->errors != errors_before)
            unlink(staged[i].temporary);
    }
}

void outputs_write(const struct output *outputs, size_t count, struct diagnostics *diagnostics)
{
    /* Runs take turns at the folder. Where it can't be made or opened, staging says why. */
    const char *folder = path_folder(outputs[count - 1].path);
    make_folder(folder);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    replace_all(outputs, count, diagnostics);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (lock >= 0)
        close(lock);
}

void outputs_verify(const struct output *outputs, size_t count, struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < count; i++)
        if (!has_content(&outputs[i]))
            report(diagnostics, RULE_STALE_OUTPUT, (struct location){.file = outputs[i].path},
                   "this file is %s; run the same command without '--verify'",
                   access(outputs[i].path, F_OK) == 0 ? "out of date" : "missing");
}

static void add_make_path(struct text *text, const char *path, struct diagnostics *diagnostics)
{
    /* No escape of a semicolon means the same to Make, Ninja and CMake. */
    if (strpbrk(path, "\n\r;") || string_ends_with(path, "\\"))
        report(diagnostics, RULE_UNWRITABLE_FILE, (struct location){.file = path},
               "a depfile can't name a path that holds a line break or ';', or that ends in a "
               "backslash");
    size_t backslashes = 0;
    for (; *path; path++) {
        /* Backslashes are literal, except before a character that is itself escaped. */
        if (strchr(" \t#:|", *path))
            for (size_t i = 0; i <= backslashes; i++)
                text_add_char(text, '\\');
        else if (*path == '$')
            text_add_char(text, '$');
        text_add_char(text, *path);
        backslashes = *path == '\\' ? backslashes + 1 : 0;
    }
}

/* Make reads "target: a=b" as an assignment, and Ninja knows no escape for '='. Both read it as a
 * path once another stands before it. The generator's own will do, if all the others have one. */
static const char *first_dependency(const string_list *paths)
{
    FOR_EACH (const char, path, *paths)
        if (!strchr(path, '='))
            return path;
    const char *generator = path_real("/proc/self/exe");
    return strchr(generator, '=') ? "/dev/null" : generator;
}

const char *depfile_text(const char *target, const string_list *dependencies,
                         struct diagnostics *diagnostics)
{
    if (strchr(target, '='))
        report(diagnostics, RULE_UNWRITABLE_FILE, (struct location){.file = target},
               "a depfile's target can't hold '='; name another with '--depfile-target'");
    string_list paths = {0}, in_order = {0};
    /* CMake and Ninja fold ".." as text, which goes wrong after a link to a folder. */
    FOR_EACH (const char, path, *dependencies)
        LIST_ADD(paths, strstr(path, "/../") ? path_real(path) : path);
    if (paths.count)
        LIST_ADD(in_order, first_dependency(&paths));
    LIST_ADD_ALL(in_order, paths);

    struct text text = {0};
    add_make_path(&text, target, diagnostics);
    text_add_char(&text, ':');
    struct map seen = {0};
    FOR_EACH (const char, path, in_order) {
        if (map_add(&seen, path, path))
            continue;
        text_add(&text, " \\\n  ");
        add_make_path(&text, path, diagnostics);
    }
    text_add_char(&text, '\n');
    return text_string(&text);
}

void write_stamp_depfile(const struct options *options, const string_list *dependencies,
                         struct diagnostics *diagnostics)
{
    const char *path = options->depfile;
    if (!path || diagnostics->errors)
        return;
    size_t length = strlen(path) - (string_ends_with(path, ".d") ? strlen(".d") : 0);
    const char *target =
        options->depfile_target ? options->depfile_target : string_copy_bytes(path, length);
    struct output depfile = {path, depfile_text(target, dependencies, diagnostics)};
    if (!diagnostics->errors)
        outputs_write(&depfile, 1, diagnostics);
}
