#ifndef RUNTIME_PROFILE_REPORT_H
#define RUNTIME_PROFILE_REPORT_H

#include <kstub/profile.h>

/* Prints the counters on stderr, as a table with the costliest kernel first. */
void kstub_profile_print(kstub_device *device);

#endif
