/* What the compiler makes of the headers, and what the linker sees of the library. */
#include "support/scratch.h"

#define INCLUDES "-I'" PROJECT_DIR "/runtime/include' -I'" PROJECT_DIR "/runtime' " CUDA_INCLUDE
#define STRICT "-Wall -Wextra -pedantic -Wconversion -Werror"
#define C90_ORDER " -Wdeclaration-after-statement"

static const char *const compilers[] = {"gcc -std=c11", "g++ -std=c++17 -xc++", CLANG " -std=c11",
                                        CLANG " -std=c++17 -xc++"};

enum {
    COMPILER_COUNT = sizeof compilers / sizeof *compilers
};

static bool have_compiler(size_t index)
{
    return have_program(formatted("%.*s", (int)strcspn(compilers[index], " "), compilers[index]));
}

static struct outcome compile(const char *compiler, const char *flags, const char *text)
{
    write_file("use.c", text);
    return run("%s -fsyntax-only " INCLUDES " %s use.c", compiler, flags);
}

static bool have_header(const char *name)
{
    return compile(compilers[0], "", formatted("#include <%s>\n", name)).status == 0;
}

#define OUR_HEADERS                                                                                \
    "#include <kstub/stub.h>\n#include <kstub/image.h>\n#include "                                 \
    "<kstub/cuda_interop.h>\n#include "                                                            \
    "<kstub/opencl_interop.h>\n#include <kstub/region.h>\n"

/* The statements start on line 11. */
static const char *function_with(const char *statements)
{
    return formatted(OUR_HEADERS
                     "kstub_device *d; kstub_mem raw; kstub_mem_f32 f, g; kstub_mem_i8 c;\n"
                     "kstub_mem_i64 l; kstub_mem_u64 u; float *floats; const float *fixed;\n"
                     "double *doubles; void *bytes; char *chars; long long *longs; int *ints;\n"
                     "unsigned long long pointer; struct _cl_mem *buffer; "
                     "kstub_rect rect; kstub_image image;\n"
                     "void use(void) {\n%s}\n",
                     statements);
}

Test(headers, right_uses_compile_without_a_warning)
{
    const char *text = function_with(
        "float array[2] = {0, 0};\n"
        "kstub_alloc(d, &f, 2); kstub_alloc_bytes(d, &raw, sizeof array); kstub_free(&raw);\n"
        "kstub_upload(NULL, &f, fixed, 2); kstub_download(NULL, array, &f, 2);\n"
        "kstub_upload_async(NULL, &c, chars, 2); kstub_download_async(NULL, longs, &l, 2);\n"
        "kstub_upload(NULL, &u, &pointer, 1); kstub_upload(NULL, &c, \"text\", 4);\n"
        "kstub_upload_bytes(NULL, &f, doubles, 8); kstub_download_bytes(NULL, bytes, &raw, 8);\n"
        "kstub_copy(NULL, &f, &g, 2); kstub_copy_bytes(NULL, &f, &c, 2);\n"
        "kstub_fill(NULL, &f, array, 2); kstub_fill_bytes(NULL, &l, 0, 8);\n"
        "kstub_slice(&g, &f, 1, 1); kstub_slice_bytes(&c, &f, 4, 4);\n"
        "kstub_wrap(d, &f, pointer, 2); kstub_wrap(d, &raw, buffer, 2);\n"
        "kstub_wrap_host(d, &f, floats, 2);\n"
        "kstub_upload(NULL, kstub_borrow(kstub_mem_f32, buffer), floats, 1);\n"
        "kstub_copy(NULL, kstub_borrow_pointer(kstub_mem_f32, array),\n"
        "           kstub_borrow_pointer(kstub_mem_f32, fixed), 1);\n"
        "kstub_copy(NULL, kstub_borrow_pointer(kstub_mem_i64, longs), &l, 1);\n"
        "kstub_copy(NULL, kstub_borrow_pointer(kstub_mem, bytes),\n"
        "           kstub_borrow_pointer(kstub_mem, fixed), 1);\n"
        "kstub_upload_at(NULL, &f, 1, fixed, 2); kstub_download_at(NULL, array, &f, 1, 2);\n"
        "kstub_copy_at(NULL, &f, 1, &g, 1, 2); kstub_copy_rect(NULL, &f, &g, &rect);\n"
        "kstub_upload_rect(NULL, &f, fixed, &rect); kstub_download_rect(NULL, array, &f, &rect);\n"
        "kstub_map(NULL, &fixed, &f, 0, 2, KSTUB_ACCESS_READ); kstub_unmap(NULL, fixed, &f);\n"
        "kstub_image_upload(d, NULL, image, fixed, 2, NULL);\n"
        "kstub_image_download(d, NULL, array, 2, image, NULL);\n"
        "kstub_image_download_bytes(d, NULL, bytes, 8, image, NULL);\n"
        "pointer = kstub_cuda_pointer(&f); buffer = kstub_opencl_buffer(&f);\n");
    for (size_t i = 0; i < COMPILER_COUNT; i++)
        if (have_compiler(i))
            assert_success(compile(compilers[i], i % 2 ? STRICT : STRICT C90_ORDER, text));
}

Test(headers, wrong_uses_are_errors_and_not_warnings)
{
    const char *const wrong[] = {
        "kstub_upload(NULL, &f, doubles, 1);",
        "kstub_upload(NULL, &f, ints, 1);",
        "kstub_upload(NULL, &f, bytes, 1);",
        "kstub_upload(NULL, &f, chars, 1);",
        "kstub_upload(NULL, &u, longs, 1);",
        "kstub_upload(NULL, &raw, floats, 1);",
        "kstub_upload(NULL, floats, &f, 1);",
        "kstub_upload_bytes(NULL, floats, floats, 1);",
        "kstub_download(NULL, doubles, &f, 1);",
        "kstub_download(NULL, fixed, &f, 1);",
        "kstub_download_async(NULL, ints, &f, 1);",
        "kstub_copy(NULL, &f, &l, 1);",
        "kstub_slice(&l, &f, 0, 1);",
        "kstub_upload_at(NULL, &f, 0, doubles, 1);",
        "kstub_download_rect(NULL, fixed, &f, &rect);",
        "kstub_copy_rect(NULL, &f, &l, &rect);",
        "kstub_map(NULL, &ints, &f, 0, 1, KSTUB_ACCESS_READ);",
        "kstub_image_download(d, NULL, fixed, 1, image, NULL);",
        "kstub_fill(NULL, &f, doubles, 1);",
        "kstub_alloc(d, &floats, 1);",
        "kstub_free(floats);",
        "kstub_wrap(d, &f, floats, 1);",
        "kstub_wrap_host(d, &f, doubles, 1);",
        "(void)kstub_borrow(kstub_mem_f32, floats);",
        "(void)kstub_borrow(kstub_mem_f32, bytes);",
        "(void)kstub_borrow(kstub_mem_f32, 0);",
        "(void)kstub_borrow_pointer(kstub_mem_f32, doubles);",
        "(void)kstub_borrow_pointer(kstub_mem_i32, fixed);",
        "(void)kstub_borrow_pointer(kstub_mem_f32, bytes);",
        "(void)kstub_borrow_pointer(kstub_mem_f32, buffer);",
        "(void)kstub_borrow_pointer(kstub_mem, pointer);",
        "kstub_borrow_pointer(kstub_mem_f32, fixed)->raw.bytes = 0;",
    };
    /* One run for them all: -w leaves only errors, and each mentions the line that caused it. */
    const char *statements = "";
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        statements = formatted("%s%s\n", statements, wrong[i]);
    for (size_t i = 0; i < COMPILER_COUNT; i++) {
        if (!have_compiler(i))
            continue;
        const char *flags = strstr(compilers[i], "clang") ? "-w -ferror-limit=0" : "-w";
        const char *errors = compile(compilers[i], flags, function_with(statements)).err;
        for (size_t k = 0; k < sizeof wrong / sizeof *wrong; k++)
            cr_expect(strstr(errors, formatted("use.c:%zu:", 11 + k)), "%s takes %s", compilers[i],
                      wrong[k]);
    }
}

static void assert_coexists(const char *header, const char *use)
{
    for (size_t i = 0; i < COMPILER_COUNT; i++) {
        if (!have_compiler(i))
            continue;
        assert_success(
            compile(compilers[i], "-Wall -Wextra -Werror",
                    formatted(i % 2 ? "%s" OUR_HEADERS "%s" : OUR_HEADERS "%s%s", header, use)));
    }
}

Test(headers, our_cuda_declarations_are_those_of_cuda_h)
{
    if (!have_header("cuda.h"))
        cr_skip_test("for want of nvcc, whose toolkit has cuda.h");
    assert_coexists("#include <cuda.h>\n",
                    "CUcontext f(kstub_device *d, CUstream s, kstub_stream *k, CUdeviceptr p,\n"
                    "            kstub_mem *m)\n"
                    "{ kstub_cuda_stream_wrap(d, s, k); kstub_wrap(d, m, p, 1);\n"
                    "  static CUlaunchAttribute a; static kstub_launch_options o;\n"
                    "  o.attributes = &a; kstub_with(kstub_auto(), &o);\n"
                    "  return kstub_cuda_context(d); }\n");
    /* With this macro, cuda.h declares every version of a function under its exported name. */
    assert_success(compile(
        compilers[0], "-D__CUDA_API_VERSION_INTERNAL -Wno-deprecated-declarations",
        "#include <cuda.h>\n#include <backends/cuda/driver.h>\n"
        "#define CONSTANT(name, value) _Static_assert(name == (value), #name);\n"
        "#define SAME(f, type) _Static_assert(_Generic(&f, type: 1, default: 0), #f);\n"
        "#define OPTIONAL_true(check)\n#define OPTIONAL_false(check) check\n"
        "#if CUDA_VERSION >= 12040\n#undef OPTIONAL_true\n#define OPTIONAL_true(check) check\n"
        "#endif\n"
        "#define FUNCTION(name, version, optional, parameters) \\\n"
        "    OPTIONAL_##optional(SAME(name##version, CUresult (*) parameters))\n"
        "KSTUB_CUDA_CONSTANTS(CONSTANT) KSTUB_CUDA_FUNCTIONS(FUNCTION)\n"
        "_Static_assert(sizeof(CUresult) == 4 && sizeof(CUjit_option) == 4, \"enums\");\n"
        "#define AT(a, ours, b, theirs) _Static_assert(sizeof(struct a) == sizeof(b) && \\\n"
        "    offsetof(struct a, ours) == offsetof(b, theirs), #theirs);\n"
        "#define R(ours, theirs) AT(kstub_cuda_resource, ours, CUDA_RESOURCE_DESC, theirs)\n"
        "#define S(ours, theirs) AT(kstub_cuda_sampling, ours, CUDA_TEXTURE_DESC, theirs)\n"
        "R(type, resType) R(flags, flags) R(pointer, res.pitch2D.devPtr)\n"
        "R(format, res.pitch2D.format) R(channels, res.pitch2D.numChannels)\n"
        "R(width, res.pitch2D.width) R(height, res.pitch2D.height)\n"
        "R(pitch, res.pitch2D.pitchInBytes) R(width, res.linear.sizeInBytes)\n"
        "S(address_modes, addressMode) S(filter, filterMode) S(flags, flags)\n"
        "#define A(ours, theirs) AT(kstub_cuda_attribute, ours, CUlaunchAttribute, theirs)\n"
        "#define L(ours, theirs) AT(kstub_cuda_config, ours, CUlaunchConfig, theirs)\n"
        "A(id, id) A(value.cooperative, value.cooperative) A(value.cluster[2], "
        "value.clusterDim.z)\n"
        "L(grid, gridDimX) L(block, blockDimX) L(shared_bytes, sharedMemBytes) L(stream, hStream)\n"
        "L(attributes, attrs) L(attribute_count, numAttrs)\n"
        "#define M(ours, theirs) AT(kstub_cuda_rows, ours, CUDA_MEMCPY2D, theirs)\n"
        "M(from.type, srcMemoryType) M(from.host, srcHost) M(from.device, srcDevice)\n"
        "M(from.pitch, srcPitch) M(to.x, dstXInBytes) M(width, WidthInBytes) M(height, Height)\n"
        "#include <kstub/kernel.h>\n"
        "CONSTANT(KSTUB_CACHE_PREFER_SHARED, (int)CU_FUNC_CACHE_PREFER_SHARED)\n"
        "CONSTANT(KSTUB_CACHE_PREFER_L1, (int)CU_FUNC_CACHE_PREFER_L1)\n"
        "CONSTANT(KSTUB_CACHE_PREFER_EQUAL, (int)CU_FUNC_CACHE_PREFER_EQUAL)\n"));
}

#define CL_HEADER "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/opencl.h>\n"

Test(headers, our_opencl_declarations_are_those_of_cl_h)
{
    if (!have_header("CL/opencl.h"))
        cr_skip_test("CL/opencl.h isn't installed");
    assert_coexists(CL_HEADER,
                    "cl_context f(kstub_device *d, cl_command_queue q, kstub_stream *k, cl_mem b,\n"
                    "             kstub_mem *m, kstub_shape *s, cl_event *e)\n"
                    "{ kstub_opencl_stream_wrap(d, q, k); kstub_wrap(d, m, b, 1);\n"
                    "  s->native_event = e; return kstub_opencl_context(d); }\n");
    assert_success(compile(compilers[0], "-Wno-deprecated-declarations",
                           CL_HEADER
                           "#include <backends/opencl/driver.h>\n"
                           "#define CONSTANT(name, value) _Static_assert(name == (value), #name);\n"
                           "#define FUNCTION(result, name, parameters) _Static_assert( \\\n"
                           "    _Generic(&name, result (*) parameters: 1, default: 0), #name);\n"
                           "KSTUB_OPENCL_ERRORS(CONSTANT) KSTUB_OPENCL_CONSTANTS(CONSTANT)\n"
                           "CONSTANT(CL_DEVICE_TYPE_ALL, KSTUB_OPENCL_ALL_DEVICES)\n"
                           "#define D(ours, theirs) CONSTANT(offsetof(cl_image_desc, theirs), \\\n"
                           "    offsetof(struct kstub_opencl_description, ours))\n"
                           "D(width, image_width) D(height, image_height) D(depth, image_depth)\n"
                           "D(layers, image_array_size) D(buffer, buffer)\n"
                           "KSTUB_OPENCL_FUNCTIONS(FUNCTION)\n"));
}

/* Names that start with an underscore are the toolchain's. */
static const char *symbols_where(const char *condition)
{
    return assert_success(run("readelf -Ws '" LIBRARY "' | awk '$5 == \"GLOBAL\" && $7 != \"UND\" "
                              "&& $8 !~ /^_/ && %s {print $8}' | LC_ALL=C sort -u",
                              condition))
        .out;
}

Test(library, exactly_the_listed_symbols_are_exported)
{
    write_file("exported", symbols_where("$6 == \"DEFAULT\""));
    struct outcome difference = run("diff '" PROJECT_DIR "/runtime/kstub.symbols' exported");
    cr_assert_eq(difference.status, 0, "%s", difference.out);
    cr_assert_str_empty(symbols_where("$8 !~ /^kstub_/"));
}
