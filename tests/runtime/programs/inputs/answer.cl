#ifndef ANSWER
#define ANSWER 1
#endif
#ifndef RESULT
#define RESULT int
#endif

/// @kstub items(1) block(1)
kernel void answer(global RESULT *out)
{
    *out = ANSWER;
}
