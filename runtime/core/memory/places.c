/* Where memory lies. */
#include "core.h"

struct kstub_memory_facts kstub_facts_of_address(uint64_t address)
{
    return (struct kstub_memory_facts){
        .start = {0, address}, .bytes = KSTUB_UNKNOWN_BYTES, .address = address};
}

kstub_status kstub_mem_inspect(kstub_device *device, uint64_t native,
                               struct kstub_memory_facts *facts)
{
    *facts = kstub_facts_of_address(native);
    return KSTUB_CALL_OPTIONAL(device, inspect, device, native, facts);
}

uint64_t kstub_overlap(struct kstub_location a, uint64_t a_size, struct kstub_location b,
                       uint64_t b_size)
{
    bool a_is_first = a.offset <= b.offset;
    uint64_t apart = a_is_first ? b.offset - a.offset : a.offset - b.offset;
    uint64_t first = a_is_first ? a_size : b_size, second = a_is_first ? b_size : a_size;
    if (a.native != b.native || first <= apart)
        return 0;
    return first - apart < second ? first - apart : second;
}
