/* This program doesn't link the runtime. */
#include "packed.kstub.h"

#include <criterion/criterion.h>

static void pack(packed_args_mixed *args, int64_t shorts)
{
    unsigned long long buffer = 0xabcd00;
    packed_pack_mixed(args, kstub_shared_i8_of(3), 7, kstub_borrow(kstub_mem_f32, buffer),
                      kstub_shared_f32x4_of(2), -9, kstub_shared_i16_of(shorts), NULL,
                      (kstub_f32x2){{1.5F, 2.5F}});
}

Test(pack, addresses_point_at_copies_of_the_values)
{
    packed_args_mixed args;
    pack(&args, 5);
    cr_assert_eq(sizeof args.addresses / sizeof *args.addresses, 5);
    cr_assert_eq(*(int32_t *)args.addresses[0], 7);
    cr_assert_eq(*(uint64_t *)args.addresses[1], 0xabcd00);
    cr_assert_eq(*(int64_t *)args.addresses[2], -9);
    cr_assert_eq(*(uint64_t *)args.addresses[3], 0);
    cr_assert_eq(((float *)args.addresses[4])[1], 2.5F);
}

Test(pack, shared_arguments_are_each_aligned_for_their_type)
{
    packed_args_mixed args;
    pack(&args, 5);
    cr_assert_eq(args.shared_bytes, 16 + 2 * 16 + 5 * 2);
}

Test(pack, an_impossible_shared_count_never_wraps_round)
{
    static const int64_t counts[] = {-1, INT64_MIN, INT64_MAX, (int64_t)1 << 31};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        packed_args_mixed args;
        pack(&args, counts[i]);
        cr_assert_eq(args.shared_bytes, UINT32_MAX);
    }
}

Test(pack, the_iterator_restores_the_kernels_order)
{
    static const size_t sizes[] = {3, 4, 8, 32, 8, 10, 8, 8};
    packed_args_mixed args;
    pack(&args, 5);
    kstub_arg arg;
    uint32_t count = 0, values = 0;
    for (kstub_arg_iterator it = kstub_args_begin(&args); kstub_args_next(&it, &arg); count++) {
        cr_assert(count < 8 && arg.index == count && arg.size == sizes[count]);
        cr_assert_eq(arg.is_shared, count == 0 || count == 3 || count == 5);
        cr_assert_eq(arg.address, arg.is_shared ? NULL : args.addresses[values++]);
    }
    cr_assert_eq(count, 8);
}

Test(pack, a_kernel_may_take_nothing)
{
    packed_args_nothing args;
    packed_pack_nothing(&args);
    kstub_arg arg;
    kstub_arg_iterator it = kstub_args_begin(&args);
    cr_assert(!kstub_args_next(&it, &arg) && args.shared_bytes == 0);
    cr_assert_str_eq(packed_symbol_nothing, "nothing");
}
