#!/usr/bin/env bash
# usage: rebuild.sh ninja|make
# An edit rebuilds what depends on it and no more, in folders with awkward names.
source "$(dirname "$0")/common.sh"

need "$1"
generator=${generators[$1]}
project='my prôject'
build='my büild'
copy_app find_package "$project"
succeeds configure "$project" "$build"
succeeds cmake --build "$build" --parallel 2
app_works "$build/app"
builds_nothing "$build"
succeeds cmake "$build"
if [[ $1 == make ]]; then
    succeeds cmake --build "$build"
    never_said 'Generating|Compiling|Building|Linking'
fi
builds_nothing "$build"

for output in "$build"/app.kstub/blas.kstub.{h,c,json}; do
    rm "$output"
    succeeds cmake --build "$build" --target app_blas_stubs
    [[ -s $output ]] || fail "$output wasn't made again"
done
succeeds cmake --build "$build"
builds_nothing "$build"

edit "$project/main.c" '1i /* edited */'
succeeds cmake --build "$build"
said_once 'Checking the kernel calls'
never_said 'Generating|Compiling'

# A kernel's body is embedded, but is nothing to its callers.
edit "$project/blas.cl" 's/i < n/n > i/'
succeeds cmake --build "$build"
said 'Generating blas.kstub.h.*blas.kstub.c.o'
never_said 'Checking|Compiling|main.c.o'
builds_nothing "$build"

# So are the lines that the kernels stand on.
for kernel in blas.cu blas.cl; do
    edit "$project/$kernel" '1i // A remark, which moves the kernel down.'
    succeeds cmake --build "$build"
    said 'Generating blas.kstub.h'
    never_said 'Checking|main.c.o'
    builds_nothing "$build"
done

edit "$project/blas.cu" '/@kstub/i // A plain comment, directly above the kernel.'
succeeds cmake --build "$build"
never_said 'Checking|main.c.o'

# Documentation goes into the header, so the compiler runs, but no verdict can change.
edit "$project/blas.cu" '/@kstub/i /// Adds a multiple of x to y.'
succeeds cmake --build "$build"
grep -q 'Adds a multiple' "$build/app.kstub/blas.kstub.h" || fail "the header lacks the comment"
never_said 'Checking'
builds_nothing "$build"

# The next message has the line that the kernel has moved to.
edit "$project/main.c" 's/kstub_auto(), n,/kstub_auto(), 0.5 * n,/'
fails cmake --build "$build"
said "blas.cu:$(grep -n 'void saxpy' "$project/blas.cu" | cut -d: -f1):[0-9]+: note: 'n' is declared"
edit "$project/main.c" 's/0.5 \* n,/n,/'
succeeds cmake --build "$build"

edit "$project/blas.cu" 's/block(64)/block(32)/'
succeeds cmake --build "$build"
said_once 'Checking the kernel calls'
builds_nothing "$build"

edit "$project/offset.h" 's/0.0f/0.5f/'
succeeds cmake --build "$build"
succeeds "$build/app"
said ': 12.5 24.5 36.5'
if (($(matches cuda) > 0)); then
    grep -qai '0f3F000000' "$build/app" || fail "the PTX doesn't have the new 0.5"
fi
grep -qa 'OFFSET 0.5f' "$build/app" || fail "the OpenCL source doesn't have the new 0.5"
builds_nothing "$build"

mv "$project/offset.h" "$project/renamed.h"
for kernel in blas.cu blas.cl blas_host.c; do
    edit "$project/$kernel" 's/offset.h/renamed.h/'
done
succeeds cmake --build "$build"
builds_nothing "$build"

# The compiler would narrow this argument without a word.
for kernel in blas.cu blas.cl blas_host.c; do
    edit "$project/$kernel" 's/int n,/short n,/'
done
line=$(grep -n blas_launch_saxpy "$project/main.c" | cut -d: -f1)
for attempt in first second; do
    echo "the $attempt build after the change"
    fails cmake --build "$build"
    said "main.c:$line:[0-9]+: error: argument 'n' of kernel 'saxpy'"
    never_said 'Building C object'
done
edit "$project/main.c" 's/int n,/short n,/'
succeeds cmake --build "$build"
builds_nothing "$build"
