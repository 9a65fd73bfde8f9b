#!/usr/bin/env bash
# wrong_flags.sh COMPILER CHECK: flags that Lissom cannot work with get one error, which says what it needs.
set -euo pipefail
compiler=$1
cd "$(dirname "$0")/../../include"

# compile HEADER [FLAG...]
compile() {
  LC_ALL=C "$compiler" -I. -std=c++20 -fsyntax-only "${@:2}" -x c++ - <<<"#include <$1>" 2>&1
}

# refuses CAUSE HEADER [FLAG...]
refuses() {
  local cause=$1 message errors
  shift
  message=$(compile "$@") || true
  errors=$(grep 'error:' <<<"$message") || true
  if [[ $errors != *"$cause"* || $errors == *$'\n'* ]]; then
    printf '%s: expected one error, with "%s":\n%.2000s\n' "$*" "$cause" "$message"
    exit 1
  fi
}

old_standard() {
  local header standard
  for header in lissom/*.hpp lissom/*/*.hpp lissom/*/*/*.hpp; do
    refuses 'Lissom needs C++20' "$header" -std=c++17
  done
  for standard in c++98 c++11 c++14; do
    refuses 'Lissom needs C++20' lissom/lissom.hpp -std="$standard"
  done
}

fast_math() {
  local flag
  compile lissom/core/math.hpp -DLISSOM_DETERMINISTIC=1
  # The last is how MSVC marks /fp:fast.
  for flag in -ffast-math -ffinite-math-only -D_M_FP_FAST=1; do
    compile lissom/core/math.hpp -Werror "$flag"
    refuses 'cannot be combined with -ffast-math' lissom/core/math.hpp -DLISSOM_DETERMINISTIC=1 "$flag"
  done
}

# An empty <version> stands in for the 32-bit standard library, which few systems have.
x87() {
  library=$(mktemp -d)
  trap 'rm -rf "$library"' EXIT
  touch "$library/version"
  local target=(lissom/core/config.hpp -m32 -march=i686 -nostdinc -isystem "$library")
  compile "${target[@]}"
  compile "${target[@]}" -DLISSOM_DETERMINISTIC=1 -msse2 -mfpmath=sse
  refuses '-msse2 -mfpmath=sse' "${target[@]}" -DLISSOM_DETERMINISTIC=1
  refuses '-msse2 -mfpmath=sse' "${target[@]}" -DLISSOM_DETERMINISTIC=1 -msse -mfpmath=sse
}

"$2"
