#!/usr/bin/env bash
# A wrong call of kstub_add_kernels says what is wrong with it.
source "$(dirname "$0")/common.sh"

copy_app find_package project
succeeds configure project build
cp project/CMakeLists.txt good.txt

refused() {
    { cat good.txt && echo "kstub_add_kernels($1)"; } >project/CMakeLists.txt
    fails cmake build
    said "kstub_add_kernels: $2"
}

refused 'ap NAME a SOURCES blas.cl' "'ap' isn't a target"
refused 'kstub::runtime NAME a SOURCES blas.cl' "'kstub::runtime' isn't an executable or a library"
refused 'app NAME a SOURCE blas.cl' "unknown argument 'SOURCE'"
refused 'app SOURCES blas.cl' 'NAME must be a C identifier'
refused 'app NAME my-kernels SOURCES blas.cl' 'NAME must be a C identifier'
refused 'app NAME blas SOURCES blas.cl' "'app' already has a module named 'blas'"
refused 'app NAME a' 'SOURCES must name at least one'
refused 'app NAME a SOURCES blas.cl STRCT' "can't find '[^']*/STRCT'"
refused 'app NAME a SOURCES blas.cl ANNOTATIONS' 'ANNOTATIONS needs a value'
refused 'app NAME a SOURCES blas.cl STRICT NO_CHECK' 'STRICT makes the check stricter'
refused 'app NAME a SOURCES blas.cu CUDA_ARCHITECTURES sm_80' "'sm_80' in CUDA_ARCHITECTURES isn't"
