#!/usr/bin/env bash
# Builds the server's libraries from Freeciv's source. No game file is edited.
# usage: build.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
src=$1 build=$2
here=$(dirname "$(realpath "$0")")

mkdir -p "$build"
cd "$build"
if [[ ! -e Makefile ]]; then
  (cd "$src" && autoreconf -fi)
  "$src/configure" --disable-client --enable-fcmp=no --disable-ruledit --disable-freeciv-manual \
    --disable-nls --disable-shared --enable-sys-lua=yes --enable-debug=no --enable-fcdb=no \
    --disable-freeciv-ruleup --enable-mapimg=no --without-readline CFLAGS="-O0 -g"
fi
for dir in gen_headers dependencies utility common; do
  make -j"${JOBS:-1}" -C "$dir"
done

cp "$here/precompiled.h" .
gcc -O0 -g -fomit-frame-pointer -DHAVE_CONFIG_H -Igen_headers -Icommon \
  -I"$src"/{utility,common,common/aicore,common/networking,dependencies/tinycthread} precompiled.h
for dir in ai server; do
  make -j"${JOBS:-1}" -C "$dir" CC="gcc -Winvalid-pch -include $build/precompiled.h"
done
