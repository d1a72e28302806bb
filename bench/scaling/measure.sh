#!/usr/bin/env bash
# usage: measure.sh BUILD
#
# Measures `kstubgen gen` on large modules, and the build after a comment is added to a kernel's
# file. Run it from the top of the checkout. Needs GNU time and Valgrind. If KSTUB_BASELINE names a
# git revision, that is built and measured too.
set -euo pipefail
export LC_ALL=C
unset MAKEFLAGS
rounds=5 callers=20
# shellcheck source=bench/versions.sh
source bench/versions.sh

# usage: record NAME COMMAND...    Adds a line of CPU time and peak memory to NAME.
record() {
    quietly command time -f '%U %S %M' -a -o "$1" "${@:2}"
}

# usage: median NAME AWK_EXPRESSION
median() {
    awk "{ print $2 }" "$1" | sort -g | sed -n "$(((rounds + 1) / 2))p"
}

milliseconds() {
    median "$1" "(\$1 + \$2) * 1000"
}

ratio() {
    awk "BEGIN { printf \"%.1f\\n\", $1 / $2 }"
}

# usage: kernels COUNT QUALIFIER ADDRESS_SPACE
kernels() {
    seq "$1" |
        sed "s|.*|// @kstub items(n) extent(x[n], y[n])\n$2 void k&(int n, float a, $3 const float *x, $3 float *y) {}|"
}

instances() {
    echo '/// @kstub items(n) block(32 + N % 2) extent(x[n])'
    seq "$1" | sed 's|.*|/// @kstub instantiate(k<float, &>)|'
    echo 'template <class T, int N> __global__ void k(int n, T *x) {}'
}

# usage: instructions VERSION FILE    In millions.
instructions() {
    rm -rf out
    quietly valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts \
        "$1/bin/kstubgen" gen --name m -o out "$2"
    awk '/^summary:/ { printf "%.0f\n", $2 / 1e6 }' counts
}

# usage: growth WHAT FEW MANY [counted]
growth() {
    local round version file few many counted
    for ((round = 0; round < rounds; round++)); do
        for version in "${versions[@]}"; do
            for file in "$2" "$3"; do
                rm -rf out
                record "$version/$file.runs" "$version/bin/kstubgen" gen --name m -o out "$file"
            done
        done
    done
    for version in "${versions[@]}"; do
        counted='not counted'
        if (($# > 3)); then
            few=$(instructions "$version" "$2")
            many=$(instructions "$version" "$3")
            counted="$many million, $(ratio "$many" "$few") times"
        fi
        few=$(milliseconds "$version/$2.runs")
        many=$(milliseconds "$version/$3.runs")
        echo "| $1 | ${titles[$version]} | $(median "$version/$3.runs" "int(\$3 / 1024)") MB" \
            "| $many ms, $(ratio "$many" "$few") times | $counted |"
    done
}

# usage: make_project FOLDER VERSION GENERATOR
make_project() {
    local i
    mkdir "$1"
    { echo '#define UNUSED' && kernels 20 __kernel __global; } >"$1/m.cl"
    for ((i = 1; i <= callers; i++)); do
        cat >"$1/caller$i.c" <<END
#include "m.kstub.h"
kstub_status call$i(m_module *m, int n, kstub_mem_f32 *x)
{
    return m_launch_k1(m, NULL, kstub_auto(), n, 2.0f, x, x);
}
END
    done
    cat >"$1/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.20)
project(callers C)
find_package(kstub REQUIRED)
file(GLOB callers caller*.c)
add_library(callers STATIC ${callers})
kstub_add_kernels(callers NAME m SOURCES m.cl)
END
    quietly cmake -S "$1" -B "$1/build" -G "$3" "-DCMAKE_PREFIX_PATH=$scratch/$2"
    quietly cmake --build "$1/build"
    quietly cmake --build "$1/build" # Make reads its dependencies only in the second build.
}

# usage: rebuild WHAT VERSION GENERATOR SED_SCRIPT
rebuild() {
    local project=$2/${3// /} round checked=no
    [[ -d $project ]] || make_project "$project" "$2" "$3"
    rm -f "$project/runs"
    for ((round = 0; round < rounds; round++)); do
        sleep 0.1 # The edit must be newer than the last build.
        sed -i "$4" "$project/m.cl"
        record "$project/runs" cmake --build "$project/build"
    done
    ! grep -q 'Checking the kernel calls' log || checked=yes
    echo "| $1 | $3 | ${titles[$2]} | $checked | $(grep -c 'Building.*caller[0-9]' log || true)" \
        "| $(milliseconds "$project/runs") ms |"
}

install_versions "$1"
cd "$scratch"
unset CMAKE_C_COMPILER_LAUNCHER # A compiler cache would hide the cost of the callers.

for count in 1000 10000; do
    kernels "$count" __kernel __global >"$count.cl"
    kernels "$count" __global__ '' >"$count.cu"
    instances $((count / 5)) >"instances$((count / 5)).cu"
done
echo "| \`gen\` on | Version | Peak memory | CPU time, against a tenth as many | Instructions, likewise |"
echo '|---|---|--:|--:|--:|'
growth "10,000 kernels in a \`.cl\` file" 1000.cl 10000.cl counted
growth "10,000 kernels in a \`.cu\` file" 1000.cu 10000.cu
growth "2,000 instances in \`instantiate\`" instances200.cu instances2000.cu

echo
echo "| The build of $callers callers, after adding | With | Version | Checks them | Compiles | CPU time |"
echo '|---|---|---|---|--:|--:|'
for generator in Ninja 'Unix Makefiles'; do
    for version in "${versions[@]}"; do
        rebuild 'a comment that moves the kernels' "$version" "$generator" '1i // A remark.'
        rebuild 'a plain comment directly above a kernel' "$version" "$generator" '/ k1(/i // A line.'
        rebuild "a \`///\` comment there" "$version" "$generator" '/ k1(/i /// A line.'
    done
done
