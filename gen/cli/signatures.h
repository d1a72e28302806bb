/* --signatures FILE: what a build watches to know when a module's callers need checking again. */
#ifndef CLI_SIGNATURES_H
#define CLI_SIGNATURES_H

#include "cli/options.h"

/* The file's text: a digest of the manifest and the header, less what no verdict rests on. That is
 * the kernels' places and documentation, and the header's comments. */
const char *signatures_text(const char *manifest, const char *header);

/* The check's dependencies, with those files in place of the manifests and their headers. */
string_list signatures_as_dependencies(const string_list *dependencies,
                                       const struct options *options);

#endif
