# shellcheck shell=bash
# Sourced by the recorders whose original is a Debian binary. The game and its libraries are
# unpacked into a folder of their own, so the machine's packages stay as they are.

fail() {
  echo "record: $*" >&2
  exit 2
}

# Prints DEBIAN_MIRROR, or else the Debian archive that the machine's apt uses.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands the field
  local found=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
  [[ -n $found ]] || fail "apt knows no Debian archive: run 'apt-get update', or set DEBIAN_MIRROR"
  echo "$found"
}

# fetch_root CACHE PACKAGE[=VERSION]...
# Unpacks the packages and their dependencies into CACHE/root. No package's scripts are run.
fetch_root() (
  local cache=$1 mirror archive
  shift
  mkdir -p "$cache"
  exec 9>"$cache/lock"
  flock 9
  [[ -f $cache/packages && $(<"$cache/packages") == "$*" ]] && return
  local apt=$cache/apt suite=${DEBIAN_SUITE:-forky}
  local keyring=${DEBIAN_KEYRING:-/usr/share/keyrings/debian-archive-keyring.gpg}
  mirror=$(debian_mirror) || exit
  mkdir -p "$apt"/{lists/partial,archives/partial,none}
  : >"$apt/status"
  echo "deb [arch=amd64 signed-by=$keyring] $mirror $suite main" >"$apt/sources.list"
  local private=(
    -q -o "Dir::State=$apt" -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt"
    -o "Dir::Etc::sourcelist=$apt/sources.list" -o "Dir::Etc::sourceparts=$apt/none"
    -o "Dir::Etc::preferences=$apt/none/preferences" -o "Dir::Etc::preferencesparts=$apt/none"
    -o Acquire::Languages=none -o Acquire::IndexTargets::deb::DEP-11::DefaultEnabled=false
  )
  apt-get "${private[@]}" update --error-on=any >&2 || fail "cannot read the index of $suite"
  apt-get "${private[@]}" install --download-only --no-install-recommends --yes \
    base-files dash "$@" >&2 ||
    fail "cannot fetch $* from $suite: set DEBIAN_MIRROR and DEBIAN_SUITE to an archive that has them"
  rm -rf "$cache/packages" "$cache/root"
  for archive in "$apt"/archives/*.deb; do
    dpkg-deb --extract "$archive" "$cache/root"
  done
  mkdir -p "$cache"/root/{dev,proc,tmp,recorder,out}
  echo "$*" >"$cache/packages"
  rm -rf "$apt"
)

# output_folder FOLDER
# Makes the folder and prints its full path. Refuses one among the committed traces.
output_folder() {
  local traces folder
  traces=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
  folder=$(realpath --canonicalize-missing -- "$1")
  [[ $folder/ != "$traces"/* ]] || fail "$1 is among the committed traces: choose another folder"
  mkdir -p "$folder" || fail "cannot make $1"
  echo "$folder"
}

# run_in_root ROOT RECORDER OUT COMMAND...
# Runs the command inside ROOT, in /recorder and with OUT at /out. It has no network, and
# whatever it starts ends with it.
run_in_root() {
  # shellcheck disable=SC2016 # the inner shell expands these
  PATH=$PATH:/usr/sbin unshare --map-root-user --mount --net --pid --kill-child bash -ec '
    root=$1
    ip link set lo up
    mount --rbind /dev "$root/dev"
    mount -t proc proc "$root/proc"
    mount -t tmpfs tmpfs "$root/tmp"
    mount --bind -o ro "$2" "$root/recorder"
    mount --bind "$3" "$root/out"
    shift 3
    exec env -i PATH=/usr/sbin:/usr/bin:/usr/games LANG=C.UTF-8 PYTHONDONTWRITEBYTECODE=1 \
      "$(command -v unshare)" --root="$root" --wd=/recorder "$@"
  ' record "$@"
}
