typedef struct Point { int x, y; } Point;
