# shellcheck shell=bash
# What the other scripts share. Everything here talks on standard error, and leaves standard input unread.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/podium

say() { echo "${0##*/}: $*" >&2; }

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  echo "$output" >&2
  return 1
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_present() {
  case $1 in
  command:*) command -v "${1#*:}" ;;
  module:*) pkg-config --exists "${1#*:}" ;;
  header:*) echo "#include <${1#*:}>" | cc -E - ;;
  runtime:*) compgen -G "$(clang -print-runtime-dir)/libclang_rt.${1#*:}*" ;;
  # Root runs Chromium without a sandbox. Others need a user namespace, which a chroot forbids, or its setuid helper.
  sandbox:*) ((EUID == 0)) || unshare --user true || [[ -u /usr/lib/chromium/chrome-sandbox ]] ;;
  esac >/dev/null 2>&1
}

# Prints the packages for these jobs that are missing.
missing_packages() {
  local job package probe installed=''
  # shellcheck disable=SC2016 # The fields are dpkg's, not the shell's.
  if has_apt; then installed=" $(dpkg-query -W -f '${db:Status-Status}:${Package} ') "; fi
  while read -r job package probe; do
    [[ " $* " == *" $job "* && $installed != *" installed:$package "* ]] || continue
    if is_present "$probe"; then
      continue
    elif has_apt; then
      echo "$package"
    else
      echo "the ${probe%%:*} ${probe#*:} (Debian's $package)"
    fi
  done <"$root/scripts/packages.txt" | sort -u
}

# need JOB...: installs what scripts/packages.txt lists for the jobs.
need() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  if ! has_apt; then
    say "install these with your system's package manager, and try again:"
    printf '  %s\n' "${missing[@]}" >&2
    return 1
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "packages are missing; as root, run: apt-get install ${missing[*]}"
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  say "installing ${missing[*]}"
  # One stale source fails the update, though the others may well have what is needed.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# cached FOLDER FUNCTION: has the function fill the folder, unless it once did so to the end.
cached() (
  mkdir -p "$cache"
  exec 9>"$cache/lock"
  flock 9
  [[ ! -f $1/finished ]] || return 0
  rm -rf "$1"
  "$2" "$1"
  touch "$1/finished"
)

# configure FOLDER [CMAKE OPTION...]
configure() { quietly cmake -S "$root" -B "$root/$1" -G Ninja "${@:2}"; }

# Whether the first file is missing, or older than something among the rest.
is_stale() { [[ ! -e $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]; }

# Builds the front end in web/dist, unless it is up to date. Without that, CMake leaves the server out.
build_web() (
  cd "$root/web" || return
  if is_stale node_modules/.package-lock.json package-lock.json; then
    say "installing the front end's packages in web/node_modules/"
    quietly npm ci --no-audit --no-fund || return
  fi
  if is_stale dist/guest.html src build.mjs package-lock.json ../examples ../src/write/html/page.css; then quietly npm run build; fi
)

# The build that scripts/run and scripts/package share. Without tests, it has link-time optimisation.
release=build-release
configure_release() {
  [[ ! -f $root/$release/build.ninja ]] || return 0
  say "building podium in $release/"
  configure "$release" -DBUILD_TESTING=OFF
}

# The same with the server. Its libraries may have come since the build was configured.
configure_release_with_server() {
  need build serve
  build_web
  configure_release
  grep -q podium-server "$root/$release/build.ninja" || configure "$release"
}
