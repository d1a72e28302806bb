/* Shared by the kernels and the host code. */
#ifndef LEVELS_H
#define LEVELS_H

typedef struct Levels {
    unsigned char black, white;
    short gain; /* in 256ths */
} Levels;

#endif
