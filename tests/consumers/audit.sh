#!/usr/bin/env bash
# usage: audit.sh ninja|make
# kstub_audit() fails the build on a wrong launch, and runs again only when an input changes.
source "$(dirname "$0")/common.sh"
generator=${generators[$1]}

cp -r "$KSTUB_SOURCE/examples/audit" app

# The manual shows the example's real message.
(cd app && fails "$kstubgen" audit blur.c blur.cl)
for page in README.md docs/audit.md; do
    sed -n '/^blur.c:.*error:/,/^1 launch/p' "$KSTUB_SOURCE/$page" | diff - "$log" ||
        fail "$page shows another message"
done

mkdir app/include
echo 'typedef float amount;' >app/include/amount.h
echo '{}' >app/audit.json
sed -i '1s/float strength/amount strength/; 1i #include HEADER' app/blur.cl
echo 'extern "C" __global__ void unused(int n[COUNT]) {}' >app/other.cu
cat >app/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(app C)
find_package(kstub REQUIRED)
add_library(app STATIC blur.c)
target_compile_definitions(app PRIVATE HEADER=callers)
kstub_audit(app SOURCES blur.cl other.cu CONFIG audit.json INCLUDE_DIRECTORIES include
            DEFINITIONS "HEADER=<amount.h>" CUDA_OPTIONS -DCOUNT=4)
END
succeeds configure app build
fails cmake --build build
said "argument 'strength' of kernel 'blur' is 'int'; the kernel takes f32"
never_said Building
fails cmake --build build

edit app/blur.c 's/int strength/float strength/'
succeeds cmake --build build
said '1 launch: 1 checked, 0 unresolved'
builds_nothing build
never_said Auditing

edit app/audit.json 's/{}/{"format": 1}/'
succeeds cmake --build build
said_once Auditing
never_said Building

edit app/include/amount.h s/float/double/
fails cmake --build build
said '\[argument-size\]'

sed -i 's/SOURCES blur.cl/SOURCES blur.c/' app/CMakeLists.txt
fails configure app build
said "the callers are the target's own sources"
