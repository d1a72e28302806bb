#include "count.h"
#include "first.kstub.h"
#define CALL(name) void name(first_args_fill *args, COUNT n) { first_pack_fill(args, n, NULL); }
