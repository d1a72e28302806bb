/* How clang is to parse CUDA: nvcc's macros, a prelude, and stand-ins for slow headers. */
#include "scan/cuda/cuda.h"
#include "support/arena.h"
#include "support/file.h"

#include <stdlib.h>
#include <string.h>

#define CUDA_FOLDER BUILT_IN_FOLDER "/cuda"
#define TARGET_FOLDER BUILT_IN_FOLDER "/target"
#define PRELUDE_FOLDER BUILT_IN_FOLDER "/prelude"

extern const struct embedded_file cuda_headers[], cuda_body_headers[];

/* Probes need C++11. */
static const char *standard_argument(const char *standard)
{
    bool is_older = string_ends_with(standard, "++98") || string_ends_with(standard, "++03");
    return is_older ? string_format("-std=%.*s11", (int)strlen(standard) - 2, standard)
                    : flags_older_standard(standard);
}

static void add_nvcc_macros(struct parse_request *request, const struct setup *setup)
{
    const struct cuda_setup *cuda = setup->own;
    char *suffix;
    unsigned long number = strtoul(cuda->architecture, &suffix, 10);
    unsigned version = cuda->toolkit.version;
    REQUEST_ADD(request, "-U__CUDA_ARCH__", string_format("-D__CUDA_ARCH__=%lu0", number),
                string_format("-DKSTUB_CUDA_VERSION=%u", version));
    if (!cuda_is_for_clang(&setup->flags)) {
        string_list macros = cuda_version_macros(version);
        FOR_EACH (const char, definition, macros)
            REQUEST_ADD(request, string_format("-D%s", definition));
    }
    if (*suffix)
        REQUEST_ADD(request, string_format("-D__CUDA_ARCH_FAMILY_SPECIFIC__=%lu0", number));
    if (*suffix == 'a')
        REQUEST_ADD(request, string_format("-D__CUDA_ARCH_SPECIFIC__=%lu0", number),
                    string_format("-D__CUDA_ARCH_FEAT_SM%lu_ALL", number));

    string_list all = {0};
    FOR_EACH (const char, architecture, setup->flags.architectures)
        LIST_ADD(all, string_format("%lu0", strtoul(architecture, NULL, 10)));
    REQUEST_ADD(request,
                string_format("-D__CUDA_ARCH_LIST__=%s",
                              all.count ? string_join(&all, ",") : string_format("%lu0", number)));
}

/* Where the system's folders hold them they are slow to parse, and don't mix with the stand-ins. */
static void hide_library_headers(struct parse_request *request)
{
    /* Without these a class that holds one is bad syntax, and not just of unknown layout. */
    static const char containers[] = "namespace thrust { template <class> class device_ptr;"
                                     "template <class...> class device_vector;"
                                     "template <class...> class host_vector; }\n";
    /* Kernels often have these from cuBLAS's header. */
    static const char narrow_floats[] = "#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n";
    for (const char *const *name = toolkit_common_headers; *name; name++) {
        const char *rest = string_starts_with(*name, "thrust/")  ? containers
                           : string_starts_with(*name, "cublas") ? narrow_floats
                                                                 : "";
        const char *text =
            string_format("#pragma once\n#error '%s' file not found\n%s", *name, rest);
        unsaved_add(&request->files, string_format(CUDA_FOLDER "/%s", *name), text, strlen(text));
    }
}

static void hide_standard_headers(struct parse_request *request, const char *folder)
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
        unsaved_add(&request->files, path_from(folder, large[i]), library, strlen(library));
    unsaved_add(&request->files, path_from(folder, "cmath"), math, strlen(math));
    unsaved_add(&request->files, path_from(folder, "math.h"), math, strlen(math));
}

/* For a target whose own headers aren't here. These give the integer types and nothing else. */
static void stand_in_for_target_headers(struct parse_request *request)
{
    static const char text[] = "#include <kstub_target_library.h>\n";
    string_list names = string_split(
        "assert.h cassert ctype.h cctype errno.h cerrno cfloat inttypes.h cinttypes climits limits "
        "cstdarg cstddef cstdint stdio.h cstdio stdlib.h cstdlib string.h cstring time.h ctime "
        "wchar.h cwchar sys/types.h new tuple type_traits utility initializer_list",
        " ");
    FOR_EACH (const char, name, names)
        unsaved_add(&request->files, path_from(TARGET_FOLDER, name), text, strlen(text));
    for (const struct embedded_file *file = cuda_headers; file->name; file++)
        if (string_starts_with(file->name, "kstub_"))
            unsaved_add(&request->files, path_from(TARGET_FOLDER, file->name), file->bytes,
                        file->size);
    hide_standard_headers(request, TARGET_FOLDER);
    REQUEST_ADD(request, "-idirafter", TARGET_FOLDER);
}

static void add_body_headers(struct parse_request *request)
{
    REQUEST_ADD(request, "-DKSTUB_COMPILING", "-DKSTUB_EMULATING");
    unsaved_add_embedded(&request->files, CUDA_FOLDER, cuda_body_headers);
    /* libclang finds a file that is on no disk only by its very path, and kstub_host/ uses "..". */
    for (const struct embedded_file *file = cuda_body_headers; file->name; file++) {
        const char *text = string_format("#include \"" CUDA_FOLDER "/%s\"\n", file->name);
        unsaved_add(&request->files, string_format(CUDA_FOLDER "/kstub_host/../%s", file->name),
                    text, strlen(text));
    }
}

bool cuda_has_standard_stand_ins(const struct setup *setup)
{
    const struct cuda_setup *cuda = setup->own;
    return cuda->prelude == PRELUDE_OWN || setup->target.lacks_library;
}

void cuda_add_arguments(struct parse_request *request, const struct setup *setup)
{
    static const char *const preludes[] = {
        [PRELUDE_OWN] = "kstub_prelude.h",
        [PRELUDE_BARE] = "kstub_keywords.h",
        [PRELUDE_STANDARD] = "kstub_prelude_standard.h",
        [PRELUDE_TOOLKIT] = "kstub_prelude_toolkit.h",
        [PRELUDE_COMPILING] = "kstub_prelude.h",
    };
    const struct cuda_setup *cuda = setup->own;
    /* An architecture that libclang doesn't know fails in silence, so only the macros change.
     * --cuda-path keeps it from looking for a toolkit. Probes name private types. */
    REQUEST_ADD(request, "-x", "cuda", "--cuda-device-only", "--cuda-gpu-arch=sm_75", "-nocudainc",
                "-nocudalib", string_format("--cuda-path=%s", CUDA_FOLDER), "-fno-access-control",
                "-fdeclspec",
                standard_argument(setup->flags.standard ? setup->flags.standard : "c++17"));
    if (libclang_library()->major >= 18)
        REQUEST_ADD(request, "-fclang-abi-compat=17"); /* nvcc's mangling of template parameters */
    if (libclang_library()->major < 22)
        REQUEST_ADD(request, "-Xclang", "-fcuda-allow-variadic-functions");
    add_nvcc_macros(request, setup);
    target_add_arguments(request, &setup->target);
    if (setup->target.lacks_library)
        stand_in_for_target_headers(request);

    /* The toolkit's prelude lies apart from the stand-ins, which mustn't hide the real headers. */
    bool is_toolkit = cuda->prelude == PRELUDE_TOOLKIT;
    const char *folder = is_toolkit ? PRELUDE_FOLDER : CUDA_FOLDER;
    unsaved_add_embedded(&request->files, folder, cuda_headers);
    REQUEST_ADD(request, "-include", string_format("%s/%s", folder, preludes[cuda->prelude]));

    const string_list *user = &setup->flags.arguments;
    for (size_t i = 0; i < user->count; i++) {
        const char *word = user->items[i];
        if ((string_equal(word, "-I") || string_equal(word, "-isystem")) &&
            toolkit_holds_folder(user->items[i + 1]))
            i++;
        else
            REQUEST_ADD(request, word);
    }
    if (!is_toolkit) {
        REQUEST_ADD(request, "-isystem", CUDA_FOLDER);
        if (cuda->prelude == PRELUDE_COMPILING)
            add_body_headers(request);
        else
            hide_library_headers(request);
        if (cuda->prelude == PRELUDE_OWN)
            hide_standard_headers(request, CUDA_FOLDER);
        return;
    }
    /* Moving /usr/include forward would break the C++ library's #include_next. */
    if (!string_equal(cuda->toolkit.include, "/usr/include"))
        REQUEST_ADD(request, "-isystem", cuda->toolkit.include);
    REQUEST_ADD(request, "-isystem", string_format("%s/cccl", cuda->toolkit.include));
}
