# shellcheck shell=bash
# Sourced by the tests, whose one argument is the program. It gives them an X server of their own.
set -euo pipefail

# shellcheck disable=SC2034 # For the tests.
lab=$(realpath "${1:?usage: $0 PATH_TO_LISSOM_LAB}")
work=$(mktemp -d)

# Nothing here may reach the user's desktop, or depend on it.
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER XMODIFIERS LISSOM_SIMD
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: LIBGL_ALWAYS_SOFTWARE=1 LC_ALL=C.UTF-8

clean_up() {
  local job
  for job in $(jobs -pr); do kill "$job" 2>/dev/null || true; done
  wait
  rm -rf "$work"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*" >&2
  tail -n 100 "$work"/*.txt >&2 || true
  exit 1
}

# check WHAT COMMAND...: the command must succeed now.
check() {
  "${@:2}" || fail "$1"
  echo "ok: $1"
}

# await WHAT COMMAND...: the command must come to succeed. The limit only ends a test that has already gone wrong.
await() {
  local deadline=$((SECONDS + 120))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "$1"
    sleep 0.03
  done
}

not() { ! "$@"; }

start_display() {
  local tool
  for tool in Xvfb xdotool xclip; do
    command -v "$tool" >/dev/null || fail "this test needs $tool (Debian's packages: xvfb xdotool xclip)"
  done
  # Xvfb picks a free display, and writes its number when it is ready. -r: a stalled key press must not repeat.
  Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset -r -fbdir "$work" \
    3>"$work/display" 2>"$work/xvfb.txt" &
  await "Xvfb starts" test -s "$work/display"
  DISPLAY=:$(<"$work/display")
  export DISPLAY
}
