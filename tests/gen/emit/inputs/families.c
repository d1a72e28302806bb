#include <kstub/kstub.h>

#define FILL(T)                                                                                    \
    for (int64_t i = range.start.x; i < range.limit.x; i++) {                                      \
        row[n - 1] = (T)value;                                                                     \
        out[i] = row[n - 1];                                                                       \
    }

// @kstub host family(fill) items(n) extent(out[n]) shared(uint16_t row[n])
void fill_16(kstub_range range, uint16_t *out, int n, int value, uint16_t *row) { FILL(uint16_t) }

// @kstub host family(fill) items(n) extent(out[n]) shared(uint8_t row[n]) require(value < 256)
void fill_8(kstub_range range, uint8_t *out, int n, int value, uint8_t *row) { FILL(uint8_t) }
