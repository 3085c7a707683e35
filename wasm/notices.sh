#!/usr/bin/env bash
# Prints the licence notices of the libraries in the engine, whose sources are in the current folder.
#
#   wasm/notices.sh EMSCRIPTEN-FOLDER
set -euo pipefail

# notice TITLE FILE...
notice() {
  printf '\n\n%s\n\n' "$1"
  cat "${@:2}" | tr -d '\f'
}

# debian_notice NAME PACKAGE FILE...
debian_notice() {
  notice "$1, from Debian's source package $2 $(dpkg-parsechangelog -l "$2/debian/changelog" -S Version)" "${@:3}"
}

cat <<'END'
The engine in this page includes the libraries below.

GMP and MPFR, and their use here, are covered by the GNU Lesser General Public License, version 3 or later. It is given
after them, with the GNU General Public License that it adds to. Their sources are the Debian packages named, which
`apt-get source` fetches. You may change them, link podium with your version, and reverse engineer this page to debug
your changes. podium's source has all that this takes: scripts/one-file builds the page, and docs/one-file.md says how
to use another version of a library.
END
debian_notice GMP gmp <(sed '/licenses/q' gmp/README)
debian_notice MPFR mpfr4 <(sed '/licenses/{N;q}' mpfr4/README)
notice 'The licence of GMP and MPFR' gmp/COPYING.LESSERv3 gmp/COPYINGv3
debian_notice ICU icu icu/LICENSE
debian_notice Expat expat expat/COPYING
debian_notice ISA-L libisal libisal/LICENSE
debian_notice libmd libmd libmd/COPYING
debian_notice Zstandard libzstd libzstd/LICENSE
debian_notice xxHash xxhash xxhash/LICENSE
debian_notice 'zlib and MiniZip' zlib zlib/debian/copyright
notice "Emscripten's runtime" "$1/LICENSE"
notice musl "$1/system/lib/libc/musl/COPYRIGHT"
notice "LLVM's compiler-rt" "$1/system/lib/compiler-rt/LICENSE.TXT"
notice "LLVM's libc++ and libc++abi, under the same licence or this one" \
  <(sed -n '/^Legacy LLVM License/,$p' "$1/system/lib/libcxx/LICENSE.TXT")
