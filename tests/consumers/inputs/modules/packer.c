#include "tiles.kstub.h"

#include <stdio.h>

int main(void)
{
    tiles_args_count_i32 args;
    tiles_pack_count_i32(&args, (kstub_tiling){0}, NULL);
    return puts(tiles_symbol_count_i32) < 0;
}
