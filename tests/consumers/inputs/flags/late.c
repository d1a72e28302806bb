#include "call.h"
CALL(late)
