//! What the page has open, and the work that it asks for. Plain Rust, with no browser in it.

mod cohort;
mod draft;
mod export;
mod overview;
mod patient;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use draft::Draft;
pub use export::{Brief, Export, Helper};
pub use overview::Overview;
pub use patient::{Assessment, Panel, Request};

use crate::explain::Explainer;
use crate::model::read::{ReadOptions, looks_like_model};
use crate::model::{Model, TreeChoice};
use crate::records::{Profile, RecordOptions, Records, is_workbook};
use crate::schema::{Card, Schema};
use crate::{Error, Result, format, limits};
use cohort::Cohort;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Model,
    Card,
    Record,
    Cohort,
}

/// Files may come in any order: one that cannot be used yet waits for the model that it fits.
/// Every change is made to a copy, so a refusal leaves everything as it was.
#[derive(Clone, Default)]
pub struct Workspace {
    files: BTreeMap<Slot, File>,
    options: ReadOptions,
    reading: RecordOptions,
    explainer: Option<Rc<Explainer>>,
    record: Option<Rc<Records>>,
    cohort: Option<Rc<Cohort>>,
}

#[derive(Clone)]
struct File {
    name: String,
    bytes: Rc<Vec<u8>>,
    digest: String,
    /// Why it does not fit the open model.
    problem: Option<Error>,
}

/// A dropped file with more patients than this is taken for a cohort.
const MOST_RECORD_PATIENTS: usize = 30;

impl Slot {
    /// What a dropped file is, by its content. A table is called a record, whatever its length.
    pub fn recognise(bytes: &[u8]) -> Self {
        let is_card = || {
            crate::format::json::read::<BTreeMap<String, serde::de::IgnoredAny>>(&format::text(
                bytes,
            ))
            .is_ok_and(|keys| keys.contains_key("format"))
        };
        if looks_like_model(bytes) && !is_workbook(bytes) {
            Self::Model
        } else if bytes.len() <= limits::CARD_BYTES.most && is_card() {
            Self::Card
        } else {
            Self::Record
        }
    }
}

impl Workspace {
    /// Whether a dropped table is taken for a cohort. Without a model, its lines are counted.
    pub fn is_cohort(&self, bytes: &[u8]) -> bool {
        let records = self
            .schema()
            .filter(|schema| schema.named)
            .and_then(|schema| Records::read(schema, bytes, &RecordOptions::default()).ok());
        let lines = || match format::text(bytes) {
            text if is_workbook(bytes) || text.trim_start().starts_with(['{', '[']) => 1,
            text => text.split(['\n', '\r']).filter(|line| !line.is_empty()).count(),
        };
        records.map_or_else(lines, |records| records.len()) > MOST_RECORD_PATIENTS
    }

    pub fn open(&mut self, slot: Slot, name: String, bytes: Vec<u8>) -> Result<()> {
        limits::FILE_BYTES.check(bytes.len())?;
        self.change(|next| {
            match slot {
                Slot::Card => drop(Card::read(&bytes)?),
                // A card names one model's outcome, and would mislabel its successor's.
                Slot::Model if next.explainer.is_some() => {
                    next.files.remove(&Slot::Card);
                    (next.options, next.reading) = Default::default();
                }
                _ if bytes.is_empty() => return Err(Error::Empty),
                Slot::Record => next.reading.as_of = None,
                _ => {}
            }
            next.files.insert(
                slot,
                File { name, digest: format::digest(&bytes), bytes: Rc::new(bytes), problem: None },
            );
            next.refresh(slot)?;
            // Until its columns are confirmed, a model without names cannot judge a card or a cohort.
            let may_fit_later =
                slot != Slot::Record && next.schema().is_some_and(|schema| !schema.named);
            next.files[&slot].problem.clone().filter(|_| !may_fit_later).map_or(Ok(()), Err)
        })
    }

    pub fn close(&mut self, slot: Slot) -> Result<()> {
        self.change(|next| {
            next.files.remove(&slot);
            next.refresh(slot)
        })
    }

    pub fn choose_trees(&mut self, trees: TreeChoice) -> Result<()> {
        self.change(|next| {
            next.options.trees = Some(trees);
            next.refresh(Slot::Model)
        })
    }

    /// Names a nameless model's features after the record's columns. `None` takes that back.
    pub fn confirm_order(&mut self, columns: Option<Vec<String>>) -> Result<()> {
        self.change(|next| {
            next.options.feature_names = columns;
            next.refresh(Slot::Model)
        })
    }

    /// The date to read a record with times up to. `None` is its latest entry.
    pub fn choose_date(&mut self, date: Option<String>) -> Result<()> {
        self.change(|next| {
            next.reading.as_of = date;
            next.refresh(Slot::Record)?;
            next.files.get(&Slot::Record).and_then(|file| file.problem.clone()).map_or(Ok(()), Err)
        })
    }

    /// For some features, the column that holds each.
    pub fn match_columns(&mut self, columns: BTreeMap<String, String>) -> Result<()> {
        self.change(|next| {
            next.reading.columns = columns;
            next.refresh(Slot::Cohort)?;
            next.files.get(&Slot::Record).and_then(|file| file.problem.clone()).map_or(Ok(()), Err)
        })
    }

    fn change(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut next = self.clone();
        change(&mut next)?;
        *self = next;
        Ok(())
    }

    fn schema(&self) -> Option<&Rc<Schema>> {
        self.explainer.as_ref().map(|explainer| &explainer.model().schema)
    }

    /// Reads again whatever depends on `changed`.
    fn refresh(&mut self, changed: Slot) -> Result<()> {
        if matches!(changed, Slot::Model | Slot::Card) {
            self.explainer =
                self.read_model()?.map(|model| Rc::new(Explainer::new(Rc::new(model))));
        }
        if changed != Slot::Record {
            let explainer = self.explainer.clone();
            self.cohort = self
                .read_table(Slot::Cohort, |records| Cohort::new(&records, explainer.as_deref()));
        }
        let profile = self.profile();
        self.record = self.read_table(Slot::Record, |mut records| {
            profile.inspect(|profile| records.check(Some(profile)));
            Ok(records)
        });
        Ok(())
    }

    /// The card that is in use.
    fn card(&self) -> Result<Option<Card>> {
        self.files
            .get(&Slot::Card)
            .filter(|file| file.problem.is_none())
            .map(|file| Card::read(&file.bytes))
            .transpose()
    }

    fn profile(&self) -> Option<Rc<Profile>> {
        self.cohort.as_ref()?.records.profile().cloned()
    }

    fn read_model(&mut self) -> Result<Option<Model>> {
        let Some(file) = self.files.get(&Slot::Model) else {
            (self.options, self.reading) = Default::default();
            return Ok(None);
        };
        let mut model = Model::read(&file.bytes, &self.options)?;
        if let Some(card) = self.files.get_mut(&Slot::Card) {
            card.problem = Card::read(&card.bytes).and_then(|card| model.describe(&card)).err();
        }
        // A card may have renamed a feature that was matched by hand.
        self.reading
            .columns
            .retain(|name, _| model.schema.features.iter().any(|feature| feature.name == *name));
        Ok(Some(model))
    }

    fn read_table<T>(
        &mut self,
        slot: Slot,
        accept: impl FnOnce(Records) -> Result<T>,
    ) -> Option<Rc<T>> {
        let schema = self.schema().cloned();
        let file = self.files.get_mut(&slot)?;
        file.problem = None;
        let as_of = self.reading.as_of.clone().filter(|_| slot == Slot::Record);
        let table =
            Records::read(&schema?, &file.bytes, &RecordOptions { as_of, ..self.reading.clone() })
                .and_then(accept);
        table.map_err(|problem| file.problem = Some(problem)).ok().map(Rc::new)
    }
}
