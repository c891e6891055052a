# shellcheck shell=bash
# For the `record` commands whose original is a Debian binary. Source it after setting `here`.
# The game and its libraries are unpacked into the cache, so the machine's packages stay as they are.

# An unpacked system is too much to keep under traces/, which `sametick verify` searches.
: "${RECORDER_CACHE:=${here:?}/../../../target/recorders/$(basename "$(dirname "$here")")}"
RECORDER_CACHE=$(realpath -m -- "$RECORDER_CACHE")
# shellcheck source-path=SCRIPTDIR source=record-common.sh
source "$here/../../record-common.sh"
root=$cache/root

# fetch_root PACKAGE[=VERSION]...
# Unpacks the packages and their dependencies into `root`. No package's scripts are run.
fetch_root() (
  local mirror archive
  need apt-get dpkg-deb flock
  mkdir -p "$cache"
  exec 9>"$cache/lock"
  flock 9
  [[ -f $cache/packages && $(<"$cache/packages") == "$*" ]] && return
  local state=$cache/apt suite=${DEBIAN_SUITE:-forky}
  mirror=$(debian_mirror) || exit
  mkdir -p "$state"/{lists/partial,archives/partial,none}
  : >"$state/status"
  echo "deb [arch=amd64 signed-by=$keyring] $mirror $suite main" >"$state/sources.list"
  local private=(
    -q -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/none"
    -o "Dir::Etc::preferences=$state/none/preferences" -o "Dir::Etc::preferencesparts=$state/none"
    -o Acquire::Languages=none -o Acquire::IndexTargets::deb::DEP-11::DefaultEnabled=false
  )
  logged apt-update apt-get "${private[@]}" update --error-on=any
  logged apt-download apt-get "${private[@]}" install --download-only --no-install-recommends \
    --yes base-files dash "$@"
  echo "record: unpacking into $root" >&2
  rm -rf "$cache/packages" "$root"
  for archive in "$state"/archives/*.deb; do
    dpkg-deb --extract "$archive" "$root"
  done
  mkdir -p "$root"/{dev,proc,tmp,recorder,out}
  echo "$*" >"$cache/packages"
  rm -rf "$state"
)

# run_in_root OUT COMMAND...
# Runs the command inside `root`, in /recorder and with OUT at /out. It has no network, and
# whatever it starts ends with it.
run_in_root() {
  PATH=$PATH:/usr/sbin
  need unshare ip
  mkdir -p -- "$1" || fail "cannot make $1"
  # shellcheck disable=SC2016 # the inner shell expands these
  unshare --map-root-user --mount --net --pid --kill-child bash -ec '
    root=$1
    ip link set lo up
    mount --rbind /dev "$root/dev"
    mount -t proc proc "$root/proc"
    mount -t tmpfs tmpfs "$root/tmp"
    mount --bind -o ro "$2" "$root/recorder"
    mount --bind "$3" "$root/out"
    shift 3
    trap "exit 130" INT TERM # the first process of a namespace gets only the signals it traps
    env -i PATH=/usr/sbin:/usr/bin:/usr/games LANG=C.UTF-8 PYTHONDONTWRITEBYTECODE=1 \
      "$(command -v unshare)" --root="$root" --wd=/recorder "$@" &
    wait $!
  ' record "$root" "$here" "$@"
}
