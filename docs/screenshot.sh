#!/usr/bin/env bash
# Makes docs/screenshot.png: plays horde fights with three wingmen under its own X server, takes many
# pictures, and keeps the one that shows most of the squad and its fire.
#
# Needs target/debug/{hitstop,hitstop-server}, Xvfb, xdotool, ImageMagick and a Vulkan driver; a software
# one will do. The fights are live, so each run gives another picture, and an idle machine a better one.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
readonly bin=${CARGO_TARGET_DIR:-$root/target}/debug
readonly output=${1:-$root/docs/screenshot.png}
readonly fights=4 pictures=12 horde=1000

scratch=$(mktemp -d)
pids=()
trap 'kill "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

# A horde has no level-ups, so the ships start with the guns and shields of a run's later levels.
"$bin/hitstop-server" export-content "$scratch/content" >/dev/null
sed -i -e 's/^weapons = \["pulse"/&, "prism", "arc", "seeker"/' \
    -e 's/^weapons = \["flak"/&, "mortar", "railspike"/' \
    -e 's/^weapons = \["arc"/&, "tether", "prism", "pulse"/' \
    -e 's/^weapons = \["seeker"/&, "ember", "prism", "arc"/' \
    -e 's/^shield = .*/&0/' "$scratch/content/ships.toml"
sed -i -e 's/^damage_multiplier = .*/damage_multiplier = 3.0/' \
    -e 's/^cooldown = [012]\..*/cooldown = 0.3/' "$scratch/content/weapons.toml"
# Fewer of the enemies whose warnings, in such numbers, would bury the squad.
sed -i -E 's/(enemy = "(sower|lobber|lancer)", weight = )[0-9.]+/\10.04/' "$scratch/content/run.toml"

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

# The squad is closest together in a fight's first seconds, so there are several short ones.
turns=('900 250' '900 470' '640 620' '380 470' '380 250' '640 100')
for ((fight = 0; fight < fights; fight++)); do
    "$bin/hitstop" --data-dir "$scratch/data" solo --bots 3 --seed 1 --horde "$horde" \
        --content "$scratch/content" &
    pids[1]=$!
    xdotool windowfocus "$(timeout 60 xdotool search --sync --onlyvisible --pid $!)"
    sleep 3
    for ((picture = 0; picture < pictures; picture++)); do
        read -r x y <<<"${turns[picture / 2 % ${#turns[@]}]}"
        xdotool mousemove "$x" "$y" mousedown 1 sleep 0.15
        import -silent -window root -depth 8 "$scratch/$fight-$picture.ppm"
    done
    xdotool mouseup 1
    kill "${pids[1]}"
    wait "${pids[1]}" || true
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
