#!/usr/bin/env bash
# FetchContent from a git URL, with a shared runtime and a generator that is already built.
source "$(dirname "$0")/common.sh"

need git
need make
generator=${generators[make]}
mkdir upstream
cp -r "$KSTUB_SOURCE"/{CMakeLists.txt,cmake,gen,runtime,templates} upstream
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
succeeds git -C upstream init --initial-branch=main
succeeds git -C upstream add .
succeeds git -C upstream -c user.name=test -c user.email=test@example.invalid commit -m Snapshot

copy_app fetch_content project
# As a variable of the parent's; cross_build.sh gives it on the command line.
edit project/CMakeLists.txt "/^include(FetchContent)/i set(KSTUB_GENERATOR [[$kstubgen]])"
succeeds configure project build "-DKSTUB_URL=file://$PWD/upstream" "${own_options[@]}" \
    -DBUILD_SHARED_LIBS=ON
never_said LibClang
succeeds cmake --build build
app_works build/app
