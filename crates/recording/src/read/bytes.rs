//! Numbers and text in a file's bytes.

use crate::{Error, Result};

/// How one number is stored.
#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub kind: Kind,
    /// 1 to 8.
    pub bytes: usize,
    pub big_endian: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
}

impl Number {
    /// The number whose bytes are exactly these.
    pub fn read(self, bytes: &[u8]) -> f64 {
        let bits = unsigned(bytes, self.big_endian);
        match (self.kind, self.bytes) {
            (Kind::Unsigned, _) => bits as f64,
            (Kind::Signed, size) => signed(bits, 8 * size as u32) as f64,
            (Kind::Float, 2) => half(bits),
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
        }
    }
}

#[inline]
pub fn unsigned(bytes: &[u8], big_endian: bool) -> u64 {
    let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
    if big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }
}

/// The lowest `width` bits, in two's complement.
#[inline]
pub fn signed(bits: u64, width: u32) -> i64 {
    (bits << (64 - width)) as i64 >> (64 - width)
}

fn half(bits: u64) -> f64 {
    let fraction = (bits & 0x3ff) as f64;
    let size = match (bits >> 10 & 0x1f) as i32 {
        0 => libm::scalbn(fraction, -24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => libm::scalbn(1024.0 + fraction, exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Removes the first `count` bytes, and gives them.
pub fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).ok_or(Error::Truncated)
}

/// UTF-8 or else Latin-1, without its padding.
pub fn text(bytes: &[u8]) -> String {
    let latin = |_| bytes.iter().copied().map(char::from).collect();
    let text: String = str::from_utf8(bytes).map_or_else(latin, Into::into);
    text.trim_matches(|letter: char| letter.is_whitespace() || "\0\u{feff}".contains(letter)).into()
}

pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A sampling rate that some device could have.
pub fn rate(hz: f64) -> Result<f64> {
    if (1e-6..=1e9).contains(&hz) { Ok(hz) } else { Err(Error::Damaged("its sampling rate")) }
}
