/* What release 0.2 added. */
#include "layout.h"

#include <kstub/emulated.h>
#include <kstub/image.h>
#include <kstub/region.h>
#include <kstub/stub.h>
#include <kstub/tiling.h>

int main(void)
{
    IS(KSTUB_WAIT_NONE), IS(KSTUB_WAIT_EXITED), IS(KSTUB_WAIT_TURN), IS(KSTUB_WAIT_PLACE),
        IS(KSTUB_WAIT_GRID), IS(KSTUB_WAIT_BARRIER), IS(KSTUB_WAIT_ANY_BARRIER),
        IS(KSTUB_WAIT_ARRIVAL), IS(KSTUB_WAIT_ACTIVE_LANES), IS(KSTUB_WAIT_WARP),
        IS(KSTUB_WAIT_SHUFFLE_UP), IS(KSTUB_WAIT_SHUFFLE_DOWN), IS(KSTUB_WAIT_SHUFFLE_XOR),
        IS(KSTUB_WAIT_SHUFFLE_INDEX), IS(KSTUB_WAIT_BALLOT), IS(KSTUB_WAIT_MATCH),
        IS(KSTUB_WAIT_ADD), IS(KSTUB_WAIT_MIN), IS(KSTUB_WAIT_MAX), IS(KSTUB_WAIT_AND),
        IS(KSTUB_WAIT_OR), IS(KSTUB_WAIT_XOR);
    IS(KSTUB_ROUND_NEAREST), IS(KSTUB_ROUND_TO_ZERO), IS(KSTUB_ROUND_DOWN), IS(KSTUB_ROUND_UP);
    IS(KSTUB_TOUCH_READ), IS(KSTUB_TOUCH_WRITE), IS(KSTUB_TOUCH_ATOMIC), IS(KSTUB_TOUCH_SHARED);
    IS(KSTUB_ACCESS_READ_WRITE), IS(KSTUB_ACCESS_READ), IS(KSTUB_ACCESS_WRITE);
    IS(KSTUB_BACKEND_EMULATOR);
    IS(KSTUB_CHANNEL_NONE), IS(KSTUB_CHANNEL_U8), IS(KSTUB_CHANNEL_U16), IS(KSTUB_CHANNEL_U32),
        IS(KSTUB_CHANNEL_I8), IS(KSTUB_CHANNEL_I16), IS(KSTUB_CHANNEL_I32), IS(KSTUB_CHANNEL_F16),
        IS(KSTUB_CHANNEL_F32);
    IS(KSTUB_FILTER_POINT), IS(KSTUB_FILTER_LINEAR);
    IS(KSTUB_ADDRESS_CLAMP), IS(KSTUB_ADDRESS_BORDER), IS(KSTUB_ADDRESS_WRAP),
        IS(KSTUB_ADDRESS_MIRROR);
    IS(KSTUB_FORMAT_NONE), IS(KSTUB_FORMAT_CUDA_IMAGE), IS(KSTUB_FORMAT_OPENCL_TEXT),
        IS(KSTUB_FORMAT_LINKED_C), IS(KSTUB_FORMAT_EMULATED);
    IS(KSTUB_IMAGE_NONE), IS(KSTUB_IMAGE_1D), IS(KSTUB_IMAGE_1D_ARRAY), IS(KSTUB_IMAGE_1D_BUFFER),
        IS(KSTUB_IMAGE_2D), IS(KSTUB_IMAGE_2D_ARRAY), IS(KSTUB_IMAGE_2D_DEPTH),
        IS(KSTUB_IMAGE_2D_ARRAY_DEPTH), IS(KSTUB_IMAGE_2D_MSAA), IS(KSTUB_IMAGE_2D_ARRAY_MSAA),
        IS(KSTUB_IMAGE_2D_MSAA_DEPTH), IS(KSTUB_IMAGE_2D_ARRAY_MSAA_DEPTH), IS(KSTUB_IMAGE_3D);
    IS(KSTUB_LAUNCH_2D), IS(KSTUB_LAUNCH_3D), IS(KSTUB_LAUNCH_LENT);
    IS(KSTUB_MEM_TAG_), IS(KSTUB_SHARED_GAP), IS(KSTUB_WITNESS_HOLDS);
#define TYPE kstub_emulated_site
    SIZE(), AT(file), AT(line);
#undef TYPE
#define TYPE kstub_emulated_thread
    SIZE(), AT(wait), AT(site), AT(members), AT(operands), AT(value), AT(others), AT(tid);
#undef TYPE
#define TYPE kstub_emulated_services
    SIZE(), AT(trap), AT(fail_assertion), AT(check), AT(poll), AT(fence), AT(print), AT(sample),
        AT(clock), AT(set_rounding);
#undef TYPE
#define TYPE kstub_emulated_block
    SIZE(), AT(services), AT(ntid), AT(ctaid), AT(nctaid), AT(thread_count), AT(dynamic_offset),
        AT(dynamic_bytes), AT(validates), AT(is_cooperative), AT(shared), AT(shared_address),
        AT(globals), AT(params), AT(threads), AT(frames);
#undef TYPE
#define TYPE kstub_emulated_shared
    SIZE(), AT(offset), AT(size);
#undef TYPE
#define TYPE kstub_emulated_kernel
    SIZE(), AT(symbol), AT(param_sizes), AT(param_count), AT(shared_bytes), AT(max_threads),
        AT(shared_count), AT(unsupported), AT(run), AT(frame_size), AT(frame_align), AT(shareds);
#undef TYPE
#define TYPE kstub_emulated_global
    SIZE(), AT(size), AT(align), AT(symbol);
#undef TYPE
#define TYPE kstub_emulated_module
    SIZE(), AT(kernels), AT(globals), AT(sites), AT(initialise), AT(kernel_count), AT(global_count);
#undef TYPE
#define TYPE kstub_launch_options
    SIZE(), AT(offset), AT(wait_events), AT(wait_count), AT(cluster), AT(attributes),
        AT(attribute_count);
#undef TYPE
#define TYPE kstub_texture_options
    SIZE(), AT(type), AT(channels), AT(width), AT(height), AT(pitch), AT(filter), AT(address_x),
        AT(address_y), AT(normalized_coordinates), AT(normalized_reads);
#undef TYPE
#define TYPE kstub_image_options
    SIZE(), AT(type), AT(channels), AT(width), AT(height), AT(depth), AT(layers), AT(access),
        AT(normalized);
#undef TYPE
#define TYPE kstub_image_region
    SIZE(), AT(origin), AT(size), AT(pitch);
#undef TYPE
#define TYPE kstub_sampler_options
    SIZE(), AT(filter), AT(address), AT(normalized_coordinates);
#undef TYPE
#define TYPE kstub_place
    SIZE(), AT(x), AT(y), AT(pitch);
#undef TYPE
#define TYPE kstub_rect
    SIZE(), AT(width), AT(height), AT(to), AT(from);
#undef TYPE
#define TYPE kstub_code_row
    SIZE(), AT(format), AT(bytes), AT(size), AT(pieces), AT(proof_pieces), AT(piece_count),
        AT(proof_piece_count), AT(build_options), AT(is_checked);
#undef TYPE
#define TYPE kstub_source_row
    SIZE(), AT(name), AT(codes), AT(code_count);
#undef TYPE
#define TYPE kstub_param_row
    SIZE(), AT(name), AT(kind), AT(size), AT(align), AT(access), AT(element_align),
        AT(restrict_variants), AT(is_constant), AT(image_kind);
#undef TYPE
#define TYPE kstub_variant_row
    SIZE(), AT(symbol), AT(demangled), AT(source), AT(max_threads), AT(required_block), AT(cluster),
        AT(needs_cluster), AT(declares_shared), AT(thunk), AT(param_types);
#undef TYPE
#define TYPE kstub_extent
    SIZE(), AT(text), AT(bytes), AT(element_size), AT(align);
#undef TYPE
#define TYPE kstub_kernel_row
    SIZE(), AT(name), AT(params), AT(variants), AT(param_count), AT(variant_count), AT(extents);
#undef TYPE
#define TYPE kstub_global_row
    SIZE(), AT(name), AT(symbol), AT(witness), AT(size), AT(source), AT(is_const);
#undef TYPE
#define TYPE kstub_module_table
    SIZE(), AT(abi), AT(name), AT(sources), AT(kernels), AT(globals), AT(source_count),
        AT(kernel_count), AT(global_count);
#undef TYPE
#define TYPE kstub_load_options
    SIZE(), AT(allow_threads), AT(cache_folder);
#undef TYPE
#define TYPE kstub_linear_request
    SIZE(), AT(items), AT(block), AT(grid), AT(stream), AT(addresses);
#undef TYPE
#define TYPE kstub_lent
    SIZE(), AT(native), AT(mark);
#undef TYPE
    return 0;
}
