/* An argument's cursor to its type and value, as they are before the call converts them. */
#ifndef CALLS_VALUE_H
#define CALLS_VALUE_H

#include "clang/libclang.h"
#include "model/call.h"

struct call_type call_type_of(CXType type);

struct call_value *call_value_of(CXCursor expression);

/* `is_converted`: clang matched the call to the function, so a class's conversion operator shows.
 */
struct call_argument *call_argument_of(CXCursor expression, bool in_instance, bool is_converted);

/* The expression inside any parentheses and implicit conversions. */
CXCursor bare_expression(CXCursor expression);

/* The children that are expressions. */
cursor_list operands_of(CXCursor expression);

/* Some of those, with no allocation. One that isn't there is the null cursor. */
struct operands {
    CXCursor first, second, last;
    unsigned count;
};

struct operands operands_in(CXCursor cursor);

#endif
