#!/usr/bin/env bash
# one_definition.sh COMPILER: links all of the library's sources with link-time optimization, under which g++
# compares the types and functions that share a name. The library's own build turns that off.
set -euo pipefail
compiler=$1
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mapfile -t sources < <(find src -name '*.cpp')
flags=(-std=c++20 -O0 -fPIC -flto -Wodr -Werror)

# Each level's kernels have a namespace of their own, so one level stands for all.
"$compiler" "${flags[@]}" -Iinclude -Isrc -DLISSOM_LEVEL=LISSOM_SCALAR -shared -flto-partition=none \
  "${sources[@]}" -o "$work/all.so"
