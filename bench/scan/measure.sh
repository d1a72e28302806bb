#!/usr/bin/env bash
# usage: measure.sh BUILD BARE_PARSE RESOURCE_INCLUDE
#
# Times `kstubgen gen` beside its peers, from the top of the checkout, and prints a table. Needs GNU
# time. nvcc's rows need nvcc, and darktable's KSTUB_DARKTABLE_KERNELS.
# If KSTUB_BASELINE names a git revision, that is built and timed on the CUDA files too.
set -euo pipefail
export LC_ALL=C
# shellcheck source=bench/versions.sh
source bench/versions.sh
kstubgen=$scratch/present/bin/kstubgen bare_parse=$2 resource_include=$3
rounds=11
install_versions "$1"

# usage: record NAME COMMAND...    Adds the milliseconds and the peak memory to NAME's lists.
record() {
    local name=$1 start
    shift
    rm -rf "$scratch/out"
    start=${EPOCHREALTIME/./}
    command time -f %M -a -o "$scratch/$name.kb" "$@" >/dev/null 2>"$scratch/log" ||
        { cat "$scratch/log" >&2 && exit 1; }
    echo $(((${EPOCHREALTIME/./} - start) / 1000)) >>"$scratch/$name.ms"
}

record_gen() {
    record "$1" "$kstubgen" gen --name m -o "$scratch/out" "${@:2}"
}

median() {
    sort -g "$scratch/$1" | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'
}

ratio() {
    awk "BEGIN { printf \"%.2f\\n\", $(median "$1.ms") / $(median "$2.ms") }"
}

# usage: row WHAT NAME AGAINST OTHER RATIO
row() {
    echo "| $1 | $(median "$2.ms") ms, $(($(median "$2.kb") / 1024)) MB | $3 | $(median "$4.ms") ms | $5 |"
}

# usage: measure_file FILE NAME    The image is made from the unit, so it has the proof.
measure_file() {
    local nvcc=(nvcc -ptx -arch=sm_75 -Iruntime/include "-I$(dirname "$1")") round version
    "$kstubgen" unit "$1" >"$scratch/unit.cu" 2>"$scratch/log"
    if ! "${nvcc[@]}" "$scratch/unit.cu" -o "$scratch/unit.ptx" 2>"$scratch/log"; then
        echo "skipped $1: nvcc doesn't compile it for sm_75" >&2
        return
    fi
    names+=("$2")
    for ((round = 0; round < rounds; round++)); do
        record "$2.nvcc" "${nvcc[@]}" "$1" -o "$scratch/plain.ptx"
        for version in "${versions[@]}"; do
            record "$2.$version" "$scratch/$version/bin/kstubgen" gen --name m -o "$scratch/out" "$1"
        done
        record_gen "$2.proved" --image "$scratch/unit.ptx" "$1"
        record "$2.unit" "$kstubgen" unit "$1"
    done
}

# usage: median_row WHAT KIND
median_row() {
    local name
    for name in "${names[@]}"; do
        echo "$(ratio "$name.nvcc" "$name.$2") $name"
    done | sort -g >"$scratch/speedups"
    read -r _ name < <(sed -n "$(((${#names[@]} + 1) / 2))p" "$scratch/speedups")
    row "$1" "$name.$2" "\`nvcc -ptx\`" "$name.nvcc" "$(median speedups) times as fast"
}

against_nvcc() {
    local file names=()
    for file in examples/*/*.cu bench/*/*.cu tests/runtime/inputs/*.cu; do
        measure_file "$file" "${file//\//_}"
    done
    median_row "the median of ${#names[@]} CUDA files" present
    median_row "the same with \`--image\`, whose proof it checks" proved
    median_row "the same, by \`unit\` in place of \`gen\`" unit
    ((${#versions[@]} == 1)) || median_row "the same, by ${titles[baseline]}" baseline
}

on_darktable() {
    local files=("$KSTUB_DARKTABLE_KERNELS"/*.cl) round
    for ((round = 0; round < rounds; round++)); do
        record_gen one "${files[@]}"
        record whole "$bare_parse" whole "$resource_include" "${files[@]}"
        record bare "$bare_parse" signatures "$resource_include" "${files[@]}"
        record_gen two -j 2 "${files[@]}"
    done
    row "darktable's ${#files[@]} files" one "a bare libclang parse" whole \
        "$(ratio one whole) times as long"
    row "the same" one "a bare parse that skips bodies" bare \
        "$(ratio one bare) times as long"
    row "the same with \`-j 2\`" two "\`-j 1\`" one "$(ratio one two) times as fast"
}

echo "| \`gen\` on | Takes | Against | Takes | Ratio |"
echo "|---|---|---|---|---|"
if command -v nvcc >/dev/null; then against_nvcc; else echo "skipped: there is no nvcc" >&2; fi
if [[ -d ${KSTUB_DARKTABLE_KERNELS:-} ]]; then
    on_darktable
else
    echo "skipped: KSTUB_DARKTABLE_KERNELS doesn't name a folder" >&2
fi
