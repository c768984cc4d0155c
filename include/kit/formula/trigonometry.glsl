#include <kit/angle.glsl>

// In place of the GPU's own trigonometry, which may be too coarse.
vec2 $circle(float radians) {
    float turns = radians * 0.159154943;
    // The polynomials end one rounding short of 1.
    return clamp($direction(turns - roundEven(turns)) * 1.0000001, -1.0, 1.0);
}

float $cos(float a) { return $circle(a).x; }
float $sin(float a) { return $circle(a).y; }
float $tan(float a) { return $sin(a) / $cos(a); }
float $atan(float y, float x) { return $angle_of(vec2(x, y)) * 6.28318531; }
float $atan(float a) { return $atan(a, 1.0); }

// A value just beyond 1 counts as 1.
float $other_leg(float a) { return sqrt(max((1.0 - a) * (1.0 + a), 0.0)); }
float $asin(float a) { return $atan(a, $other_leg(a)); }
float $acos(float a) { return $atan($other_leg(a), a); }
