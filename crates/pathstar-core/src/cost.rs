//! The number types that a search can add up.

use std::fmt::Debug;

use crate::SearchError;

/// A cost: any integer type up to 64 bits, `f32` or `f64`.
///
/// An infinite step is a closed one, and an infinite estimate marks a dead end.
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of staying put.
    const ZERO: Self;

    /// Adds a step or an estimate to a path's cost.
    ///
    /// # Errors
    /// If `step` is negative or NaN, or the sum does not fit.
    fn plus(self, step: Self) -> Result<Self, SearchError>;

    /// Whether this is a float's infinity.
    fn is_infinite(self) -> bool;

    /// Whether the two could be the same steps, added in a different order.
    #[inline(always)]
    fn differs_by_rounding(self, _other: Self) -> bool {
        false
    }

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// An integer that sorts costs of zero or more in their order.
    fn rank(self) -> u64;

    /// The cost whose [`rank`](Cost::rank) this is.
    fn from_rank(rank: u64) -> Self;
}

macro_rules! integer_costs {
    ($($number:ty)*) => {$(
        impl Cost for $number {
            const ZERO: Self = 0;

            #[inline(always)]
            fn plus(self, step: Self) -> Result<Self, SearchError> {
                if step < Self::ZERO {
                    return Err(SearchError::Negative(step as f64));
                }
                match self.checked_add(step) {
                    Some(sum) => Ok(sum),
                    None => Err(SearchError::Overflow(stringify!($number))),
                }
            }

            #[inline(always)]
            fn is_infinite(self) -> bool {
                false
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn rank(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn from_rank(rank: u64) -> Self {
                rank as Self
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! float_costs {
    ($($number:ty)*) => {$(
        impl Cost for $number {
            const ZERO: Self = 0.0;

            #[inline(always)]
            fn plus(self, step: Self) -> Result<Self, SearchError> {
                let sum = self + step;
                if step >= 0.0 && (sum < Self::INFINITY || step == Self::INFINITY) {
                    Ok(sum)
                } else if step.is_nan() {
                    Err(SearchError::NotANumber)
                } else if step < 0.0 {
                    Err(SearchError::Negative(step.to_f64()))
                } else {
                    Err(SearchError::Overflow(stringify!($number)))
                }
            }

            #[inline(always)]
            fn is_infinite(self) -> bool {
                self == Self::INFINITY
            }

            #[inline(always)]
            fn differs_by_rounding(self, other: Self) -> bool {
                // Too fine for an `f32`, whose rounding is large enough to matter.
                (self - other).abs() <= self * 1e-14
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                f64::from(self)
            }

            #[inline(always)]
            fn rank(self) -> u64 {
                // Without its sign, -0.0 sorts as 0.0.
                self.to_f64().abs().to_bits()
            }

            #[inline(always)]
            fn from_rank(rank: u64) -> Self {
                f64::from_bits(rank) as Self
            }
        }
    )*};
}

float_costs!(f32 f64);
