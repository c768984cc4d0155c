#!/bin/sh
# Draws the pictures in this folder again. Each panel is one `normpack render`; ImageMagick only
# labels the panels and joins them.
#
# Usage: docs/images/regenerate.sh [PATH/TO/normpack]
set -eu

normpack=${1:-normpack}
images=$(dirname "$0")
panels=$(mktemp -d)
trap 'rm -rf "$panels"' EXIT
count=100

# panel LABEL RENDER-ARGUMENT...
panel() {
    label=$1
    shift
    count=$((count + 1))
    "$normpack" render --width 304 -o "$panels/$count.png" "$@"
    mogrify -set label "$label" "$panels/$count.png"
}

# sheet NAME COLUMNS [OPTION]...: joins the panels so far.
sheet() {
    name=$1 columns=$2
    shift 2
    montage "$panels"/*.png -font DejaVu-Sans -pointsize 13 -tile "${columns}x" \
        -geometry +3+3 miff:- |
        convert - -alpha off -depth 8 "$@" -strip -quality 90 "$images/$name.png"
    rm "$panels"/*.png
}

# A palette would add banding of its own to a lit picture, so only these get one.
heat_sheet() { sheet "$@" +dither -colors 48; }

for codec in naive stalker hexband; do
    panel "$codec, 16 bits" --codec $codec
done
for codec in naive stalker hexband; do
    panel "its error" --codec $codec --mode error
done
sheet codecs 3

panel "exact" --mode exact
panel "naive, 8+8" --codec naive
panel "naive, 16+16" --codec naive:bits=32
panel "naive, halves" --codec naive:storage=half
sheet naive 2

for codec in stalker oct; do
    panel "$codec, 8+8, lit" --codec $codec:facing=-z
    panel "$codec, 16+16, level, difference × 256" --codec $codec:facing=-z,bits=32 --pitch 0 \
        --mode difference --gain 256
    panel "$codec, halves, level, difference × 256" --codec $codec:facing=-z,storage=half \
        --pitch 0 --mode difference --gain 256
done
sheet stalker 3

for pole in "+z facing=+z" "-z facing=-z"; do
    set -- --mode error --yaw 48 --fov 30
    panel "its ${pole% *} pole in view, 8+8" --codec "cryengine3:${pole#* }" "$@"
    panel "16+16" --codec "cryengine3:${pole#* },bits=32" "$@"
    panel "halves" --codec "cryengine3:${pole#* },storage=half" --hottest 0.5 "$@"
done
heat_sheet poles 3

for form in "8+8 bits=16 200" "16+16 bits=32 50000" "halves storage=half 3000"; do
    # shellcheck disable=SC2086
    set -- $form
    for yaw in 8 11 14; do
        panel "$1, yaw $yaw, difference × $3" --codec "cryengine3:$2" --yaw $yaw \
            --mode difference --gain "$3" --pitch 5 --fov 18 --height 100
    done
done
heat_sheet swing 3

panel "as published, 8+8" --mode error --codec stereographic
panel "mirrored, 8+8" --mode error --codec stereographic:facing=-z
panel "mirrored and scaled, 8+8" --mode error --codec stereographic:facing=-z,scale=2.72
panel "as published, 16+16" --mode error --codec stereographic:bits=32 --hottest 0.125
panel "as published, halves" --mode error --codec stereographic:storage=half --hottest 0.125
panel "mirrored and scaled, 16+16" --mode error --hottest 0.125 \
    --codec stereographic:facing=-z,scale=2.72,bits=32
heat_sheet stereographic 3

panel "xyz, 5+5+5" --mode error --codec xyz:bits=15 --hottest 8
panel "xyz, 8+8+8" --mode error --codec xyz:bits=24 --hottest 0.5
panel "xyz, 10+10+10" --mode error --codec xyz:bits=30 --hottest 0.125
panel "oct, 8+8" --mode error --codec oct:facing=-z --hottest 8
panel "oct, 12+12" --mode error --codec oct:facing=-z,bits=24 --hottest 0.5
panel "oct, halves" --mode error --codec oct:facing=-z,storage=half --hottest 0.125
heat_sheet xyz 3
