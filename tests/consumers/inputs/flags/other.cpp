std::size_t from_precompiled_header;

#include "count.h"
#include "second.kstub.h"

#if !defined ONLY_CXX || defined FROM_SOURCE || defined FROM_VARIABLE || __cplusplus < 202002L
#error these are not the flags of this source
#endif

void from_cxx(second_args_fill *args, COUNT n) { second_pack_fill(args, n, nullptr); }
