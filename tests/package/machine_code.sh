#!/usr/bin/env bash
# machine_code.sh CHECK [ARGUMENT] FILE...: inspects object files with $NM and $OBJDUMP.
set -euo pipefail

# Fails if a line of the input matches a pattern, or if there is no input.
forbid() {
  awk -v pattern="$1" -v complaint="$2" '
    /^[0-9a-f]+ <.*>:$/ { place = substr($0, 18, 160) }
    $0 ~ pattern && found++ < 10 { print complaint ": " place " " substr($0, 1, 200) }
    END { exit found > 0 || NR == 0 }'
}

disassemble() { "$OBJDUMP" --disassemble --demangle --no-show-raw-insn "$@"; }

# size LIMIT: the code sections add up to fewer bytes than this.
size() {
  local limit=$1 total=0 bytes
  for bytes in $("$OBJDUMP" --section-headers "$2" | awk '$2 ~ /^\.text/ { print $3 }'); do
    total=$((total + 16#$bytes))
  done
  echo "$total bytes of machine code; the limit is $limit"
  ((total > 0 && total < limit))
}

# Every instruction from AVX on starts with v. The others are what a compiler takes first from SSE3 to BMI2.
baseline() {
  local later='v[a-z]|round[sp]|p?blend|pshufb|pm(in|ax)(sd|ud)|pmulld|pmov[sz]x|insertps|popcnt|lzcnt|s[ah][lr]x'
  disassemble "$@" | forbid "^ *[0-9a-f]+:[ \t]+($later)" "Not SSE2"
}

no_avx512() { disassemble "$@" | forbid '%zmm|%k[0-7]|%[xy]mm(1[6-9]|[23][0-9])' "AVX-512"; }

# namespace LEVEL: each function has the level in its name or its template arguments, so the linker cannot pick it for
# another level's. None runs at startup.
namespace() {
  local level=$1
  shift
  "$NM" --defined-only --demangle "$@" | grep -v -e "lissom::detail::$level::" -e __clang_call_terminate |
    forbid ' [TW] |_GLOBAL__sub_I' "Outside lissom::detail::$level"
}

# lacks PATTERN: no symbol matches it.
lacks() { "$NM" --defined-only --demangle "$2" | forbid "$1" "Linked"; }

# Windows aligns the stack to 16 bytes, and g++ does not align it further (GCC bug 54412).
unaligned() { disassemble "$@" | forbid 'vmov(ap[sd]|dqa).*(%[yz]mm.*\(|\(.*%[yz]mm)' "An aligned move"; }

"$@"
