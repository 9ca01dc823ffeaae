//! Who will see an answer. This is the one place where blocks are kept from them.

use serde::Deserialize;
use tsify::Tsify;

use super::Block;
use crate::audit::suppression::Suppression;
use crate::methods::Scope;
use crate::narrate;
use crate::plot::{Drawing, Graph, Shelf};
use crate::share::FEWEST_TO_DISCLOSE;
use crate::words::{Number, Text, say};
use crate::{Error, Result};

/// Who will see an answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Audience {
    /// Whoever has the files open, and so may see all that is in them.
    #[default]
    Holder,
    /// The readers of one patient's record, which names no other patient.
    Record,
    /// Anyone, of a cohort. It holds no single patient, and no count under ten.
    Public,
}

impl Audience {
    pub(crate) fn filter(self, blocks: Vec<Block>) -> Vec<Block> {
        let mut shown = Vec::new();
        for mut block in blocks {
            if let Block::OfPatients { blocks, instead } = block {
                shown.extend(self.filter(if self.sees_patients() { blocks } else { instead }));
            } else if self.sees_patients() || self.make_anonymous(&mut block) {
                shown.push(block);
            }
        }
        shown
    }

    /// Nothing could make one patient's answer fit for the public, or a cohort's for one patient's record.
    pub(crate) fn check_scope(self, scope: Scope) -> Result<()> {
        let rule = match (scope, self) {
            (Scope::Patient, Self::Public) => r#"A patient's audience is "holder" or "record"."#,
            (Scope::Cohort, Self::Record) => r#"A cohort's audience is "holder" or "public"."#,
            _ => return Ok(()),
        };
        Err(Error::Argument(rule.to_owned()))
    }

    pub(crate) fn sees_patients(self) -> bool {
        self == Self::Holder
    }

    /// No count that they see may rest on fewer patients.
    pub(crate) fn fewest(self) -> usize {
        if self == Self::Public { FEWEST_TO_DISCLOSE } else { 0 }
    }

    pub(crate) fn allows(self, patients: usize) -> bool {
        patients >= self.fewest()
    }

    /// "1,200", or "under 10".
    pub(crate) fn count(self, count: usize) -> Text {
        if self.allows(count) {
            Number::count(count).into()
        } else {
            say!(count_under, fewest = self.fewest())
        }
    }

    /// "12 patients", or "under 10 patients".
    pub(crate) fn patients(self, count: usize) -> Text {
        if self.allows(count) {
            say!(patients, count)
        } else {
            say!(count_few_patients, fewest = self.fewest())
        }
    }

    /// "12 rows", or "under 10 rows".
    pub(crate) fn rows(self, count: usize) -> Text {
        if self.allows(count) {
            say!(count_rows, count)
        } else {
            say!(count_few_rows, fewest = self.fewest())
        }
    }

    /// A figure that rests on so many patients, or "withheld".
    pub(crate) fn resting_on(self, patients: usize, figure: Text) -> Text {
        if self.allows(patients) { figure } else { say!(count_withheld) }
    }

    /// A share of `all` patients. It is withheld if it, or what it leaves, is of too few.
    pub(crate) fn share(self, share: f64, all: usize) -> Text {
        let part = (share * all as f64).round() as usize;
        let suppression = Suppression { fewest: self.fewest(), identifiers: &[] };
        if share.is_finite() && suppression.share(part, all).is_nan() {
            return say!(count_withheld);
        }
        narrate::share(share)
    }

    /// Takes out what is of single patients, and says whether anything is left.
    fn make_anonymous(self, block: &mut Block) -> bool {
        match block {
            // A question quotes the file's cells.
            Block::Question(..) | Block::OfPatients { .. } => false,
            // Their own record may hold a patient's words.
            Block::Passage(_) => self == Self::Record,
            Block::Table(_, table) => table.patients.is_empty(),
            Block::Chart(_, chart) if !chart.table.patients.is_empty() => false,
            Block::Chart(_, chart) => match &mut chart.drawing {
                Drawing::Graph(graph) => self.make_graph_anonymous(graph),
                Drawing::Gallery(shelves) => !shelves.iter().any(Shelf::is_of_patients),
                _ => true,
            },
            _ => true,
        }
    }

    fn make_graph_anonymous(self, graph: &mut Graph) -> bool {
        graph.series.retain(|series| !series.is_of_patients());
        graph.density.retain(|bin| self.allows(bin.count));
        !graph.series.is_empty()
    }
}
