#include "call.h"
CALL(renamed)
