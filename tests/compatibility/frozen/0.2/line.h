#ifndef LINE_H
#define LINE_H
typedef struct { float start, slope; } Line;
#endif
