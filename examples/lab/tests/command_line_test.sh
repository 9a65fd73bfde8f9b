#!/usr/bin/env bash
# Ease Lab's arguments, its screenshots, and what it says when it cannot run.
source "$(dirname "$0")/harness.sh"

# exits STATUS WORDS ARGUMENT...: the lab ends with that status, and has said those words.
exits() {
  local status=0
  "$lab" "${@:3}" >"$work/output.txt" 2>&1 || status=$?
  ((status == $1)) && grep -qF -- "$2" "$work/output.txt"
}

# is_png FILE WIDTH HEIGHT
is_png() {
  [[ $(od -An -tx1 -N24 "$1" | tr -d ' \n') == 89504e470d0a1a0a0000000d49484452$(printf %08x%08x "$2" "$3") ]]
}

check "--help needs no display" exits 0 "--screenshot" --help
check "a wrong view lists the right ones" exits 2 "race,gallery,chain,follow,coin,particles,editor" --view rase
check "a width past the limit is refused" exits 2 "8192" --width 100000
check "a screenshot needs a name" exits 2 "needs a name" --screenshot ""
check "no display is said plainly" exits 1 "there is no display"
check "and for a screenshot too" exits 1 "xvfb-run" --screenshot "$work/none.png"
check "which leaves no file" not test -e "$work/none.png"
DISPLAY=nonsense check "a bad display is named" exits 1 'there is no display at "nonsense"'

start_display
for view in race gallery chain follow coin particles editor; do
  "$lab" --view "$view" --screenshot "$work/$view.png" --report "$work/$view.report"
  check "$view is a PNG of the default size" is_png "$work/$view.png" 1280 800
  check "$view is the view that was drawn" grep -qx "view=$view" "$work/$view.report"
  xdotool mousemove $((200 + 40 * ${#view})) 300
  "$lab" --view "${view^^}" --screenshot "$work/again.png"
  check "$view repeats to the byte, wherever the mouse is" cmp "$work/$view.png" "$work/again.png"
done
rm "$work/again.png"
check "the seven pictures differ" test "$(cksum "$work"/*.png | cut -d' ' -f1 | sort -u | wc -l)" = 7

check "the race is under way" grep -qx "race.t=0.35" "$work/race.report"
check "the gallery is under way" grep -qx "gallery.t=0.35" "$work/gallery.report"
check "the chain is under way" grep -qx "chain.20 fps=Tinting on frame 35" "$work/chain.report"
check "the coin is under way" grep -qx "coin.pickups=2" "$work/coin.report"

"$lab" --width 1601 --height 901 --screenshot "$work/large.png"
check "a picture may be larger than the screen" is_png "$work/large.png" 1601 901
check "a missing folder is named" exits 1 "cannot write $work/no/such.png" --screenshot "$work/no/such.png"
check "and for the report too" exits 1 "cannot write the report" --report "$work/no/such.txt"
