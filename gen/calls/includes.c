/* Follows every #include, on both sides of each #if and into every folder that has the name. */
#include "calls/includes.h"

#include "clang/compiler.h"
#include "clang/directives.h"
#include "clang/libclang.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"

#include <stdlib.h>
#include <string.h>

#define FOLDER_FLAGS " -iquote -I -isystem -idirafter "

static const char *const path_variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};

struct node;
typedef LIST(struct node) node_list;

struct node {
    const char *path;
    bool is_read;
    bool is_suspect;   /* it names a stub, or what it includes can't be told from its text */
    bool lacks_header; /* outside any #if, so the flags are wrong and anything could be in it */
    node_list always, maybe; /* what it includes outside and inside an #if */
    size_t visit;
    const struct header *header; /* NULL unless it was read, and is the user's */
};

/* The files as seen through one list of folders. */
struct graph {
    struct include_search *search;
    struct include_path path;
    struct map by_path; /* as spelt, and resolved */
};

static struct node *node_at(struct graph *graph, const char *path)
{
    struct node *node = map_get(&graph->by_path, path);
    if (node)
        return node;
    node = MAP_GET_OR_NEW(struct node, &graph->by_path, path_in_real_folder(path));
    node->path = node->path ? node->path : path;
    map_put(&graph->by_path, path, node);
    return node;
}

static void add_include(struct graph *graph, struct node *from, const char *operand,
                        bool is_conditional)
{
    node_list *edges = is_conditional ? &from->maybe : &from->always;
    string_list found = include_find(&graph->path, from->path, operand);
    FOR_EACH (const char, path, found)
        LIST_ADD(*edges, node_at(graph, path));
    if (found.count)
        return;
    const char *name = header_name(operand);
    from->is_suspect |= !name || path_is_generated_header(name);
    from->lacks_header |=
        !is_conditional && !include_find(&graph->search->system, from->path, operand).count;
}

static void add_includes(struct graph *graph, struct node *node, const struct text_file *file,
                         bool is_certain)
{
    size_t depth = 0;
    for (size_t i = 0; i < file->directives.count; i++) {
        const struct directive *directive = file->directives.items[i];
        enum directive_kind kind = directive->kind;
        if (kind == DIRECTIVE_INCLUDE || kind == DIRECTIVE_INCLUDE_NEXT || kind == DIRECTIVE_IMPORT)
            add_include(graph, node, directive->operand, depth > 0 || !is_certain);
        else if (kind == DIRECTIVE_IF)
            depth++;
        else if (kind == DIRECTIVE_ENDIF)
            depth -= depth > 0;
        else if (kind == DIRECTIVE_DEFINE && i == 1)
            depth = 0; /* an include guard */
    }
}

static void read_node(struct graph *graph, struct node *node)
{
    node->is_read = true;
    struct text content;
    bool is_read = file_read(&content, node->path, MAX_SOURCE_BYTES, "file", NULL);
    const char *text = text_string(&content);
    node->is_suspect = !is_read || strlen(text) != content.size;
    FOR_EACH (const char, prefix, graph->search->prefixes)
        node->is_suspect = node->is_suspect || strstr(text, prefix);
    LIST_ADD(*graph->search->dependencies, node->path);
    if (node->is_suspect)
        return;
    const struct text_file *file = text_file_parse(node->path, text, content.size, true);
    node->is_suspect = file->is_malformed;
    node->header = NEW_WITH(struct header, node->path,
                            text_may_test_compiler(text, content.size) ? text : NULL);
    FOR_EACH (const char, folder, graph->search->local_folders)
        node->header = string_starts_with(node->path, folder) ? NULL : node->header;
    add_includes(graph, node, file, true);
    /* Where a raw string or a comment starts depends on the standard and on the compiler. So an
     * #include inside one may count. */
    if (file->may_hide_directive) {
        text = string_replace(text, "/*", "  ");
        add_includes(graph, node, text_file_parse(node->path, text, content.size, false), false);
    }
}

/* Behind an #if, a header that isn't there is usually another platform's. So a node that was
 * reached there is visited once more if it turns out to be included for certain. */
static bool reaches_suspect(struct graph *graph, struct node *node, bool is_certain)
{
    size_t visit = graph->search->visit + is_certain;
    if (node->visit >= visit)
        return false;
    node->visit = visit;
    if (!node->is_read)
        read_node(graph, node);
    bool reaches = node->is_suspect || (is_certain && node->lacks_header);
    FOR_EACH (struct node, next, node->always)
        reaches = reaches || reaches_suspect(graph, next, is_certain);
    FOR_EACH (struct node, next, node->maybe)
        reaches = reaches || reaches_suspect(graph, next, false);
    return reaches;
}

static void find_default_folders(struct include_search *search)
{
    string_list folders = include_default_folders();
    if (include_gcc_folder())
        LIST_ADD(folders, include_gcc_folder());
    FOR_EACH (const char, folder, folders) {
        /* The system's headers include no stubs, and aren't read. */
        bool is_system = libclang_is_built_in(folder) || include_folder_is_system(folder);
        LIST_ADD(*(is_system ? &search->system.folders : &search->local_folders), folder);
    }
}

static struct graph *graph_for(struct include_search *search, const string_list *folders)
{
    if (!search->graphs.count)
        find_default_folders(search);
    struct graph *graph = MAP_GET_OR_NEW(struct graph, &search->graphs, string_join(folders, "\n"));
    if (graph->search)
        return graph;
    graph->search = search;
    LIST_ADD_ALL(graph->path.folders, *folders);
    LIST_ADD_ALL(graph->path.folders, search->local_folders);
    for (size_t i = 0; i < COUNT_OF(path_variables); i++) {
        const char *value = getenv(path_variables[i]);
        for (char *rest = value ? string_copy(value) : NULL; rest;) {
            const char *folder = strsep(&rest, ":");
            LIST_ADD(graph->path.folders, *folder ? folder : ".");
        }
    }
    return graph;
}

/* A node that includes what the command does. */
static struct node command_node(struct graph *graph, const struct compile_command *command)
{
    string_list forced = flags_values(&command->flags, " -include -imacros ");
    struct node command_line = {.path = ".", .is_read = true};
    FOR_EACH (const char, name, forced)
        add_include(graph, &command_line, string_format("\"%s\"", name), false);
    LIST_ADD(command_line.always, node_at(graph, command->path));
    graph->search->visit += 2;
    return command_line;
}

bool caller_may_call(struct include_search *search, const struct compile_command *command)
{
    if (!path_is_regular(command->path))
        return true;
    string_list folders = flags_values(&command->flags, FOLDER_FLAGS);
    struct graph *graph = graph_for(search, &folders);
    struct node command_line = command_node(graph, command);
    return reaches_suspect(graph, &command_line, true);
}

static void add_headers(struct graph *graph, struct compile_command *command, struct node *node)
{
    if (node->visit >= graph->search->visit)
        return;
    node->visit = graph->search->visit;
    if (!node->is_read)
        read_node(graph, node);
    if (node->header && !(node->header->text && path_same(node->path, command->path)))
        LIST_ADD(command->headers, node->header);
    FOR_EACH (struct node, next, node->always)
        add_headers(graph, command, next);
    FOR_EACH (struct node, next, node->maybe)
        add_headers(graph, command, next);
}

void expect_headers(struct include_search *search, struct compile_command *command)
{
    if (!path_is_regular(command->path))
        return;
    string_list given = flags_values(&command->flags, FOLDER_FLAGS), folders = {0};
    FOR_EACH (const char, folder, given)
        if (folder_is_users(folder))
            LIST_ADD(folders, folder);
    struct graph *graph = graph_for(search, &folders);
    struct node command_line = command_node(graph, command);
    add_headers(graph, command, &command_line);
}
