/* What the files of this folder share. */
#ifndef AUDIT_JUDGE_JUDGE_H
#define AUDIT_JUDGE_JUDGE_H

#include "audit/audit.h"
#include "audit/trace/trace.h"
#include "calls/allowances.h"
#include "calls/judge.h"
#include "support/arena.h"

/* Something wrong on one path. Whether it is reported depends on the other paths. */
struct fault {
    enum rule rule;
    const char *message, *advice;
    const struct given *given; /* or NULL: it is the launch's */
    const struct param *param; /* or NULL */
    const char *param_name;
    struct location field; /* the host's, if one is at fault */
};

typedef LIST(struct fault) fault_list;

/* layout.c: how the host's bytes suit one number or address of the device's. From best to worst. */
enum fit {
    FIT_EXACT,
    FIT_UNKNOWN,
    FIT_SIGN,
    FIT_AS_BOOL,
    FIT_WIDER,
    FIT_NAME, /* two fields have changed places */
    FIT_TYPE,
    FIT_NOTHING, /* the host has padding there, or has ended */
};

struct comparison {
    enum fit fit;
    const char *path; /* of the device's field: "" or ".luma.pitch" */
    size_t offset;
    const struct type *device;
    const struct host_type *host;   /* what lies there, or NULL */
    const struct host_field *field; /* likewise */
};

/* The worst fit in the device's type. With `repeats`, objects of the host's type follow each other.
 */
struct comparison compare_layouts(const struct host_type *host, bool repeats,
                                  const struct type *device);

/* The number or pointer at the start of the type, or else its opaque part. */
const struct host_type *first_part(const struct host_type *type);

/* arguments.c: NULL if nothing is wrong. The message reads after "argument 'n' of kernel 'k' ". */
struct fault *judge_given(const struct given *given, const struct param *param,
                          enum language language);

/* Whether its size is known, or its type where it has no size. */
bool given_is_known(const struct given *given);

/* What the program does with one kernel. */
struct kernel_use {
    given_list loose, launched; /* its arguments, set where no launch follows and where one does */
    struct site *site;          /* one of its launches */
    bool is_launched, may_fit;
};

/* launches.c */
struct identity;
struct judgement {
    const struct observation *seen;
    const struct variant *signature;
    fault_list faults;
    size_t errors;
    const char *reason; /* why it isn't known to be right, or NULL */
    const char *doubt;  /* why it isn't known to be wrong, though it lacks arguments; or NULL */
    bool lacks_arguments;
};

/* For the signature that suits best. `doubt` says why unseen code may have set arguments, if any.
 */
struct judgement *judge_launch(const struct observation *seen, const struct identity *identity,
                               const struct known_kernel *kernel, const char *doubt);

/* For an argument that no launch follows: its error, if it has one for every kernel that it can
 * be set on; else NULL. */
struct fault *judge_setting(const struct given *given);

/* names.c */
struct judge {
    const struct program *program;
    struct catalogue *catalogue;
    const struct config *config;
    bool strict;
    struct trace trace;
    struct audit audit;
    struct comment_reader comments;
    struct map unknown_names; /* a finding for each, by handle and name */
    struct map identities;
};

/* The kernels that a handle can be. */
struct identity {
    kernel_list kernels;
    finding_list findings; /* about names that no kernel has */
    const char *gap;       /* as in struct meaning */
    bool is_guess, may_be_any;
    struct map handles; /* those that it can be, by where they are made; none if the config says */
    LIST(const struct value) all_handles;
};

const struct identity *identify(struct judge *judge, const struct value *handle, const char *holder,
                                const struct frame *site, enum language language);

/* Finds the names that no kernel has, in the callers and in the config. */
void judge_names(struct judge *judge, struct diagnostics *diagnostics);

/* Adds the comments that stand at any of the calls, or where the pointer was made. */
void add_comments(allowance_list *allowances, struct judge *judge, const struct frame *site,
                  const struct origin *origin);

#endif
