#!/usr/bin/env bash
# wrong_calls.sh COMPILER [FLAG...]: each likely mistake gets one error, which names its cause and fits on a screen.
set -euo pipefail
compiler=("$@")
most_lines=50
status=0

compile() {
  LC_ALL=C "${compiler[@]}" -std=c++20 -fsyntax-only -x c++ - 2>&1 <<END
#include <lissom/lissom.hpp>
using namespace lissom;
void use(float (&t)[8], float (&out)[8], const float (&fixed)[8], double (&wide)[8], Rgba8 (&colors)[8]) { $1; }
END
}

# refuses CALL CAUSE
refuses() {
  local message errors lines
  message=$(compile "$1") || true
  errors=$(grep -c 'error:' <<<"$message") || true
  lines=$(wc -l <<<"$message")
  echo "$1: $errors error(s) in $lines lines"
  if ((errors != 1 || lines > most_lines)) || ! grep -qE "$2" <<<"$message"; then
    printf 'Expected one error about %s in %d lines at most:\n%s\n' "$2" "$most_lines" "$message" | cut -c1-200
    status=1
  fi
}

compile 'ease(Out<Cubic>{}, t, out)'
refuses 'ease(42, t, out)' '[Cc]urve'
refuses 'ease(Cubic{}, t, fixed)' '[Oo]utput|Writable'
refuses 'ease(Cubic{}, t, wide)' '[Oo]utput'
refuses 'ease(Cubic{}, t, 0.F, 1.F, colors)' 'EndFor'
refuses 'Cubic{}(1)' 'Real|float'
refuses 'Out<int> curve' 'Curve'
refuses 'constexpr Power curve{-1.0}' 'misuse'

tween='Tween{0.F, 1.F, 1}'
compile "TweenPool pool; pool.start($tween, out); pool.start($tween, std::span(out), Stagger{0.1})"
refuses "TweenPool{}.start($tween, std::vector<float>(8), Stagger{0.1})" 'temporary range'
refuses "TweenPool{}.start($tween, out[0])" "tween's target is a pointer"
refuses 'TweenPool{}.start(tween_to(1.F, 1), [](float) {})' 'read their target'
refuses 'TweenPool{}.start(punch(1.F, 1), &colors[0])' 'has the type of its value'
refuses 'TweenPool{}.start(shake(Rgba8{}, 1), &colors[0])' 'add numbers'
refuses 'TweenPool{}.start(Cubic{}, &out[0])' 'this is no tween'
refuses 'TweenPool{}.wait(1, [](int) {})' 'takes no arguments'
refuses "Timeline{}.then($tween, &fixed[0])" "tween's target is a pointer"
refuses "Timeline{}.stagger($tween, std::vector<float>(8), 0.1)" 'temporary range'
exit "$status"
