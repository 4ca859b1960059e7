//! Distances on open ground, which the heuristics are made of.

use std::ops::{Add, Mul};

use wide::f64x4;

/// One number, or four at once.
pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Mul<Output = Self> + Mul<f64, Output = Self>
{
    fn larger(self, other: Self) -> Self;
    fn smaller(self, other: Self) -> Self;
    fn root(self) -> Self;
}

impl Lanes for f64 {
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

impl Lanes for f64x4 {
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.fast_max(other)
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.fast_min(other)
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Metric {
    /// So much for each step along the longer axis, and so much more for each along the shorter.
    Steps { longer: f64, shorter: f64 },
    /// So much for each step between hexagons.
    Hex(f64),
    /// The straight line times `scale`, where lines of cells are √`row_squared` apart.
    Line { scale: f64, row_squared: f64 },
}

impl Metric {
    /// The distance over these gaps along the map's lines and across them.
    #[inline(always)]
    pub fn over<T: Lanes>(self, along: T, across: T) -> T {
        match self {
            Self::Steps { longer, shorter } => {
                along.larger(across) * longer + along.smaller(across) * shorter
            }
            Self::Hex(scale) => across.larger(along + across * 0.5) * scale,
            Self::Line { scale, row_squared } => {
                (along * along + across * across * row_squared).root() * scale
            }
        }
    }

    /// The distance between two square cells of a map that does not wrap.
    #[inline(always)]
    pub fn between(self, from: (u32, u32), to: (u32, u32)) -> f64 {
        let gap = |a: u32, b: u32| f64::from((a as i32 - b as i32).abs());
        self.over(gap(from.0, to.0), gap(from.1, to.1))
    }
}
