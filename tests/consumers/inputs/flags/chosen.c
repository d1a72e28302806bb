#include "call.h"
CALL(chosen)
