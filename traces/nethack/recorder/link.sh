#!/usr/bin/env bash
# Links the probe in front of the game as BUILD_DIR/nethack. The library supplies `main`.
# usage: link.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
src=$1 build=$2

# shellcheck disable=SC2016 # the dynamic linker expands $ORIGIN
gcc -O0 -g -std=gnu17 -Wall -Wextra -Werror -isystem "$src/include" -rdynamic \
  -o "$build/nethack" "$(dirname "$0")"/probe/*.c -L"$build" -lnethack -ldl -Wl,-rpath,'$ORIGIN'
