//! A model without what its predictions and explanations do not need.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use ndarray::ArrayView2;

use super::identifiers;
use crate::Result;
use crate::format::compact;
use crate::model::encoder::Column;
use crate::model::estimator::Estimator;
use crate::model::trees::{Ensemble, Test, Tree};
use crate::model::{Model, Pipeline, Source, Statistic};
use crate::schema::{Feature, Kind, Schema};
use crate::stats::Distribution;

/// Categories and identifiers that cannot change a prediction become unused columns.
pub fn schema(model: &Model, cohort: Option<ArrayView2<f64>>) -> Schema {
    let read = model.pipeline.features_read();
    let mut schema = Schema::clone(&model.schema);
    for (index, feature) in schema.features.iter_mut().enumerate() {
        let is_identifier = || {
            let seen = cohort.map(|rows| Distribution::new(rows.column(index)));
            identifiers::is_identifier(feature, seen.as_ref())
        };
        if !read.contains(&index) && (!feature.is_numeric() || is_identifier()) {
            *feature = Feature::new(feature.name.clone(), Kind::Unused);
        }
    }
    let unused = schema.features.iter().filter(|feature| feature.kind == Kind::Unused);
    let unused: HashSet<_> = unused.map(|feature| &feature.name).collect();
    let about = &mut schema.about;
    for translation in about.translations.values_mut() {
        translation.features.retain(|name, _| !unused.contains(name));
    }
    // It may be a path on the author's machine.
    about.schema = None;
    schema
}

/// Notes are for the author, but for those on how to give a code that the card does not name.
pub fn notes<'a>(source: &'a Source, schema: &Schema) -> &'a [String] {
    let is_bare_code = |feature: &Feature| {
        matches!(feature.kind, Kind::Code { .. }) && feature.card.categories.is_empty()
    };
    if schema.features.iter().any(is_bare_code) { &source.notes } else { &[] }
}

/// It predicts exactly as `model` does.
pub fn model(model: &Model, cohort: Option<ArrayView2<f64>>) -> Result<Model> {
    // A copy that shares no part with the original.
    let mut pipeline = compact::from_bytes(&compact::to_bytes(&model.pipeline)?)?;
    prune(&mut pipeline);
    let schema = schema(model, cohort);
    let source = Source { notes: notes(&model.source, &schema).to_vec(), ..model.source.clone() };
    Ok(Model::new(schema, pipeline, source))
}

fn prune(pipeline: &mut Pipeline) {
    let estimator = Rc::get_mut(&mut pipeline.estimator).expect("the copy is not shared");
    match estimator {
        Estimator::Trees(ensemble) => {
            if let Some(last) = pipeline.encoders.last_mut() {
                coarsen_statistics(&mut last.columns, ensemble);
            }
        }
        Estimator::Calibrated(calibrated) => prune(&mut calibrated.base),
        Estimator::Mean(members) | Estimator::Median(members) | Estimator::Heads(members) => {
            members.iter_mut().for_each(|(_, member)| prune(member))
        }
        Estimator::LinearLeaves(_) | Estimator::Network(_) | Estimator::SupportVectors(_) => {}
    }
    let mut read = estimator.columns_read();
    for encoder in pipeline.encoders.iter_mut().rev() {
        let mut inputs = BTreeSet::new();
        for (place, column) in encoder.columns.iter_mut().enumerate() {
            match column.inputs() {
                own if read.contains(&place) => inputs.extend(own),
                own => {
                    *column = Column::From {
                        input: own.first().copied().unwrap_or_default(),
                        steps: Vec::new(),
                    }
                }
            }
        }
        read = inputs;
    }
}

fn coarsen_statistics(columns: &mut [Column], ensemble: &Ensemble) {
    let mut tests = HashMap::<_, Vec<_>>::new();
    for split in ensemble.trees().iter().flat_map(Tree::splits) {
        if matches!(columns[split.rule.column as usize], Column::Statistic(_)) {
            tests.entry(split.rule.column as usize).or_default().push(&split.rule.test);
        }
    }
    for (place, tests) in tests {
        let threshold =
            |test: &Test| if let Test::AtMost(bound) = *test { Some(bound) } else { None };
        if let Column::Statistic(statistic) = &mut columns[place]
            && let Some(thresholds) = tests.into_iter().map(threshold).collect()
        {
            coarsen(statistic, thresholds);
        }
    }
}

/// Trees ask only which of their thresholds a statistic is above. So each key keeps one value that gives
/// the same answers, in place of its counts, and a key that gives those of an unseen one is dropped.
fn coarsen(statistic: &mut Statistic, mut thresholds: Vec<f64>) {
    thresholds.sort_by(f64::total_cmp);
    let coarse = |counts: [f32; 2]| {
        let value = statistic.value(counts);
        let passed = thresholds.partition_point(|&threshold| threshold < f64::from(value));
        let stand_in = match thresholds.get(passed) {
            _ if !value.is_finite() => value,
            Some(&threshold) if f64::from(threshold as f32) <= threshold => threshold as f32,
            Some(&threshold) => (threshold as f32).next_down(),
            None => (thresholds[passed - 1] as f32).next_up(),
        };
        [stand_in, 1.0]
    };
    let unseen = coarse(statistic.unseen);
    let counts = statistic.counts.iter().map(|(&key, &counts)| (key, coarse(counts)));
    let counts = Rc::new(counts.filter(|(_, counts)| *counts != unseen).collect());
    *statistic = Statistic {
        parts: statistic.parts.clone(),
        counts,
        unseen,
        prior: [0.0; 2],
        shift: 0.0,
        scale: 1.0,
    };
}
