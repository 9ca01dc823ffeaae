//! Files that belong together may come one at a time, in either order.

use crate::format::is_data;
use crate::network::{Contents, Held, is_recording, is_table, lacks_companion};
use crate::workspace::{File, Slot, Workspace};

impl Workspace {
    /// `new` with those of the slot's files that it completes, if it completes any.
    pub(in crate::workspace) fn joined(&self, slot: Slot, new: &File) -> Option<File> {
        let old = self.files.get(&slot)?;
        let (olds, news) = (old.held(), new.held());
        let is_only_data = |files: &[Held]| files.iter().all(|file| is_data(file.0));
        let is_kept: &dyn Fn(Held) -> bool = match slot {
            Slot::Record | Slot::Cohort => {
                let card = self.card_or_blank().unwrap_or_default();
                let is_only_table = |files: &[Held]| match *files {
                    [only] if slot == Slot::Cohort => is_table(only),
                    [only] => Contents::describes_cases(only, &card),
                    _ => false,
                };
                if is_only_table(&news) && olds.iter().copied().any(is_recording) {
                    &|file| !is_table(file)
                } else if is_only_table(&olds) && !news.iter().copied().any(is_table)
                    || completes_a_record(&olds, &news, slot)
                {
                    &|_| true
                } else {
                    return None;
                }
            }
            _ if slot != Slot::Model && slot.rival_model().is_none() => return None,
            _ if old.problem.is_some() && is_only_data(&olds) != is_only_data(&news) => &|_| true,
            _ => return None,
        };
        let kept = old.all().filter(|file| is_kept((&file.name, &file.bytes)));
        File::of_all(kept.chain(new.all()).cloned().collect())
    }

    /// Whether a dropped table has a row for each of many recordings, and is neither a signal nor one case's values.
    pub(in crate::workspace) fn lists_cases(&self, bytes: &[u8]) -> bool {
        let file = ("", bytes);
        let has_rows = || crate::records::raw_cells(bytes).is_ok_and(|rows| rows.len() > 2);
        let is_signal = || {
            let card = self.card_or_blank().unwrap_or_default();
            Contents::read(&[file], &card).is_ok_and(|own| own.table.is_none())
        };
        is_table(file) && has_rows() && !is_signal()
    }
}

/// As a header's samples do, or its annotations. Another patient's record takes the place of the first.
fn completes_a_record(olds: &[Held], news: &[Held], slot: Slot) -> bool {
    let has_name = |new: &Held| olds.iter().any(|old| old.0 == new.0);
    let stem = |file: &Held| file.0.rsplit_once('.').map(|own| own.0.to_owned());
    let is_of_same_record = stem(&olds[0]) == stem(&news[0]);
    !news.iter().any(has_name)
        && lacks_companion(news)
        && olds.iter().copied().any(is_recording)
        && (slot == Slot::Cohort || is_of_same_record || !lacks_companion(&[olds, news].concat()))
}
