/* Finding devices, by selectors: lists of back ends' names, each with an optional number. */
#include "core.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ANY_INDEX = -1,
    MOST_INDEX_DIGITS = 6
};

struct choice {
    const struct kstub_backend_table *backend;
    int index;
};

static const char blanks[] = " \t";

/* Reads one entry and the comma after it. `*cursor` is NULL after the last. */
static bool read_choice(const char **cursor, struct choice *choice)
{
    const char *at = *cursor + strspn(*cursor, blanks);
    size_t length = strcspn(at, ":, \t");
    *choice = (struct choice){NULL, ANY_INDEX};
    for (size_t i = 0; kstub_backends[i]; i++)
        if (strlen(kstub_backends[i]->name) == length &&
            memcmp(kstub_backends[i]->name, at, length) == 0)
            choice->backend = kstub_backends[i];
    at += length;
    if (*at == ':') {
        size_t digits = strspn(++at, "0123456789");
        if (digits == 0 || digits > MOST_INDEX_DIGITS)
            return false;
        choice->index = (int)strtol(at, NULL, 10);
        at += digits;
    }
    at += strspn(at, blanks);
    *cursor = *at == ',' ? at + 1 : NULL;
    return choice->backend && (*at == ',' || *at == '\0');
}

static bool names(const char *selector, const struct kstub_backend_table *backend)
{
    struct choice choice;
    for (const char *cursor = selector; cursor && read_choice(&cursor, &choice);)
        if (choice.backend == backend)
            return true;
    return false;
}

static const char *selector_from_environment(void)
{
    const char *selector = getenv("KSTUB_DEVICE");
    return selector && *selector ? selector : NULL;
}

/* What went wrong with each device so far, one to a line. */
struct attempts {
    char text[2048];
    int driver_code;
    kstub_status status;
};

static void note_failure(struct attempts *attempts, const char *name, int index,
                         kstub_status status)
{
    size_t used = strlen(attempts->text);
    snprintf(attempts->text + used, sizeof attempts->text - used, "\n  %s:%d: %s", name, index,
             kstub_last_error());
    if (kstub_last_driver_error() != 0)
        attempts->driver_code = kstub_last_driver_error();
    if (status != KSTUB_ERROR_UNAVAILABLE)
        attempts->status = status;
}

static bool try_choice(struct choice choice, struct attempts *attempts, kstub_device **device)
{
    int index = choice.index == ANY_INDEX ? 0 : choice.index;
    do {
        kstub_status status = kstub_device_create(choice.backend, index, NULL, device);
        if (status == KSTUB_OK)
            return true;
        note_failure(attempts, choice.backend->name, index, status);
    } while (choice.index == ANY_INDEX &&
             kstub_device_describe(choice.backend, ++index, &(kstub_device_info){0}) == KSTUB_OK);
    return false;
}

/* A mistake is reported on every machine, not only where the entries before it fail. */
static kstub_status check_selector(const char *origin, const char *selector)
{
    struct choice choice;
    for (const char *cursor = selector; cursor;)
        if (!read_choice(&cursor, &choice))
            return kstub_refuse("%s is \"%s\"; expected a list such as \"%s\", in which a name "
                                "may have a number, as in \"%s:1\"",
                                origin, selector, kstub_default_selector, kstub_backends[0]->name);
    return KSTUB_OK;
}

/* `usable` is NULL, or a selector that names the only back ends to try. */
static kstub_status open_first(const char *origin, const char *selector, const char *usable,
                               kstub_device **device)
{
    KSTUB_TRY(check_selector(origin, selector));
    struct attempts attempts = {.status = KSTUB_ERROR_UNAVAILABLE};
    struct choice choice;
    for (const char *cursor = selector; cursor && read_choice(&cursor, &choice);) {
        if (usable && !names(usable, choice.backend)) {
            kstub_set_error(0, "the module has code only for \"%s\"", usable);
            note_failure(&attempts, choice.backend->name,
                         choice.index == ANY_INDEX ? 0 : choice.index, KSTUB_ERROR_UNAVAILABLE);
        } else if (try_choice(choice, &attempts, device)) {
            snprintf((*device)->history, sizeof(*device)->history, "%s \"%.100s\" chose it%s%.800s",
                     origin, selector, *attempts.text ? ", after passing over:" : "",
                     attempts.text);
            return KSTUB_OK;
        }
    }
    return kstub_fail_driver(attempts.status, attempts.driver_code,
                             "no device of %s \"%s\" can be opened:%s", origin, selector,
                             attempts.text);
}

kstub_status kstub_device_open(const char *selector, kstub_device **device)
{
    KSTUB_REQUIRE_OUTPUT(device);
    const char *setting = selector_from_environment();
    if (!selector && setting)
        return open_first("KSTUB_DEVICE", setting, NULL, device);
    return open_first("the selector", selector ? selector : kstub_default_selector, NULL, device);
}

kstub_status kstub_device_open_for(const char *backends, kstub_device **device)
{
    KSTUB_REQUIRE_OUTPUT(device);
    KSTUB_REQUIRE(backends);
    if (!*backends)
        return kstub_fail(KSTUB_ERROR_UNAVAILABLE,
                          "the module has code for no back end; its sources weren't compiled");
    const char *setting = selector_from_environment();
    if (!setting)
        return open_first("the module's list", backends, NULL, device);
    KSTUB_TRY(check_selector("the module's list", backends));
    return open_first("KSTUB_DEVICE", setting, backends, device);
}

kstub_status kstub_device_list(kstub_device_info *devices, size_t capacity, size_t *count)
{
    KSTUB_REQUIRE_OUTPUT(count);
    if (capacity > 0)
        KSTUB_REQUIRE(devices);
    for (size_t i = 0; kstub_backends[i]; i++) {
        const struct kstub_backend_table *table = kstub_backends[i];
        if (table->only_if_named && !names(selector_from_environment(), table))
            continue;
        for (int index = 0;; index++) {
            kstub_device_info info;
            kstub_status status = kstub_device_describe(table, index, &info);
            if (status == KSTUB_ERROR_UNAVAILABLE)
                break;
            KSTUB_TRY(kstub_prefixed(status, "can't describe device %s:%d", table->name, index));
            if (*count < capacity)
                devices[*count] = info;
            ++*count;
        }
    }
    return KSTUB_OK;
}
