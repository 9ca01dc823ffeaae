//! Long lists of numbers in text, which are most of a booster's file.

use std::str::FromStr;

use wide::u8x16;

/// Bytes that are searched at once.
const CHUNK: usize = u64::BITS as usize;

/// The numbers between single separators, each as `str::parse` reads it. `None` if one is not a number.
pub fn numbers<T: FromStr + TryFrom<i32>>(text: &str, separator: u8) -> Option<Vec<T>> {
    let ends = ends_of_words(text.as_bytes(), separator);
    let mut numbers = Vec::with_capacity(ends.len());
    let mut start = 0;
    for end in ends {
        numbers.push(match short_integer(text.as_bytes(), start, end) {
            Some(integer) => T::try_from(integer).ok()?,
            None => text.get(start..end)?.parse().ok()?,
        });
        start = end + 1;
    }
    Some(numbers)
}

/// How many bytes at the start could be numbers between commas.
pub fn numeric_length(bytes: &[u8]) -> usize {
    let is_numeric = |bytes: u8x16| {
        // These are `+,-./` and the digits.
        let past_plus = bytes - u8x16::splat(b'+');
        past_plus.min(u8x16::splat(b'9' - b'+')).simd_eq(past_plus)
            | (bytes | u8x16::splat(b'e' - b'E')).simd_eq(u8x16::splat(b'e'))
    };
    let mut length = 0_usize;
    while length.is_multiple_of(CHUNK) && length < bytes.len() {
        match matches(&bytes[length..], is_numeric).trailing_ones() {
            0 => break,
            run => length += run as usize,
        }
    }
    length
}

fn ends_of_words(bytes: &[u8], separator: u8) -> Vec<usize> {
    let mut ends = Vec::with_capacity(bytes.len() / 2 + 1);
    for first in (0..bytes.len()).step_by(CHUNK) {
        let mut found = matches(&bytes[first..], |bytes| bytes.simd_eq(u8x16::splat(separator)));
        while found != 0 {
            ends.push(first + found.trailing_zeros() as usize);
            found &= found - 1;
        }
    }
    ends.extend((!bytes.is_empty()).then_some(bytes.len()));
    ends
}

/// A bit for each of the first [`CHUNK`] bytes that passes `test`. Past the end they are zeros.
#[inline(always)]
fn matches(bytes: &[u8], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let mut padded = [0; CHUNK];
    let chunk = bytes.first_chunk::<CHUNK>().unwrap_or_else(|| {
        padded[..bytes.len()].copy_from_slice(bytes);
        &padded
    });
    let mut found = 0;
    for (part, &bytes) in chunk.as_chunks::<16>().0.iter().enumerate() {
        found |= u64::from(test(bytes.into()).to_bitmask()) << (16 * part);
    }
    found
}

/// An integer of up to eight characters, read from one word with no branch on its length or its sign.
#[inline(always)]
fn short_integer(bytes: &[u8], start: usize, end: usize) -> Option<i32> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(*bytes.get(start..)?.first_chunk().filter(|_| end - start <= 8)?);
    let sign = u32::from(word as u8 == b'-');
    let count = ((end - start) as u32).checked_sub(sign).filter(|&count| count > 0)?;
    let digits = ((word >> (8 * sign)) ^ (EACH * u64::from(b'0'))) << (64 - 8 * count);
    let is_past_nine = (digits | digits.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80) != 0;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let size = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32;
    // Minus zero is a float of its own, and no unsigned integer.
    let is_minus_zero = (sign == 1) & (size == 0);
    (!(is_past_nine | is_minus_zero)).then(|| size * (1 - 2 * sign as i32))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn plainly<T: FromStr>(words: &[String]) -> Option<Vec<T>> {
        words.iter().map(|word| word.parse().ok()).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn lists_are_read_as_their_words_are_parsed(
            mut words in prop::collection::vec(
                prop_oneof!["[0-9]{1,2}", "-?[1-9][0-9]{0,8}"], 2..60,
            ),
            odd in prop_oneof!["[-+0-9.eE:/é ]{0,9}", "-0{1,3}", "-?[0-9]\\.[0-9]{1,17}E-[0-9]"],
            place: prop::sample::Index,
        ) {
            *place.get_mut(&mut words) = odd;
            let text = words.join(",");
            let bits = |numbers: Vec<f64>| Vec::from_iter(numbers.into_iter().map(f64::to_bits));
            prop_assert_eq!(numbers(&text, b',').map(bits), plainly(&words).map(bits));
            prop_assert_eq!(numbers::<i32>(&text, b','), plainly(&words));
            prop_assert_eq!(numbers::<u32>(&text, b','), plainly(&words));
            let length = text.find([':', 'é', ' ']).unwrap_or(text.len());
            prop_assert_eq!(numeric_length(text.as_bytes()), length);
        }
    }
}
