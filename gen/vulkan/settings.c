#include "vulkan/vulkan.h"

#include "support/arena.h"

#include <string.h>

enum {
    GUARANTEED_PUSH_CONSTANT_BYTES = 128
};

static const struct {
    const char *word;
    size_t offset; /* of the bool that it sets */
} switches[] = {
    {"force=uniform_buffer", offsetof(struct vulkan_settings, force_uniform_buffer)},
    {"force=push_constant", offsetof(struct vulkan_settings, force_push_constant)},
    {"no-cluster", offsetof(struct vulkan_settings, no_cluster)},
    {"no-push-8", offsetof(struct vulkan_settings, push.no_8)},
    {"no-push-16", offsetof(struct vulkan_settings, push.no_16)},
    {"no-uniform-8", offsetof(struct vulkan_settings, uniform.no_8)},
    {"no-uniform-16", offsetof(struct vulkan_settings, uniform.no_16)},
};

/* Vulkan counts push constants in 32 bits. */
static void parse_bytes(size_t *bytes, const char *setting, struct diagnostics *diagnostics)
{
    uint64_t value;
    if (string_read_decimal(&value, strchr(setting, '=') + 1) && value <= UINT32_MAX)
        *bytes = (size_t)value;
    else
        REPORT_USAGE(diagnostics, "the --vulkan setting '%s' needs a number of bytes, from 0 to %u",
                     setting, UINT32_MAX);
}

static void parse_setting(struct vulkan_settings *settings, const char *setting,
                          struct diagnostics *diagnostics)
{
    if (string_starts_with(setting, "limit=")) {
        parse_bytes(&settings->limit, setting, diagnostics);
        return;
    }
    if (string_starts_with(setting, "module-bytes=")) {
        settings->has_module_bytes = true;
        parse_bytes(&settings->module_bytes, setting, diagnostics);
        return;
    }
    string_list known = {0};
    LIST_ADD(known, "limit=N");
    LIST_ADD(known, "module-bytes=N");
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (string_equal(setting, switches[i].word)) {
            *(bool *)((char *)settings + switches[i].offset) = true;
            return;
        }
        LIST_ADD(known, switches[i].word);
    }
    const char *all = string_format("; the settings are %s", string_join(&known, ", "));
    REPORT_USAGE(diagnostics, "unknown --vulkan setting '%s'%s", setting,
                 string_suggestion(setting, &known, all));
}

bool vulkan_settings_parse(struct vulkan_settings *settings, const char *text,
                           struct diagnostics *diagnostics)
{
    size_t errors = diagnostics->errors;
    *settings = (struct vulkan_settings){.limit = GUARANTEED_PUSH_CONSTANT_BYTES};
    for (char *rest = string_copy(text), *setting; (setting = strsep(&rest, ","));)
        if (*setting)
            parse_setting(settings, setting, diagnostics);
    if (settings->force_push_constant && settings->force_uniform_buffer)
        REPORT_USAGE(diagnostics, "--vulkan can force only one route");
    return diagnostics->errors == errors;
}
