#ifndef inner_EXPORTS
#error a shared library has this macro
#endif
#include "call.h"
CALL(inner)
