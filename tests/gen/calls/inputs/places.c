#include "values.h"

#define WRONG LAUNCH(i32, size)

#define CHOOSE(n) _Generic((n), float: k_launch_f32, default: k_launch_i32)(module, 0, shape, n)

struct pair { int a, b; };
int take(int, ...);

int places(void)
{
    int sized[WRONG + 1];                                          /* narrowing: 'v' */
    struct pair named = {.b = WRONG};                              /* narrowing: 'v' */
    int indexed[] = {[2] = WRONG};                                 /* narrowing: 'v' */
    take(0, (struct pair){WRONG, 0});                              /* narrowing: 'v' */
    take(({ int status = WRONG; status; }));                       /* narrowing: 'v' */
    take(WRONG ?: 1);                                              /* narrowing: 'v' */
    take(i32 ?: WRONG);                                            /* narrowing: 'v' */
    take(_Generic(0, int: WRONG));                                 /* narrowing: 'v' */
    take(__builtin_choose_expr(1, WRONG, 0));                      /* narrowing: 'v' */
    take(__builtin_expect(WRONG, 0));                              /* narrowing: 'v' */
    take(((int (*)[WRONG + 1])anything)[0][0]);                    /* narrowing: 'v' */
    __asm__("" : : "r"(WRONG));                                    /* narrowing: 'v' */
    __atomic_store_n(&i32, WRONG, 0);                              /* narrowing: 'v' */
    for (int i = WRONG;                                            /* narrowing: 'v' */
         WRONG;                                                    /* narrowing: 'v' */
         WRONG)                                                    /* narrowing: 'v' */
        switch (WRONG) {                                           /* narrowing: 'v' */
        case 1 ... 3:
        again:
            WRONG;                                                 /* narrowing: 'v' */
        }
    LAUNCH(i64,
           WRONG);                                                 /* narrowing: 'v' */
    CHOOSE(f32);
    CHOOSE(size); /* narrowing: 'v' */
    return WRONG;                                                  /* narrowing: 'v' */
}
