# shellcheck shell=bash
# For the benchmarks that measure this checkout beside the git revision in KSTUB_BASELINE.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
versions=(present)
# shellcheck disable=SC2034 # The benchmarks print these.
declare -A titles=([present]='this one' [baseline]=${KSTUB_BASELINE:-})

quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && exit 1; }
}

# usage: kilobytes FILE...
kilobytes() {
    echo "$((($(cat "$@" | wc -c) + 500) / 1000)) KB"
}

# usage: install_versions BUILD    Installs each version in the folder of its name in $scratch.
install_versions() {
    quietly cmake --install "$1" --prefix "$scratch/present"
    [[ -n ${KSTUB_BASELINE:-} ]] || return 0
    versions+=(baseline)
    mkdir "$scratch/source"
    git archive "$KSTUB_BASELINE" | tar -x -C "$scratch/source"
    quietly cmake -S "$scratch/source" -B "$scratch/build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DBUILD_TESTING=OFF -DKSTUB_BUILD_EXAMPLES=OFF
    quietly cmake --build "$scratch/build"
    quietly cmake --install "$scratch/build" --prefix "$scratch/baseline"
}
