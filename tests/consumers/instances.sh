#!/usr/bin/env bash
# An instance that only <<<>>> makes runs, and a kernel of newer architectures fails by name.
source "$(dirname "$0")/common.sh"

succeeds configure "$here/inputs/instances" build
succeeds cmake --build build
succeeds build/app
said "filled with 21"
said "kernel 'newer'.*architecture"
