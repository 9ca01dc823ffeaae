//! A bound on the work of reading a file whose parts can refer to one another.

use std::cell::Cell;

use crate::{Result, limits};

pub struct Budget(Cell<usize>);

impl Budget {
    pub fn for_bytes(size: usize) -> Self {
        Self(Cell::new(size.saturating_add(1 << 20).saturating_mul(limits::REUSE.most)))
    }

    /// Accounts for going through about `bytes` of the file.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.0.set(self.0.get().checked_sub(bytes).ok_or_else(|| limits::REUSE.exceeded())?);
        Ok(())
    }
}
