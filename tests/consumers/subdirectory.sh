#!/usr/bin/env bash
# add_subdirectory builds the generator and the runtime, and leaves the parent as it was.
source "$(dirname "$0")/common.sh"

copy_app add_subdirectory project
succeeds configure project build "-DKSTUB_SOURCE=$KSTUB_SOURCE" "${own_options[@]}"
succeeds cmake --build build
app_works build/app
builds_nothing build

succeeds grep -A4 '^build CMakeFiles/app.dir/main.c.o' build/build.ninja
said INCLUDES
never_said 'FLAGS|DEFINES'
fails grep -E '^(CMAKE_BUILD_TYPE:STRING=.|CPACK_|CRITERION)' build/CMakeCache.txt
succeeds ctest --test-dir build --show-only
said 'Total Tests: 0'
for folder in tests examples bench; do
    [[ ! -e build/kstub/$folder ]] || fail "the parent builds our $folder"
done
succeeds cmake --install build --prefix installed
[[ ! -e installed ]] || fail "the parent installs our files"
