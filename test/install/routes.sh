#!/usr/bin/env bash
# Builds and runs a program outside the checkout, with the lines of doc/installing.md. Each route
# also tries another compiler, setting or neighbour.   usage: routes.sh CASE
# shellcheck disable=SC2317  # the cases are called by name
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
checkout=${here%/test/install}
# shellcheck source=test/project/checks.sh
source "$here/../project/checks.sh"
cp -r "$here"/programs/* "$here/consumer/CMakeLists.txt" "$folder"
cd "$folder"

mapfile -t warnings <"$checkout/cmake/warnings.txt"
warnings+=(-Werror)

# The first block of code in LANGUAGE under a heading.   usage: snippet HEADING LANGUAGE
snippet() {
  awk -v heading="## $1" -v fence="\`\`\`$2" '
    inside && /^```/ { exit }
    inside { print }
    /^## / { under = $0 == heading }
    under && $0 == fence { inside = 1 }' "$checkout/doc/installing.md" | grep .
}

follow() {
  local lines
  lines=$(snippet "$1" sh)
  eval "$lines"
}

# CI must not pass by skipping.   usage: need WHAT COMMAND...
need() {
  "${@:2}" &>/dev/null && return
  echo "This test needs $1."
  if [[ ${CI-} == true ]]; then exit 1; else exit 77; fi
}

# usage: preprocess HEADER [OPTION...]
preprocess() { g++ -E -DCL_TARGET_OPENCL_VERSION=120 -include "$@" -x c++ /dev/null; }

# Follows the manual in a copy of the checkout, which is gone before the result is used.
follow_in_checkout() {
  mkdir checkout
  cp -r "$checkout"/{CMakeLists.txt,cmake,example,include,tool} checkout
  (
    cd checkout
    # As on a new user's machine.
    echo 'set(CMAKE_DISABLE_FIND_PACKAGE_GTest ON)' >without_gtest.cmake
    export CMAKE_TOOLCHAIN_FILE=$PWD/without_gtest.cmake
    follow "$1"
  )
  rm -r checkout
}

# usage: build_with_cmake HEADING SOURCES [CMAKE OPTION...]
build_with_cmake() {
  snippet "$1" cmake >route.cmake
  cmake -S . -B build "-DSOURCES=$2" --trace-redirect=trace --trace "${@:3}"
  cmake --build build --parallel 1
  build/app
}

# usage: build_with_libraries [CMAKE OPTION...]
build_with_libraries() {
  build_with_cmake "Install" library_user.cpp -DWITH_LIBRARIES=ON "-DCMAKE_PREFIX_PATH=$prefix" "$@"
  build/plugin_host build/libplugin.so
}

# The manual's `c++`, with strict warnings and the case's own options.
c++() { "$compiler" "${warnings[@]}" "${options[@]}" "$@"; }
compiler=g++
options=()

# usage: expect_quiet_dependency ITS_FOLDER
expect_quiet_dependency() {
  grep -F "$1/" trace | grep -F -e "$1/CMakeLists.txt(" -e "$1/cmake/" >own_trace
  if grep -iE 'FetchContent|ExternalProject|\((DOWN|UP)LOAD|execute_process' own_trace; then
    fail "as a dependency, it may fetch something"
  fi
  cmake --install build --prefix installed
  if [[ -e installed ]]; then fail "as a dependency, it installs files"; fi
}

# usage: expect_refusal MESSAGE HEADER OPTION...
expect_refusal() {
  if preprocess "upsweep/$2" -std=c++20 -I"$checkout/include" "${@:3}" >/dev/null 2>errors ||
    ! grep -qF "$1" errors; then
    fail "no '$1' with ${*:3}"
  fi
}

# Shared libraries and a plug-in, with g++. Then with the plug-in from clang.
try_find_package() {
  prefix=$folder/prefix
  follow_in_checkout "Install"
  build_with_libraries -DCMAKE_CXX_COMPILER=g++
  need clang++ clang++ --version
  clang++ -std=c++20 -I"$prefix/include" -shared -fPIC -fvisibility=hidden library.cpp -lOpenCL \
    -o build/libplugin.so
  build/app
}

# The same with clang, libc++ for C++23 and macOS's integer types, under a path with a blank. All
# headers are compiled too.
try_archive() {
  need "clang++ with libc++ 16 or later" clang++ -std=c++20 -stdlib=libc++ -E -x c++ - \
    <<<$'#include <version>\n#if _LIBCPP_VERSION < 160000\n#error\n#endif'
  # Mesa's Clover driver aborts any program with libc++ as it is loaded.
  local pocl=/etc/OpenCL/vendors/pocl.icd
  if [[ -e $pocl ]]; then export OCL_ICD_VENDORS=${OCL_ICD_VENDORS-$pocl}; fi
  prefix="$folder/with blank"
  follow_in_checkout "An archive"
  sed -i '1i #include <upsweep/upsweep.hpp>' library_user.cpp
  build_with_libraries -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_STANDARD=23 \
    "-DCMAKE_CXX_FLAGS=-stdlib=libc++ -include $folder/apple_integers.hpp"
}

# C++23 without RTTI, with clang and libstdc++, for OpenCL 2.1.
try_fetch_content() {
  need git git --version
  need clang++ clang++ --version
  git init --quiet --bare repository
  local git=(git --git-dir=repository --work-tree="$checkout" -c user.name=test
    -c user.email=test@example.invalid -c commit.gpgsign=false)
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --no-verify --message "The working tree"
  build_with_cmake "FetchContent" app.cpp "-Dupsweep_url=file://$folder/repository" \
    "-Dupsweep_commit=$("${git[@]}" rev-parse HEAD)" -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_CXX_STANDARD=23 "-DCMAKE_CXX_FLAGS=-fno-rtti -DCL_TARGET_OPENCL_VERSION=210"
  expect_quiet_dependency build/_deps/upsweep-src
}

# Beside Boost.Compute, in a project with warnings that are stricter than the library's own.
try_add_subdirectory() {
  mkdir external
  ln -s "$checkout" external/upsweep
  build_with_cmake "add_subdirectory" "boost_first.cpp;boost_last.cpp" \
    "-DCMAKE_CXX_FLAGS=${warnings[*]} -Wshadow -Wconversion -Wold-style-cast"
  expect_quiet_dependency external/upsweep
}

# Beside the Khronos bindings, from an installed tree that was moved.
try_pkg_config() {
  need pkg-config pkg-config --version
  prefix=$folder/prefix
  follow_in_checkout "Install"
  mv prefix moved
  prefix=$folder/moved
  mv khronos_first.cpp app.cpp
  options=(khronos_last.cpp)
  follow "pkg-config"
  ./app

  mv moved "with blank"
  export PKG_CONFIG_PATH="$folder/with blank/share/pkgconfig"
  echo UPSWEEP_VERSION_{MAJOR,MINOR,PATCH} >version.cpp
  version=$(pkg-config --cflags upsweep | xargs g++ -E -P -include upsweep/version.hpp version.cpp)
  pkg-config --exact-version "${version// /.}" upsweep || fail "its version is not $version"
}

# After other libraries' macros, for OpenCL 1.2, whose header declares nothing newer.
try_compiler_line() {
  ln -s "$checkout" upsweep
  options=(-std=gnu++20 -include others_macros.hpp -DCL_TARGET_OPENCL_VERSION=120)
  follow "A compiler line"
  ./app
}

# The other cases have all headers under these versions, but only some with warnings on.
try_opencl_versions() {
  for version in 200 210 220 300; do
    c++ -std=c++20 -I"$checkout/include" -fsyntax-only "-DCL_TARGET_OPENCL_VERSION=$version" \
      -include upsweep/khronos.hpp -x c++ /dev/null 2>messages || fail "version $version"
    if grep . messages; then fail "version $version has messages"; fi
  done
}

try_refusals() {
  expect_refusal "needs C++20" upsweep.hpp -std=c++17
  expect_refusal "to 120 or more" core/device.hpp -DCL_TARGET_OPENCL_VERSION=110
  expect_refusal "Include <upsweep/upsweep.hpp>" algorithm/fill.hpp -Demit=
}

# Windows's OpenCL library is stood in for by one with the functions of version 1.2.
use_mingw() {
  local tools=x86_64-w64-mingw32
  compiler=$tools-g++-posix
  need "MinGW-w64 with POSIX threads" "$compiler" --version
  # Only these two libraries' headers may come from this system.
  for header in CL/cl.h boost/version.hpp; do
    path=$(preprocess "$header" -M | grep -o "[^ ]*/$header")
    ln -s "${path%/*}" windows
  done
  { echo EXPORTS && preprocess CL/cl.h | grep -oE '\bcl[A-Z][A-Za-z0-9]+' | sort -u; } >OpenCL.def
  "$tools-dlltool" --input-def OpenCL.def --dllname OpenCL.dll --output-lib libOpenCL.a
  ln -s "$checkout" upsweep
  options=(-isystem windows -L.)
}

# Compiles and links for Windows. It is not run.
try_mingw() {
  use_mingw
  options+=(-include windows.h)
  follow "A compiler line"
  [[ -s app.exe ]] || fail "no app.exe"
}

# Runs that program, and those with libraries. Wine is large, so CTest leaves this case out.
try_wine() {
  need Wine wine --version
  try_mingw
  options+=(-std=c++20 -Iupsweep/include)
  c++ -c library.cpp
  for library in linked plugin; do c++ -shared library.o -lOpenCL -o "$library.dll"; done
  c++ library_user.cpp linked.dll -lOpenCL -o library_user.exe
  c++ plugin_host.cpp -o plugin_host.exe
  for library in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do
    cp "$("$compiler" "-print-file-name=$library.dll")" .
  done

  export WINEPREFIX=$folder/wine WINEDEBUG=-all UPSWEEP_CACHE_DIR=José日本 LC_ALL=C.UTF-8
  timeout 300 wine app.exe || fail app.exe
  ls "$UPSWEEP_CACHE_DIR"/binaries/*.upsweep || fail "the cache is not where it was told to be"
  timeout 60 wine plugin_host.exe plugin.dll || fail plugin_host.exe
  timeout 60 wine library_user.exe || fail library_user.exe
  wineserver --kill || true
}

"try_$1"
exit "$status"
