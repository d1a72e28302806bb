/* The bytes that the generated functions fill. */
#include "push.kstub.h"
#include "support/scratch.h"

Test(cluster, padding_is_zero_whatever_the_arguments_hold)
{
    push_Table table;
    kstub_u8x3a colour;
    push_vulkan_args_look_up cluster;
    memset(&table, 0xee, sizeof table);
    memset(&colour, 0xee, sizeof colour);
    memset(&cluster, 0xee, sizeof cluster);
    for (int i = 0; i < 2; i++) {
        table.entries[i].tag = (int8_t)(2 + i);
        table.entries[i].value = 0x04040404;
        table.entries[i].last = 0x0505;
    }
    memset(table.u.three, 6, 3);
    memset(colour.s, 7, 3);
    push_vulkan_pack_look_up(&cluster, 1, table, colour);
    static const unsigned char expected[][4] = {
        {1, 0, 0, 0}, {2, 0, 0, 0}, {4, 4, 4, 4}, {5, 5, 0, 0}, {3, 0, 0, 0},
        {4, 4, 4, 4}, {5, 5, 0, 0}, {6, 6, 6, 0}, {7, 7, 7, 0},
    };
    cr_assert_eq(sizeof cluster, sizeof expected);
    cr_assert_arr_eq(cluster.bytes, expected, sizeof expected);
    cr_assert_eq(push_vulkan_route_look_up, KSTUB_VULKAN_GLOBAL_PUSH_CONSTANT);
}

Test(cluster, the_header_is_c_and_cpp_and_needs_no_linking)
{
    assert_success(kstubgen("gen --name m -o . --vulkan=module-bytes=24,limit=256 '" PROJECT_DIR
                            "/tests/gen/placement/inputs/cluster.cl'"));
    write_file("main.c",
               "#include \"m.kstub.h\"\n"
               "int main(void) {\n"
               "    m_vulkan_args_awkward cluster;\n"
               "    kstub_vulkan_route route = m_vulkan_route_bare;\n"
               "    m_vulkan_pack_awkward(&cluster, 1, 2, 3);\n"
               "    return !(route == KSTUB_VULKAN_GLOBAL_PUSH_CONSTANT &&\n"
               "             m_vulkan_base_awkward == 24 && m_vulkan_base_shade == 32 &&\n"
               "             cluster.bytes[8] == 3);\n"
               "}\n");
    const char *compilers[] = {"cc -std=c11", "c++ -std=c++17 -x c++"};
    for (size_t i = 0; i < (have_program("c++") ? 2 : 1); i++)
        assert_success(run("%s -Wall -Wextra -Wpedantic -Wconversion -Werror" INCLUDE_RUNTIME
                           "main.c && ./a.out",
                           compilers[i]));
}
