/* What may be done with an image or a mapping, or what a kernel does with an argument. */
#ifndef KSTUB_ACCESS_H
#define KSTUB_ACCESS_H

typedef enum kstub_access {
    KSTUB_ACCESS_READ_WRITE,
    KSTUB_ACCESS_READ,
    KSTUB_ACCESS_WRITE
} kstub_access;

#endif
