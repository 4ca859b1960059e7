//! The colours of PNG and SVG pictures, as indexes into one palette.
//!
//! Marks take their hues from Okabe and Ito's colour-blind-safe set, and differ in shape too.

pub type Rgb = [u8; 3];

const FLOOR: Rgb = [0xfb, 0xfa, 0xf7];
const DEAREST: Rgb = [0xb8, 0x98, 0x62];
const EXPLORED: Rgb = [0x56, 0xb4, 0xe9];
const WALL: Rgb = [0x2b, 0x30, 0x3b];

/// Shades of cost run from 0, the cheapest, to this.
pub const TOP_COST_SHADE: u8 = 15;
/// The share of wall in a pixel runs from 0 to this.
pub const ALL_WALL: u8 = 6;

const SHADES: u8 = TOP_COST_SHADE + 1;
const GROUND_COLOURS: u8 = 2 * SHADES * (ALL_WALL + 1);
pub const PATH: u8 = GROUND_COLOURS;
pub const START: u8 = GROUND_COLOURS + 1;
pub const GOAL: u8 = GROUND_COLOURS + 2;
pub const RIM: u8 = GROUND_COLOURS + 3;
pub const RULING: u8 = GROUND_COLOURS + 4;
pub const LINK: u8 = GROUND_COLOURS + 5;
const NEAREST: u8 = GROUND_COLOURS + 6;

/// From near to far, ever darker.
const HEAT: [Rgb; 3] = [[0xfd, 0xe7, 0x25], [0x21, 0x91, 0x8c], [0x5b, 0x4b, 0xa8]];

/// The index for a distance that is this share of the greatest.
pub fn heat(share: f64) -> u8 {
    NEAREST + (share.clamp(0.0, 1.0) * f64::from(u8::MAX - NEAREST)).round() as u8
}

/// The index for unexplored ground.
pub fn ground(cost_shade: u8, wall_share: u8) -> u8 {
    2 * (wall_share * SHADES + cost_shade)
}

/// The same ground, explored.
pub fn explored(ground: u8) -> u8 {
    ground | 1
}

pub fn colour(index: u8) -> Rgb {
    match index {
        PATH => [0xd5, 0x5e, 0x00],
        START => [0x00, 0x9e, 0x73],
        GOAL => [0x00, 0x52, 0xa2],
        RIM => [0xff, 0xff, 0xff],
        RULING => [0xc4, 0xc6, 0xca],
        LINK => [0xb0, 0x4f, 0x9a],
        NEAREST.. => match 2.0 * f32::from(index - NEAREST) / f32::from(u8::MAX - NEAREST) {
            share @ ..1.0 => mix(HEAT[0], HEAT[1], share),
            share => mix(HEAT[1], HEAT[2], share - 1.0),
        },
        _ => {
            let (cost_shade, wall_share) = (index / 2 % SHADES, index / 2 / SHADES);
            let floor = mix(FLOOR, DEAREST, f32::from(cost_shade) / f32::from(TOP_COST_SHADE));
            let floor = mix(floor, EXPLORED, f32::from(index & 1) * 0.5);
            mix(floor, WALL, f32::from(wall_share) / f32::from(ALL_WALL))
        }
    }
}

pub fn all_colours() -> Vec<u8> {
    (0..=u8::MAX).flat_map(colour).collect()
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}
