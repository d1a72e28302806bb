#!/usr/bin/env bash
# usage: measure.sh BUILD [DARKTABLE_KERNELS]
#
# Measures what generated headers cost the files that include them. Run it from the top of the
# checkout. If KSTUB_BASELINE names a git revision, that is built and measured too.
set -euo pipefail
export LC_ALL=C
# shellcheck source=bench/versions.sh
source bench/versions.sh
work=$PWD/bench/launch/work.cu darktable=${2:-} rounds=21

# usage: compile VERSION FILE FLAG
compile() {
    cc "$3" -std=c11 "-I$1" "-I$1/include" -c "$2" -o object.o
}

# usage: record VERSION FILE    Adds the CPU time of a compilation to VERSION/FILE.runs.
record() {
    local TIMEFORMAT='%3U %3S'
    { time compile "$1" "$2" -O2; } 2>>"$1/$2.runs"
}

# usage: milliseconds VERSION FILE    The median.
milliseconds() {
    awk '{ print ($1 + $2) * 1000 }' "$1/$2.runs" | sort -g | sed -n "$(((rounds + 1) / 2))p"
}

measure_darktable() {
    local version round alone with
    echo '#include <kstub/stub.h>' >library.c
    echo '#include "darktable.kstub.h"' >darktable.c
    for version in "${versions[@]}"; do
        quietly "$version/bin/kstubgen" gen --name darktable -o "$version" "$darktable"/*.cl
    done
    for ((round = 0; round < rounds; round++)); do
        for version in "${versions[@]}"; do
            record "$version" library.c
            record "$version" darktable.c
        done
    done
    echo "| darktable's header | Size | Compiles in | The library's headers alone | Ratio |"
    echo '|---|--:|--:|--:|--:|'
    for version in "${versions[@]}"; do
        alone=$(milliseconds "$version" library.c) with=$(milliseconds "$version" darktable.c)
        echo "| ${titles[$version]} | $(kilobytes "$version/darktable.kstub.h") | $with ms | $alone ms" \
            "| $(awk "BEGIN { printf \"%.1f\", $with / $alone }") |"
    done
}

# The names and the parameters are as long and as many as those of FFmpeg's scaler.
family() {
    local params='cudaTextureObject_t src_0, cudaTextureObject_t src_1, cudaTextureObject_t src_2,'
    params+=' cudaTextureObject_t src_3, unsigned char *dst_0, unsigned char *dst_1, unsigned char *dst_2,'
    params+=' unsigned char *dst_3, int dst_width, int dst_height, int dst_pitch, int src_width,'
    params+=' int src_height, float param'
    seq -w 320 | sed "s|.*|// @kstub family(scale) items(dst_width, dst_height) block(32, 16)\n\
extern \"C\" __global__ void Subsample_Bilinear_yuv420p_yuv444p_&($params) {}|"
}

# usage: family_row VERSION [OPTION]
family_row() {
    quietly "$1/bin/kstubgen" gen --name scaler -o "$1" "${@:2}" family.cu
    echo "| ${titles[$1]}${2:+, with \`$2\`} | $(kilobytes "$1/scaler.kstub.h") |"
}

# usage: code_bytes VERSION LAUNCHES FLAG    Each launch is of another kernel.
code_bytes() {
    { echo '#include "large.kstub.h"' && seq "$2" | sed 's|.*|kstub_status call_&(large_module *m, kstub_stream *s, kstub_mem_f32 *x, int *i, float *f)\
{ return large_launch_k8_&(m, s, kstub_auto(), x, x + 1, x + 2, i[0], f[0], i[1], f[1], i[2]); }|'; } >caller.c
    compile "$1" caller.c "$3"
    size -A object.o | awk '/^\.text/ { code += $2 } END { print code + 0 }'
}

measure_calls() {
    local copy version flag one eleven
    for ((copy = 1; copy <= 11; copy++)); do
        sed -E "s/void (k[0-9]+)\(/void \1_$copy(/" "$work"
    done >large.cu
    echo "| Bytes of code for a launch of 8 arguments | Version | The first in a file | Each further one |"
    echo '|---|---|--:|--:|'
    for flag in -O0 -O2; do
        for version in "${versions[@]}"; do
            quietly "$version/bin/kstubgen" gen --name large -o "$version" large.cu
            one=$(code_bytes "$version" 1 "$flag") eleven=$(code_bytes "$version" 11 "$flag")
            echo "| \`$flag\` | ${titles[$version]} | $one | $(((eleven - one) / 10)) |"
        done
    done
}

install_versions "$1"
cd "$scratch"
if [[ -d $darktable ]]; then
    measure_darktable
else
    echo "skipped darktable: KSTUB_DARKTABLE_KERNELS doesn't name a folder"
fi

family >family.cu
printf '\n| The header of a family of 320 | Size |\n|---|--:|\n'
family_row present --no-member-stubs
for version in "${versions[@]}"; do
    family_row "$version"
done
echo
measure_calls
