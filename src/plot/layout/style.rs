//! The colours, fonts and spaces that all layouts share.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use crate::plot::{Font, Tone};

pub const INK: RGBColor = RGBColor(0x1c, 0x2b, 0x33);
pub const MUTED: RGBColor = RGBColor(0x55, 0x65, 0x6e);
pub const GUIDE: RGBColor = RGBColor(0x9a, 0xa8, 0xaf);
pub const FAINT: RGBColor = RGBColor(0xc5, 0xcf, 0xd4);
pub const GRID: RGBColor = RGBColor(0xe6, 0xeb, 0xed);
pub const WARM: RGBColor = RGBColor(0xb8, 0x4a, 0x1c);
pub const COOL: RGBColor = RGBColor(0x1f, 0x68, 0xa6);
pub const ACCENT: RGBColor = RGBColor(0x0d, 0x64, 0x70);

pub const TITLE: Font = Font { size: 16.0, bold: true };
pub const LABEL: Font = Font { size: 14.0, bold: false };
pub const STRONG: Font = Font { size: 14.0, bold: true };
pub const SMALL: Font = Font { size: 13.0, bold: false };

/// For small print.
pub const NOTE: Pen = Pen::left(SMALL, MUTED);
/// For ticks, and the label below them.
pub const TICK: Pen = Pen::centred(SMALL, MUTED);

pub const GAP: i32 = 14;

/// How a text is written.
#[derive(Clone, Copy)]
pub struct Pen {
    pub font: Font,
    pub align: HPos,
    pub colour: RGBColor,
}

impl Pen {
    pub const fn left(font: Font, colour: RGBColor) -> Self {
        Self { font, align: HPos::Left, colour }
    }

    pub const fn centred(font: Font, colour: RGBColor) -> Self {
        Self { font, align: HPos::Center, colour }
    }

    pub const fn right(font: Font, colour: RGBColor) -> Self {
        Self { font, align: HPos::Right, colour }
    }
}

pub fn colour(tone: Tone) -> RGBColor {
    match tone {
        Tone::Total => INK,
        Tone::Warm => WARM,
        Tone::Cool => COOL,
        Tone::Accent => ACCENT,
        Tone::Faint => FAINT,
        Tone::Nth(place) => [ACCENT, WARM, COOL, INK][place % 4],
    }
}

pub fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let share = share.clamp(0.0, 1.0);
    let mix = |a: u8, b: u8| (f64::from(a) + share * (f64::from(b) - f64::from(a))) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
