#!/usr/bin/env bash
# add_subdirectory builds the generator and the runtime, and leaves the parent as it was.
source "$(dirname "$0")/common.sh"

need make
copy_app add_subdirectory project
generator=${generators[make]}
succeeds configure project build "-DKSTUB_SOURCE=$KSTUB_SOURCE" "${own_options[@]}"
succeeds cmake --build build
app_works build/app
builds_nothing build

succeeds cat build/CMakeFiles/app.dir/flags.make
never_said ' -(W|O|std|D|f)'
succeeds cat build/CMakeCache.txt
never_said 'CMAKE_BUILD_TYPE:STRING=[A-Z]|CPACK_|CRITERION'
succeeds ctest --test-dir build --show-only
said 'Total Tests: 0'
for folder in tests examples bench; do
    [[ ! -e build/kstub/$folder ]] || fail "the parent builds our $folder"
done
succeeds cmake --install build --prefix installed
[[ ! -e installed ]] || fail "the parent installs our files"
