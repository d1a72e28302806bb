/* The test program exports every OpenCL function that the runtime uses, which the runtime prefers
 * to the loader's. All their parameters are integers or pointers, so one signature forwards them
 * all. */
#include "backends/opencl/driver.h"
#include "support.h"

#include <dlfcn.h>

enum {
    MOST_ARGUMENTS = 14,
    LAUNCH_EVENT = 8,
    MAP_ERROR = 9
};

typedef uintptr_t word;
typedef word any_function(word, word, word, word, word, word, word, word, word, word, word, word,
                          word, word);

#define COUNTER(result, name, parameters) {#name, 0},
static struct {
    const char *function;
    size_t count;
} calls[] = {KSTUB_OPENCL_FUNCTIONS(COUNTER)};

static long live_objects;
static void (*launch_hook)(void);

static struct {
    const char *function, *failed;
    size_t skip;
    int error;
} planted;

static size_t *counter(const char *function)
{
    size_t i = 0;
    while (strcmp(calls[i].function, function) != 0)
        i++;
    return &calls[i].count;
}

size_t opencl_calls(const char *function)
{
    return *counter(function);
}

long opencl_live_objects(void)
{
    return live_objects;
}

void fail_opencl_call(const char *function, size_t skip, int error)
{
    planted.function = function;
    planted.failed = NULL;
    planted.skip = skip;
    planted.error = error;
}

const char *failed_opencl_call(void)
{
    return planted.failed;
}

void before_next_opencl_launch(void (*hook)(void))
{
    launch_hook = hook;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Where a function that creates something takes its error pointer, which is always last. */
static size_t last_argument(const char *parameters)
{
    size_t commas = 0;
    for (int depth = 0; *parameters; parameters++) {
        depth += (*parameters == '(') - (*parameters == ')');
        commas += depth == 1 && *parameters == ',';
    }
    return commas;
}

static word call_loader(const char *function, const word *a)
{
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    if (!loader)
        return (word)CL_PLATFORM_NOT_FOUND_KHR;
    any_function *real = (any_function *)dlsym(loader, function);
    return real(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12],
                a[13]);
}

static word forward(const char *function, const char *parameters, const word *arguments)
{
    bool creates = starts_with(function, "clCreate"), releases = starts_with(function, "clRelease");
    bool fails = planted.error && !planted.failed &&
                 (!planted.function || strcmp(planted.function, function) == 0) &&
                 planted.skip-- == 0;
    ++*counter(function);
    live_objects -= releases;
    if (fails) {
        planted.failed = function;
        if (releases)
            call_loader(function, arguments);
        if (!creates && strcmp(function, "clEnqueueMapBuffer") != 0)
            return (word)planted.error;
        *(cl_int *)arguments[creates ? last_argument(parameters) : MAP_ERROR] = planted.error;
        return 0;
    }
    if (launch_hook && starts_with(function, "clEnqueueNDRange")) {
        void (*hook)(void) = launch_hook;
        launch_hook = NULL;
        hook();
    }
    word result = call_loader(function, arguments);
    if (creates)
        live_objects += result != 0;
    else if (starts_with(function, "clEnqueueMarker"))
        live_objects += (cl_int)result == CL_SUCCESS;
    else if (starts_with(function, "clEnqueueNDRange"))
        live_objects += (cl_int)result == CL_SUCCESS && arguments[LAUNCH_EVENT];
    return result;
}

/* The arguments that a function doesn't have are whatever the caller's stack holds. */
#define SPY(result, name, parameters)                                                              \
    __attribute__((no_sanitize("address"))) word name(word a, word b, word c, word d, word e,      \
                                                      word f, word g, word h, word i, word j,      \
                                                      word k, word l, word m, word n)              \
    {                                                                                              \
        return forward(#name, #parameters,                                                         \
                       (word[MOST_ARGUMENTS]){a, b, c, d, e, f, g, h, i, j, k, l, m, n});          \
    }

KSTUB_OPENCL_FUNCTIONS(SPY)
