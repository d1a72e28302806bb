/* Checks that memory can be read as elements of another size. */
#include "core.h"

#include <kstub/view.h>

#include <string.h>

static kstub_status check(const kstub_mem *memory, size_t element_size, size_t align)
{
    if (element_size == 0 || align == 0)
        return kstub_refuse("the element's size or alignment is 0");
    if (memory->bytes == KSTUB_UNKNOWN_BYTES)
        return kstub_refuse("borrowed memory has no size to check a view against; borrow it as the "
                            "type that you need, or use kstub_wrap()");
    kstub_device *device = memory->device;
    KSTUB_TRY(kstub_device_check_owner(device, "the memory"));
    KSTUB_TRY(kstub_mem_check_usable(device, memory, "the memory"));
    if (memory->bytes % element_size != 0)
        return kstub_refuse("memory of %" PRIu64 " bytes can't be viewed as elements of %zu bytes, "
                            "because %" PRIu64 " would be left over",
                            memory->bytes, element_size, memory->bytes % element_size);
    struct kstub_memory_facts facts = kstub_facts_of_address(memory->native);
    if (!kstub_has_addresses(device) && memory->native)
        KSTUB_TRY(kstub_mem_inspect(device, memory->native, &facts));
    if (facts.address % align != 0)
        return kstub_refuse("the memory starts %" PRIu64 " bytes past a multiple of %zu, to which "
                            "the view's elements must be aligned",
                            facts.address % align, align);
    return KSTUB_OK;
}

kstub_status kstub_mem_view(void *pointer_address, const kstub_mem *memory, size_t element_size,
                            size_t align)
{
    /* A stub would take NULL for a null pointer. This isn't const, since kstub_free() writes. */
    static kstub_mem nothing;
    const kstub_mem *refused = &nothing;
    KSTUB_REQUIRE(pointer_address);
    memcpy(pointer_address, (const void *)&refused, sizeof(void *));
    KSTUB_REQUIRE(memory);
    KSTUB_TRY(check(memory, element_size, align));
    memcpy(pointer_address, (const void *)&memory, sizeof(void *));
    return KSTUB_OK;
}
