//! NumPy's arrays, alone or in a zip.

use std::io::{Cursor, Read};

use super::bytes::{Kind, Number, take, text, unsigned};
use crate::{Error, Prepared, Result, limits};

pub const MAGIC: &[u8] = b"\x93NUMPY";
const BAD_HEADER: Error = Error::Damaged("the array's header");

pub fn read(mut bytes: &[u8]) -> Result<Prepared> {
    let length_bytes = match take(&mut bytes, 8)?.strip_prefix(MAGIC).ok_or(BAD_HEADER)?[0] {
        1 => 2,
        2 | 3 => 4,
        version => return Err(Error::unsupported(format!("version {version} of .npy"))),
    };
    let length = unsigned(take(&mut bytes, length_bytes)?, false);
    let header = text(take(&mut bytes, length as usize)?);
    let number = number(entry(&header, "descr")?)?;
    let shape = shape(entry(&header, "shape")?).ok_or(BAD_HEADER)?;
    limits::NESTING.check(shape.len())?;
    let count = limits::VALUES.check_product(&shape)?;
    if count == 0 {
        return Err(Error::Empty);
    }
    let stored = take(&mut bytes, count * number.bytes)?;
    if !bytes.is_empty() {
        return Err(Error::Damaged("there is more after the array"));
    }
    let values = stored.chunks_exact(number.bytes).map(|it| number.read(it) as f32).collect();
    let values = match entry(&header, "fortran_order")? {
        order if order.starts_with("False") => values,
        order if order.starts_with("True") => from_fortran(values, &shape),
        _ => return Err(BAD_HEADER),
    };
    Ok(Prepared { shape, values })
}

/// Each member, with its name.
pub fn read_zip(bytes: &[u8]) -> Result<Vec<(String, Prepared)>> {
    const BAD_MEMBER: Error = Error::Damaged("a member of the archive");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Truncated)?;
    let mut arrays = Vec::new();
    let (mut unpacked, mut values) = (0_usize, 0);
    for index in 0..limits::FRAMES.check(archive.len())? {
        let member = archive.by_index(index).map_err(|_| BAD_MEMBER)?;
        let name = text(member.name_raw());
        let size = member.size();
        unpacked = unpacked.saturating_add(size.try_into().unwrap_or(usize::MAX));
        limits::UNPACKED_BYTES.check(unpacked)?;
        let mut contents = Vec::new();
        member.take(size + 1).read_to_end(&mut contents).map_err(|_| BAD_MEMBER)?;
        let array = read(&contents)?;
        values = limits::VALUES.check(values + array.values.len())?;
        arrays.push((name.trim_end_matches(".npy").into(), array));
    }
    Ok(arrays)
}

/// The header from this key's value on.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let value = header.split_once(key).and_then(|(_, rest)| rest.split_once(':'));
    Ok(value.ok_or(BAD_HEADER)?.1.trim_start())
}

fn shape(entry: &str) -> Option<Vec<usize>> {
    let sizes = entry.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
    sizes.filter(|size| !size.is_empty()).map(|it| it.trim_end_matches('L').parse().ok()).collect()
}

fn number(entry: &str) -> Result<Number> {
    let refuse = |what| Err(Error::unsupported(format!("an array of {what}")));
    let (order, kind, size) = match *entry.as_bytes() {
        [b'[', ..] => return refuse("records with named fields"),
        [_, _, b'O', ..] => return refuse("pickled Python objects"),
        [_, _, b'U' | b'S', ..] => return refuse("text"),
        [_, _, b'c', ..] => return refuse("complex numbers"),
        [_, _, b'M' | b'm', ..] => return refuse("dates or times"),
        [_, order @ (b'<' | b'>' | b'|'), kind, size, b'\'' | b'"', ..] => (order, kind, size),
        _ => return refuse("this type"),
    };
    let kind = match (kind, size) {
        (b'b', b'1') | (b'u', b'1' | b'2' | b'4' | b'8') => Kind::Unsigned,
        (b'i', b'1' | b'2' | b'4' | b'8') => Kind::Signed,
        (b'f', b'2' | b'4' | b'8') => Kind::Float,
        _ => return refuse("this type"),
    };
    Ok(Number { kind, bytes: usize::from(size - b'0'), big_endian: order == b'>' })
}

fn from_fortran(values: Vec<f32>, shape: &[usize]) -> Vec<f32> {
    let mut ordered = vec![0.0; values.len()];
    for (mut rest, value) in values.into_iter().enumerate() {
        let mut place = 0;
        for &size in shape {
            place = place * size + rest % size;
            rest /= size;
        }
        ordered[place] = value;
    }
    ordered
}
