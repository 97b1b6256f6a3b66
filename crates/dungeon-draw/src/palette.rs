//! The colours of every chart and picture.

use std::fmt;

use dungeon_measure::{float, whole};

/// Red, green and blue, as in CSS. It prints as `#rrggbb`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(u32);

pub const WHITE: Colour = Colour(0xff_ff_ff);
pub const FAINT: Colour = Colour(0xf1_f3_f5);
pub const RULE: Colour = Colour(0xe4_e7_eb);
pub const SILVER: Colour = Colour(0xa0_a7_b0);
pub const GREY: Colour = Colour(0x59_63_6e);
pub const INK: Colour = Colour(0x22_27_2e);

pub const DAMAGE: Colour = Colour(0xec_70_63);
pub const POTION: Colour = Colour(0x54_a0_dc);
pub const NEED: Colour = Colour(0xf0_b4_46);
pub const ALARM: Colour = Colour(0xc0_18_2b);
pub const AGAIN: Colour = Colour(0x14_10_3a);

/// From first to last. All are light enough for ink to show on them.
pub const RAMP: [Colour; 6] = [
    Colour(0xff_d6_42),
    Colour(0xff_9d_42),
    Colour(0xf7_68_7a),
    Colour(0xc4_6c_d6),
    Colour(0x68_86_f0),
    Colour(0x30_b8_de),
];

/// One for each contender in a chart. All are dark enough to be read as text on white.
pub const SERIES: [Colour; 12] = [
    Colour(0xc0_39_2b),
    Colour(0x00_6b_b8),
    Colour(0x00_85_5c),
    Colour(0x33_33_33),
    Colour(0xc2_6a_00),
    Colour(0xb8_32_8c),
    Colour(0x6f_42_c1),
    Colour(0x00_8c_9e),
    Colour(0x74_7a_00),
    Colour(0x1f_2f_8f),
    Colour(0x8c_56_2b),
    Colour(0x6b_7a_8c),
];

impl Colour {
    /// So much of the way to `other`, from 0 to 1.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mut channels = self.0.to_be_bytes();
        for (channel, target) in channels.iter_mut().zip(other.0.to_be_bytes()) {
            let mixed = float(*channel) * (1.0 - share) + float(target) * share;
            *channel = whole(mixed).try_into().unwrap_or(u8::MAX);
        }
        Self(u32::from_be_bytes(channels))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl From<Colour> for svg::node::Value {
    fn from(colour: Colour) -> Self {
        colour.to_string().into()
    }
}
