//! Compressed files. What a file unpacks to is bounded before the memory for it is taken.

use std::io::{self, Cursor, Read};

use flate2::read::{MultiGzDecoder, ZlibDecoder};

use crate::{Error, Result, limits};

/// A small file may be compressed any amount.
const ANY_RATIO_BELOW: usize = 8_000_000;

pub fn is_deflated(bytes: &[u8]) -> bool {
    matches!(bytes, [0x1f, 0x8b, ..] | [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..])
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The contents of a gzip or zlib file. A first pass only counts them.
pub fn inflate(bytes: &[u8]) -> Result<Vec<u8>> {
    let reader = || -> Box<dyn Read> {
        if bytes[0] == 0x1f {
            Box::new(MultiGzDecoder::new(bytes))
        } else {
            Box::new(ZlibDecoder::new(bytes))
        }
    };
    let most = most_unpacked(bytes.len());
    let size =
        io::copy(&mut reader().take(most as u64 + 1), &mut io::sink()).map_err(unreadable)?;
    let mut contents = Vec::with_capacity(check_unpacked(size, bytes.len())?);
    reader().read_to_end(&mut contents).map_err(unreadable)?;
    Ok(contents)
}

pub struct Zip<'a>(zip::ZipArchive<Cursor<&'a [u8]>>, usize);

impl<'a> Zip<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        // The list of members comes last, so a file that lacks it was cut off.
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Truncated)?;
        let mut total = 0_u64;
        for index in 0..archive.len() {
            total = total
                .saturating_add(archive.by_index_raw(index).map_err(|_| Error::Truncated)?.size());
        }
        Ok(Self(archive, check_unpacked(total, bytes.len())?))
    }

    pub fn unpacked_size(&self) -> usize {
        self.1
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// For an archive that a library will unpack, with no bound of its own.
    pub fn check_declared_sizes(&mut self) -> Result<()> {
        for index in 0..self.0.len() {
            let member = self.0.by_index(index).map_err(|error| unreadable(error.into()))?;
            let size = member.size();
            if io::copy(&mut member.take(size + 1), &mut io::sink()).map_err(unreadable)? != size {
                return Err(Error::damaged("a part is not of its declared size"));
            }
        }
        Ok(())
    }

    /// Never more than the size that the archive declares for it.
    pub fn member(&mut self, name: &str) -> Result<Vec<u8>> {
        let member = self.0.by_name(name).map_err(|error| unreadable(error.into()))?;
        let (size, mut contents) = (member.size(), Vec::new());
        member.take(size + 1).read_to_end(&mut contents).map_err(unreadable)?;
        if contents.len() as u64 == size {
            Ok(contents)
        } else {
            Err(Error::damaged("a part is not of its declared size"))
        }
    }
}

fn most_unpacked(packed: usize) -> usize {
    packed
        .saturating_mul(limits::COMPRESSION.most)
        .clamp(ANY_RATIO_BELOW, limits::UNPACKED_BYTES.most)
}

fn check_unpacked(size: u64, packed: usize) -> Result<usize> {
    let size = limits::UNPACKED_BYTES.check(size.try_into().unwrap_or(usize::MAX))?;
    if size > most_unpacked(packed) { Err(limits::COMPRESSION.exceeded()) } else { Ok(size) }
}

fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::Truncated,
        _ => Error::damaged(format!("it cannot be unpacked ({error})")),
    }
}
