/* What a host variant needs to know of the launch that it stands in for on the driver double. */
#ifndef ON_DOUBLE_H
#define ON_DOUBLE_H

extern struct on_double {
    unsigned block, cluster; /* along x */
    void *(*variable)(const char *symbol);
} on_double;

#endif
