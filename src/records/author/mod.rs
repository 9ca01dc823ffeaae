//! The author's own predictions, in a table's column or as a card's cases. They show every step that
//! a model's file left out.

mod column;
mod compare;
mod written;

use std::rc::Rc;

pub use column::{holds_predictions, not_this_models};

use super::notation::Notation;
use super::{RecordOptions, Records};
use crate::format::json;
use crate::model::Model;
use crate::schema::{Agreement, Case};
use crate::words::{Text, say};
use crate::{Error, Result};
use compare::Predicted;
use written::Written;

/// The same model, with how it compares with its card's cases. If it differs, it gives no result.
pub fn compared_with_cases(mut model: Model) -> Model {
    let schema = &model.schema;
    let cases = &schema.about.author_predictions.cases;
    if cases.is_empty() || schema.withheld.is_some() || schema.trees_unchosen {
        return model;
    }
    let agreement = of_cases(&model, cases).unwrap_or_else(|error| Agreement {
        message: say!(author_cases_unread, reason = error.text()),
        ..Agreement::default()
    });
    let schema = Rc::make_mut(&mut model.schema);
    schema.withheld = (!agreement.matches).then(|| agreement.in_full());
    schema.agreement = Some(agreement);
    model
}

fn of_cases(model: &Model, cases: &[Case]) -> Result<Agreement> {
    let patients: Vec<_> = cases.iter().map(|case| &case.values).collect();
    let options = RecordOptions { unchecked: true, ..RecordOptions::default() };
    let records = Records::read(model, json::write(&patients).as_bytes(), &options)?;
    records.refuse_if_blocked()?;
    let read = |case: &Case| {
        let cell = case.prediction.to_string();
        let refusal = || Error::Refused(say!(author_case_not_a_number, cell = Text::quoted(&cell)));
        Written::read(&cell, Notation::TYPED).map(Some).ok_or_else(refusal)
    };
    let theirs = cases.iter().map(read).collect::<Result<Vec<_>>>()?;
    let predicted = Predicted::new(model, records.values.view())?;
    let found = predicted.compare(&theirs, &|place| say!(author_case, number = place + 1));
    let found = found.filter(|_| predicted.is_finite() && records.len() == cases.len());
    let mut found = found.ok_or_else(|| Error::Refused(say!(prediction_not_finite)))?;
    found.proof.of_scale = found.proof.of_model && records.seems_off_scale(model);
    Ok(found)
}
