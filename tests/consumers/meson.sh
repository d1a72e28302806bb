#!/usr/bin/env bash
# Meson, with pkg-config.
source "$(dirname "$0")/common.sh"

need meson
copy_app meson project
succeeds meson setup build project "--pkg-config-path=$(dirname "$(find "$prefix" -name kstub.pc)")"
succeeds ninja -C build
app_works build/app opencl,host
succeeds ninja -C build
said 'no work to do'

edit project/main.c 's/int n,/size_t n,/'
fails ninja -C build
said "argument 'n' of kernel 'saxpy'"
