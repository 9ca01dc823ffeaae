//! A model without what its predictions and explanations do not need.

use std::collections::HashSet;

use ndarray::ArrayView2;

use super::identifiers;
use crate::Result;
use crate::model::{Model, Source};
use crate::schema::{Feature, Kind, Schema};
use crate::stats::Distribution;
use crate::words::Text;

/// Categories and identifiers that cannot change a prediction become unused columns.
pub fn schema(model: &Model, cohort: Option<ArrayView2<f64>>) -> Schema {
    let read = model.features_read();
    let mut schema = Schema::clone(&model.schema);
    for (index, feature) in schema.features.iter_mut().enumerate() {
        let is_identifier = || {
            let seen = cohort.map(|rows| Distribution::new(rows.column(index)));
            identifiers::is_identifier(feature, seen.as_ref())
        };
        let is_needed = read.contains(&index)
            || feature.card.transform.is_some()
            || model.relations().involve(index);
        if !is_needed && (!feature.is_numeric() || is_identifier()) {
            *feature = Feature::new(feature.name.clone(), Kind::Unused);
        }
        // An exporter takes it from the extremes, and only a feature that is read has that listed.
        feature.domain = feature.domain.filter(|_| read.contains(&index));
    }
    let unused = schema.features.iter().filter(|feature| feature.kind == Kind::Unused);
    let unused: HashSet<_> = unused.map(|feature| &feature.name).collect();
    let about = &mut schema.about;
    for translation in about.translations.values_mut() {
        translation.features.retain(|name, _| !unused.contains(name));
    }
    // It may be a path on the author's machine.
    about.schema = None;
    // The cases are patients. The facts label says that they matched.
    about.author_predictions = Default::default();
    schema
}

/// Notes are for the author, but for those on how to give a code that the card does not name.
pub fn notes<'a>(source: &'a Source, schema: &Schema) -> &'a [Text] {
    let is_bare_code = |feature: &Feature| {
        matches!(feature.kind, Kind::Code { .. }) && feature.card.categories.is_empty()
    };
    if schema.features.iter().any(is_bare_code) { &source.notes } else { &[] }
}

/// It predicts exactly as `model` does.
pub fn model(model: &Model, cohort: Option<ArrayView2<f64>>) -> Result<Model> {
    let schema = schema(model, cohort);
    let notes = notes(&model.source, &schema).to_vec();
    let mut stripped = model.with_schema(schema).pruned()?;
    stripped.source.notes = notes;
    // It has the names of the author's files.
    stripped.source.assembly = None;
    // The file's other models stay behind. A saved result still names this one.
    for choice in [&mut stripped.source.choice, &mut stripped.source.lambda].into_iter().flatten() {
        choice.among = vec![choice.used.clone()];
    }
    Ok(stripped)
}
