//! FlatBuffers, read by slot number with every offset checked.

use super::budget::Budget;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub struct Table<'a> {
    buffer: &'a [u8],
    start: usize,
    budget: &'a Budget,
}

fn out_of_range() -> Error {
    Error::damaged("an offset in it is out of range")
}

impl<'a> Table<'a> {
    pub fn root(buffer: &'a [u8], budget: &'a Budget) -> Result<Self> {
        Self { buffer, start: 0, budget }.table_at(0)
    }

    /// `decode` is a type's `from_le_bytes`. `None` when the field has its default.
    pub fn scalar<T, const N: usize>(
        self,
        slot: usize,
        decode: fn([u8; N]) -> T,
    ) -> Result<Option<T>> {
        self.field(slot)?.map(|at| self.read(at).map(decode)).transpose()
    }

    /// A list of scalars or structs. An absent list is empty.
    pub fn list<T, const N: usize>(self, slot: usize, decode: fn([u8; N]) -> T) -> Result<Vec<T>> {
        Ok(self.vector(slot, N)?.1.as_chunks().0.iter().copied().map(decode).collect())
    }

    pub fn bytes(self, slot: usize) -> Result<&'a [u8]> {
        Ok(self.vector(slot, 1)?.1)
    }

    pub fn text(self, slot: usize) -> Result<&'a str> {
        str::from_utf8(self.bytes(slot)?).map_err(|_| Error::damaged("a text in it is not UTF-8"))
    }

    pub fn table(self, slot: usize) -> Result<Self> {
        self.table_at(self.field(slot)?.ok_or_else(|| Error::damaged("a part of it is absent"))?)
    }

    /// Each table of a list, through `read`.
    pub fn tables<T>(self, slot: usize, mut read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let (start, offsets) = self.vector(slot, 4)?;
        self.budget.spend(8 * offsets.len())?;
        (start..start + offsets.len()).step_by(4).map(|at| read(self.table_at(at)?)).collect()
    }

    /// The first field that is set past the `last` that a reader knows.
    pub fn slot_after(self, last: usize) -> Result<Option<usize>> {
        const SEARCHED: usize = 64;
        (last + 1..last + SEARCHED)
            .find_map(|slot| self.field(slot).map(|at| at.map(|_| slot)).transpose())
            .transpose()
    }

    fn read<const N: usize>(self, at: usize) -> Result<[u8; N]> {
        self.buffer.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or_else(out_of_range)
    }

    fn follow(self, at: usize) -> Result<usize> {
        let target = at.checked_add(u32::from_le_bytes(self.read(at)?) as usize);
        target.filter(|&target| target < self.buffer.len()).ok_or_else(out_of_range)
    }

    fn table_at(self, at: usize) -> Result<Self> {
        Ok(Self { start: self.follow(at)?, ..self })
    }

    /// A table begins with the distance back to its list of field offsets.
    fn field(self, slot: usize) -> Result<Option<usize>> {
        let back = i64::from(i32::from_le_bytes(self.read(self.start)?));
        let offsets = usize::try_from(self.start as i64 - back).map_err(|_| out_of_range())?;
        let entry = 4 + 2 * slot;
        if entry >= u16::from_le_bytes(self.read(offsets)?).into() {
            return Ok(None);
        }
        let offset = u16::from_le_bytes(self.read(offsets + entry)?);
        Ok((offset != 0).then(|| self.start + usize::from(offset)))
    }

    fn vector(self, slot: usize, width: usize) -> Result<(usize, &'a [u8])> {
        let Some(at) = self.field(slot)? else { return Ok((0, &[])) };
        let at = self.follow(at)?;
        let length = (u32::from_le_bytes(self.read(at)?) as usize).saturating_mul(width);
        let bytes = self.buffer[at + 4..].get(..length).ok_or_else(out_of_range)?;
        self.budget.spend(length).map(|()| (at + 4, bytes))
    }
}
