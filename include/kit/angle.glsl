// The angle of (a, b), both at least 0: from 0 to 1/4 turn. A polynomial, because many GPUs' atan
// is too coarse.
float $angle_in_quadrant(float a, float b) {
    float slope = min(a, b) / max(max(a, b), 1e-37);
    float s = slope * slope;
    float high = 0.0153459804 + s * (-0.00889864657 + s * (0.00347954175 - s * 0.00064528815));
    float middle = 0.0317459404 + s * (-0.0221362524 + s * high);
    float angle = slope * (0.159154832 + s * (-0.0530461222 + s * middle));
    return a < b ? 0.25 - angle : angle;
}

// The angle of p, from -1/2 to 1/2 turn.
float $angle_of(vec2 p) {
    float angle = $angle_in_quadrant(abs(p.x), abs(p.y));
    angle = p.x < 0.0 ? 0.5 - angle : angle;
    return floatBitsToInt(p.y) < 0 ? -angle : angle;
}

// The sines of two angles from -1/4 to 1/4 turn. Many GPUs' sin is too coarse.
vec2 $sines(vec2 turns) {
    vec2 s = turns * turns;
    return turns *
           (6.283185 + s * (-41.341656 + s * (81.601006 + s * (-76.54978 + s * 39.536705))));
}

// The cosine and sine of an angle from -1/2 to 1/2 turn.
vec2 $direction(float turn) {
    float rest = 0.25 - abs(turn), s = rest * rest;
    // The sine is a parabola through its zeros, times a polynomial that shares the cosine's square.
    float parabola = turn * (0.5 - abs(turn));
    return vec2($sines(vec2(rest)).x,
                parabola * (16.0 + s * (-59.826866 + s * (81.72844 - s * 56.242966))));
}
