//! JSON as training libraries write it: with bare `NaN` and `Infinity`, and deeply nested.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};

use super::scan;
use crate::{Error, Result, limits};

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    read_with_lists(text, &[])
}

/// Quicker for a text that is mostly lists of numbers under the keys `lists`. Wherever it comes, each
/// of those must be read by [`numbers`], or ignored.
pub fn read_with_lists<T: DeserializeOwned>(text: &str, lists: &[&str]) -> Result<T> {
    let strict = made_strict(text, lists)?;
    let mut reader = serde_json::Deserializer::from_str(&strict);
    reader.disable_recursion_limit(); // `made_strict` has checked our own, higher, limit
    let value = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    value.map_err(unreadable)
}

/// Values that follow one another, as in JSON Lines.
pub fn read_each<T: DeserializeOwned>(text: &str) -> Result<Vec<T>> {
    serde_json::Deserializer::from_str(&made_strict(text, &[])?)
        .into_iter()
        .map(|value| value.map_err(unreadable))
        .collect()
}

/// A number that is not finite is written as null.
pub fn write(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

fn unreadable(error: serde_json::Error) -> Error {
    if error.is_eof() {
        Error::Truncated
    } else {
        Error::damaged(error.to_string().chars().take(200).collect::<String>())
    }
}

/// Quotes the bare non-finite numbers, which [`Real`] reads back, and bounds the nesting. A plain
/// list under one of the keys `lists` becomes a string too, for [`numbers`].
fn made_strict<'a>(text: &'a str, lists: &[&str]) -> Result<Cow<'a, str>> {
    let bytes = text.as_bytes();
    let mut strict = String::new();
    // How much of the text is in `strict`.
    let mut copied = 0;
    let mut at = 0;
    let mut depth = 0_usize;
    while let Some(skipped) = bytes[at..].iter().position(|&byte| NOTABLE[usize::from(byte)]) {
        let start = at + skipped;
        at = start + 1;
        match bytes[start] {
            b'"' => {
                at = end_of_string(bytes, at);
                let is_listed =
                    || text.get(start + 1..at - 1).is_some_and(|key| lists.contains(&key));
                if bytes[at..].starts_with(b":[") && is_listed() {
                    let first = at + 2;
                    let end = first + scan::numeric_length(&bytes[first..]);
                    if bytes.get(end) == Some(&b']') {
                        strict.reserve(text.len() - copied);
                        strict.extend([&text[copied..=at], "\"", &text[first..end], "\""]);
                        at = end + 1;
                        copied = at;
                    }
                }
            }
            b'[' | b'{' => depth = limits::NESTING.check(depth + 1)?,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {
                let is_here = |word: &&str| text[start..].starts_with(word);
                let Some(word) = ["NaN", "Infinity"].into_iter().find(is_here) else { continue };
                let sign = usize::from(start > copied && bytes[start - 1] == b'-');
                at = start + word.len();
                strict.extend([&text[copied..start - sign], "\"", &text[start - sign..at], "\""]);
                copied = at;
            }
        }
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(strict + &text[copied..]) })
}

/// The bytes that can start a string or a bare word, or change the depth.
const NOTABLE: [bool; 256] = {
    let notable = b"\"[]{}NI";
    let mut table = [false; 256];
    let mut i = 0;
    while i < notable.len() {
        table[notable[i] as usize] = true;
        i += 1;
    }
    table
};

fn end_of_string(bytes: &[u8], mut at: usize) -> usize {
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    bytes.len()
}

/// A list of numbers, which [`read_with_lists`] may have made a string of.
pub fn numbers<'de, D, T>(deserializer: D) -> std::result::Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + FromStr + TryFrom<i32>,
{
    deserializer.deserialize_any(NumbersVisitor(PhantomData))
}

struct NumbersVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + FromStr + TryFrom<i32>> de::Visitor<'de> for NumbersVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of numbers")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> std::result::Result<Vec<T>, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Vec<T>, E> {
        scan::numbers(text, b',').ok_or_else(|| E::custom("a list holds an invalid number"))
    }
}

/// A number however it was written: plain, as text, as a boolean, or non-finite.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Real(pub f64);

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(RealVisitor).map(Real)
    }
}

impl From<i32> for Real {
    #[inline]
    fn from(integer: i32) -> Self {
        Self(integer.into())
    }
}

impl FromStr for Real {
    type Err = std::num::ParseFloatError;

    #[inline]
    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

struct RealVisitor;

impl de::Visitor<'_> for RealVisitor {
    type Value = f64;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_f64<E>(self, value: f64) -> std::result::Result<f64, E> {
        Ok(value)
    }

    fn visit_i64<E>(self, value: i64) -> std::result::Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_u64<E>(self, value: u64) -> std::result::Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_bool<E>(self, value: bool) -> std::result::Result<f64, E> {
        Ok(value.into())
    }

    fn visit_unit<E>(self) -> std::result::Result<f64, E> {
        Ok(f64::NAN)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<f64, E> {
        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_words_are_numbers_outside_strings_only() {
        let (name, numbers): (String, Vec<Real>) =
            read(r#"["a \" NaN [", [NaN, -Infinity, Infinity, 1E-1]]"#).unwrap();
        assert_eq!(name, "a \" NaN [");
        assert!(numbers[0].0.is_nan());
        assert_eq!(numbers[1..], [Real(f64::NEG_INFINITY), Real(f64::INFINITY), Real(0.1)]);
    }

    #[test]
    fn a_list_is_the_same_however_it_is_written() {
        #[derive(serde::Deserialize)]
        struct Lists {
            #[serde(deserialize_with = "numbers")]
            a: Vec<Real>,
            b: Vec<u8>,
        }
        let read = |list: &str| {
            let lists: Lists = read_with_lists(&format!(r#"{{"a":{list},"b":[7]}}"#), &["a"])?;
            assert_eq!(lists.b, [7]);
            Result::Ok(lists.a)
        };
        for list in ["[1,-2.5E-1,1e999]", "[1, -0.25,\nInfinity]", "[true,-0.25,Infinity]"] {
            assert_eq!(read(list), Ok([1.0, -0.25, f64::INFINITY].map(Real).to_vec()));
        }
        assert_eq!(read("[]"), Ok(Vec::new()));
        assert!(["[1,,2]", "[1,]", "[1-2]", "[[1]]", "[1"].iter().all(|list| read(list).is_err()));
    }

    #[test]
    fn nesting_is_bounded() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(read::<serde_json::Value>(&nested(512)).is_ok());
        assert_eq!(read::<serde_json::Value>(&nested(513)), Err(limits::NESTING.exceeded()));
    }
}
