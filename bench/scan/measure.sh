#!/usr/bin/env bash
# usage: measure.sh KSTUBGEN BARE_PARSE RESOURCE_INCLUDE
#
# Times `kstubgen gen` beside its peers, from the top of the checkout, and prints a table. Needs GNU
# time. nvcc's rows need nvcc, and darktable's KSTUB_DARKTABLE_KERNELS.
set -euo pipefail
export LC_ALL=C
kstubgen=$1 bare_parse=$2 resource_include=$3
rounds=11
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: record NAME COMMAND...    Adds the milliseconds and the peak memory to NAME's lists.
record() {
    local name=$1 start
    shift
    rm -rf "$scratch/out"
    start=${EPOCHREALTIME/./}
    command time -f %M -a -o "$scratch/$name.kb" "$@" 2>"$scratch/log" ||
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

against_nvcc() {
    local file name round
    for file in examples/*/*.cu bench/*/*.cu tests/runtime/inputs/*.cu; do
        name=$(basename "$file")
        for ((round = 0; round < rounds; round++)); do
            record_gen "$name" "$file"
            record "$name.nvcc" nvcc -ptx -arch=sm_75 -Iruntime/include "$file" -o "$scratch/x.ptx"
        done
        echo "$(ratio "$name.nvcc" "$name") $name"
    done | sort -g >"$scratch/speedups"
    local count
    count=$(wc -l <"$scratch/speedups")
    read -r _ name < <(sed -n "$(((count + 1) / 2))p" "$scratch/speedups")
    row "the median of $count CUDA files" "$name" "\`nvcc -ptx\`" "$name.nvcc" \
        "$(median speedups) times as fast"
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
