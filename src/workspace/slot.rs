//! The places for a file, and which of them a dropped file is for.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{File, SavedResult, Workspace};
use crate::format::{self, json};
use crate::limits;
use crate::model::read::{looks_like_model, looks_like_part};
use crate::records::dictionary::Dictionary;
use crate::records::{RecordOptions, Records, is_workbook};

/// A dropped file with more patients than this is taken for a cohort.
const MOST_RECORD_PATIENTS: usize = 30;
const TOP_BYTES: usize = 200_000;

/// A place for one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Slot {
    /// The trained model.
    Model,
    /// Its model card.
    Card,
    /// The patients to explain, or a saved result.
    Record,
    /// The patients to compare them with.
    Cohort,
    /// To compare with the model, in the cohort view.
    SecondModel,
    /// To compare with the cohort, in the cohort view.
    SecondCohort,
    /// Steps and lists that were saved beside the model. It takes several files.
    Before,
    /// The same for the second model.
    SecondBefore,
    /// The second model's own card. Without one, it takes what the first's says of its features.
    SecondCard,
    /// A third model to compare.
    ThirdModel,
    /// Its card.
    ThirdCard,
    /// The files that go before it.
    ThirdBefore,
    /// A fourth model to compare.
    FourthModel,
    /// Its card.
    FourthCard,
    /// The files that go before it.
    FourthBefore,
    /// A fifth model to compare.
    FifthModel,
    /// Its card.
    FifthCard,
    /// The files that go before it.
    FifthBefore,
    /// A sixth model to compare.
    SixthModel,
    /// Its card.
    SixthCard,
    /// The files that go before it.
    SixthBefore,
    /// A data dictionary, for the proposed card.
    Dictionary,
    /// An expert's marks on the record's signal or image.
    Marks,
    /// From a signal or an image to a short code, for ABELE.
    Encoder,
    /// From that code back again.
    Decoder,
    /// A network's vocabulary, tokeniser or tree of codes, which its card takes in. It takes several files.
    Vocabulary,
}

/// The files in those slots that only a network's views read.
#[derive(Clone, Default)]
pub struct Beside(Vec<(Slot, File)>);

impl Beside {
    pub fn get(&self, slot: Slot) -> Option<&File> {
        self.0.iter().find(|own| own.0 == slot).map(|own| &own.1)
    }
}

impl Slot {
    const BESIDE: &[Self] = &[];

    /// What a dropped file is, by its content. A table of patients is called a record, whatever its length.
    /// Its `name` counts only where a part and a table have the same shape.
    pub fn recognise(name: &str, bytes: &[u8]) -> Self {
        if format::is_data(name) {
            Self::Model
        } else if matches!(SavedResult::recognise(bytes), Ok(Some(_)))
            || is_a_recording(name, bytes)
        {
            Self::Record
        } else if crate::network::is_vocabulary((name, bytes)) {
            Self::Vocabulary
        } else if Dictionary::recognise(name, bytes) {
            Self::Dictionary
        } else if is_workbook(bytes) {
            Self::Record
        } else if looks_like_model(bytes) {
            if looks_like_part(name, bytes) { Self::Before } else { Self::Model }
        } else if looks_like_card(bytes) {
            Self::Card
        } else if looks_like_part(name, bytes) {
            Self::Before
        } else {
            Self::Record
        }
    }
}

/// An array may be a scaler's means instead, and a `.dat` or `.mat` file anything.
pub(crate) fn is_a_recording(name: &str, bytes: &[u8]) -> bool {
    use bedside_recording::Format;
    match bedside_recording::recognise(name, bytes) {
        Some(Format::Npy | Format::Npz) => {
            !looks_like_part(name, bytes) || has_time_or_space(name, bytes)
        }
        Some(Format::WfdbSamples) => !looks_like_model(bytes),
        format => format.is_some(),
    }
}

fn has_time_or_space(name: &str, bytes: &[u8]) -> bool {
    let has_axes = |own: &bedside_recording::Named| match &own.recording {
        bedside_recording::Recording::Prepared(array) => {
            array.shape.iter().filter(|&&own| own > 1).count() > 1 || array.shape.len() > 2
        }
        _ => false,
    };
    bedside_recording::read(&[(name, bytes)]).is_ok_and(|all| all.iter().any(has_axes))
}

fn looks_like_card(bytes: &[u8]) -> bool {
    bytes.len() <= limits::CARD_BYTES.most
        && json::read::<BTreeMap<String, IgnoredAny>>(&format::text(bytes))
            .is_ok_and(|keys| keys.contains_key("format"))
}

impl Workspace {
    /// Those that can be used.
    pub(super) fn beside(&self) -> Beside {
        let usable = |slot: &Slot| self.files.get(slot).filter(|file| file.problem.is_none());
        Beside(
            Slot::BESIDE.iter().filter_map(|slot| Some((*slot, usable(slot)?.clone()))).collect(),
        )
    }

    /// Whether a dropped table is taken for a cohort. Without a model, its lines are counted.
    pub(crate) fn is_cohort(&self, bytes: &[u8]) -> bool {
        if self.packed.is_some() {
            return false;
        }
        if self.takes_items()
            && let Some(count) = self.count_entries(&[("", bytes)])
        {
            return count > MOST_RECORD_PATIENTS;
        }
        if self.holds_network() {
            return self.lists_cases(bytes);
        }
        let model = self.model.as_ref().filter(|model| model.schema.named);
        let count =
            |bytes| Some(Records::read(model?, bytes, &RecordOptions::default()).ok()?.len());
        let is_many = |patients: usize| patients > MOST_RECORD_PATIENTS;
        // A long file's first lines nearly always show it.
        let top = bytes.get(..TOP_BYTES).and_then(|top| Some(&top[..memchr::memrchr(b'\n', top)?]));
        top.and_then(count).is_some_and(is_many)
            || is_many(count(bytes).unwrap_or_else(|| count_lines(bytes)))
    }
}

/// A workbook or JSON counts as one, since its lines are not its patients.
fn count_lines(bytes: &[u8]) -> usize {
    let text = format::text(bytes);
    if is_workbook(bytes) || text.trim_start().starts_with(['{', '[']) {
        return 1;
    }
    text.split(['\n', '\r']).filter(|line| !line.is_empty()).count()
}
