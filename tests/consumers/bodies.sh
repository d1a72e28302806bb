#!/usr/bin/env bash
# With CHECK_BODIES, a typo in a header that an OpenCL kernel includes fails the build.
source "$(dirname "$0")/common.sh"

mkdir project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(bodies C)
find_package(kstub REQUIRED)
add_library(app STATIC empty.c)
kstub_add_kernels(app NAME fill SOURCES fill.cl DEFINITIONS GAIN=2 ${CHECK})
END
echo 'int nothing;' >project/empty.c
printf '%s\n' 'float gain(float x)' '{ return GAIN * x; }' >project/gain.h
printf '%s\n' '#include "gain.h"' 'kernel void fill(global float *out) { *out = gain(1); }' \
    >project/fill.cl

succeeds configure project build -DCHECK=CHECK_BODIES
succeeds cmake --build build
edit project/gain.h 's/\* x/* y/'
fails cmake --build build
said "gain.h:2:17: error: use of undeclared identifier 'y' \[body-error\]"

succeeds configure project build -DCHECK=
succeeds cmake --build build
