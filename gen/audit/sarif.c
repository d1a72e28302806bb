/* The audit's messages as a SARIF 2.1.0 log. */
#include "audit/audit.h"
#include "support/arena.h"

#include <ctype.h>

struct sarif {
    json_t *results, *rules;
    struct map seen, lines;
};

static const char *uri_of(const char *path)
{
    struct text uri = {0};
    text_add(&uri, *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        text_add_format(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return text_string(&uri);
}

/* SARIF's columns count characters, and ours count bytes. */
static json_t *region_json(struct sarif *sarif, struct location where)
{
    if (!where.line)
        return NULL;
    json_t *region = json_pack("{si}", "startLine", where.line);
    const char *line = where.column ? location_line(&sarif->lines, where) : NULL;
    json_int_t column = 1;
    for (size_t i = 0; line && line[i] && i + 1 < where.column; i++)
        column += (line[i] & 0xc0) != 0x80;
    if (line)
        json_object_set_new(region, "startColumn", json_integer(column));
    return region;
}

static json_t *location_json(struct sarif *sarif, struct location where)
{
    if (!where.file)
        return json_object();
    return json_pack("{s{s{ss} so*}}", "physicalLocation", "artifactLocation", "uri",
                     uri_of(where.file), "region", region_json(sarif, where));
}

/* A brace or a square bracket would be read as a placeholder or a link. */
static json_t *message_json(const char *message)
{
    message = string_replace(string_replace(message, "{", "{{"), "}", "}}");
    message = string_replace(string_replace(message, "[", "\\["), "]", "\\]");
    return json_pack("{so}", "text", json_text(message));
}

static void add_result(struct sarif *sarif, const struct diagnostic *diagnostic, bool is_allowed)
{
    struct location where = diagnostic->where;
    const char *id = rule_id(diagnostic->rule),
               *level = severity_name(rule_severity(diagnostic->rule));
    if (map_add(&sarif->seen,
                string_format("%u:%u:%s:%s", where.line, where.column, where.file ? where.file : "",
                              diagnostic->message),
                id))
        return;
    if (!map_add(&sarif->seen, id, id))
        json_array_append_new(sarif->rules, json_pack("{ss s{ss}}", "id", id,
                                                      "defaultConfiguration", "level", level));
    json_t *related = json_array();
    FOR_EACH (struct diagnostic, note, diagnostic->notes) {
        json_t *location = location_json(sarif, note->where);
        json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(related)));
        json_object_set_new(location, "message", message_json(note->message));
        json_array_append_new(related, location);
    }
    json_array_append_new(
        sarif->results,
        json_pack("{ss ss so s[o*] so so}", "ruleId", id, "level", level, "message",
                  message_json(diagnostic->message), "locations",
                  where.file ? location_json(sarif, where) : NULL, "relatedLocations", related,
                  "suppressions",
                  is_allowed ? json_pack("[{ss}]", "kind", "inSource") : json_array()));
}

static void add_allowed(struct sarif *sarif, const finding_list *findings)
{
    FOR_EACH (struct finding, finding, *findings)
        if (finding->is_allowed)
            add_result(sarif, finding->diagnostic, true);
}

const char *audit_sarif(const struct audit *audit, const struct diagnostics *diagnostics,
                        const char *version)
{
    struct sarif sarif = {.results = json_array(), .rules = json_array()};
    FOR_EACH (struct diagnostic, diagnostic, diagnostics->all)
        add_result(&sarif, diagnostic, false);
    FOR_EACH (struct site, site, audit->sites)
        add_allowed(&sarif, &site->findings);
    add_allowed(&sarif, &audit->findings);
    return json_file_text(json_pack("{ss ss s[{s{s{ss ss so}} ss so}]}", "$schema",
                                    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                                    "schemas/sarif-schema-2.1.0.json",
                                    "version", "2.1.0", "runs", "tool", "driver", "name",
                                    "kstubgen", "version", version, "rules", sarif.rules,
                                    "columnKind", "unicodeCodePoints", "results", sarif.results));
}
