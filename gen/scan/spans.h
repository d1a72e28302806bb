/* Where each declaration lies, and which of them a signature may depend on. */
#ifndef SCAN_SPANS_H
#define SCAN_SPANS_H

#include "scan/reading.h"

/* A declaration at namespace scope. */
struct span {
    CXCursor cursor;
    struct offset start;
    unsigned end;
    bool is_reached; /* a signature may depend on it */
};

typedef LIST(struct span) span_list;

struct spans {
    struct reading *reading;
    span_list all; /* by file and offset */
    span_list reached;
    bool reached_invalid; /* so some error did reach a signature, by whatever way */
    struct map by_name;   /* of span_list */
};

/* Errs on the side of reaching too much from the `roots`, which are kernels or probes. */
struct spans spans_find(struct reading *reading, const cursor_list *roots);

/* How many of them start at or before the place. */
size_t spans_up_to(const struct spans *spans, struct offset place);

/* A function or variable on which a type can depend only through sizeof, decltype and their like.
 */
bool cursor_is_run_time_value(CXCursor cursor);

#endif
