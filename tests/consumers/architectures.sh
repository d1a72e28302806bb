#!/usr/bin/env bash
# usage: architectures.sh nvcc|clang
# CUDA_ARCHITECTURES means what it does to CMake, and ptxas takes clang's PTX for each.
source "$(dirname "$0")/common.sh"

compiler=$(command -v "$1" "$1-19" "$1-14" | head -n 1) || true
[[ -n $compiler ]] || skip "for want of $1"

mkdir project tools
echo 'int main(void) { return 0; }' >project/main.c
echo 'extern "C" __global__ void k(float *x) { *x = __CUDA_ARCH__; }' >project/k.cu
echo 'struct S { char bytes[5000]; }; __global__ void k(S s, char *x) { *x = s.bytes[*x]; }' \
    >project/large.cu
printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p C)' 'find_package(kstub REQUIRED)' \
    >project/CMakeLists.txt

# usage: module TARGET ARGUMENTS [CMAKE_BEFORE]
module() {
    printf '%s\n' "add_executable($1 main.c)" "${3:-}" "kstub_add_kernels($1 NAME m $2)" \
        >>project/CMakeLists.txt
}

# What a command would put in a fatbin, as nvcc itself lists it.
members() {
    "$compiler" --dryrun -fatbin "$@" project/k.cu 2>&1 | grep -oE 'kind=[a-z]+,sm=[0-9a-z]+' |
        sort -u | xargs
}

# usage: builds_like TARGET NVCC_FLAG...
builds_like() {
    local flags
    mapfile -t flags < <(ninja -C build -t commands "$1" | grep -oE -- '-gencode=[a-z0-9_=,]+')
    [[ ${#flags[@]} -gt 0 && $(members "${flags[@]}") == "$(members "${@:2}")" ]] ||
        fail "$1 is built with '${flags[*]}', which isn't like '${*:2}'"
}

# usage: ptx_is_for TARGET PATTERN
ptx_is_for() {
    local image=build/$1.kstub/m.work/unit0.ptx target
    succeeds cmake --build build --target "$1_m_stubs"
    target=$(sed -n 's/^\.target sm_\([0-9a-z]*\).*/\1/p' "$image")
    [[ $target =~ ^($2)$ ]] || fail "$1 has PTX for '$target'"
    if command -v ptxas >/dev/null; then
        succeeds ptxas --gpu-name "sm_$target" --output-file out.cubin "$image"
    fi
}

module plain 'SOURCES k.cu CUDA_ARCHITECTURES 80'
module major 'SOURCES k.cu CUDA_ARCHITECTURES all-major'
module native 'SOURCES k.cu CUDA_ARCHITECTURES native'
module default 'SOURCES k.cu'

if [[ $1 == nvcc ]]; then
    module every 'SOURCES k.cu CUDA_ARCHITECTURES all'
    module relocatable 'SOURCES k.cu CUDA_ARCHITECTURES 80 CUDA_OPTIONS -rdc=true'
    module chosen 'SOURCES k.cu CUDA_ARCHITECTURES 80 CUDA_OPTIONS $<1:-rdc=true>'
    module old 'SOURCES k.cu' 'set_property(TARGET old PROPERTY CUDA_ARCHITECTURES 20)'
    module property 'SOURCES k.cu' 'set_property(TARGET property PROPERTY CUDA_ARCHITECTURES 86-real)'
    module variable 'SOURCES k.cu' 'set(CMAKE_CUDA_ARCHITECTURES 89-real)'
    module off 'SOURCES k.cu CUDA_ARCHITECTURES OFF'
    module emulated 'SOURCES k.cu CUDA_ARCHITECTURES 90 EMULATE'
    CUDAARCHS=90a-real succeeds configure project build "-DKSTUB_CUDA_COMPILER=$compiler" \
        -DCMAKE_C_FLAGS=-Werror=declaration-after-statement
    said "can't compile for 20"
    if "$compiler" --dryrun -arch=native project/k.cu 2>&1 | grep 'warning.*native' >/dev/null; then
        said "'native' and no GPU was found"
    else
        builds_like native -arch=native
    fi
    builds_like major -arch=all-major
    builds_like every -arch=all
    builds_like plain -arch=sm_80
    builds_like default -gencode=arch=compute_90a,code=sm_90a
    builds_like property -gencode=arch=compute_86,code=sm_86
    builds_like variable -gencode=arch=compute_89,code=sm_89
    succeeds cmake --build build --target plain emulated
    ptx_is_for relocatable 80
    ptx_is_for chosen 80
    ptx_is_for old '[0-9]+'
    ptx_is_for off 75

    # The version that clang would be told, for architectures that only a newer clang knows too.
    for number in $(ptxas --help | grep -oE "'sm_[0-9]+[af]?'" | tr -d "'sm_" | sort -u); do
        printf '%s\n' "include(\"$KSTUB_SOURCE/cmake/KstubArchitectures.cmake\")" \
            "_kstub_ptx_version(version $number)" "message(\${version})" >version.cmake
        version=$(cmake -P version.cmake 2>&1)
        printf '.version %s\n.target sm_%s\n.address_size 64\n.entry k() { ret; }\n' \
            "${version%?}.${version: -1}" "$number" >k.ptx
        succeeds ptxas --gpu-name "sm_$number" --output-file out.cubin k.ptx
    done
    exit
fi

offered=(87 90a 100f 110)
for number in "${offered[@]}"; do
    module "for_$number" "SOURCES k.cu CUDA_ARCHITECTURES $number"
done
module large 'SOURCES large.cu MAX_PARAM_BYTES 32764'
printf '#!/bin/sh\necho 8.6; echo 8.0\n' >tools/nvidia-smi
chmod +x tools/nvidia-smi
PATH=$PWD/tools:$PATH succeeds configure project build "-DKSTUB_CUDA_COMPILER=$compiler"
said "'all-major' means PTX for 75"
ptx_is_for plain 80
ptx_is_for native 80
ptx_is_for large 75
for number in "${offered[@]}"; do
    if "$compiler" -x cuda -fsyntax-only --cuda-device-only -nocudainc -nocudalib \
        "--cuda-gpu-arch=sm_$number" /dev/null 2>/dev/null; then
        ptx_is_for "for_$number" "$number"
    else
        ptx_is_for "for_$number" '[0-9]+'
    fi
done
