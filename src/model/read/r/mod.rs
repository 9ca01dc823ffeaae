//! R's fitted models, from `saveRDS` or `save`.

mod baseline;
mod boosters;
mod classes;
mod cox;
mod decomposition;
mod dummies;
mod formula;
mod frame;
mod glm;
mod glmnet;
mod linear;
mod matrix;
mod neuralnet;
mod nnet;
mod recipe;
mod rms;
mod search;
mod strata;
mod survreg;
mod svm;
mod trees;
mod wrappers;

use frame::{Column, Factor, Frame};

use super::inputs::{Flow, Inputs};
use super::{Parts, ReadOptions};
use crate::error::listed;
use crate::format::r::{self, Heap, Value};
use crate::model::{Choice, Groups, Link, Pipeline, Source};
use crate::schema::{Doubt, Kind, Output, Quantity, Rebalancing, Schema};
use crate::words::{Text, say};
use crate::{Error, Result};

pub const LIBRARY: &str = "R";
const MOST_TRIED: usize = 20;

/// What reading one file has found so far. A class's reader is one of its methods.
struct Reader<'a> {
    /// Empty until [`Self::frame`] is told the raw variables.
    inputs: Inputs,
    options: &'a ReadOptions,
    /// The objects that were saved with the model, by name.
    workspace: Option<Value<'a>>,
    source: Source,
    /// False if the variables are known only by position.
    named: bool,
    /// The raw variables are the columns of a matrix, so some may be a factor's dummies.
    has_dummies: bool,
    /// The lambda at which a wrapper has glmnet predict.
    penalty: Option<f64>,
    /// A wrapper hands XGBoost a sparse matrix, whose zeros it takes for gaps.
    is_sparse: bool,
    /// A recipe has a step that resampled the classes.
    is_resampled: bool,
    depth: usize,
}

/// What a class's reader returns.
struct Fitted {
    /// From the raw features.
    pipeline: Pipeline,
    outputs: Vec<Output>,
    rebalancing: Option<Rebalancing>,
}

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Parts> {
    let heap = r::read(bytes)?;
    let search::Search { models, steps, .. } = search::Search::of(&heap)?;
    if let [(_, model)] = &models[..]
        && !steps.is_empty()
        && options.pick.is_none()
        && !["train", "workflow"].iter().any(|class| model.inherits(class))
    {
        return Err(Error::Unsupported(format!(
            "This file holds {} beside its model, which may prepare the model's inputs, and which \
             Bedside does not apply. Fit them as one with caret's train or a tidymodels workflow. \
             If your records need no such step, save the model alone with saveRDS, or name \
             it with the option pick (--pick).",
            listed(&steps)
        )));
    }
    let names = models.iter().map(|(name, _)| name.clone()).collect();
    let choice = Choice::among(names, options.pick.as_deref())?;
    let mut parts = read_model(&heap, models[choice.place()].1, options);
    // Until one is chosen, any that opens can stand in.
    if parts.is_err() && !choice.settled {
        let mut others = models.iter().skip(1).take(MOST_TRIED);
        parts =
            others.find_map(|&(_, model)| read_model(&heap, model, options).ok()).map_or(parts, Ok);
    }
    let mut parts = parts?;
    if !steps.is_empty() {
        parts.source.notes.push(say!(model_file_steps_beside, names = Text::listed(&steps)));
    }
    parts.source.choice = choice.if_several();
    Ok(parts)
}

fn read_model<'a>(heap: &'a Heap<'a>, model: Value<'a>, options: &'a ReadOptions) -> Result<Parts> {
    let mut reader = Reader {
        inputs: Inputs::new(Vec::new())?,
        options,
        workspace: Some(heap.root()).filter(|_| heap.is_workspace()),
        source: Source {
            library: LIBRARY.to_owned(),
            response: response(model),
            ..Source::default()
        },
        named: true,
        has_dummies: false,
        penalty: None,
        is_sparse: false,
        is_resampled: false,
        depth: 0,
    };
    let Fitted { pipeline, outputs, rebalancing } = reader.model(model, None)?;
    let mut schema = Schema::new(reader.inputs.into_features(), outputs, reader.named)?;
    schema.rebalancing = rebalancing;
    for feature in pipeline.graded_features() {
        schema.features[feature].is_graded = true;
    }
    let may_group = reader.has_dummies && reader.named;
    let groups = if may_group {
        for feature in schema.features.iter_mut().filter(|feature| !feature.is_graded) {
            if feature.is_numeric() || feature.kind == Kind::Unused {
                feature.doubt.get_or_insert(Doubt::Dummy);
            }
        }
        dummies::groups(&schema.features, reader.workspace)?
    } else {
        Groups::new()
    };
    Ok(Parts { source: reader.source, groups, ..Parts::new(LIBRARY, schema, pipeline) })
}

/// The left side of a model's formula.
fn response(model: Value) -> Option<String> {
    let places: [&[&str]; 5] =
        [&["terms"], &["Terms"], &["sformula"], &["call", "formula"], &["fit", "terms"]];
    let formulas = places.into_iter().filter_map(|path| model.find_at(path));
    let mut sides = formulas.filter(|own| own.is_call()).filter_map(|own| own.items().ok());
    let sides = sides.find(|sides| sides.len() == 3 && sides[0].symbol() == Some("~"))?;
    Some(sides[1].syntax().ok()?.to_string())
}

impl Reader<'_> {
    /// `pipeline` takes `flows` as its columns.
    fn fitted(
        &mut self,
        flows: Vec<Flow>,
        pipeline: Pipeline,
        outputs: Vec<Output>,
    ) -> Result<Fitted> {
        let pipeline = trees::keep_infinities(self.inputs.feed(flows, pipeline)?);
        Ok(Fitted { pipeline, outputs, rebalancing: None })
    }
}

/// A classifier's `count` probabilities, by its `labels` if they fit.
fn class_outputs(labels: &[String], count: usize, link: Link) -> Vec<Output> {
    super::name_outputs(labels, count, link, Quantity::Probability)
}
