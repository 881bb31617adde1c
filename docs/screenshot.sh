#!/usr/bin/env bash
# Makes docs/screenshot.png: four bots play an ordinary run, fast until it is well under way. A spectator
# under its own X server then takes many pictures, and keeps the one that shows most of the squad and its fire.
#
# Needs target/debug/{hitstop,hitstop-server,hitstop-bots}, Xvfb, xdotool, ImageMagick and a Vulkan driver; a
# software one will do. The run is live, so each gives another picture, and an idle machine a better one.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
readonly bin=${CARGO_TARGET_DIR:-$root/target}/debug
readonly output=${1:-$root/docs/screenshot.png}
readonly level=4 pictures=24

scratch=$(mktemp -d)
pids=()
trap 'kill "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

ctl() {
    "$bin/hitstop-server" ctl --state-dir "$scratch/state" "$@"
}

touch "$scratch/server.toml"
"$bin/hitstop-server" --config "$scratch/server.toml" --state-dir "$scratch/state" --bind 127.0.0.1:0 \
    --seed 1 &>/dev/null &
pids+=($!)
sleep 1
invite=$(ctl invite)
"$bin/hitstop-bots" "$invite" --bots 4 --seconds 900 &>/dev/null &
pids+=($!)
sleep 3
ctl speed 4
for _ in {1..600}; do
    ctl rooms --json | grep -q "\"level\": *$level" && break
    sleep 1
done
ctl speed 1

mkdir "$scratch/data"
printf '%s\n' 'quality = "high"' 'flashing = "off"' 'shake = 0' 'master_volume = 0' \
    'hints_done = true' >"$scratch/data/settings.toml"

unset WAYLAND_DISPLAY WAYLAND_SOCKET
export XDG_RUNTIME_DIR=$scratch WINIT_X11_SCALE_FACTOR=1
mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
pids+=($!)
read -r display <"$scratch/display"
export DISPLAY=:$display

"$bin/hitstop" --data-dir "$scratch/data" join "$invite" --spectate &
pids+=($!)
xdotool windowfocus "$(timeout 60 xdotool search --sync --onlyvisible --pid $!)"
sleep 12
for ((picture = 0; picture < pictures; picture++)); do
    import -silent -window root -depth 8 "$scratch/$picture.ppm"
    sleep 0.5
done

# count FILE COLOUR: the pixels of about that colour, away from the HUD.
count() {
    convert "$1" -gravity center -crop 820x500+0+0 -fuzz 14% -fill black +opaque "$2" \
        -fill white -opaque "$2" -format '%[fx:round(mean * w * h)]' info:
}

# The colours are those of the four seats, from crates/client/src/paint/palette.rs, and of a beam's core.
score() {
    local product=1 color pixels
    for color in '#3df2ff' '#9dff57' '#b79bff' '#fff675' '#e0dcff'; do
        pixels=$(count "$1" "$color")
        product=$((product * (10 + (pixels < 900 ? pixels : 900))))
    done
    echo "$product"
}

best=$(for file in "$scratch"/*.ppm; do echo "$(score "$file") $file"; done | sort -rn | sed -n '1s/^[0-9]* //p')
convert "$best" -dither FloydSteinberg -colors 256 -strip -define png:compression-level=9 "$output"
echo "Wrote $output"
