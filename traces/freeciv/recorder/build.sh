#!/usr/bin/env bash
# Builds the server's libraries from Freeciv's source. No game file is edited.
# usage: build.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
src=$1 build=$2

mkdir -p "$build"
cd "$build"
if [[ ! -e Makefile ]]; then
  (cd "$src" && autoreconf -fi)
  "$src/configure" --disable-client --enable-fcmp=no --disable-ruledit --disable-freeciv-manual \
    --disable-nls --disable-shared --enable-sys-lua=yes --enable-debug=no --enable-fcdb=no \
    --disable-freeciv-ruleup --enable-mapimg=no --without-readline CFLAGS="-O0 -g"
fi
for dir in gen_headers dependencies utility common ai server; do
  make -j"${JOBS:-1}" -C "$dir"
done
