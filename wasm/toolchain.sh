# shellcheck shell=bash
# Fetches emscripten and builds with it. scripts/common.sh must have been read first.

# shellcheck disable=SC2154 # common.sh sets it.
emscripten=$cache/emscripten-4.0.9
# conda-forge pairs this emscripten with a binaryen that is too old for it.
binaryen=$cache/binaryen-121
# shellcheck disable=SC2154 # common.sh sets it.
libraries=$cache/libraries-$(cat "$root"/wasm/{toolchain.sh,libraries.mk,notices.sh} | sha256sum | cut -c 1-16)

with_emscripten() { PATH=$emscripten/bin:$PATH EM_BINARYEN_ROOT=$binaryen "$@"; }

# The folder's name is the package's and its version.
install_from_conda_forge() {
  local name=${1##*/}
  if ! command -v micromamba >/dev/null; then
    say "this needs micromamba, to fetch $name from conda-forge; install it, and try again"
    return 1
  fi
  say "installing $name in $cache"
  quietly micromamba create -y -p "$1" --override-channels -c conda-forge "${name/-/=}"
}

# Unpacks each library under its package's name. libraries.mk names files of Debian 12's versions, so that release is
# asked for, from the archive that this machine uses. apt's own lists are left alone.
fetch_sources() {
  local archive package folder packages=(expat gmp icu libisal libmd libzstd mpfr4 xxhash zlib)
  # shellcheck disable=SC1091,SC2016 # The file is the system's, and the field is apt's.
  archive=$(source /etc/os-release && [[ $ID == debian ]] &&
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $VERSION_CODENAME" 'Component: main' | sed -n 1p) || true
  if [[ -z $archive ]]; then
    say "the libraries' sources come from Debian's archive, which is not among this machine's sources; build on Debian"
    return 1
  fi
  mkdir -p apt/lists/partial
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive bookworm main" >apt/sources.list
  local apt=(apt-get -q -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o Acquire::Retries=3)
  quietly "${apt[@]}" update
  quietly "${apt[@]}" source "${packages[@]}"
  for package in "${packages[@]}"; do
    for folder in "$package"-*/; do mv "$folder" "$package"; done
  done
}

build_libraries() {
  say "building the libraries for WebAssembly in $1"
  mkdir -p "$1/sources"
  cd "$1/sources" || return
  fetch_sources
  quietly with_emscripten make -s -j "$(nproc)" -f "$root/wasm/libraries.mk"
  bash "$root/wasm/notices.sh" "$emscripten"/lib/emscripten-* >../notices.txt
  mv libraries.a include ..
  cd .. && rm -rf sources
}

# build_wasm TARGET...: builds targets of wasm/CMakeLists.txt in build-wasm/.
build_wasm() {
  need build wasm
  cached "$emscripten" install_from_conda_forge
  cached "$binaryen" install_from_conda_forge
  cached "$libraries" build_libraries
  say "building $* in build-wasm/"
  quietly with_emscripten emcmake cmake -S "$root/wasm" -B "$root/build-wasm" -G Ninja "-DLIBRARIES=$libraries"
  quietly with_emscripten cmake --build "$root/build-wasm" --parallel "$(nproc)" --target "$@"
}
