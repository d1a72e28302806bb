/* Probes: declarations added to a source's text, to make clang say what its interface doesn't.
 *
 * Asking for a probe that the current parse doesn't hold returns a pending one, and the reader then
 * parses again and asks the same. So a source that raises no question costs one parse. */
#ifndef SCAN_PROBE_H
#define SCAN_PROBE_H

#include "clang/cursors.h"
#include "clang/editor.h"
#include "scan/setup.h"

/* Just before a kernel, where its macros and its namespace's names are in force. It holds no
 * cursor, so it outlives the parse that found it. */
struct probe_place {
    const char *file; /* NULL for the same namespace, but at the end of the source */
    unsigned offset;
    const char *anchor;      /* see probe_anchor() */
    const char *imported;    /* the kernel's namespace, if it is defined outside that; or NULL */
    struct scope_text scope; /* the namespaces around the place */
    const char *template_parameters, *template_arguments; /* of an instance, or NULL */
};

struct probe {
    bool is_pending;
    const char *error;    /* why it has no answer, or NULL */
    bool has_clang_error; /* and that is clang's first message about it */
    CXCursor answer;      /* if it is neither pending nor in error */
};

struct probes {
    bool is_cxx;
    LIST(struct probe_record) all;
    size_t parsed;        /* how many of them the current parse holds */
    struct map by_key;    /* of struct probe_record */
    struct map by_anchor; /* of lists of them */
    struct editor editor; /* each insertion is owned by its struct probe_record */
    bool saw_end;         /* the parser came to the end of the text at file scope */
};

/* With no place, a probe stands at the end of the source. */
const struct probe *probe_integer(struct probes *probes, const struct probe_place *place,
                                  const char *expression);
const struct probe *probe_type(struct probes *probes, const struct probe_place *place,
                               const char *type);
const struct probe *probe_function(struct probes *probes, struct scope_text scope,
                                   const char *name);

/* False if the probe has no answer, or the answer doesn't fit. */
bool probe_integer_value(int64_t *value, const struct probe *probe);

/* The answers that the current parse holds. */
cursor_list probes_answers(const struct probes *probes);

/* What tells a function from its namesakes when a header that holds it is included twice. */
const char *probe_anchor(CXCursor function);

/* For the reader: add the probes to a request, show each declaration of the parse, and then each
 * error. The last two say whether it was a probe's. */
void probes_write(struct probes *probes, struct parse_request *request, const struct setup *setup);
bool probes_take_declaration(struct probes *probes, CXCursor cursor);
bool probes_take_error(struct probes *probes, CXDiagnostic error);

#endif
