#!/usr/bin/env bash
# Links a watched freeciv-server from a built Freeciv tree and the probe. No game file is edited.
# usage: link.sh SOURCE_DIR BUILD_DIR OUTPUT_BINARY
set -euo pipefail
src=$1 build=$2 out=$3
here=$(dirname "$0")
tmp=$(mktemp -d)
trap 'rm -r "$tmp"' EXIT

read -ra flags <<<"-DHAVE_CONFIG_H $(pkg-config --cflags lua5.4)"
flags+=(-I"$build/gen_headers" -I"$build/common")
for dir in utility common common/aicore common/networking common/scriptcore ai server \
  server/advisors server/generator server/savegame server/scripting dependencies/tinycthread; do
  flags+=(-I"$src/$dir")
done

# Two files are compiled again with entry and exit hooks, and some private functions exposed.
for file in cityturn unithand; do
  gcc "${flags[@]}" -O0 -g -finstrument-functions -c "$src/server/$file.c" -o "$tmp/$file.o"
  objcopy --globalize-symbol=update_city_activity --globalize-symbol=city_build_stuff \
    --globalize-symbol=city_populate --globalize-symbol=city_illness_check \
    --globalize-symbol=city_add_unit --globalize-symbol=worklist_change_build_target "$tmp/$file.o"
done
for file in "$here"/probe/*.c; do
  gcc "${flags[@]}" -O2 -g -Wall -Werror -c "$file" -o "$tmp/probe_$(basename "$file" .c).o"
done

# lld, unlike the GNU linker, also redirects calls made inside the defining object.
mapfile -t wraps < <(sed -n 's/^WRAP([^,]*, \([a-z_]*\),.*/-Wl,--wrap=\1/p' "$here"/probe/*.c)
# Which libraries the server needs depends on what configure found.
read -ra found < <(sed -n 's/^dependency_libs=.\(.*\).$/\1/p' "$build/utility/libcivutility.la")
gcc -fuse-ld=lld "${wraps[@]}" -o "$out" "$build/server/civserver.o" "$tmp"/*.o \
  "$build/server/.libs/libfreeciv-srv.a" "$build/common/.libs/libfreeciv.a" \
  "$build/dependencies/cvercmp/.libs/libcvercmp.a" \
  "${found[@]}" -llua5.4 -lm
