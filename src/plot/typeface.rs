//! The typeface of saved figures, and its widths, so that they are laid out alike with or without a browser.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::Font;

/// All three have the same widths.
pub const FAMILY: &str = "Arial, Helvetica, 'Liberation Sans', sans-serif";

/// Of ASCII from the space on, in hundredths of the font's size and rounded up. Measured on Liberation Sans.
const REGULAR: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 20, 34, 34, 39, 59, 28, 34, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 59, 59, 59, 56, 102, 67, 67, 73, 73, 67, 62, 78, 73, 28, 50, 67, 56, 84, 73,
    78, 67, 78, 73, 67, 62, 73, 67, 95, 67, 67, 62, 28, 28, 28, 47, 56, 34, 56, 56, 50, 56, 56, 28,
    56, 56, 23, 23, 50, 23, 84, 56, 56, 56, 56, 34, 50, 28, 56, 50, 73, 50, 50, 50, 34, 26, 34, 59,
];
const BOLD: [u8; 95] = [
    28, 34, 48, 56, 56, 89, 73, 24, 34, 34, 39, 59, 28, 34, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 34, 34, 59, 59, 59, 62, 98, 73, 73, 73, 73, 67, 62, 78, 73, 28, 56, 73, 62, 84, 73, 78,
    67, 78, 73, 67, 62, 73, 67, 95, 67, 67, 62, 34, 28, 34, 59, 56, 34, 56, 62, 56, 62, 56, 34, 62,
    62, 28, 28, 56, 28, 89, 62, 62, 62, 62, 39, 56, 34, 62, 56, 78, 56, 56, 50, 39, 28, 39, 59,
];
/// The same of Latin-1 from the no-break space on, which has the letters and marks of Spanish.
const LATIN_REGULAR: [u8; 96] = [
    28, 34, 56, 56, 56, 56, 26, 56, 34, 74, 38, 56, 59, 34, 74, 56, 40, 55, 34, 34, 34, 58, 54, 28,
    34, 34, 37, 56, 84, 84, 84, 62, 67, 67, 67, 67, 67, 67, 100, 73, 67, 67, 67, 67, 28, 28, 28,
    28, 73, 73, 78, 78, 78, 78, 78, 59, 78, 73, 73, 73, 73, 67, 67, 62, 56, 56, 56, 56, 56, 56, 89,
    50, 56, 56, 56, 56, 28, 28, 28, 28, 56, 56, 56, 56, 56, 56, 56, 55, 62, 56, 56, 56, 56, 50, 56,
    50,
];
const LATIN_BOLD: [u8; 96] = [
    28, 34, 56, 56, 56, 56, 28, 56, 34, 74, 38, 56, 59, 34, 74, 56, 40, 55, 34, 34, 34, 58, 56, 28,
    34, 34, 37, 56, 84, 84, 84, 62, 73, 73, 73, 73, 73, 73, 100, 73, 67, 67, 67, 67, 28, 28, 28,
    28, 73, 73, 78, 78, 78, 78, 78, 59, 78, 73, 73, 73, 73, 67, 67, 62, 56, 56, 56, 56, 56, 56, 89,
    56, 56, 56, 56, 56, 28, 28, 28, 28, 62, 62, 62, 62, 62, 62, 62, 55, 62, 62, 62, 62, 62, 56, 62,
    56,
];
/// For a viewer that rounds each letter's place.
const ALLOWANCE: f64 = 1.02;

/// It errs wide for letters outside Latin-1.
pub fn width(text: &str, font: Font) -> f64 {
    let (table, latin) = if font.bold { (&BOLD, &LATIN_BOLD) } else { (&REGULAR, &LATIN_REGULAR) };
    let hundredths = |letter: char| {
        if let '\u{a0}'..='ÿ' = letter {
            return u32::from(latin[letter as usize - 0xa0]);
        }
        let mut base = None;
        decompose_canonical(letter, |part| base = base.or(Some(part)));
        match base.unwrap_or(letter) {
            base @ ' '..='~' => {
                u32::from(table[base as usize - 32]) + 6 * u32::from(base != letter)
            }
            base if is_combining_mark(base) => 0,
            '\u{202f}' | '‘' | '’' => 34,
            '“' | '”' => 50,
            '−' | '–' | '≤' | '≥' => 60,
            base if base.is_lowercase() => 89,
            '\u{1f000}'.. => 140,
            _ => 106,
        }
    };
    f64::from(text.chars().map(hundredths).sum::<u32>()) / 100.0 * font.size * ALLOWANCE
}
