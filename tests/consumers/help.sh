#!/usr/bin/env bash
# The man page and the completion cover every option in --help, and no other.
source "$(dirname "$0")/common.sh"

manual=$KSTUB_SOURCE/packaging/kstubgen.1.in
# shellcheck source=packaging/kstubgen.bash
source "$KSTUB_SOURCE/packaging/kstubgen.bash"

# The completions of the last word, sorted, on one line.
completions() {
    COMP_WORDS=(kstubgen "$@")
    COMP_CWORD=$#
    COMP_LINE=${COMP_WORDS[*]}
    COMP_POINT=${#COMP_LINE}
    _kstubgen || true
    printf '%s\n' "${COMPREPLY[@]}" | sort | xargs
}

option_names() {
    { grep -oE -- '(^|[ ,])--?[a-z][a-z-]*' || true; } | tr -d ' ,' | sort -u
}

help_options() {
    "$kstubgen" "$@" --help | sed -nE 's/^  (-[^ ]*( -[^ ]*)?).*/\1/p' | option_names
}

for command in scan gen check audit unit; do
    expected=$({ help_options "$command" && printf '%s\n' --help --; } | sort | xargs)
    offered=$(completions "$command" -)
    [[ $offered == "$expected" ]] || fail "$command completes '$offered'; its help has '$expected'"
    grep -qx ".B $command" "$manual" || fail "the man page lacks the command $command"
    help_options "$command" >>options
done
help_options >>options
sed -n '/^\.TP/{n;s/\\-/-/g;s/"//g;p}' "$manual" | option_names >documented
succeeds diff documented <(sort -u options)

touch blur.cl main.c notes.txt blas.kstub.json
[[ $(completions s) == scan ]] || fail "commands aren't completed"
[[ $(completions scan '') == 'blur.cl main.c' ]] || fail "sources aren't completed"
[[ $(completions scan -x o) == opencl ]] || fail "languages aren't completed"
[[ $(completions check --manifest '') == blas.kstub.json ]] || fail "manifests aren't completed"
[[ $(completions gen --vulkan = no-c) == no-cluster ]] || fail "settings aren't completed"

if command -v groff >/dev/null; then
    succeeds groff -man -ww -z "$manual" "$KSTUB_SOURCE/packaging/kstub-devices.1.in"
    never_said warning
fi
