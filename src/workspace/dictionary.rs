//! The open data dictionary. It changes no result: only the proposed card draws on it.

use super::{Slot, Workspace};
use crate::records::dictionary::Dictionary;

impl Workspace {
    pub(super) fn dictionary(&self) -> Option<Dictionary> {
        Dictionary::read(&self.files.get(&Slot::Dictionary)?.bytes).ok()
    }
}
