#ifndef WG
#define WG 16
#endif

/// Reverses each run of WG values.
/// @kstub items(n) exact extent(values[n])
kernel void reverse(int n, global int *values)
{
    local int tile[WG];
    tile[get_local_id(0)] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] = tile[WG - 1 - get_local_id(0)];
}
