#!/usr/bin/env bash
# usage: measure.sh BUILD DOUBLE [DARKTABLE_KERNELS]
#
# Counts the driver calls that load a CUDA module, on the driver double whose library is DOUBLE, and
# gives the size of darktable's generated source. Run it from the top of the checkout. Needs nvcc or
# clang. If KSTUB_BASELINE names a git revision, that is built and measured too.
set -euo pipefail
export LC_ALL=C
# shellcheck source=bench/versions.sh
source bench/versions.sh
project=$PWD/bench/loading/inputs double=$2 darktable=${3:-}

# usage: count_calls KERNELS VERSION
count_calls() {
    local build=$2/calls$1 counts load current lazy first_use
    local params='const float *x, float *y, int *z, int w, int h, int d, float a, float b'
    seq "$1" | sed "s|.*|extern \"C\" __global__ void k&($params) {}|" >"$1.cu"
    quietly cmake -S "$project" -B "$build" -G Ninja "-DCMAKE_PREFIX_PATH=$scratch/$2" \
        "-DKERNELS=$scratch/$1.cu" "-DDOUBLE=$double"
    quietly cmake --build "$build"
    counts=$("$build/count_calls")
    read -r load current lazy first_use <<<"$counts"
    echo "| $1 | ${titles[$2]} | $load | $current | $lazy | $first_use |"
}

# usage: source_size VERSION
source_size() {
    quietly "$1/bin/kstubgen" gen --name darktable -o "$1" "$darktable"/*.cl
    quietly cc -O2 -c "-I$1/include" "$1/darktable.kstub.c" -o "$1/darktable.o"
    echo "| ${titles[$1]} | $(kilobytes "$1/darktable.kstub.c")" \
        "| $(size "$1/darktable.o" | awk 'NR == 2 { printf "%.0f KB", $4 / 1000 }') |"
}

install_versions "$1"
cd "$scratch"

echo "| Kernels | Version | Load | With the context current | \`.lazy\` load | Then one kernel's first use |"
echo '|--:|---|--:|--:|--:|--:|'
for count in 1 10 300; do
    for version in "${versions[@]}"; do
        count_calls "$count" "$version"
    done
done

echo
if [[ ! -d $darktable ]]; then
    echo "skipped darktable: KSTUB_DARKTABLE_KERNELS doesn't name a folder"
    exit
fi
echo "| From $(kilobytes "$darktable"/*.{cl,h}) of kernels and headers | Generated source | Compiled |"
echo '|---|--:|--:|'
for version in "${versions[@]}"; do
    source_size "$version"
done
