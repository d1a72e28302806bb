#include "support/scratch.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Keeps every returned string reachable, so that LeakSanitizer reports only real leaks. */
struct kept {
    struct kept *next;
    char bytes[];
};

static struct kept *kept;
static const char *root;

static char *keep(size_t size)
{
    struct kept *block = calloc(1, sizeof *block + size + 1);
    if (!block)
        abort();
    block->next = kept;
    kept = block;
    return block->bytes;
}

static char *format_list(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = keep(size);
    vsnprintf(text, size + 1, format, arguments);
    return text;
}

char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_root(void)
{
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void enter_scratch(void)
{
    if (root)
        return;
    const char *temporary = getenv("TMPDIR");
    root = mkdtemp(formatted("%s/kstub-test-XXXXXX", temporary ? temporary : "/tmp"));
    cr_assert(root, "cannot create a scratch folder");
    atexit(remove_root);
    const char *work = formatted("%s/work", root);
    cr_assert(mkdir(work, 0777) == 0 && chdir(work) == 0, "cannot enter %s", work);
}

void write_bytes(const char *path, const void *content, size_t size)
{
    enter_scratch();
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(formatted("%.*s", (int)(slash - path), path), 0777);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(content, 1, size, file) == size;
    cr_assert(file && fclose(file) == 0 && written, "cannot write %s", path);
}

void write_file(const char *path, const char *content)
{
    write_bytes(path, content, strlen(content));
}

const char *read_file(const char *path)
{
    enter_scratch();
    struct stat status = {0};
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    char *content = keep((size_t)status.st_size);
    bool whole = file && fread(content, 1, (size_t)status.st_size, file) == (size_t)status.st_size;
    cr_assert(file && fclose(file) == 0 && whole, "cannot read %s", path);
    return content;
}

bool file_exists(const char *path)
{
    enter_scratch();
    return access(path, F_OK) == 0;
}

struct outcome run(const char *format, ...)
{
    enter_scratch();
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_list(format, arguments);
    va_end(arguments);
    /* Criterion's own variables would make a child that links it act as a test worker. */
    int status = system(
        formatted("unset BXFI_MAP; (%s\n) >'%s/out' 2>'%s/err' </dev/null", command, root, root));
    return (struct outcome){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = read_file(formatted("%s/out", root)),
        .err = read_file(formatted("%s/err", root)),
    };
}

bool have_program(const char *name)
{
    return run("command -v '%s'", name).status == 0;
}

const char *find_clang(void)
{
    for (int version = 22; version >= 14; version--)
        if (have_program(formatted("clang-%d", version)))
            return formatted("clang-%d", version);
    if (!have_program("clang"))
        cr_skip_test("clang isn't installed");
    return "clang";
}

struct outcome assert_success(struct outcome outcome)
{
    cr_assert(outcome.status == 0, "exit %d:\n%.4000s%.4000s", outcome.status, outcome.out,
              outcome.err);
    return outcome;
}

void assert_contains(const char *text, const char *part)
{
    cr_assert(strstr(text, part), "no \"%s\" in:\n%.8000s", part, text);
}

void assert_lacks(const char *text, const char *part)
{
    cr_assert(!strstr(text, part), "\"%s\" in:\n%.8000s", part, text);
}

struct outcome assert_refused(struct outcome outcome, const char *place, const char *rule)
{
    const char *ending = formatted(" [%s]\n", rule);
    bool found = false;
    for (const char *at = strstr(outcome.err, ending); at && !found; at = strstr(at + 1, ending)) {
        const char *line = at;
        while (line > outcome.err && line[-1] != '\n')
            line--;
        found = strncmp(line, place, strlen(place)) == 0;
    }
    cr_assert(outcome.status == 1 && found, "expected [%s] at %s, got exit %d:\n%.8000s", rule,
              place, outcome.status, outcome.err);
    return outcome;
}

/* SplitMix64. */
uint64_t random_below(uint64_t *state, uint64_t bound)
{
    uint64_t value = *state += 0x9e3779b97f4a7c15;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return (value ^ value >> 31) % bound;
}
