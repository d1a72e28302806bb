kernel void touch(int share, global uchar *p) {}
