/* GLSL's exact operations on vectors, for the C that `normpack shader --kit` prints. A name
 * ends in its operands' type: bool, int, uint or float. Both kinds of integer are vu.
 *
 * These are part of every formula's format, so their bits never change. They are the same on each
 * instruction set, and none traps, even where GLSL leaves the result undefined. */
#ifndef NORMPACK_KIT_FORMULA_OPERATIONS_H
#define NORMPACK_KIT_FORMULA_OPERATIONS_H

#include <kit/simd/simd.h>

/* The printed C leaves it to the compiler to drop what is not needed. */
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wself-assign"
#endif

SIMD_INLINE vu vu_of(uint32_t bits) { return vu_splat(bits); }
SIMD_INLINE vf vf_of(uint32_t bits) { return vf_from_bits(vu_splat(bits)); }
SIMD_INLINE vm vm_of(uint32_t bits) { return vi_less((vi)vu_splat(bits), vi_splat(0)); }
SIMD_INLINE vm vm_select(vm mask, vm yes, vm no) { return (vm)((mask & yes) | (~mask & no)); }

SIMD_INLINE vm less_f(vf a, vf b) { return vf_less(a, b); }
SIMD_INLINE vm less_i(vu a, vu b) { return vi_less((vi)a, (vi)b); }
SIMD_INLINE vm less_u(vu a, vu b) { return vu_less(a, b); }
SIMD_INLINE vm at_most_i(vu a, vu b) { return vm_not(less_i(b, a)); }
SIMD_INLINE vm at_most_u(vu a, vu b) { return vm_not(less_u(b, a)); }
SIMD_INLINE vm equal_f(vf a, vf b) { return vf_equal(a, b); }
SIMD_INLINE vm equal_u(vu a, vu b) { return less_u(a ^ b, vu_of(1)); }
SIMD_INLINE vm equal_b(vm a, vm b) { return (vm) ~(a ^ b); }

SIMD_INLINE vu floatBitsToInt_f(vf a) { return vf_bits(a); }
SIMD_INLINE vu floatBitsToUint_f(vf a) { return vf_bits(a); }
SIMD_INLINE vf intBitsToFloat_i(vu a) { return vf_from_bits(a); }
SIMD_INLINE vf uintBitsToFloat_u(vu a) { return vf_from_bits(a); }

SIMD_INLINE vf f_from_i(vu a) { return vf_from_int((vi)a); }
SIMD_INLINE vf f_from_u(vu a) { return f_from_i(a >> 16) * 65536.0f + f_from_i(a & 0xFFFF); }

/* What does not fit gives the lowest int, as on x86. */
SIMD_INLINE vu i_from_f(vf a) {
#ifndef X86
    a = vf_select(vf_less(vf_abs(a), vf_splat(0x1p31f)), a, vf_splat(-0x1p31f));
#endif
    return (vu)vf_truncate(a);
}

SIMD_INLINE vu u_from_f(vf a) {
    return vu_select(vf_less(a, vf_splat(0x1p31f)), i_from_f(a), i_from_f(a - 0x1p31f) ^ SIGN_BIT);
}

SIMD_INLINE vu abs_i(vu a) { return vu_select(less_i(a, vu_of(0)), -a, a); }
SIMD_INLINE vu min_i(vu a, vu b) { return (vu)vi_min((vi)a, (vi)b); }
SIMD_INLINE vu max_i(vu a, vu b) { return (vu)vi_max((vi)a, (vi)b); }
SIMD_INLINE vu min_u(vu a, vu b) { return ~vu_max(~a, ~b); }
SIMD_INLINE vu max_u(vu a, vu b) { return vu_max(a, b); }
SIMD_INLINE vu clamp_i(vu a, vu low, vu high) { return min_i(max_i(a, low), high); }
SIMD_INLINE vu clamp_u(vu a, vu low, vu high) { return min_u(max_u(a, low), high); }

/* Dividing by zero gives zero. */
SIMD_INLINE vu divide_u(vu a, vu b) {
    return vu_select(equal_u(b, vu_of(0)), b, a / vu_max(b, vu_of(1)));
}

SIMD_INLINE vu divide_i(vu a, vu b) {
    const vu size = divide_u(abs_i(a), abs_i(b));
    return vu_select(less_i(a ^ b, vu_of(0)), -size, size);
}

SIMD_INLINE vu remainder_u(vu a, vu b) { return a % vu_max(b, vu_of(1)); }

SIMD_INLINE vu remainder_i(vu a, vu b) {
    const vu size = remainder_u(abs_i(a), abs_i(b));
    return vu_select(less_i(a, vu_of(0)), -size, size);
}

SIMD_INLINE vf abs_f(vf a) { return vf_abs(a); }
SIMD_INLINE vf sqrt_f(vf a) { return vf_sqrt(a); }
SIMD_INLINE vf min_f(vf a, vf b) { return vf_min(a, b); }
SIMD_INLINE vf max_f(vf a, vf b) { return vf_max(a, b); }
SIMD_INLINE vf clamp_f(vf a, vf low, vf high) { return vf_min(vf_max(a, low), high); }
SIMD_INLINE vf mix_f(vf a, vf b, vf t) { return a * (1.0f - t) + b * t; }
SIMD_INLINE vf one_if(vm mask) { return vf_select(mask, vf_splat(1), vf_splat(0)); }
SIMD_INLINE vf step_f(vf edge, vf a) { return one_if(vm_not(vf_less(a, edge))); }
SIMD_INLINE vf sign_f(vf a) { return one_if(vf_less(vf_splat(0), a)) - one_if(vf_negative(a)); }

#ifdef SIMD_AVX2
SIMD_INLINE vf roundEven_f(vf a) { return _mm256_round_ps(a, _MM_FROUND_NINT | _MM_FROUND_NO_EXC); }
SIMD_INLINE vf floor_f(vf a) { return _mm256_floor_ps(a); }
#else
/* From 2^23 on, floats have no fraction. */
SIMD_INLINE vf roundEven_f(vf a) {
    const vf size = vf_abs(a), whole = vf_splat(0x1p23f);
    return vf_select(vf_less(size, whole), vf_flip(size + whole - whole, vf_sign_bit(a)), a);
}

SIMD_INLINE vf floor_f(vf a) { return roundEven_f(a) - one_if(vf_less(a, roundEven_f(a))); }
#endif
SIMD_INLINE vf ceil_f(vf a) { return -floor_f(-a); }
SIMD_INLINE vf trunc_f(vf a) { return vf_flip(floor_f(vf_abs(a)), vf_sign_bit(a)); }
SIMD_INLINE vf fract_f(vf a) { return a - floor_f(a); }

/* An index that is out of range reads the first element. The table is padded to 16. */
SIMD_INLINE vu look_up(const uint32_t *table, uint32_t length, vu index) {
    index = vu_select(less_u(index, vu_of(length)), index, vu_of(0));
    if (length <= 16)
        return vf_bits(vf_lookup(table, (vi)index));
    uint32_t lanes[LANES];
    memcpy(lanes, &index, sizeof lanes);
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = table[lanes[lane]];
    return vu_load(lanes);
}

#endif
