kernel void picture(read_only image2d_t v) {}
