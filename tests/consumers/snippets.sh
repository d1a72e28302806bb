#!/usr/bin/env bash
# usage: snippets.sh readme|getting_started
# Builds and runs a page's snippets. The block named 'output' is what the program must print.
source "$(dirname "$0")/common.sh"

extract() {
    "$KSTUB_SOURCE/tests/support/extract-snippets" "$KSTUB_SOURCE/$1" "$2"
    [[ -n $(ls "$2") ]] || fail "$1 marks no snippet"
}

extract docs/getting-started.md project
if [[ $1 == readme ]]; then
    # The README shows a part of the project, and leaves the rest to the longer page.
    rm project/output
    extract README.md project
fi

succeeds configure project build '-DCMAKE_C_FLAGS=-Wall -Wextra -Werror'
succeeds cmake --build build
succeeds build/app
[[ ! -e project/output ]] || diff "$log" project/output || fail "the page shows another output"

# The page goes on to run the CUDA variant on the emulator.
if [[ $1 == getting_started ]] && compgen -c clang | grep -E '^clang(-[0-9]+)?$' >/dev/null; then
    succeeds cmake -S project -B build -DKSTUB_EMULATE=ON
    succeeds cmake --build build
    succeeds env KSTUB_DEVICE=emulator build/app
    diff "$log" project/output || fail "the emulator gives another output"
fi

# The page shows a mistake as a patch, and the start of the message that it earns.
if [[ $1 == getting_started ]]; then
    replaced=$(sed -n 's/^-//p' project/mistake)
    text=$(<project/main.c)
    printf '%s\n' "${text/"$replaced"/"$(sed -n 's/^+//p' project/mistake)"}" >project/main.c
    edit project/main.c ''
    fails cmake --build build
    grep -qF "$(head -n 1 project/message)" "$log" || fail "the page shows another message"
fi
