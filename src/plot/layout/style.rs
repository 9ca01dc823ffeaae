//! The colours, fonts and spaces that all layouts share.

use plotters::style::text_anchor::HPos;

use crate::plot::figure::Stroke;
use crate::plot::{Colour, Font, Style, Tone};

pub const GROUND: Colour = Colour::Ground;
pub const INK: Colour = Colour::Ink;
pub const MUTED: Colour = Colour::Muted;
pub const GUIDE: Colour = Colour::Guide;
pub const FAINT: Colour = Colour::Faint;
pub const GRID: Colour = Colour::Grid;
pub const WARM: Colour = Colour::Warm;
pub const COOL: Colour = Colour::Cool;
pub const ACCENT: Colour = Colour::Accent;

/// One fewer than a palette's series, so that no two of the first 42 series have both alike.
const DASHES: [&[u8]; 6] = [&[], &[9, 3], &[2, 3], &[9, 3, 2, 3], &[16, 4], &[7, 2, 2, 2, 2, 2]];

pub const TITLE: Font = Font { size: 16.0, bold: true };
pub const LABEL: Font = Font { size: 14.0, bold: false };
pub const STRONG: Font = Font { size: 14.0, bold: true };
pub const SMALL: Font = Font { size: 13.0, bold: false };
pub const BOLD: Font = Font { size: 13.0, bold: true };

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
    pub colour: Colour,
}

impl Pen {
    pub const fn left(font: Font, colour: Colour) -> Self {
        Self { font, align: HPos::Left, colour }
    }

    pub const fn centred(font: Font, colour: Colour) -> Self {
        Self { font, align: HPos::Center, colour }
    }

    pub const fn right(font: Font, colour: Colour) -> Self {
        Self { font, align: HPos::Right, colour }
    }
}

pub fn colour(tone: Tone) -> Colour {
    match tone {
        Tone::Total => INK,
        Tone::Warm => WARM,
        Tone::Cool => COOL,
        Tone::Accent => ACCENT,
        Tone::Faint => FAINT,
        Tone::Nth(place) => Colour::Nth(place),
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
