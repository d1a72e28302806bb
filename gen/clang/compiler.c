#include "clang/compiler.h"

#include "clang/include_path.h"
#include "clang/lexer.h"
#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"
#include "support/process.h"

/* Those that tell compilers, their versions and their modes apart. Macros that say what the parser
 * can do, such as __has_builtin and __cpp_concepts, stay libclang's. */
static const char version_macros[] =
    " __GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__ __GNUG__ __GXX_ABI_VERSION __VERSION__ __clang__ "
    "__clang_major__ __clang_minor__ __clang_patchlevel__ __clang_version__ __llvm__ "
    "__apple_build_version__ __INTEL_COMPILER __INTEL_LLVM_COMPILER __NVCOMPILER "
    "__NVCOMPILER_MAJOR__ __NVCOMPILER_MINOR__ __CUDA__ __NVPTX__ __PTX__ __NVCC__ "
    "__NVCC_DIAG_PRAGMA_SUPPORT__ __CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ __CUDACC_VER_BUILD__ "
    "__CUDA_API_VER_MAJOR__ __CUDA_API_VER_MINOR__ __CUDACC_DEVICE_ATOMIC_BUILTINS__ "
    "__FAST_MATH__ __FINITE_MATH_ONLY__ __NO_MATH_ERRNO__ __SANITIZE_ADDRESS__ __SANITIZE_THREAD__ "
    "__SSP__ __SSP_ALL__ __SSP_STRONG__ __CET__ __PIC__ __pic__ __PIE__ __pie__ ";

/* glibc's macro, which would read libclang's version. */
#define AT_LEAST "__GNUC_PREREQ"
#define AT_LEAST_ALIAS "-D_KGNUC_PREREQ(a,b)=((_KGNUC__<<16)+_KGNUC_MINOR__>=((a)<<16)+(b))"

enum state {
    STATE_UNASKED,
    STATE_ANSWERED,
    STATE_SILENT,
};

struct compiler {
    const struct flags *flags;
    struct target target;
    const char *program;
    LIST(string_list) ways;
    string_list assumed;
    struct map given; /* the macros that flags define or undefine, which stay as they are */

    enum state state;
    string_list aliases; /* as -D flags */
    struct diagnostics silence;
    struct map examined;
    string_list users; /* the files that use the macros */
};

const char *compiler_usual(const struct target *target, const char *on_unix)
{
    return target->abi == HOST_ABI_MSVC ? NULL : on_unix;
}

struct compiler *compiler_new(const struct flags *flags, const struct target *target,
                              const char *program)
{
    struct compiler *compiler = NEW_WITH(struct compiler, flags, *target,
                                         .program = flags->compiler ? flags->compiler : program);
    string_list given = flags_values(flags, " -D -U ");
    FOR_EACH (const char, definition, given)
        map_put(&compiler->given, leading_word(definition), definition);
    return compiler;
}

void compiler_add_way(struct compiler *compiler, const char *const *arguments)
{
    string_list *way = NEW(string_list);
    for (; *arguments; arguments++)
        LIST_ADD(*way, *arguments);
    LIST_ADD(compiler->ways, way);
}

void compiler_add_usual_ways(struct compiler *compiler, bool is_cxx)
{
    const char *language = is_cxx ? "-xc++" : "-xc";
    if (compiler->target.triple)
        COMPILER_ADD_WAY(compiler, "-dM", language,
                         string_format("--target=%s", compiler->target.triple));
    COMPILER_ADD_WAY(compiler, "-dM", language);
    if (compiler->flags->audience & FOR_GCC)
        FOR_EACH (string_list, way, compiler->ways)
            LIST_ADD_ALL(*way, compiler->flags->modes);
}

void compiler_assume(struct compiler *compiler, const char *definition)
{
    LIST_ADD(compiler->assumed, definition);
}

static void add_alias(struct compiler *compiler, const char *name, const char *value)
{
    if (string_is_among(name, version_macros))
        LIST_ADD(compiler->aliases, string_format("-D_K%s=%s", name + strlen("__"), value));
}

/* False if the output holds no macros. */
static bool read_answer(struct compiler *compiler, const char *output)
{
    static const char define[] = "#define ";
    string_list lines = string_split(output, "\r\n");
    bool has_macros = false;
    FOR_EACH (const char, line, lines) {
        if (!string_starts_with(line, define))
            continue;
        const char *name = leading_word(line + strlen(define));
        const char *value = line + strlen(define) + strlen(name);
        add_alias(compiler, name, value);
        has_macros = true;
    }
    return has_macros;
}

static void ask(struct compiler *compiler, const char *macro, struct location where)
{
    compiler->state = STATE_ANSWERED;
    FOR_EACH (const char, definition, compiler->assumed)
        add_alias(compiler, leading_word(definition), strchr(definition, '=') + 1);
    if (!compiler->program)
        return;
    const char *complaint = NULL;
    FOR_EACH (string_list, way, compiler->ways) {
        string_list words = {0};
        LIST_ADD(words, compiler->program);
        LIST_ADD_ALL(words, *way);
        LIST_ADD(words, "-E");
        LIST_ADD(words, "/dev/null");
        struct text output = {0};
        if (process_run(&output, &words) && read_answer(compiler, text_string(&output)))
            return;
        const char *said = text_string(&output);
        if (!complaint)
            complaint = *said ? string_copy_bytes(said, strcspn(said, "\r\n")) : "it printed none";
    }
    compiler->state = STATE_SILENT;
    bool is_named = compiler->flags->compiler;
    report(&compiler->silence, is_named ? RULE_UNUSABLE_COMPILER : RULE_ASSUMED_MACROS, where,
           "'%s' depends on the compiler, and '%s' can't be asked for its macros: %s%s", macro,
           compiler->program, complaint,
           is_named ? "" : "; libclang's are used unless --compiler= names another");
}

static bool needs_alias(const struct compiler *compiler, const struct tokens *tokens, size_t at)
{
    const struct token *token = &tokens->items[at];
    if (token->kind != TOKEN_WORD || !string_starts_with(tokens->text + token->start, "__"))
        return false;
    const char *word = token_text(tokens, at);
    if (string_equal(word, AT_LEAST))
        return token_is(tokens, at + 1, "(") && !token_is_operand_of(tokens, at, " define ") &&
               !map_get(&compiler->given, "__GNUC__");
    /* The commonest test of all gives the same for libclang, and so costs no second parse. */
    if (string_equal(word, "__GNUC__") && token_is_only_tested(tokens, at))
        return false;
    return string_is_among(word, version_macros) && !map_get(&compiler->given, word);
}

bool text_may_test_compiler(const char *text, size_t size)
{
    static const char *const stems[] = {
        "__GNU", "__GXX", "__VERSION", "__clang",    "__llvm",     "__apple", "__INTEL",
        "__NV",  "__PTX", "__CUDA",    "_MATH_",     "__SANITIZE", "__SSP",   "__CET",
        "__PI",  "__pi",  "unroll",    "hd_warning", "pragma nv_"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (memmem(text, size, stems[i], strlen(stems[i])))
            return true;
    return false;
}

/* nvcc takes `#define UNROLL #pragma unroll`, where clang would drop the loop that follows. These
 * pragmas change no type and no value. */
static bool is_pragma_in_macro(const struct tokens *tokens, size_t at)
{
    const struct token *token = &tokens->items[at];
    if (!token->in_directive || token->starts_directive || !token_is(tokens, at, "#") ||
        !token_is(tokens, at + 1, "pragma") || at + 2 >= tokens_directive_end(tokens, at))
        return false;
    const char *name = token_text(tokens, at + 2);
    return string_is_among(name, " unroll hd_warning_disable ") || string_starts_with(name, "nv_");
}

/* Whether the text has to be read with aliases. */
static bool uses_macros(struct compiler *compiler, const char *path, const char *text, size_t size)
{
    struct tokens tokens =
        text_may_test_compiler(text, size) ? tokens_of(text, size) : (struct tokens){0};
    for (size_t at = 0; at < tokens.count; at++) {
        const struct token *token = &tokens.items[at];
        if (!needs_alias(compiler, &tokens, at) && !is_pragma_in_macro(&tokens, at))
            continue;
        if (compiler->state == STATE_UNASKED)
            ask(compiler, token->kind == TOKEN_WORD ? token_text(&tokens, at) : "#pragma",
                token_location(token, path));
        return compiler->state == STATE_ANSWERED;
    }
    return false;
}

static const char *with_aliases(const struct compiler *compiler, const char *text, size_t size)
{
    char *copy = string_copy_bytes(text, size);
    struct tokens tokens = tokens_of(text, size);
    for (size_t at = 0, blank_end = 0; at < tokens.count; at++) {
        const struct token *token = &tokens.items[at];
        if (is_pragma_in_macro(&tokens, at))
            blank_end = tokens_directive_end(&tokens, at);
        if (at < blank_end && token->kind != TOKEN_COMMENT && token->line == token->last_line)
            memset(copy + token->start, ' ', token->end - token->start);
        else if (needs_alias(compiler, &tokens, at))
            copy[token->start + 1] = 'K';
    }
    return copy;
}

bool folder_is_users(const char *folder)
{
    return !include_folder_is_system(folder) &&
           !path_is_regular(path_from(folder, "cuda_runtime.h")) &&
           !path_is_regular(path_from(folder, "nv/target"));
}

/* Those declare the same for every compiler. */
static bool is_runtime_header(const char *path)
{
    const char *tail = path_from(path_base_name(path_folder(path)), path_base_name(path));
    return libclang_is_built_in(path) ||
           libclang_runtime_header(path_from(BUILT_IN_RUNTIME_FOLDER, tail));
}

static bool is_users(const struct compiler *compiler, CXTranslationUnit unit,
                     const struct inclusion *read)
{
    if (is_runtime_header(read->path))
        return false;
    if (!clang_Location_isInSystemHeader(clang_getLocationForOffset(unit, read->file, 0)))
        return true;
    bool is_in_users_folder = false;
    string_list folders = flags_values(compiler->flags, " -isystem -idirafter ");
    FOR_EACH (const char, folder, folders) {
        if (!string_starts_with(read->path, path_from(folder, "")))
            continue;
        if (!folder_is_users(folder))
            return false;
        is_in_users_folder = true;
    }
    return is_in_users_folder;
}

/* Returns whether the parse read any file without the aliases that it needs. */
static bool examine_inclusions(struct compiler *compiler, CXTranslationUnit unit)
{
    size_t known = compiler->users.count;
    inclusion_list inclusions = libclang_inclusions(unit);
    FOR_EACH (struct inclusion, read, inclusions) {
        if (!read->depth || !*read->path || map_add(&compiler->examined, read->path, read) ||
            !is_users(compiler, unit, read))
            continue;
        size_t size;
        const char *text = clang_getFileContents(unit, read->file, &size);
        if (text && uses_macros(compiler, read->path, text, size))
            LIST_ADD(compiler->users, read->path);
    }
    return compiler->users.count > known;
}

void compiler_expect(struct compiler *compiler, const char *path, const char *text)
{
    if (!map_add(&compiler->examined, path, path) && text && !is_runtime_header(path) &&
        uses_macros(compiler, path, text, strlen(text)))
        LIST_ADD(compiler->users, path);
}

static struct parse_request with_real_macros(struct compiler *compiler,
                                             const struct parse_request *request)
{
    struct parse_request edited = *request;
    edited.files = (unsaved_list){0};
    edited.arguments = (string_list){0};
    struct map unsaved = {0};
    FOR_EACH (struct CXUnsavedFile, file, request->files) {
        struct CXUnsavedFile *copy = NEW_COPY(struct CXUnsavedFile, file);
        LIST_ADD(edited.files, copy);
        if (libclang_is_built_in(file->Filename) ||
            !uses_macros(compiler, file->Filename, file->Contents, file->Length))
            continue;
        copy->Contents = with_aliases(compiler, file->Contents, file->Length);
        map_put(&unsaved, path_real(file->Filename), file);
    }
    FOR_EACH (const char, path, compiler->users) {
        struct text text;
        if (!map_add(&unsaved, path_real(path), path) &&
            file_read(&text, path, MAX_IMAGE_BYTES, "header", NULL))
            unsaved_add(&edited.files, path, with_aliases(compiler, text_string(&text), text.size),
                        text.size);
    }
    bool is_definition = false;
    FOR_EACH (const char, word, request->arguments) {
        bool is_edited = is_definition && uses_macros(compiler, NULL, word, strlen(word));
        LIST_ADD(edited.arguments, is_edited ? with_aliases(compiler, word, strlen(word)) : word);
        is_definition = string_equal(word, "-D");
    }
    if (compiler->state == STATE_ANSWERED) {
        LIST_ADD_ALL(edited.arguments, compiler->aliases);
        LIST_ADD(edited.arguments, AT_LEAST_ALIAS);
    }
    return edited;
}

bool compiler_parse(struct compiler *compiler, struct parsed *parsed,
                    const struct parse_request *request, struct diagnostics *diagnostics)
{
    if (!compiler)
        return libclang_parse(parsed, request, diagnostics);
    /* A branch that only the aliases open may include further files. */
    for (;;) {
        struct parse_request edited = with_real_macros(compiler, request);
        if (!libclang_parse(parsed, &edited, diagnostics))
            return false;
        if (compiler->state == STATE_SILENT || !examine_inclusions(compiler, parsed->unit))
            return true;
        libclang_dispose(parsed);
    }
}

bool compiler_made_difference(const struct compiler *compiler)
{
    return compiler->state == STATE_ANSWERED;
}

void compiler_report(const struct compiler *compiler, struct diagnostics *diagnostics)
{
    if (compiler)
        diagnostics_append(diagnostics, &compiler->silence);
}
