#!/usr/bin/env bash
# consume.sh WAY BUILD_DIR COMPILER DETERMINISTIC XSIMD_DIR: builds and runs tests/consumer, which gets Lissom that way.
set -euo pipefail
way=$1 build=$2 compiler=$3 deterministic=$4 xsimd=$5
root=$(cd "$(dirname "$0")/../.." && pwd)
consumer=$root/tests/consumer
strict=(-fno-exceptions -fno-rtti -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror)

work=$build/consumers/$way
rm -rf "$work"
mkdir -p "$work"
cd "$work"

# The tree is moved, to show that nothing in it names the place where it was installed.
install_package() {
  cmake --install "$build" --prefix "$work/installed" >/dev/null
  mv installed moved
}

# Under LISSOM_DETERMINISTIC, and only then, a consumer's flags must carry the macro and forbid contraction.
check_flags() {
  local flag
  for flag in -DLISSOM_DETERMINISTIC=1 -ffp-contract=off; do
    [[ $(grep -c -e "$flag" <<<"$1") == "$deterministic" ]] || { echo "Wrong about $flag: $1" && exit 1; }
  done
  if grep -E -e ' -m(avx|fma|no-sse)|xsimd' <<<"$1"; then echo "Private flags have leaked." && exit 1; fi
}

# run_project FLAGS [CMAKE_OPTION...]
run_project() {
  cmake -S "$consumer" -B build -DWAY="$way" -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="${strict[*]} $1" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DLISSOM_DETERMINISTIC="$deterministic" -DLISSOM_XSIMD_INCLUDE_DIR="$xsimd" \
    --no-warn-unused-cli "${@:2}"
  check_flags "$(grep -m1 '"command".*/plain.dir/' build/compile_commands.json)"
  cmake --build build --parallel 2
  ctest --test-dir build --output-on-failure --no-tests=error
}

case $way in
find_package)
  install_package
  run_project "" -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_BUILD_TYPE=Release
  ;;
pkg-config)
  install_package
  PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name lissom.pc)")
  export PKG_CONFIG_PATH
  read -ra flags < <(pkg-config --cflags --libs 'lissom >= 0.1')
  check_flags "${flags[*]}"
  "$compiler" -std=c++20 "${strict[@]}" "$consumer"/{main,values}.cpp "${flags[@]}" -o plain
  ./plain
  ;;
FetchContent)
  # This clones the last commit. It also stands for a processor that has no SIMD level.
  run_project "" -DREPOSITORY="file://$root" -DLISSOM_SIMD_KERNELS=OFF
  ;;
add_subdirectory)
  # A parent with every setting that could harm the library.
  harmful=-march=native
  ((deterministic)) || harmful+=" -ffast-math"
  run_project "$harmful" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -DBUILD_SHARED_LIBS=ON
  ;;
*) echo "Unknown way: $way" && exit 1 ;;
esac
