//! What a mark's colour means, and how each theme shows that. A layout knows only the meaning.

use plotters::style::RGBColor;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Colour {
    /// What the figure is drawn on.
    Ground,
    Ink,
    Muted,
    Guide,
    Faint,
    Grid,
    /// The rules of ECG paper.
    SmallSquare,
    LargeSquare,
    Warm,
    Cool,
    Accent,
    /// One of several series.
    Nth(usize),
    /// A value, from low at 0 to high at 1.
    Shade(f64),
    /// From none at 0 to the greatest at 1.
    Strength(f64),
}

/// `tests/package/palettes.test.js` reads the two below, for their contrast and for readers with a dichromacy.
pub struct Palette {
    ground: u32,
    ink: u32,
    muted: u32,
    guide: u32,
    faint: u32,
    grid: u32,
    warm: u32,
    cool: u32,
    accent: u32,
    /// A series has about the same hue in each theme.
    series: [u32; 7],
    /// From low to high. It moves away from the ground all the way, so that it can be read in grey.
    ramp: [u32; 3],
}

impl Palette {
    /// Also for whatever is saved or printed.
    pub const LIGHT: Self = Self {
        ground: 0xffffff,
        ink: 0x1c2b33,
        muted: 0x55656e,
        guide: 0x87969e,
        faint: 0xc5cfd4,
        grid: 0xe6ebed,
        warm: 0xb84a1c,
        cool: 0x1f68a6,
        accent: 0x0d6470,
        series: [0x005a9e, 0xd55e00, 0x1c1c1c, 0x2a9d8f, 0x882255, 0x9585e6, 0x6b5200],
        ramp: [0x3a9bd9, 0x7a4fa8, 0x8f1420],
    };

    pub const DARK: Self = Self {
        ground: 0x182329,
        ink: 0xdde6e9,
        muted: 0xa3b2ba,
        guide: 0x6b7d87,
        faint: 0x465760,
        grid: 0x29373e,
        warm: 0xeb9362,
        cool: 0x66ace4,
        accent: 0x6cc5d0,
        series: [0x4c8cec, 0xf28127, 0xebf0f0, 0x41c79b, 0xcd69a9, 0xafb4fa, 0xe0d070],
        ramp: [0x3474c8, 0xcf86b4, 0xffc9a0],
    };

    pub fn rgb(&self, colour: Colour) -> RGBColor {
        match colour {
            Colour::Ground => rgb(self.ground),
            Colour::Ink => rgb(self.ink),
            Colour::Muted => rgb(self.muted),
            Colour::Guide => rgb(self.guide),
            Colour::Faint => rgb(self.faint),
            Colour::Grid => rgb(self.grid),
            // Grey, since the usual pink would pass for shading.
            Colour::SmallSquare => blend(self.ground, self.faint, 0.4),
            Colour::LargeSquare => blend(self.faint, self.guide, 0.3),
            Colour::Warm => rgb(self.warm),
            Colour::Cool => rgb(self.cool),
            Colour::Accent => rgb(self.accent),
            Colour::Nth(place) => rgb(self.series[place % self.series.len()]),
            Colour::Shade(shade) => {
                let half = usize::from(shade > 0.5);
                blend(self.ramp[half], self.ramp[half + 1], 2.0 * shade - half as f64)
            }
            Colour::Strength(share) => blend(self.grid, self.accent, share),
        }
    }
}

fn rgb(hex: u32) -> RGBColor {
    let [_, red, green, blue] = hex.to_be_bytes();
    RGBColor(red, green, blue)
}

fn blend(from: u32, to: u32, share: f64) -> RGBColor {
    let [from, to] = [from, to].map(rgb);
    let share = share.clamp(0.0, 1.0);
    let mix = |a: u8, b: u8| (f64::from(a) + share * (f64::from(b) - f64::from(a))) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
