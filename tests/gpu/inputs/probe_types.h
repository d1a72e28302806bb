/* The by-value parameters of the probes, for the device and the host alike. */
#ifndef PROBE_TYPES_H
#define PROBE_TYPES_H

/* Its offset among the parameters depends on the GPU's architecture. */
typedef struct __attribute__((aligned(64))) Aligned {
    unsigned words[16];
} Aligned;

typedef struct Large {
    unsigned words[2000];
} Large;

#endif
