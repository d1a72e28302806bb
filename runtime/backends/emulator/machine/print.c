/* A kernel's printf. Its arguments lie in one buffer, each at its own alignment. */
#include "core/arithmetic.h"
#include "internal.h"

#include <stdio.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

enum {
    MOST_SPECIFICATION = 64
};

struct arguments {
    const unsigned char *bytes;
    size_t used;
    int32_t count;
};

static uint64_t take(struct arguments *arguments, size_t size)
{
    uint64_t value = 0;
    arguments->used = kstub_align_up(arguments->used, size);
    memcpy(&value, arguments->bytes + arguments->used, size);
    arguments->used += size;
    arguments->count++;
    return value;
}

/* `length` counts from the '%' to the conversion's letter. */
static void convert(const char *start, size_t length, struct arguments *arguments)
{
    char format[MOST_SPECIFICATION * sizeof "-2147483648"] = "", letter = start[length];
    char *end = format;
    for (size_t i = 0; i <= length; i++) {
        int number = start[i] == '*' ? (int)take(arguments, sizeof(int32_t)) : 0;
        if (start[i] != '*')
            *end++ = start[i];
        else if (number < 0 && start[i - 1] == '.')
            *--end = '\0';
        else
            end += sprintf(end, "%d", number);
    }
    if (strchr("aAeEfFgG", letter)) {
        uint64_t bits = take(arguments, sizeof bits);
        double value;
        memcpy(&value, &bits, sizeof value);
        (void)printf(format, value);
    } else if (strchr("sp", letter)) {
        (void)printf(format, (const char *)(uintptr_t)take(arguments, sizeof(uint64_t)));
    } else if (strpbrk(format, "ljzt") && letter != 'c') {
        (void)printf(format, take(arguments, sizeof(uint64_t)));
    } else {
        (void)printf(format, (int)take(arguments, sizeof(int32_t)));
    }
}

int32_t kstub_machine_print(const char *format, const unsigned char *arguments)
{
    if (!format)
        return -1;
    struct arguments rest = {.bytes = arguments};
    flockfile(stdout);
    while (*format) {
        size_t length = *format == '%' ? 1 + strspn(format + 1, "-+ #0123456789.*hljzt") : 0;
        if (length && length < MOST_SPECIFICATION && arguments && format[length] &&
            strchr("cdiouxXspaAeEfFgG", format[length])) {
            convert(format, length, &rest);
            format += length + 1;
        } else {
            (void)putchar(*format);
            format += length == 1 && format[1] == '%' ? 2 : 1;
        }
    }
    funlockfile(stdout);
    return rest.count;
}
