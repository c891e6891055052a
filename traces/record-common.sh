# shellcheck shell=bash
# What all the `record` commands share. Source it after setting `here`.

cache=${RECORDER_CACHE:-${here:?}/.cache}
keyring=${DEBIAN_KEYRING:-/usr/share/keyrings/debian-archive-keyring.gpg}

fail() {
  echo "record: $*" >&2
  exit 2
}

# Committed traces are evidence, so no recording may land among them.
refuse_committed_folder() {
  local traces
  traces=$(realpath "$here/../..")
  [[ $(realpath -m -- "$1")/ != "$traces"/* ]] || fail "$1 is among the committed traces"
}

need() {
  local tool
  for tool; do
    command -v "$tool" >/dev/null || fail "$tool is not installed: see $here/README.md"
  done
}

# logged NAME COMMAND...: runs a command with its output in the cache, shown only if it fails.
logged() {
  local log=$cache/$1.log
  shift
  echo "record: writing $log" >&2
  "$@" >"$log" 2>&1 && return
  tail -n 20 "$log" >&2
  fail "$1 failed: see $log"
}

# Prints DEBIAN_MIRROR, or else the Debian archive that the machine's apt uses.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands the field
  local found=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
  [[ -n $found ]] || fail "apt knows no Debian archive: run 'apt-get update', or set DEBIAN_MIRROR"
  echo "$found"
}

# debian_source SUITE ARGUMENT...: `apt-get source` into the cache, leaving the system's apt alone.
debian_source() {
  local suite=${DEBIAN_SUITE:-$1} state=$cache/apt mirror
  shift
  need apt-get
  mirror=$(debian_mirror) || exit
  mkdir -p "$state/lists/partial" "$state/parts"
  echo "deb-src [signed-by=$keyring] $mirror $suite main" >"$state/sources.list"
  local apt=(apt-get -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Cache=$state"
    -o "Dir::Etc::SourceParts=$state/parts" -o "Dir::State::Lists=$state/lists")
  logged apt-update "${apt[@]}" update --error-on=any
  logged apt-source env -C "$cache" "${apt[@]}" source --download-only "$@"
}

# check_sha256 FILE DIGEST
check_sha256() {
  echo "$2  $1" | sha256sum --check --quiet || fail "$1 is not the file that was recorded from"
}
