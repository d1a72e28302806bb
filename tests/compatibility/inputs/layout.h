/* For printing the layouts and values that pass between the library and an object that was compiled
 * on an earlier release's headers. `reserved` is left out, since new members may take its place. */
#include <stdio.h>

#define SPELL_(name) #name
#define SPELL(name) SPELL_(name)
#define SIZE() printf("%s %zu %zu\n", SPELL(TYPE), sizeof(TYPE), _Alignof(TYPE))
#define AT(member)                                                                                 \
    printf("%s.%s %zu %zu\n", SPELL(TYPE), #member, offsetof(TYPE, member),                        \
           sizeof((TYPE *)0)->member)
#define IS(constant) printf("%s %lld\n", #constant, (long long)(constant))
