/* Which compiler builds a CUDA source, and the macros by which the source can tell. */
#include "scan/cuda/cuda.h"
#include "support/file.h"

#include <unistd.h>

bool cuda_is_for_clang(const struct flags *flags)
{
    string_list undefined = flags_values(flags, " -U ");
    return flags->are_clangs || strings_have(&undefined, "__NVCC__");
}

string_list cuda_version_macros(unsigned version)
{
    return string_split(
        string_format("__NVCC__=1 __CUDACC_VER_MAJOR__=%u __CUDACC_VER_MINOR__=%u "
                      "__CUDACC_VER_BUILD__=0 __CUDA_API_VER_MAJOR__=%u __CUDA_API_VER_MINOR__=%u",
                      version / 1000, version % 1000 / 10, version / 1000, version % 1000 / 10),
        " ");
}

/* -ccbin names gcc or its folder. */
static const char *host_compiler(const struct flags *flags)
{
    if (!flags->host_compiler)
        return "gcc";
    const char *inside = path_from(flags->host_compiler, "gcc");
    return path_is_regular(inside) ? inside : flags->host_compiler;
}

/* Without nvcc at hand: its host compiler's macros, and those of the toolkit's version. */
static struct compiler *absent_nvcc(const struct setup *setup, unsigned version)
{
    struct compiler *compiler =
        compiler_new(&setup->flags, &setup->target,
                     compiler_usual(&setup->target, host_compiler(&setup->flags)));
    compiler_add_usual_ways(compiler, true);
    string_list macros = cuda_version_macros(version);
    FOR_EACH (const char, definition, macros)
        compiler_assume(compiler, definition);
    return compiler;
}

struct compiler *cuda_compiler(const struct setup *setup)
{
    const struct flags *flags = &setup->flags;
    /* Starting libclang changes the environment, which finding the toolkit reads. */
    (void)libclang_library();
    if (!flags->compiler && cuda_is_for_clang(flags))
        return NULL;
    struct toolkit toolkit = toolkit_find(flags);
    const char *nvcc = toolkit.include ? path_from(path_folder(toolkit.include), "bin/nvcc") : "";
    if (!flags->compiler && (access(nvcc, X_OK) != 0 || setup->target.abi == HOST_ABI_MSVC))
        return absent_nvcc(setup, toolkit.version);

    struct compiler *compiler = compiler_new(flags, &setup->target, nvcc);
    /* The list ends at the NULL if there is no -ccbin. */
    COMPILER_ADD_WAY(compiler, "-x", "cu", "-Xcompiler", "-dM", "-allow-unsupported-compiler",
                     flags->host_compiler ? "-ccbin" : NULL, flags->host_compiler);
    if (flags->compiler)
        COMPILER_ADD_WAY(compiler, "-x", "cuda", "-dM", "--cuda-device-only", "-nocudainc",
                         "-nocudalib", "--cuda-gpu-arch=sm_75");
    return compiler;
}

const char *cuda_target_problem(const struct target *target)
{
    return target->abi == HOST_ABI_MSVC && libclang_library()->major < 19
               ? "libclang lays out CUDA's structs as MSVC does only from version 19"
               : NULL;
}
