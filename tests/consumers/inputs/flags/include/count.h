#define COUNT int
