#!/usr/bin/env bash
# Drives the real window with real key and mouse events. It judges by the window's title, the screen's pixels, the
# clipboard, the exit status and the numbers in --report. Every wait is for a condition.
# shellcheck disable=SC2016 # Some of the text that is typed looks like an expansion.
source "$(dirname "$0")/harness.sh"

report=$work/report.txt

value() { awk -v key="$1=" 'index($0, key) == 1 { print substr($0, length(key) + 1) }' "$report"; }
is() { [[ $(value "$1") == "$2" ]]; }
has() { [[ $(value "$1") == *"$2"* ]]; }
titled() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }
clipboard() { timeout 20 xclip -o -selection clipboard 2>/dev/null; }
clipboard_is() { [[ $(clipboard) == "$1" ]]; }
clipboard_matches() { [[ $(clipboard) =~ ^$1$ ]]; }
screen() { cksum <"$work/Xvfb_screen0"; }
screen_differs_from() { [[ $(screen) != "$1" ]]; }

# holds CONDITION: an awk condition on the numbers of one frame, which it finds in v["name"].
holds() {
  awk -F= "function near(a, b, by) { return a - b <= by && b - a <= by }
    { v[\$1] = \$2 } END { exit !(${1//$'\n'/}) }" "$report"
}

expect() {
  await "$@"
  echo "ok: $1"
}

pass_frames() { await "frames are drawn" holds "v[\"frame\"] >= $(value frame) + $1"; }

screen_is_still() {
  local before
  before=$(screen)
  pass_frames 5
  not screen_differs_from "$before"
}

# place CONTROL [X Y]: the pixel at those percentages of the control's box.
place() {
  local left top right bottom
  read -r left top right bottom <<<"$(value "box.$1")"
  echo $((left + (right - left) * ${2:-50} / 100)) $((top + (bottom - top) * ${3:-50} / 100))
}

move_to() { xdotool mousemove --window "$window" "${1% *}" "${1#* }"; }

point() {
  await "there is a control \"$1\"" has "box.$1" " "
  move_to "$(place "$@")"
}

click() {
  point "$@"
  xdotool click 1
}

# drag CONTROL X Y: from its middle.
drag() {
  point "$1"
  local goal
  goal=$(place "$@")
  xdotool mousedown 1
  move_to "$goal"
  xdotool mouseup 1
}

show() {
  click "tab $1"
  await "a click on its tab shows $1" titled "Ease Lab: $1"
  await "$1 is drawn" is view "$1"
  pass_frames 2
}

retype() {
  click curve 95 50
  xdotool key ctrl+a type -- "$1"
}

paste_in() {
  xclip -quiet -selection clipboard < <(printf %s "$1") >/dev/null 2>&1 &
  await "the clipboard is filled" clipboard_is "$1"
  click curve 95 50
  xdotool key ctrl+a ctrl+v
}

find_window() { window=$(xdotool search --onlyvisible --name "^Ease Lab: "); }

test_keys() {
  check "it starts in the race" titled "Ease Lab: race"
  expect "the picture moves" screen_differs_from "$(screen)"
  xdotool key space
  expect "Space pauses" titled "Ease Lab: race (paused)"
  expect "the picture stands still" screen_is_still
  xdotool key space
  expect "Space resumes" titled "Ease Lab: race"
  expect "the picture moves again" screen_differs_from "$(screen)"
  for view in gallery chain follow coin particles editor race; do
    xdotool key Tab
    expect "Tab goes to $view" titled "Ease Lab: $view"
  done
  xdotool key shift+Tab
  expect "Shift+Tab goes back" titled "Ease Lab: editor"
}

test_race() {
  show race
  expect "t goes out" holds 'v["race.t"] > 0.8'
  expect "and comes back" holds 'v["race.t"] < 0.2'
  xdotool key space
  drag graph 105 50
  expect "a drag past the graph's end stops at 1" is race.t 1
  check "the needles end at 60 and 420 degrees, with no health" \
    holds 'v["race.The long way"] == 60 && v["race.The short way"] == 420 && v["race.health"] == 0'
  drag graph -30 50
  expect "a drag past its start stops at 0" is race.t 0
  drag graph 30 50
  expect "a drag sets t" holds 'near(v["race.t"], 0.3, 0.02)'
  check "the tracks show t, t^2, 1 - (1 - t)^2, 3t^2 - 2t^3 and 4t^3" holds '(t = v["race.t"]) &&
    near(v["race.value0"], t, 1e-6) && near(v["race.value1"], t^2, 1e-6) &&
    near(v["race.value2"], 1 - (1 - t)^2, 1e-6) && near(v["race.value3"], 3 * t^2 - 2 * t^3, 1e-6) &&
    near(v["race.value4"], 4 * t^3, 1e-6)'
  click Slope
  expect "the graph shows slopes" holds 'v["race.dot0"] == 1 && near(v["race.dot1"], 2 * v["race.t"], 1e-6)'

  click add
  expect "the picker's field takes the focus" is typing yes
  xdotool type "easeOutQaud" && xdotool key Return
  expect "a misspelled curve gets the parser's message" has race.message "easeOutQaud"
  expect "and the field keeps the focus" is typing yes
  xdotool key ctrl+a type "Back.Out (3)" && xdotool key Return
  expect "a typed curve joins the race" is race.name5 "back.out(3)"
  click add
  await "the picker opens" is typing yes
  click bounce.out
  expect "a picked curve joins the race" is race.name6 bounce.out
  xdotool key Escape
  expect "Esc closes the picker" has box.graph " "
  click "remove 0"
  expect "a track can be removed" holds 'v["race.tracks"] == 6 && v["race.name0"] == "quad.in"'
  xdotool key space
}

test_gallery() {
  show gallery
  check "there are eleven cards" is gallery.cards 11
  click In-out && click Elastic
  expect "a click opens the card, in the chips' form" is gallery.open elastic.inOut
  drag Duration -20 50
  expect "the slider sets the duration" is gallery.duration 0.1
  click ghosts
  expect "the ghosts can be turned off" is gallery.ghosts 0
  click Once
  expect "once plays to the end" holds 'v["gallery.stopped"] == "yes" && v["gallery.t"] == 1'
  expect "and stays there" screen_is_still
  click Loop
  expect "a loop plays on" is gallery.stopped no
  xdotool key Escape
  expect "Esc closes the card" is gallery.open none
}

# On frames 40 and 10; and whenever one lane is seen to have ended, all have.
lanes_have_ended() {
  local lanes
  lanes=$(grep '^chain\..*Ended' "$report") || return 1
  [[ $lanes == *"Full rate="*"20 fps=Ended on frame 40"*"5 fps=Ended on frame 10" ]] || fail "lanes ended apart: $lanes"
}

test_chain() {
  show chain
  expect "the three lanes end together" lanes_have_ended
}

dots_are_at_the_mouse() {
  (($(grep -cE "^follow.(Half|Spring).*=$(place stage 20 80)$" "$report") == 4))
}

test_follow() {
  show follow
  check "a fixed share leaves 0.9^15 and 0.9^72 of the gap, and follow 0.9^30 at both rates" holds '
    near(v["follow.A fixed share per frame at 30"], 0.9^15, 1e-8) && near(v["follow.follow at 30"], 0.9^30, 1e-8) &&
    near(v["follow.A fixed share per frame at 144"], 0.9^72, 1e-8) && near(v["follow.follow at 144"], 0.9^30, 1e-8)'
  point stage 20 80
  expect "all four dots reach the mouse" dots_are_at_the_mouse
}

test_coin() {
  show coin
  click coin -60 50
  click coin
  expect "a click on the coin scores, and one beside it does not" \
    holds 'v["coin.score"] == 10 && v["coin.shown"] == 10 && v["coin.tweens"] == 0'
  xdotool key space click --repeat 7 --delay 1 1
  expect "no quick click is lost" is coin.score 80
  check "and none makes the score jump" holds 'v["coin.shown"] == 10 && v["coin.pickups"] == 7'
  xdotool key space
  expect "the score arrives, a new coin is there, and the pool is empty" \
    holds 'v["coin.shown"] == 80 && v["coin.scale"] == 1 && v["coin.tweens"] == 0 && v["coin.pickups"] == 0'
}

test_particles() {
  show particles
  xdotool key space
  click 1k
  await "the fountain shrinks" is particles.count 1000
  local best size
  best=$(value particles.level) size=$(value particles.first_size)
  for path in scalar "$best" Apart; do
    click "$path"
    await "$path is chosen" is particles.path "$path"
    pass_frames 2
    check "$path runs on its level" is particles.level "${path/Apart/$best}"
    check "$path gives the same size, and two times" \
      holds "near(v[\"particles.first_size\"], $size, 1e-3) &&
        v[\"particles.Easing\"] > 0 && v[\"particles.Drawing\"] > 0"
  done
  click 1M
  expect "a million particles are drawn" is particles.count 1000000
  xdotool key space
  click 1k
}

test_editor() {
  show editor
  retype "steps( 4, jump-start )"
  expect "typed text becomes the curve" is editor.curve "steps(4, jump-start)"
  check "its three spaces did not pause" titled "Ease Lab: editor"
  retype '%s%n##x$y'
  expect "text stays text" is editor.typed '%s%n##x$y'
  check "bad text gets a message" has editor.message "position 0"
  check "and the last good curve stays" is editor.curve "steps(4, jump-start)"
  for key in Escape Tab; do
    click curve
    await "the field has the focus" is typing yes
    xdotool key "$key"
    expect "$key leaves the field" is typing no
    pass_frames 2
    check "and keeps the text and the view" holds 'v["view"] == "editor" && v["editor.typed"] == "%s%n##x$y"'
  done

  paste_in $'linear(0,\r\n0.25\n75%,\t1)'
  expect "pasted lines stay apart" is editor.curve "linear(0, 0.25 75%, 1)"
  paste_in "Bézier → 曲線"
  expect "text in any script is kept" is editor.typed "Bézier → 曲線"
  retype "steps(200)"
  expect "a curve that cannot be baked is still shown" \
    holds 'v["editor.curve"] == "steps(200)" && v["editor.pieces"] == 0'

  retype "easeOutQuad"
  await "another library's name is read" is editor.curve quad.out
  click "copy C++"
  expect "C++ is copied" clipboard_is "Out<Quad>{}"
  click "copy Curve text"
  expect "curve text is copied" clipboard_is quad.out
  click "copy CSS"
  expect "CSS is copied" clipboard_matches 'linear\(0, [0-9., %]+, 1\)'

  retype "ease-in"
  await "a CSS keyword is read" is editor.curve ease-in
  drag "handle 1" 2000 50
  expect "a handle rewrites the text, and stops at x = 1" is editor.typed "cubic-bezier(1, 0, 1, 1)"
  click "copy CSS"
  expect "a Bezier curve is CSS as it is" clipboard_is "cubic-bezier(1, 0, 1, 1)"
  drag Stiffness 102 50
  expect "a slider makes a spring" is editor.typed "spring(1, 500, 12)"
  check "which bakes" holds 'v["editor.pieces"] > 0'
}

test_resizing() {
  xdotool windowsize "$window" 900 600
  expect "the layout follows the window" holds 'split(v["box.curve"], box, " ") && box[3] < 900 && box[3] > 800'
  click Steps
  expect "and so do the clicks" is editor.curve "steps(6)"
}

start_display
"$lab" --report "$report" 2>"$work/errors.txt" &
lab_id=$!
await "the first frame is drawn" test -s "$report"
await "the window opens" find_window
xdotool windowfocus --sync "$window"

for part in keys race gallery chain follow coin particles editor resizing; do "test_$part"; done

xdotool key Escape
expect "Esc quits" not test -d "/proc/$lab_id"
check "with success" wait "$lab_id"
