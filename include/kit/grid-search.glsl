// Include this after `const int $top`, the highest level, and `vec3 $grid_normal(ivec2 levels)`.
// Gives the levels that p truncates to, when 1 is at `scale`.
ivec2 $levels_below(vec2 p, float scale) { return ivec2(clamp(p * 0.5 + 0.5, 0.0, 1.0) * scale); }

// Of the four grid points around p, the first that decodes nearest to the unit normal n.
ivec2 $grid_nearest(vec3 n, vec2 p) {
    ivec2 cell = min($levels_below(p, float($top)), $top - 1), best = cell;
    float least = 16.0;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 levels = cell + ivec2(corner & 1, corner >> 1);
        vec3 miss = $grid_normal(levels) - n;
        if (dot(miss, miss) < least) {
            least = dot(miss, miss);
            best = levels;
        }
    }
    return best;
}
