//! The colours, fonts and spaces that all layouts share.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use crate::plot::figure::Stroke;
use crate::plot::{Font, Style, Tone};

pub const INK: RGBColor = RGBColor(0x1c, 0x2b, 0x33);
pub const MUTED: RGBColor = RGBColor(0x55, 0x65, 0x6e);
pub const GUIDE: RGBColor = RGBColor(0x9a, 0xa8, 0xaf);
pub const FAINT: RGBColor = RGBColor(0xc5, 0xcf, 0xd4);
pub const GRID: RGBColor = RGBColor(0xe6, 0xeb, 0xed);
pub const WARM: RGBColor = RGBColor(0xb8, 0x4a, 0x1c);
pub const COOL: RGBColor = RGBColor(0x1f, 0x68, 0xa6);
pub const ACCENT: RGBColor = RGBColor(0x0d, 0x64, 0x70);

/// Each has a contrast of 3 with white, and they stay apart for readers with any of the three dichromacies.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0x00, 0x5a, 0x9e),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x1c, 0x1c, 0x1c),
    RGBColor(0x2a, 0x9d, 0x8f),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x95, 0x85, 0xe6),
    RGBColor(0x6b, 0x52, 0x00),
];
/// One fewer than the colours, so that no two of the first 42 series have both alike.
const DASHES: [&[u8]; 6] = [&[], &[9, 3], &[2, 3], &[9, 3, 2, 3], &[16, 4], &[7, 2, 2, 2, 2, 2]];
/// From low to high. It darkens all the way, so that it can be read in grey.
const RAMP: [RGBColor; 3] =
    [RGBColor(0x3a, 0x9b, 0xd9), RGBColor(0x7a, 0x4f, 0xa8), RGBColor(0x8f, 0x14, 0x20)];

pub const TITLE: Font = Font { size: 16.0, bold: true };
pub const LABEL: Font = Font { size: 14.0, bold: false };
pub const STRONG: Font = Font { size: 14.0, bold: true };
pub const SMALL: Font = Font { size: 13.0, bold: false };

/// For small print.
pub const NOTE: Pen = Pen::left(SMALL, MUTED);
pub const TICK: Pen = Pen::centred(SMALL, INK);
pub const AXIS_TITLE: Pen = TICK;
pub const TICK_LENGTH: i32 = 4;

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
        Tone::Nth(place) => PALETTE[place % PALETTE.len()],
    }
}

pub fn stroke(tone: Tone, style: Style) -> Stroke {
    let dashes: &[u8] = match (tone, style) {
        (_, Style::Dashed) => &[5, 4],
        (Tone::Nth(place), _) => DASHES[place % DASHES.len()],
        _ => &[],
    };
    match (tone, style) {
        // Faint dashes would hardly show.
        (Tone::Faint, Style::Dashed) => Stroke { width: 1.0, colour: MUTED, dashes },
        (Tone::Faint, _) => Stroke { width: 1.0, colour: FAINT, dashes },
        _ => Stroke { width: 2.0, colour: colour(tone), dashes },
    }
}

/// The colour of a shade from 0 to 1.
pub fn shaded(shade: f64) -> RGBColor {
    let half = usize::from(shade > 0.5);
    blend(RAMP[half], RAMP[half + 1], 2.0 * shade - half as f64)
}

#[derive(Clone, Copy)]
pub enum Shape {
    Disc,
    Triangle,
    Square,
    Diamond,
    Wedge,
    Plus,
    /// Kept for a value that is missing.
    Cross,
}

impl Shape {
    pub fn of(tone: Tone) -> Self {
        let all =
            [Self::Disc, Self::Triangle, Self::Square, Self::Diamond, Self::Wedge, Self::Plus];
        match tone {
            Tone::Nth(place) => all[place % all.len()],
            _ => Self::Disc,
        }
    }

    /// In tenths of a radius. A disc has none.
    #[rustfmt::skip]
    pub fn corners(self) -> &'static [(i8, i8)] {
        match self {
            Self::Disc => &[],
            Self::Triangle => &[(0, -14), (13, 8), (-13, 8)],
            Self::Square => &[(-9, -9), (9, -9), (9, 9), (-9, 9)],
            Self::Diamond => &[(0, -13), (13, 0), (0, 13), (-13, 0)],
            Self::Wedge => &[(0, 14), (13, -8), (-13, -8)],
            Self::Plus => &[
                (-4, -13), (4, -13), (4, -4), (13, -4), (13, 4), (4, 4),
                (4, 13), (-4, 13), (-4, 4), (-13, 4), (-13, -4), (-4, -4),
            ],
            Self::Cross => &[
                (-7, -12), (0, -5), (7, -12), (12, -7), (5, 0), (12, 7),
                (7, 12), (0, 5), (-7, 12), (-12, 7), (-5, 0), (-12, -7),
            ],
        }
    }
}

pub fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let share = share.clamp(0.0, 1.0);
    let mix = |a: u8, b: u8| (f64::from(a) + share * (f64::from(b) - f64::from(a))) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
