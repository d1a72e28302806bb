#ifndef WG
#define WG 16
#endif
#ifndef GROUP
#define GROUP 4
#endif

/// @kstub items(n) block(WG)
kernel void annotated(int n)
{
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void required(void)
{
}
