# shellcheck shell=bash
# For `record` and `record-saves`: leaves the game in $cache/source and $cache/build.

need python3 gcc ld.lld objcopy make autoreconf pkg-config dpkg-source
mkdir -p "$cache"
cache=$(realpath "$cache")

version=3.2.6+ds-1
if [[ ! -d $cache/source ]]; then
  debian_source forky "freeciv=$version"
  check_sha256 "$cache/freeciv_${version%-*}.orig.tar.xz" \
    00ee97fe723d50c9667eb22bebee3f79d3b41ebbb5468919553e52c6f614bd8a
  rm -rf "$cache/unpacking"
  logged unpack dpkg-source --no-copy -x "$cache/freeciv_$version.dsc" "$cache/unpacking"
  mv "$cache/unpacking" "$cache/source"
fi
if [[ ! -e $cache/built ]]; then
  logged build "$here/build.sh" "$cache/source" "$cache/build"
  touch "$cache/built"
fi
