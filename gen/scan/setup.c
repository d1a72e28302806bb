#include "scan/setup.h"

#include "support/arena.h"
#include "support/file.h"
#include "support/input_limits.h"

#include <stdlib.h>
#include <string.h>

#define CUDA_FOLDER BUILT_IN_FOLDER "/cuda"
#define PRELUDE_FOLDER BUILT_IN_FOLDER "/prelude"

#define ADD(request, ...) add_arguments(request, (const char *const[]){__VA_ARGS__, NULL})

extern const struct embedded_file cuda_headers[];

static void add_arguments(struct parse_request *request, const char *const *arguments)
{
    for (; *arguments; arguments++)
        LIST_ADD(request->arguments, *arguments);
}

bool setup_start(struct setup *setup, enum language language, const char *path, const char *what,
                 const string_list *flags, struct diagnostics *diagnostics)
{
    /* Starting libclang changes the environment, which finding the toolkit reads. */
    (void)libclang_major_version();
    *setup = (struct setup){language, path, .flags = flags_for(language, flags, NULL)};
    if (!file_read(&setup->text, path, MAX_SOURCE_BYTES, what, diagnostics))
        return false;
    const char *text = text_string(&setup->text);
    if (string_starts_with(text, "\xFF\xFE") || string_starts_with(text, "\xFE\xFF") ||
        (setup->text.size > 1 && (!text[0] || !text[1]))) {
        report(diagnostics, RULE_SOURCE_ERROR, (struct location){.file = path},
               "this %s is UTF-16 or no text at all, which compilers don't read; save it as UTF-8",
               what);
        return false;
    }
    if (language == LANGUAGE_CUDA) {
        setup->toolkit = toolkit_find(&setup->flags);
        const string_list *architectures = &setup->flags.architectures;
        setup->architecture = architectures->count ? architectures->items[0] : "75";
    }
    return true;
}

/* In the spelling that every libclang knows. Probes need C++11. */
static const char *standard_argument(const char *standard)
{
    static const char *const respelled[][2] = {
        {"++98", "++11"}, {"++03", "++11"}, {"++23", "++2b"},
        {"++26", "++2b"}, {"++2c", "++2b"}, {"23", "2x"},
    };
    for (size_t i = 0; i < COUNT_OF(respelled); i++) {
        if (string_ends_with(standard, respelled[i][0]))
            return string_format("-std=%.*s%s", (int)(strlen(standard) - strlen(respelled[i][0])),
                                 standard, respelled[i][1]);
    }
    return string_format("-std=%s", standard);
}

static void add_nvcc_macros(struct parse_request *request, const struct setup *setup)
{
    char *suffix;
    unsigned long number = strtoul(setup->architecture, &suffix, 10);
    unsigned version = setup->toolkit.version;
    ADD(request, "-U__CUDA_ARCH__", string_format("-D__CUDA_ARCH__=%lu0", number), "-D__NVCC__",
        string_format("-D__CUDACC_VER_MAJOR__=%u", version / 1000),
        string_format("-D__CUDACC_VER_MINOR__=%u", version % 1000 / 10), "-D__CUDACC_VER_BUILD__=0",
        string_format("-DKSTUB_CUDA_VERSION=%u", version));
    if (*suffix)
        ADD(request, string_format("-D__CUDA_ARCH_FAMILY_SPECIFIC__=%lu0", number));
    if (*suffix == 'a')
        ADD(request, string_format("-D__CUDA_ARCH_SPECIFIC__=%lu0", number),
            string_format("-D__CUDA_ARCH_FEAT_SM%lu_ALL", number));

    string_list all = {0};
    FOR_EACH (const char, architecture, setup->flags.architectures)
        LIST_ADD(all, string_format("%lu0", strtoul(architecture, NULL, 10)));
    ADD(request, string_format("-D__CUDA_ARCH_LIST__=%s",
                               all.count ? string_join(&all, ",") : string_format("%lu0", number)));
}

/* Where the system's folders hold them they are slow to parse, and don't mix with the stand-ins. */
static void hide_library_headers(struct parse_request *request)
{
    /* Without these a class that holds one is bad syntax, and not just of unknown layout. */
    static const char containers[] = "namespace thrust { template <class> class device_ptr;"
                                     "template <class...> class device_vector;"
                                     "template <class...> class host_vector; }\n";
    for (const char *const *name = toolkit_common_headers; *name; name++) {
        const char *text = string_format("#pragma once\n#error '%s' file not found\n%s", *name,
                                         string_starts_with(*name, "thrust/") ? containers : "");
        unsaved_add(&request->files, string_format(CUDA_FOLDER "/%s", *name), text, strlen(text));
    }
}

static void hide_standard_headers(struct parse_request *request)
{
    static const char *const large[] = {
        "algorithm",  "array",         "atomic",
        "chrono",     "complex",       "condition_variable",
        "deque",      "exception",     "fstream",
        "functional", "iomanip",       "iostream",
        "istream",    "iterator",      "list",
        "map",        "memory",        "mutex",
        "numeric",    "optional",      "ostream",
        "queue",      "random",        "regex",
        "set",        "sstream",       "stack",
        "stdexcept",  "string",        "string_view",
        "thread",     "unordered_map", "unordered_set",
        "vector",
    };
    static const char library[] = "#include <kstub_standard_library.h>\n";
    static const char math[] = "#include <kstub_math.h>\n";
    for (size_t i = 0; i < COUNT_OF(large); i++)
        unsaved_add(&request->files, string_format(CUDA_FOLDER "/%s", large[i]), library,
                    strlen(library));
    unsaved_add(&request->files, CUDA_FOLDER "/cmath", math, strlen(math));
    unsaved_add(&request->files, CUDA_FOLDER "/math.h", math, strlen(math));
}

static void add_cuda(struct parse_request *request, const struct setup *setup)
{
    static const char *const preludes[] = {
        [PRELUDE_OWN] = "kstub_prelude.h",
        [PRELUDE_BARE] = "kstub_keywords.h",
        [PRELUDE_STANDARD] = "kstub_prelude_standard.h",
        [PRELUDE_TOOLKIT] = "kstub_prelude_toolkit.h",
    };
    /* An architecture that libclang doesn't know fails in silence, so only the macros change.
     * --cuda-path keeps it from looking for a toolkit. Probes name private types. */
    ADD(request, "-x", "cuda", "--cuda-device-only", "--cuda-gpu-arch=sm_75", "-nocudainc",
        "-nocudalib", string_format("--cuda-path=%s", CUDA_FOLDER), "-fno-access-control",
        "-fdeclspec", standard_argument(setup->flags.standard ? setup->flags.standard : "c++17"));
    if (libclang_major_version() >= 18)
        ADD(request, "-fclang-abi-compat=17"); /* nvcc's mangling of template parameters */
    if (libclang_major_version() < 22)
        ADD(request, "-Xclang", "-fcuda-allow-variadic-functions");
    add_nvcc_macros(request, setup);

    /* The toolkit's prelude lies apart from the stand-ins, which mustn't hide the real headers. */
    bool is_toolkit = setup->prelude == PRELUDE_TOOLKIT;
    const char *folder = is_toolkit ? PRELUDE_FOLDER : CUDA_FOLDER;
    unsaved_add_embedded(&request->files, folder, cuda_headers);
    ADD(request, "-include", string_format("%s/%s", folder, preludes[setup->prelude]));

    const string_list *user = &setup->flags.arguments;
    for (size_t i = 0; i < user->count; i++) {
        const char *word = user->items[i];
        if ((string_equal(word, "-I") || string_equal(word, "-isystem")) &&
            toolkit_holds_folder(user->items[i + 1]))
            i++;
        else
            ADD(request, word);
    }
    if (!is_toolkit) {
        ADD(request, "-isystem", CUDA_FOLDER);
        hide_library_headers(request);
        if (setup->prelude == PRELUDE_OWN)
            hide_standard_headers(request);
        return;
    }
    /* Moving /usr/include forward would break the C++ library's #include_next. */
    if (!string_equal(setup->toolkit.include, "/usr/include"))
        ADD(request, "-isystem", setup->toolkit.include);
    ADD(request, "-isystem", string_format("%s/cccl", setup->toolkit.include));
}

static void add_opencl(struct parse_request *request, const struct setup *setup)
{
    /* Left alone, spir64 claims every vendor's extensions. */
    static const char extensions[] =
        "-cl-ext=-all,+cl_khr_fp64,+cl_khr_fp16,+cl_khr_byte_addressable_store,"
        "+cl_khr_3d_image_writes,+cl_khr_depth_images,+cl_khr_gl_msaa_sharing,+cl_khr_subgroups,"
        "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
        "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
        "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+__opencl_c_fp64,"
        "+__opencl_c_images,+__opencl_c_read_write_images,+__opencl_c_3d_image_writes,"
        "+__opencl_c_generic_address_space,+__opencl_c_program_scope_global_variables,"
        "+__opencl_c_atomic_order_acq_rel,+__opencl_c_atomic_order_seq_cst,+__opencl_c_subgroups,"
        "+__opencl_c_pipes,+__opencl_c_device_enqueue";
    const char *standard = setup->flags.standard ? setup->flags.standard : "CL1.2";
    ADD(request, "-x", "cl", "-target", "spir64", string_format("-cl-std=%s", standard), "-Xclang",
        extensions, string_format("-D__OPENCL_VERSION__=%c%c0", standard[2], standard[4]));
    FOR_EACH (const char, word, setup->flags.arguments)
        ADD(request, word);
}

static void add_host(struct parse_request *request, const struct setup *setup)
{
    ADD(request, "-x", "c",
        standard_argument(setup->flags.standard ? setup->flags.standard : "gnu17"));
    FOR_EACH (const char, word, setup->flags.arguments)
        ADD(request, word);
}

struct parse_request setup_request(const struct setup *setup)
{
    struct parse_request request = {
        .path = setup->path,
        .options =
            CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_SkipFunctionBodies,
        .with_instantiations = setup->language == LANGUAGE_CUDA,
    };
    if (setup->language == LANGUAGE_CUDA)
        add_cuda(&request, setup);
    else if (setup->language == LANGUAGE_OPENCL)
        add_opencl(&request, setup);
    else
        add_host(&request, setup);
    /* Where C takes a missing type for int, the word before it was a macro that isn't defined. */
    ADD(&request, "-Wno-everything", "-Werror=implicit-int");
    return request;
}

bool setup_parse_bodies(struct parsed *parsed, const struct setup *setup,
                        struct diagnostics *diagnostics)
{
    struct parse_request request = setup_request(setup);
    request.options &= ~(unsigned)CXTranslationUnit_SkipFunctionBodies;
    unsaved_add(&request.files, setup->path, text_string(&setup->text), setup->text.size);
    return libclang_parse(parsed, &request, diagnostics);
}
