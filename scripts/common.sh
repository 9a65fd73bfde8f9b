# shellcheck shell=bash
# Sourced by the other scripts. It prints only to stderr, and leaves the working directory alone.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# What it takes to compile every target, with every optional part.
# shellcheck disable=SC2034 # For the callers.
development_packages=(libgtest-dev libtbb-dev libstb-dev libcli11-dev libbenchmark-dev libglm-dev libtweeny-dev
  libeigen3-dev qt6-base-dev pkg-config libsdl2-dev libimgui-dev libgl-dev fonts-inter)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# install_packages [PACKAGE...]: installs whichever are missing of these Debian packages and those of every build.
# Debian's g++ brings the C library and binutils. GCC 16 and CMake 4.4 are newer than Debian's, and come from the PATH.
install_packages() {
  local wanted=(g++ ninja-build libxsimd-dev "$@") missing=() package
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "There is no apt here, so nothing is installed. This needs what Debian calls: ${wanted[*]}"
    return
  fi
  for package in "${wanted[@]}"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  say "Installing with apt: ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "That needs root, and there is no sudo. Ask for: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" update >&2 || say "apt could not refresh all of its lists. Trying with those it has."
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# configure_preset NAME [CMAKE_OPTION...]: configures a preset, and sets $build_dir to its folder.
configure_preset() {
  build_dir=$root/build/presets/$1
  cmake -S "$root" --preset "$1" --log-level=WARNING "${@:2}" >/dev/null
}

# build_preset NAME [CMAKE_OPTION...]: the same, and builds it.
build_preset() {
  configure_preset "$@"
  (cd "$root" && cmake --build --preset "$1" --parallel "$jobs" >&2)
}

# test_preset NAME [CMAKE_OPTION...]: the same, and runs its tests.
test_preset() {
  build_preset "$@"
  ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure --no-tests=error --progress
}
