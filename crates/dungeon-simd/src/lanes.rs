//! The kernel's vector operations, for each lane width and instruction set.
//!
//! What is wrapped in `vectorize` is optimised once, before the kernel inlines it many times. That
//! saves build time.

use dungeon_core::Health;
use fearless_simd::{f64x8, i32x4, i32x8, i64x8, prelude::*, u32x8};

use crate::layout::each;

/// A need as a lane holds it: an `i32` where that is enough, and otherwise an `i64`.
pub trait Lane: Copy + From<i32> {
    type Vector<S: Simd>: Lanes<S, Element = Self, Array = [Self; 8]>;

    /// A need of 1.
    const ONE: Self;

    /// A wall becomes the largest value that fits.
    fn encode(need: Health) -> Self;

    fn decode(self) -> Health;
}

/// Eight needs.
pub trait Lanes<S: Simd>: SimdInt<S> {
    /// The recurrence: the lower of each two needs, and the need of each cell that has those two
    /// beside it. A need is raised to 1, unless it has overflowed.
    fn solve(cells: i32x8<S>, below: Self, right: Self) -> (Self, Self);

    /// Whether any need that was or-ed into these had overflowed.
    fn overflowed(self) -> bool;

    /// A bit for each lane whose need is lower than in `other`.
    fn is_under(self, other: Self) -> u8;
}

/// Needs under this fit 32-bit lanes, which hold them with this much added.
///
/// So a lane is between 2^30 and 2^31, and less a cell it is between -2^30 and 2^32. Outside
/// `0..2^31` that wraps to a negative `i32`: every overflow shows in the sign bit. So does a potion
/// of about 2^30 or more, which only costs speed.
pub const NARROW_LIMIT: Health = 1 << 30;

/// A wall takes no headroom: every cell has a neighbour that leads on, so nothing is ever
/// subtracted from one.
impl Lane for i32 {
    type Vector<S: Simd> = i32x8<S>;

    const ONE: Self = (1 << 30) + 1;

    #[expect(clippy::cast_possible_truncation, reason = "a wall's low bits are all ones")]
    fn encode(need: Health) -> Self {
        (need | NARROW_LIMIT) as i32 & i32::MAX
    }

    fn decode(self) -> Health {
        Health::from(self) - NARROW_LIMIT
    }
}

impl<S: Simd> Lanes<S> for i32x8<S> {
    #[inline(always)]
    fn solve(cells: Self, below: Self, right: Self) -> (Self, Self) {
        let least = below.min(right);
        let need: u32x8<S> = (least - cells).bitcast();
        (least, need.max(i32::ONE.cast_unsigned()).bitcast())
    }

    #[inline(always)]
    fn overflowed(self) -> bool {
        self.simd_lt(0).any_true()
    }

    #[inline(always)]
    fn is_under(self, other: Self) -> u8 {
        self.simd_lt(other).to_bitmask().to_le_bytes()[0]
    }
}

/// Only AVX-512 has a minimum of `i64` lanes, but every instruction set has one of `f64` lanes,
/// and positive floats are ordered as their bits are. This bias keeps the bits of every need, less
/// any cell, those of a normal float. Nothing is rounded: the subtraction is on integers.
const BIAS: i64 = 1 << 53;

/// The largest need that `i64` lanes hold: with the bias, the bits of the largest float.
const LARGEST: Health = f64::MAX.to_bits().cast_signed() - BIAS;

/// Needs under this stay under `LARGEST` for 2^30 more cells, whatever those are.
pub const WIDE_LIMIT: Health = 1 << 62;
const _: () = assert!(WIDE_LIMIT + (1 << 30 << 31) < LARGEST);

impl Lane for i64 {
    type Vector<S: Simd> = i64x8<S>;

    const ONE: Self = BIAS + 1;

    fn encode(need: Health) -> Self {
        need.min(LARGEST) + BIAS
    }

    fn decode(self) -> Health {
        self - BIAS
    }
}

impl<S: Simd> Lanes<S> for i64x8<S> {
    #[inline(always)]
    fn solve(cells: i32x8<S>, below: Self, right: Self) -> (Self, Self) {
        let least: Self = floats(below).min(floats(right)).bitcast();
        let (low, high) = cells.widen();
        let need = floats(least - low.combine(high));
        (least, need.max(f64::from_bits(i64::ONE.cast_unsigned())).bitcast())
    }

    #[inline(always)]
    fn overflowed(self) -> bool {
        false
    }

    #[inline(always)]
    fn is_under(self, other: Self) -> u8 {
        floats(self).simd_lt(floats(other)).to_bitmask().to_le_bytes()[0]
    }
}

/// The same bits as floats, to be compared: see [`BIAS`].
#[inline(always)]
fn floats<S: Simd>(needs: i64x8<S>) -> f64x8<S> {
    needs.bitcast()
}

/// Turns four cells for each lane into a vector for each of their columns.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, quads: [[i32; 4]; 8]) -> [i32x8<S>; 4] {
    simd.vectorize(
        #[inline(always)]
        || {
            // Each half of these is a 4x4 matrix, so no cell has to cross the middle, which is slow.
            let quad = i32x4::load_array;
            let mut rows =
                each!(lane in ..4 => quad(simd, quads[lane]).combine(quad(simd, quads[lane + 4])));
            for _ in 0..2 {
                let ([a, b], [c, d]) = (zip_halves(rows[0], rows[2]), zip_halves(rows[1], rows[3]));
                rows = [a, b, c, d];
            }
            rows
        },
    )
}

/// Moves each need a lane towards the top, and gives the bottom lane `under`.
#[inline(always)]
pub fn shift<S: Simd, V: Lanes<S>>(simd: S, needs: V, under: V::Element) -> V {
    simd.vectorize(
        #[inline(always)]
        || needs.slide::<1>(V::splat(simd, under)),
    )
}

/// [`Lanes::solve`], optimised once.
#[inline(always)]
pub fn solve<S: Simd, V: Lanes<S>>(simd: S, cells: i32x8<S>, below: V, right: V) -> (V, V) {
    simd.vectorize(
        #[inline(always)]
        || V::solve(cells, below, right),
    )
}

/// Interleaves each half of `a` with the same half of `b`.
#[inline(always)]
fn zip_halves<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> [i32x8<S>; 2] {
    // AVX2 does both halves in one instruction, which the portable operations cannot name.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_unpackhi_epi32, _mm256_unpacklo_epi32};
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(avx2: Avx2, a: __m256i, b: __m256i) -> [__m256i; 2] {
                [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)]
            }
        );
        let [low, high] = unpack(avx2, a.into(), b.into());
        return [low.simd_into(a.simd), high.simd_into(a.simd)];
    }
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    [
        a_low.zip_low(b_low).combine(a_high.zip_low(b_high)),
        a_low.zip_high(b_low).combine(a_high.zip_high(b_high)),
    ]
}
