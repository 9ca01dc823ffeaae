//! What the page has open, and the work that it asks for. Plain Rust, with no browser in it.

mod export;
mod overview;
mod patient;

use std::collections::BTreeMap;
use std::rc::Rc;

use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use export::{Brief, Export, Helper};
pub use overview::Overview;
pub use patient::{Assessment, Panel, Request};

use crate::explain::{Explainer, Method, background};
use crate::model::read::{ReadOptions, looks_like_model};
use crate::model::{Model, TreeChoice};
use crate::records::{RecordOptions, Records, Severity};
use crate::schema::{Card, Schema};
use crate::{Error, Result, format, limits};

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
    explainer: Option<Rc<Explainer>>,
    record: Option<Rc<Records>>,
    cohort: Option<Rc<Cohort>>,
}

#[derive(Clone)]
struct File {
    name: String,
    bytes: Rc<Vec<u8>>,
    /// Why it does not fit the open model.
    problem: Option<Error>,
}

/// The sound rows of a cohort file.
struct Cohort {
    rows: Array2<f64>,
    /// Fewer rows, for a model whose Shapley values take thousands of predictions for each.
    sample: Option<Array2<f64>>,
    left_out: usize,
    first_problem: Option<String>,
}

const SAMPLE_ROWS: usize = 100;
/// A dropped table with more lines than this is taken for a cohort.
const MOST_RECORD_LINES: usize = 30;

impl Slot {
    /// What a dropped file is, by its content.
    pub fn recognise(bytes: &[u8]) -> Self {
        if looks_like_model(bytes) {
            return Self::Model;
        }
        let text = format::text(bytes);
        if text.trim_start().starts_with('{') {
            if text.contains("\"format\"") { Self::Card } else { Self::Model }
        } else if text
            .split(['\n', '\r'])
            .filter(|line| !line.is_empty())
            .nth(MOST_RECORD_LINES)
            .is_some()
        {
            Self::Cohort
        } else {
            Self::Record
        }
    }
}

impl Workspace {
    pub fn open(&mut self, slot: Slot, name: String, bytes: Vec<u8>) -> Result<()> {
        limits::FILE_BYTES.check(bytes.len())?;
        self.change(|next| {
            match slot {
                Slot::Card => drop(Card::read(&bytes)?),
                // A card names one model's outcome, and would mislabel its successor's.
                Slot::Model if next.explainer.is_some() => {
                    next.files.remove(&Slot::Card);
                    next.options = ReadOptions::default();
                }
                _ if bytes.is_empty() => return Err(Error::Empty),
                _ => {}
            }
            next.files.insert(slot, File { name, bytes: Rc::new(bytes), problem: None });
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
        if changed != Slot::Cohort {
            self.record = self.read_table(Slot::Record, Ok);
        }
        if changed != Slot::Record {
            let explainer = self.explainer.clone();
            self.cohort = self
                .read_table(Slot::Cohort, |records| Cohort::new(&records, explainer.as_deref()));
        }
        Ok(())
    }

    fn read_model(&mut self) -> Result<Option<Model>> {
        let Some(file) = self.files.get(&Slot::Model) else {
            self.options = ReadOptions::default();
            return Ok(None);
        };
        let mut model = Model::read(&file.bytes, &self.options)?;
        if let Some(card) = self.files.get_mut(&Slot::Card) {
            let mut described = Schema::clone(&model.schema);
            card.problem =
                Card::read(&card.bytes).and_then(|card| card.apply_to(&mut described)).err();
            if card.problem.is_none() {
                model.schema = Rc::new(described);
            }
        }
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
        let table = Records::read(&schema?, &file.bytes, RecordOptions::default()).and_then(accept);
        table.map_err(|problem| file.problem = Some(problem)).ok().map(Rc::new)
    }
}

impl Cohort {
    /// The rows that Shapley values are computed against.
    fn background(&self) -> &Array2<f64> {
        self.sample.as_ref().unwrap_or(&self.rows)
    }

    fn new(records: &Records, explainer: Option<&Explainer>) -> Result<Self> {
        let sound = records.sound_rows();
        let first_problem =
            records.findings().find(|f| f.severity == Severity::Blocking).map(|f| f.message);
        if sound.is_empty() {
            return Err(Error::Records(first_problem.unwrap_or_default()));
        }
        let rows = records.unscreened().select(Axis(0), &sound);
        let costly = explainer.filter(|explainer| {
            explainer.method() == Method::Agnostic && rows.nrows() > SAMPLE_ROWS
        });
        let sample = costly.map(|explainer| {
            background::representative(explainer.model(), rows.view(), SAMPLE_ROWS)
        });
        Ok(Self { rows, sample, left_out: records.len() - sound.len(), first_problem })
    }
}
