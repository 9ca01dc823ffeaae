//! Files that belong together may come one at a time, in either order.

use crate::format::is_data;
use crate::network::{Contents, Held, is_recording, is_table, lacks_companion};
use crate::workspace::{File, Slot, Workspace};

impl Workspace {
    /// `new` with those of the slot's files that it completes, if it completes any.
    pub(in crate::workspace) fn joined(&self, slot: Slot, new: &File) -> Option<File> {
        let old = self.files.get(&slot)?;
        let (olds, news) = (old.held(), new.held());
        let mut kept: Vec<_> = old.all().collect();
        let is_of_cases = matches!(slot, Slot::Record | Slot::Cohort);
        let is_of_items = is_of_cases && self.takes_items();
        let has_array = |files: &[Held]| files.iter().copied().any(is_recording);
        let stands_alone = || match has_array(&news) {
            true => old.problem.is_none(),
            false => self.count_entries(&news).is_some(),
        };
        let is_replaced = |file: &File| news.iter().any(|new| new.0 == file.name);
        let is_joined = if slot == Slot::Vocabulary {
            kept.retain(|file| !is_replaced(file));
            true
        } else if is_of_items && stands_alone() {
            false
        } else if is_of_items && !has_array(&olds) && !has_array(&news) {
            // A table of outcomes has no cases of its own.
            kept.retain(|file| !is_replaced(file));
            let held = kept.iter().map(|own| (own.name.as_str(), own.bytes.as_slice()));
            let all: Vec<_> = held.chain(news.iter().copied()).collect();
            news.iter().copied().all(is_table) && self.count_entries(&all).is_some()
        } else if is_of_cases {
            let card = self.card_in_use(self.network.as_deref());
            // A table that lists cases, and is no signal. Reference cases are never one signal.
            let is_list = |file: Held, among: &[Held]| {
                let is_only_table = among.iter().filter(|&&own| is_table(own)).count() == 1;
                (slot == Slot::Cohort && is_only_table && is_table(file))
                    || Contents::describes_cases(file, &card)
            };
            let is_only_list = |files: &[Held]| files.len() == 1 && is_list(files[0], files);
            if is_only_list(&news) {
                kept.retain(|file| !is_list((&file.name, &file.bytes), &olds));
                !kept.is_empty()
            } else if is_only_list(&olds) {
                !news.iter().any(|&file| is_list(file, &news))
            } else {
                completes_a_record(&olds, &news, slot)
            }
        } else {
            let is_of_model = matches!(slot, Slot::Model | Slot::Encoder | Slot::Decoder)
                || slot.rival_model().is_some();
            let is_waiting = is_of_model && old.problem.is_some();
            is_waiting && (has_weights_in(&olds, &news) || has_weights_in(&news, &olds))
        };
        File::of_all(kept.into_iter().chain(new.all()).cloned().collect()).filter(|_| is_joined)
    }

    /// A note, an array or a list of words has the look of a list of features, and a tree of codes that of their
    /// dictionary. This is where such files go instead, for a model that has no use for either.
    pub(in crate::workspace) fn slot_for_items(
        &self,
        slot: Slot,
        files: &[(String, Vec<u8>)],
    ) -> Option<Slot> {
        let network = self.open_network().ok().filter(|own| own.has_items())?;
        let has_array = || files.iter().any(|(name, bytes)| is_recording((name, bytes)));
        match slot {
            Slot::Before if network.lacks().is_none() || has_array() => Some(Slot::Record),
            Slot::Before | Slot::Dictionary => Some(Slot::Vocabulary),
            _ => None,
        }
    }

    /// How many histories, texts or sequences the files have, if they have any.
    pub(in crate::workspace) fn count_entries(&self, files: &[Held]) -> Option<usize> {
        let coder =
            self.open_network().ok()?.coder().filter(|own| own.lacking_keys().is_empty())?;
        Some(coder.read(files, &Default::default()).ok()?.all.len()).filter(|&count| count > 0)
    }

    /// Whether a dropped table has a row for each of many recordings, and is neither a signal nor one case's values.
    pub(in crate::workspace) fn lists_cases(&self, bytes: &[u8]) -> bool {
        let file = ("", bytes);
        let has_rows = || crate::records::raw_cells(bytes).is_ok_and(|rows| rows.len() > 2);
        let is_signal = || {
            let card = self.card_in_use(self.network.as_deref());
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

/// By the name that the model gives them, or by its own. Another model's weights may well be of the same size.
fn has_weights_in(model: &[Held], data: &[Held]) -> bool {
    let (name, bytes) = model[0];
    let is_own = |own: &Held| {
        let is_named = || memchr::memmem::find(bytes, own.0.as_bytes()).is_some();
        is_data(own.0) && (own.0.starts_with(name) || is_named())
    };
    !is_data(name) && data.iter().all(is_own)
}
