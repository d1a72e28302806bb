/* Finds in a build log the claim that failed; gen/proof/opencl.c says how claims are written. Some
 * logs follow #line and quote no source, and others quote the source and ignore #line. */
#include "opencl_backend.h"

#include <ctype.h>

struct span {
    const char *start;
    size_t length;
};

#define SPAN(span) (int)(span).length, (span).start
#define NO_SPAN ((struct span){"", 0})

static const char marker[] = "kstub_proof: ";

static struct span line_at(const char *start)
{
    return (struct span){start, strcspn(start, "\r\n")};
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

static const char *find(struct span span, const char *part)
{
    return memmem(span.start, span.length, part, strlen(part));
}

/* What follows the first `part`; empty if there is none. */
static struct span after(struct span span, const char *part)
{
    const char *found = find(span, part);
    if (!found)
        return NO_SPAN;
    found += strlen(part);
    return (struct span){found, span.length - (size_t)(found - span.start)};
}

static struct span before(struct span span, const char *part)
{
    const char *found = find(span, part);
    return (struct span){span.start, found ? (size_t)(found - span.start) : span.length};
}

/* What follows "error: " in the first line that reports one, before or after the place. */
static struct span first_error(const char *log, struct span *line)
{
    for (; *log; log = next_line(log)) {
        *line = line_at(log);
        struct span head = before(*line, "warning: ");
        if (find(head, "error: ") == log || find(head, ": error: "))
            return after(*line, "error: ");
    }
    *line = NO_SPAN;
    return NO_SPAN;
}

/* The words in the comment on the claim that is an array of this name. */
static struct span words_of(const char *text, const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_' || name[length] & 0x80)
        length++;
    const char *end = text + strlen(text);
    for (const char *at = text; (at = memmem(at, (size_t)(end - at), name, length)); at++)
        if (at[length] == '[')
            return before(after(line_at(at), marker), " */");
    return NO_SPAN;
}

/* The name that the last #line before the quoted line of the proof gives its file. */
static struct span subject_above(const char *proof, struct span quoted)
{
    struct span subject = NO_SPAN;
    for (; *proof && quoted.length; proof = next_line(proof)) {
        struct span line = line_at(proof);
        if (line.length == quoted.length && memcmp(proof, quoted.start, line.length) == 0)
            return subject;
        if (find(line, "#line ") == proof)
            subject = after(line, marker);
    }
    return NO_SPAN;
}

/* `claim` is such as "WG must be 64". False if it is empty. */
static bool name_constant(struct span claim)
{
    if (!claim.length)
        return false;
    struct span constant = before(claim, " must be ");
    kstub_set_error(0,
                    "%.*s, because an annotation built that value into the stubs; to choose it at "
                    "load, take %.*s out of the @kstub annotations and pass the size at each "
                    "launch, as in kstub_1d(items, block); or give the generator the same value",
                    SPAN(claim), SPAN(constant));
    return true;
}

void kstub_opencl_name_failed_claim(const struct kstub_program *program, const char *log)
{
    const char *proof = program->proof;
    struct span line, message = first_error(log, &line), claim = NO_SPAN;
    const char *name = find(line, "kstub_proof_");
    if (name)
        claim = words_of(proof, name);
    /* Only the claims about annotations' constants stand in the source's own text. */
    if (name && !claim.length && name_constant(words_of(program->code, name)))
        return;
    if (claim.length) {
        message = NO_SPAN;
    } else {
        claim = after(line, marker);
        if (!claim.length)
            claim = subject_above(proof, line_at(next_line(line.start)));
        claim = before(claim, ">");
        if (find(message, marker))
            message = after(after(message, ">:"), " ");
    }
    kstub_set_error(0,
                    "a kernel's signature doesn't match its stub%s%.*s%s%.*s%s; give "
                    "the generator the same text and flags, and the -cl-std that the source needs",
                    claim.length ? ": " : "", SPAN(claim), message.length ? " (" : "",
                    SPAN(message), message.length ? ")" : "");
}
