#!/usr/bin/env bash
# Builds NetHack as BUILD_DIR/libnethack.so and BUILD_DIR/data. No game file is edited.
# usage: build.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
src=$1 build=$2
here=$(dirname "$(realpath "$0")")

cp "$here/exposed.h" "$src/include/recorder-exposed.h"
cat >"$src/sys/unix/hints/recorder" <<'HINTS'
#-PRE
CFLAGS = -O0 -std=gnu17 -fPIC -I../include -DNOTPARMDECL -include recorder-exposed.h
LINK = $(CC)
WINSRC = $(WINTTYSRC)
WINOBJ = $(WINTTYOBJ)
WINLIB = -lncurses
YACC = bison -y
LEX = flex
HINTS
(cd "$src/sys/unix" && sh setup.sh hints/recorder)
make -j"${JOBS:-1}" -C "$src" nethack
make -C "$src/dat" all

mkdir -p "$build"
cp -rT "$src/dat" "$build/data"
gcc -shared -o "$build/libnethack.so" "$src"/src/*.o -lncurses
