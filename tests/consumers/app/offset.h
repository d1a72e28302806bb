/* Every variant adds this, so a program's output shows whether it was rebuilt. */
#define OFFSET 0.0f
