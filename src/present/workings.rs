//! How answers were worked out, as a table.

use serde::Serialize;
use tsify::Tsify;

use crate::explain::Provenance;
use crate::plot::Table;
use crate::words::{Text, say};

/// How one or more answers were worked out.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Workings {
    /// A row for each algorithm: what it answers, its name, how exact it is, and its settings.
    pub table: Table,
    /// Which release of Bedside, and which model files.
    pub made_with: Vec<Text>,
}

impl Workings {
    /// `error` says how far the estimates among `used` may be off.
    pub(crate) fn new(question: &Text, used: &[Provenance], error: &Text) -> Self {
        let cells = |own: &Provenance| {
            let accuracy = if own.exact {
                say!(accuracy_exact)
            } else {
                say!(accuracy_estimate).then(error.clone())
            };
            let settings = say!(workings_listed, settings = own.listed_settings().capitalised());
            vec![
                question.clone(),
                own.method.clone().capitalised(),
                accuracy,
                settings.then(own.reference_sentence()),
            ]
        };
        Self::distinct(used.iter().map(cells), used.iter().map(Provenance::model_sentence))
    }

    pub(crate) fn merged(all: &[&Self]) -> Self {
        Self::distinct(
            all.iter().flat_map(|own| own.table.rows.iter().cloned()),
            all.iter().flat_map(|own| own.made_with.iter().cloned()),
        )
    }

    fn distinct(
        rows: impl Iterator<Item = Vec<Text>>,
        made_with: impl Iterator<Item = Text>,
    ) -> Self {
        let columns = [
            say!(workings_question),
            say!(workings_method),
            say!(workings_accuracy),
            say!(workings_settings),
        ];
        Self { table: Table::new(columns, once_each(rows)), made_with: once_each(made_with) }
    }
}

impl Default for Workings {
    fn default() -> Self {
        Self::merged(&[])
    }
}

fn once_each<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
