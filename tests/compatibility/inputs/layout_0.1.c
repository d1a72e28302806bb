/* What release 0.1 fixed. */
#include "layout.h"

#include <kstub/host.h>
#include <kstub/profile.h>
#include <kstub/stub.h>
#include <kstub/tiling.h>

int main(void)
{
    IS(KSTUB_FAULT_NONE), IS(KSTUB_FAULT_OVERFLOW), IS(KSTUB_FAULT_DIVISION_BY_ZERO),
        IS(KSTUB_FAULT_BAD_SHIFT), IS(KSTUB_FAULT_BLOCK_UNKNOWN);
#define TYPE kstub_param_descriptor
    SIZE(), AT(name), AT(kind), AT(size), AT(align);
#undef TYPE
#define TYPE kstub_run_options
    SIZE(), AT(scratch);
#undef TYPE
#define TYPE kstub_variant_descriptor
    SIZE(), AT(symbol), AT(demangled), AT(source), AT(max_threads), AT(required_block), AT(cluster),
        AT(thunk);
#undef TYPE
#define TYPE kstub_kernel_descriptor
    SIZE(), AT(name), AT(params), AT(param_count), AT(variants);
#undef TYPE
#define TYPE kstub_source_descriptor
    SIZE(), AT(name), AT(language), AT(code), AT(size), AT(proof), AT(build_options);
#undef TYPE
#define TYPE kstub_module_descriptor
    SIZE(), AT(abi), AT(name), AT(sources), AT(source_count), AT(kernels), AT(kernel_count);
#undef TYPE
    IS(KSTUB_LANGUAGE_CUDA), IS(KSTUB_LANGUAGE_OPENCL), IS(KSTUB_LANGUAGE_HOST),
        IS(KSTUB_LANGUAGE_COUNT);
    IS(KSTUB_PARAM_SCALAR), IS(KSTUB_PARAM_MEMORY), IS(KSTUB_PARAM_SHARED), IS(KSTUB_PARAM_TEXTURE),
        IS(KSTUB_PARAM_SURFACE), IS(KSTUB_PARAM_IMAGE), IS(KSTUB_PARAM_SAMPLER);
#define TYPE kstub_device_info
    SIZE(), AT(backend), AT(selector), AT(name), AT(compute_units), AT(max_threads), AT(max_block),
        AT(max_grid), AT(max_shared_bytes), AT(max_param_bytes);
#undef TYPE
    IS(KSTUB_BACKEND_NONE), IS(KSTUB_BACKEND_CUDA), IS(KSTUB_BACKEND_OPENCL),
        IS(KSTUB_BACKEND_HOST);
#define TYPE kstub_event
    SIZE(), AT(device), AT(native), AT(recorded);
#undef TYPE
#define TYPE kstub_host_options
    SIZE(), AT(threads), AT(executor), AT(user);
#undef TYPE
#define TYPE kstub_kernel_info
    SIZE(), AT(name), AT(symbol), AT(demangled_name), AT(arity), AT(registers_per_thread),
        AT(static_shared_bytes), AT(max_threads), AT(has_registers_per_thread),
        AT(has_static_shared_bytes), AT(has_max_threads);
#undef TYPE
    IS(KSTUB_CACHE_NO_PREFERENCE), IS(KSTUB_CACHE_PREFER_SHARED), IS(KSTUB_CACHE_PREFER_L1),
        IS(KSTUB_CACHE_PREFER_EQUAL);
#define TYPE kstub_source_code
    SIZE(), AT(source), AT(code), AT(size), AT(native);
#undef TYPE
#define TYPE kstub_load_options
    SIZE(), AT(sources), AT(source_count), AT(build_options), AT(lazy);
#undef TYPE
#define TYPE kstub_profile_entry
    SIZE(), AT(module), AT(kernel), AT(launches), AT(timed_launches), AT(milliseconds);
#undef TYPE
#define TYPE kstub_dim3
    SIZE(), AT(x), AT(y), AT(z);
#undef TYPE
#define TYPE kstub_range
    SIZE(), AT(start), AT(limit);
#undef TYPE
#define TYPE kstub_shape
    SIZE(), AT(size), AT(block), AT(shared_bytes), AT(native_event), AT(kind), AT(exact),
        AT(cooperative);
#undef TYPE
    IS(KSTUB_SHAPE_AUTO), IS(KSTUB_SHAPE_ITEMS), IS(KSTUB_SHAPE_GRID);
    IS(KSTUB_OK), IS(KSTUB_ERROR_INVALID_ARGUMENT), IS(KSTUB_ERROR_OUT_OF_RANGE),
        IS(KSTUB_ERROR_LIMIT), IS(KSTUB_ERROR_UNAVAILABLE), IS(KSTUB_ERROR_UNSUPPORTED),
        IS(KSTUB_ERROR_NOT_FOUND), IS(KSTUB_ERROR_OUT_OF_MEMORY), IS(KSTUB_ERROR_BUILD),
        IS(KSTUB_ERROR_MISMATCH), IS(KSTUB_ERROR_BUSY), IS(KSTUB_ERROR_DRIVER),
        IS(KSTUB_ERROR_DEVICE_LOST);
#define TYPE kstub_stream
    SIZE(), AT(device), AT(native), AT(owned);
#undef TYPE
#define TYPE kstub_launch_request
    SIZE(), AT(items), AT(block), AT(grid), AT(flags), AT(shared_bytes), AT(native_event),
        AT(stream), AT(addresses), AT(shared_sizes);
#undef TYPE
    IS(KSTUB_LAUNCH_EXACT), IS(KSTUB_LAUNCH_PARTIAL), IS(KSTUB_LAUNCH_NO_BLOCK),
        IS(KSTUB_LAUNCH_EMPTY), IS(KSTUB_LAUNCH_COOPERATIVE), IS(KSTUB_LAUNCH_LINEAR);
    IS(KSTUB_REFUSE_MODULE), IS(KSTUB_REFUSE_MEMORY), IS(KSTUB_REFUSE_REQUIRE),
        IS(KSTUB_REFUSE_BLOCK), IS(KSTUB_REFUSE_ITEMS), IS(KSTUB_REFUSE_GRID),
        IS(KSTUB_REFUSE_NO_ITEMS), IS(KSTUB_REFUSE_NO_BLOCK), IS(KSTUB_REFUSE_EXTENT),
        IS(KSTUB_REFUSE_SHARED), IS(KSTUB_REFUSE_SHARED_BYTES);
#define TYPE kstub_tiling
    SIZE(), AT(elements_z), AT(elements_y), AT(elements_x), AT(tiles_z), AT(tiles_y), AT(tiles_x),
        AT(blocks_z), AT(blocks_y), AT(blocks_x), AT(element_count), AT(tile_count),
        AT(block_count), AT(result_count), AT(tile_y), AT(tile_x), AT(tiles_per_block_z),
        AT(threads_y), AT(threads_x), AT(threads_per_block), AT(steps_y), AT(steps_x), AT(dilated),
        AT(reduction), AT(partial_count);
#undef TYPE
#define TYPE kstub_tile
    SIZE(), AT(z), AT(y), AT(x), AT(height), AT(width);
#undef TYPE
#define TYPE kstub_tiling_options
    SIZE(), AT(threads_y), AT(threads_x), AT(tile_y), AT(tile_x), AT(tiles_per_block_z),
        AT(contiguous), AT(reduction);
#undef TYPE
#define TYPE kstub_mem
    SIZE(), AT(native), AT(device), AT(bytes);
#undef TYPE
    IS(KSTUB_UNKNOWN_BYTES), IS(KSTUB_REDUCTION_NONE), IS(KSTUB_REDUCTION_ROW),
        IS(KSTUB_REDUCTION_COLUMN);
    return 0;
}
