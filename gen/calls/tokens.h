/* What libclang's cursors don't say about a caller, read from its text. */
#ifndef CALLS_TOKENS_H
#define CALLS_TOKENS_H

#include "clang/libclang.h"

/* Where the token at `location` is written out, which may be in a macro's definition. */
CXSourceLocation spelled_location(CXTranslationUnit unit, CXSourceLocation location);

/* The expression's first token, after macro expansion. */
const char *first_token(CXCursor expression);

/* The operator between two operands. Before libclang 19 it is NULL where a macro leaves both
 * without parentheses, as `x > LIMIT` does. */
const char *binary_operator(CXCursor expression, CXCursor left, CXCursor right);

/* The operator, with " " after it if it follows its operand: "&", "++", "++ ". Before libclang 17 a
 * macro may hide which of those two follows, and it is then NULL. */
const char *unary_operator(CXCursor expression);

/* Which of the three parts of a `for` are written, since its children don't say. False if a macro
 * hides that. */
bool read_for_parts(bool is_written[3], CXCursor statement);

#endif
