//! Protocol Buffers, read in place by field number. Nothing is decoded until it is asked for, so a
//! file of many empty messages cannot swell in memory, and nesting is only as deep as the caller goes.

use crate::{Error, Result, limits};

#[derive(Clone, Copy, Default)]
pub struct Message<'a>(pub &'a [u8]);

enum Wire<'a> {
    Varint(u64),
    /// Fixed-width values too, since a packed list is just these end to end.
    Bytes(&'a [u8]),
}

fn varint(rest: &mut &[u8]) -> Result<u64> {
    let length =
        rest.iter().take(10).position(|byte| byte & 0x80 == 0).ok_or(Error::Truncated)? + 1;
    let bytes = rest.split_off(..length).ok_or(Error::Truncated)?;
    Ok(bytes.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)))
}

impl<'a> Message<'a> {
    fn each(self, field: u64, mut visit: impl FnMut(Wire<'a>) -> Result<()>) -> Result<()> {
        let mut rest = self.0;
        while !rest.is_empty() {
            let tag = varint(&mut rest)?;
            let length = match tag & 7 {
                0 => None,
                1 => Some(8),
                2 => Some(usize::try_from(varint(&mut rest)?).unwrap_or(usize::MAX)),
                5 => Some(4),
                _ => return Err(Error::damaged("it has a field of an unknown kind")),
            };
            let wire = match length {
                Some(length) => Wire::Bytes(rest.split_off(..length).ok_or(Error::Truncated)?),
                None => Wire::Varint(varint(&mut rest)?),
            };
            if tag >> 3 == field {
                visit(wire)?;
            }
        }
        Ok(())
    }

    pub fn messages(self, field: u64) -> Result<Vec<Self>> {
        let mut messages = Vec::new();
        self.each(field, |wire| {
            if let Wire::Bytes(bytes) = wire {
                messages.push(Self(bytes));
            }
            limits::NODES.check(messages.len()).map(drop)
        })?;
        Ok(messages)
    }

    /// Empty when it is absent.
    pub fn message(self, field: u64) -> Result<Self> {
        Ok(self.messages(field)?.pop().unwrap_or_default())
    }

    pub fn texts(self, field: u64) -> Result<Vec<&'a str>> {
        self.messages(field)?
            .into_iter()
            .map(|text| {
                str::from_utf8(text.0).map_err(|_| Error::damaged("a text in it is not UTF-8"))
            })
            .collect()
    }

    pub fn text(self, field: u64) -> Result<&'a str> {
        Ok(self.texts(field)?.pop().unwrap_or_default())
    }

    /// Packed or not.
    pub fn integers(self, field: u64) -> Result<Vec<i64>> {
        let mut integers = Vec::new();
        self.each(field, |wire| {
            let mut push = |value: u64| {
                limits::NODES.check(integers.len()).map(|_| integers.push(value as i64))
            };
            match wire {
                Wire::Varint(value) => push(value)?,
                Wire::Bytes(mut packed) => {
                    while !packed.is_empty() {
                        push(varint(&mut packed)?)?;
                    }
                }
            }
            Ok(())
        })?;
        Ok(integers)
    }

    /// Fixed-width numbers, packed or not. `decode` reads their little-endian bytes.
    pub fn fixed<const N: usize>(self, field: u64, decode: fn([u8; N]) -> f64) -> Result<Vec<f64>> {
        let parts = self.messages(field)?;
        limits::NODES.check(parts.iter().map(|part| part.0.len() / N).sum())?;
        Ok(parts.iter().flat_map(|part| part.0.as_chunks().0).copied().map(decode).collect())
    }
}
