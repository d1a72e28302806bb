#include "call.h"

#if !defined FROM_FOLDER || !defined FROM_VARIABLE || !defined NDEBUG || !FROM_OPTION
#error a flag of the target is missing
#endif
#if !defined FROM_SOURCE || !defined FROM_SOURCE_OPTION || A + B != 3
#error a flag of this source is missing
#endif
#if defined ONLY_CXX || __STDC_VERSION__ != 201112L || !defined __STRICT_ANSI__
#error this is not ISO C11
#endif
_Static_assert(sizeof GREETING == sizeof "a b, \"c\" > $", "the string was damaged");

CALL(from_c)

int main(void) { return 0; }
