#include "cli/signatures.h"

#include "clang/lexer.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/map.h"

#include <inttypes.h>

/* Any other member counts, so that a new one can at worst cause a needless check. */
static const char *const incidental_members[] = {
    "\"doc\":", "\"line\":", "\"column\":", "\"length\":", "\"text\":"};

static bool is_incidental(const char *member)
{
    for (size_t i = 0; i < COUNT_OF(incidental_members); i++)
        if (string_starts_with(member, incidental_members[i]))
            return true;
    return false;
}

const char *signatures_text(const char *manifest, const char *header)
{
    uint64_t hash = HASH_START;
    /* We write each member of a manifest on a line of its own. */
    for (const char *line = manifest, *end; (end = strchr(line, '\n')); line = end + 1) {
        line += strspn(line, " ");
        if (!is_incidental(line))
            hash = hash_bytes(hash, line, (size_t)(end + 1 - line));
    }
    struct lexer lexer = lexer_start(header, strlen(header));
    for (struct token token; lexer_next(&lexer, &token);)
        if (token.kind != TOKEN_COMMENT)
            hash =
                hash_bytes(hash_bytes(hash, " ", 1), header + token.start, token.end - token.start);
    return string_format("%016" PRIx64 "\n", hash);
}

string_list signatures_as_dependencies(const string_list *dependencies,
                                       const struct options *options)
{
    if (!options->signatures.count)
        return *dependencies;
    struct map covered = {0};
    FOR_EACH (const char, path, options->manifests) {
        map_put(&covered, path_real(path), path);
        if (string_ends_with(path, ".kstub.json")) {
            int stem = (int)(strlen(path) - strlen(".json"));
            map_put(&covered, path_real(string_format("%.*s.h", stem, path)), path);
        }
    }
    string_list kept = {0};
    LIST_ADD_ALL(kept, options->signatures);
    FOR_EACH (const char, path, *dependencies)
        if (!strstr(path_base_name(path), ".kstub.") || !map_get(&covered, path_real(path)))
            LIST_ADD(kept, path);
    return kept;
}
