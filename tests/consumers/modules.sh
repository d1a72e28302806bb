#!/usr/bin/env bash
# usage: modules.sh ninja|make
# Several modules on one target, with every argument of kstub_add_kernels.
source "$(dirname "$0")/common.sh"

need "$1"
generator=${generators[$1]}
cp -r "$here/inputs/modules" project
succeeds configure project build
succeeds cmake --build build
said_once 'Checking the kernel calls of app'
compiled_cuda=$(matches 'Compiling tiles.cu')
succeeds build/app
said 'moved to 17 20'

succeeds grep route build/app.kstub/{shapes,tiles}.kstub.json
said 'shapes.kstub.json: "route": "uniform_buffer".*tiles.kstub.json: "route": "push_constant"'

# PACK_ONLY compiles no kernel and links nothing.
((compiled_cuda <= 1)) || fail "the CUDA source was compiled for the target that only packs"
succeeds build/packer
symbol=$(<"$log")
((compiled_cuda == 0)) || grep -qa "\.entry $symbol" build/app || fail "the PTX lacks $symbol"
rm build/packer
succeeds cmake --build build --target packer --verbose
said " -o packer"
never_said 'libkstub|\.kstub\.c'

# CMake drops the escapes of # and $ when it rewrites a depfile for Ninja, which then always reruns.
[[ $1 == ninja ]] || builds_nothing build

header="project/odd #1 \$dir/inc/kernel_point.h"
edit "$header" 's/int x, y/int x; float y/'
fails cmake --build build
said "point.h:[0-9:]+ (error|note)"
edit "$header" 's/int x; float y/int x, y/'

edit project/main.c 's/int count/short count/'
fails cmake --build build
said "argument 'count' of kernel 'move'"

edit project/CMakeLists.txt 's/MAX_PARAM_BYTES 64/MAX_PARAM_BYTES 8/'
fails cmake --build build
said "move.cl:[0-9:]+ error"
