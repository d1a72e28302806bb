/* The two ways in which StreamExecutor has packed arguments, written anew from their designs. All
 * of each is inline, so the compiler folds what it can, the counters included. */
#include "variants.h"

#include <cstring>
#include <vector>

namespace
{

/* The first design: a vector of tagged copies, from which the back end collects the addresses. Both
 * vectors are reserved, and a value is stored in its element, so it allocates only twice. */
struct copied_argument {
    template <class Value> explicit copied_argument(const Value &value) : size(sizeof value)
    {
        static_assert(sizeof value <= sizeof bytes);
        std::memcpy(bytes, &value, sizeof value);
    }
    bool is_shared = false;
    size_t size;
    alignas(8) unsigned char bytes[16];
};

template <class... Values> inline int pack_in_vector(const inputs *in, Values... values)
{
    std::vector<copied_argument> arguments;
    arguments.reserve(sizeof...(values));
    (arguments.emplace_back(values), ...);

    std::vector<void *> addresses;
    addresses.reserve(arguments.size());
    size_t shared_bytes = 0;
    for (copied_argument &argument : arguments) {
        if (argument.is_shared)
            shared_bytes += argument.size;
        else
            addresses.push_back(argument.bytes);
    }
    in->consume(addresses.data(), shared_bytes);
    return 0;
}

/* The second: arrays with room for every argument, and a counter for each kind. It records the
 * addresses of the launch function's by-value parameters. */
template <size_t Capacity> struct counted_array {
    template <class Value> void add(Value &value)
    {
        addresses[address_count] = &value;
        sizes[address_count] = sizeof value;
        address_count++;
    }
    void *addresses[Capacity];
    size_t sizes[Capacity], shared_sizes[Capacity], shared_indices[Capacity];
    size_t address_count = 0, shared_count = 0, shared_bytes = 0;
};

template <class... Values>
__attribute__((always_inline)) inline int pack_in_array(const inputs *in, Values... values)
{
    counted_array<sizeof...(values)> arguments;
    (arguments.add(values), ...);
    in->consume(arguments.addresses, arguments.shared_bytes);
    return 0;
}

} // namespace

#define PACK(arity, index, function)                                                               \
    return function(in ARGUMENTS_##arity(PASS_ADDRESS, PASS_INT, PASS_FLOAT))

DEFINE_VARIANT(pack_heap_vector, PACK, pack_in_vector);
DEFINE_VARIANT(pack_counted_array, PACK, pack_in_array);
