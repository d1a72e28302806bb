/* The double's modules, which are PTX. This reader shares no code with the generator's, which it
 * checks. */
#include "backends/emulator/model/model.h"
#include "cuda_double.h"

#include <ctype.h>

static const char *find_before(const char *from, const char *end, const char *word)
{
    return memmem(from, (size_t)(end - from), word, strlen(word));
}

/* The size of a declaration such as ".param .align 8 .b8 k_param_0[24]". */
static size_t declared_size(const char *at)
{
    const char *end = at + strcspn(at, ",;)");
    size_t size = 0;
    for (const char *dot = at; size == 0 && (dot = find_before(dot + 1, end, "."));)
        if (strchr("bsuf", dot[1]) && isdigit((unsigned char)dot[2]))
            size = strtoul(dot + 2, NULL, 10) / 8;
    const char *bracket = find_before(at, end, "[");
    return bracket ? size * strtoul(bracket + 1, NULL, 10) : size;
}

/* Reads a directive such as ".maxntid 64, 1, 1", and returns the product of its numbers, or 0. */
static unsigned read_sizes(const char *from, const char *end, const char *name, unsigned sizes[3])
{
    const char *at = find_before(from, end, name);
    if (!at)
        return 0;
    char *next = (char *)at + strlen(name);
    for (int axis = 0; axis < 3; axis++)
        sizes[axis] = axis == 0 || *next == ',' ? (unsigned)strtoul(next + 1, &next, 10) : 1;
    return sizes[0] * sizes[1] * sizes[2];
}

static const char *closing_brace(const char *at)
{
    for (int depth = 0; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth == 0)
            return at;
    }
    return NULL;
}

/* Reads the kernel whose name starts at `name`, and returns where it ends, or NULL. */
static const char *read_entry(const char *name, struct object *module)
{
    const char *body = name + strcspn(name, "{;"), *end = closing_brace(body);
    if (*body == ';' || !end)
        return end;
    struct function *entry =
        kstub_model_add_function(module, name, strcspn(name, "( \t\r\n"), (size_t)(body - name));
    if (!entry)
        abort();
    for (const char *at = name; (at = find_before(at + 1, body, ".param "));)
        entry->param_sizes[entry->param_count++] = declared_size(at);
    for (const char *at = body; (at = find_before(at + 1, end, ".shared ."));)
        entry->static_shared += (int)declared_size(at);
    unsigned bounds[3], threads = read_sizes(name, body, ".maxntid", bounds);
    entry->max_threads = (int)threads;
    read_sizes(name, body, ".reqnctapercluster", entry->cluster);
    entry->needs_cluster = find_before(name, body, ".explicitcluster");
    return end;
}

/* Fills a variable from "= {1, 2}" or "= 0f3F800000", as far as its values are numbers. */
static void read_values(struct variable *variable, const char *at, size_t width)
{
    for (size_t done = 0; done + width <= variable->size; done += width) {
        at += strspn(at, " ={,");
        if (!isdigit((unsigned char)at[*at == '-']))
            return;
        bool is_real = at[0] == '0' && (at[1] == 'f' || at[1] == 'd');
        char *end;
        unsigned long long bits = is_real ? strtoull(at + 2, &end, 16) : strtoull(at, &end, 10);
        memcpy((char *)variable->bytes + done, &bits, width);
        at = end;
    }
}

/* Reads a line such as ".visible .const .align 4 .b8 table[32];", and ignores any other. */
static void read_variable(const char *line, struct object *module)
{
    const char *end = line + strcspn(line, "[=;\n");
    if (*line != '.' || !*end || *end == '\n' || find_before(line, end, ".extern ") ||
        (!find_before(line, end, ".global ") && !find_before(line, end, ".const ")))
        return;
    const char *after = end - (end[-1] == ' '), *name = after, *type;
    while (name[-1] != ' ')
        name--;
    for (type = name; *type != '.';)
        type--;
    size_t width = strtoul(type + 2, NULL, 10) / 8;
    size_t size = *end == '[' ? width * strtoul(end + 1, NULL, 10) : width;
    struct variable *variable =
        kstub_model_add_variable(module, name, (size_t)(after - name), NULL, size);
    if (!variable)
        abort();
    if (width > 0 && width <= sizeof(unsigned long long))
        read_values(variable, end + strcspn(end, "=;"), width);
}

/* Why the device can't run PTX whose directive is ".target sm_" and then `number`, or NULL. The
 * suffix `a` ties PTX to one architecture, and `f` to the family with its major version. */
static const char *check_target(const char *number)
{
    char *suffix;
    long target = strtol(number, &suffix, 10), device = cuda_double.architecture;
    if (target > device)
        return "ptxas fatal: SM version specified by .target is higher than default SM version "
               "assumed";
    if ((*suffix == 'a' && target != device) || (*suffix == 'f' && target / 10 != device / 10))
        return "ptxas fatal: PTX with this .target cannot be compiled for the architecture";
    return NULL;
}

/* Of an uncompressed fatbin, the first PTX in it. Its header ends in the size of the rest. */
static const char *find_ptx(const char *image)
{
    uint64_t size;
    if (strncmp(image, "\x50\xed\x55\xba", 4) != 0)
        return image;
    memcpy(&size, image + 8, sizeof size);
    const char *ptx = find_before(image + 16, image + 16 + size, "\n.version ");
    return ptx ? ptx : "";
}

CUresult kstub_engine_load(struct object *module, const void *image, const char **complaint)
{
    const char *ptx = find_ptx(image);
    const char *version = strstr(ptx, ".version "), *target = strstr(ptx, ".target sm_");
    if (!version || !target)
        return CUDA_ERROR_INVALID_IMAGE;
    *complaint = "ptxas fatal: unsupported .version";
    if (strtod(version + strlen(".version"), NULL) * 10 > cuda_double.newest_ptx + 0.5)
        return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
    *complaint = check_target(target + strlen(".target sm_"));
    if (*complaint)
        return CUDA_ERROR_INVALID_PTX;

    /* PTX that doesn't end in a NUL runs on into whatever follows it. */
    *complaint = "ptxas fatal: unexpected character";
    for (const char *at = ptx; *at; at++)
        if (!isprint((unsigned char)*at) && !isspace((unsigned char)*at))
            return CUDA_ERROR_INVALID_PTX;
    *complaint = "ptxas fatal: unexpected end of input";
    for (const char *at = ptx; (at = strstr(at, ".entry "));) {
        at = read_entry(at + strlen(".entry "), module);
        if (!at)
            return CUDA_ERROR_INVALID_PTX;
    }
    for (const char *line = ptx; (line = strchr(line, '\n'));)
        read_variable(++line, module);
    return CUDA_SUCCESS;
}

void kstub_engine_unload(struct object *module)
{
    (void)module;
}
