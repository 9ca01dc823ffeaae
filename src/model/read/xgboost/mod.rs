//! XGBoost's JSON and UBJSON models.

mod codes;
mod document;
mod gaps;
mod labels;
mod objective;
mod tree;

use ndarray::{Array2, s};

use super::{Parts, ReadOptions, item, label_text, mentions};
use crate::error::{listed, quoted};
use crate::format::json::{self, Real};
use crate::format::ubjson;
use crate::model::encoder::{Column, Encoder, Step};
use crate::model::estimator::{Estimator, Layer};
use crate::model::trees::Ensemble;
use crate::model::{EarlyStopping, Link, Pipeline, Source, TreeChoice};
use crate::schema::{Feature, Kind, Output, Schema, Unseen};
use crate::{Error, Result, limits};
use document::{Booster, Document, Forest, Learner, Snapshot, Wrapper};

const SAVE_AGAIN: &str = "Save the model with save_model(\"model.json\") instead.";

pub fn is_json(text: &str) -> bool {
    mentions(text, "\"gradient_booster\"")
}

pub fn refuse_dump(text: &str) -> Option<Error> {
    let is_dump = ["booster[0]", "0:[", "0:leaf="].iter().any(|start| text.starts_with(start))
        || (text.starts_with('[') && mentions(text, "nodeid"));
    is_dump.then(|| {
        Error::Unsupported(format!(
            "This is an XGBoost dump, which lacks the objective and the base_score. {SAVE_AGAIN}"
        ))
    })
}

pub fn refuse_old_binary(bytes: &[u8]) -> Option<Error> {
    // Before the `binf` signature, files began with 136 bytes of numbers and then two names.
    let names = bytes.get(136..bytes.len().min(200)).unwrap_or_default();
    let has_booster = |name: &[u8]| memchr::memmem::find(names, name).is_some();
    let is_old = bytes.starts_with(b"binf")
        || [&b"\0gbtree"[..], b"\0dart", b"\0gblinear"].into_iter().any(has_booster);
    is_old.then(|| Error::Unsupported(format!("This is XGBoost's old binary format. {SAVE_AGAIN}")))
}

pub fn read_snapshot(bytes: &[u8], options: &ReadOptions) -> Result<Parts> {
    if !ubjson::is_object(bytes) {
        return Err(Error::Unsupported(format!(
            "This pickle is from XGBoost 1.5 or older. {SAVE_AGAIN}"
        )));
    }
    read(ubjson::read::<Snapshot>(bytes)?.model, options)
}

pub fn read(document: Document, options: &ReadOptions) -> Result<Parts> {
    let Document { learner, version } = document;
    let mut learner = learner.ok_or_else(no_trees)?;
    learner.check_keys()?;
    let forest = take_forest(&mut learner.gradient_booster)?;
    let parameters = &learner.learner_model_param;
    let mut outputs = 1;
    for declared in [&parameters.num_class, &parameters.num_target].into_iter().flatten() {
        outputs = limits::OUTPUTS.check(outputs.max(count(declared, "the number of outputs")?))?;
    }
    let (link, quantity) = learner.objective.meaning(outputs, &version)?;
    let scores = match numbers(&parameters.base_score) {
        Some(scores) if scores.len() == outputs => scores,
        Some(scores) if scores.len() == 1 => scores.repeat(outputs),
        _ => return Err(Error::damaged("base_score does not have one number for each output")),
    };
    let intercepts: Vec<_> =
        scores.into_iter().map(|score| objective::intercept(score, link, &version)).collect();

    let (features, named) =
        (features(&learner, &forest, &version)?, !learner.feature_names.is_empty());
    let mut schema =
        Schema::new(features, learner.objective.outputs(outputs, link, quantity), named)?;
    schema.rebalancing = learner.objective.rebalancing();
    if let Some(wrapper) = learner.attributes.get("scikit_learn") {
        apply_wrapper(json::read(wrapper)?, &mut schema);
    }

    let mut source = Source { library: "XGBoost".to_owned(), ..Source::default() };
    source.notes.extend(unlabelled_note(&schema));
    if learner.gradient_booster.name == "gblinear" {
        schema.features.iter_mut().for_each(|feature| feature.missing_is_zero = true);
        let pipeline = linear(&forest.weights, &intercepts, schema.features.len(), link)?;
        return Ok(Parts { schema, pipeline, source });
    }
    let early_stopping = early_stopping(&learner, &forest, outputs, options.trees)?;
    let used = early_stopping.filter(|stop| stop.used == TreeChoice::Best);
    let mut plan = Vec::new();
    for (index, saved) in
        forest.trees.iter().enumerate().take(used.map_or(usize::MAX, |s| s.best_trees))
    {
        let weight =
            forest.weight_drop.as_ref().map_or(Ok(Real(1.0)), |w| item(w, index, "weight_drop"))?;
        let targets = match saved.width()? {
            1 => item(&forest.tree_info, index, "tree_info").map(|k| k..k.saturating_add(1))?,
            width if width == outputs => 0..outputs,
            _ => return Err(Error::damaged("a leaf does not have one value for each output")),
        };
        if targets.is_empty() {
            return Err(Error::damaged("tree_info is out of range"));
        }
        plan.push((saved, targets, f64::from(weight.0 as f32)));
    }
    let sizes = plan
        .iter()
        .map(|(saved, targets, _)| saved.left_children.len().saturating_mul(targets.len()));
    limits::NODES.check(sizes.fold(0, usize::saturating_add))?;
    let trees = plan
        .into_iter()
        .flat_map(|(saved, targets, weight)| targets.map(move |k| saved.build(k, weight)))
        .map(|tree| Ok(tree?.sized(|hessian| learner.objective.leaf_size(hessian))));
    let ensemble = Ensemble::new(trees, intercepts, schema.features.len())?;
    source.early_stopping = early_stopping;
    gaps::note_unlearned(&ensemble, &version, &mut schema.features);
    codes::note_doubts(&forest.trees, &mut schema.features);
    Ok(Parts { schema, pipeline: Pipeline::new(Estimator::Trees(ensemble), link), source })
}

/// A missing value adds nothing. Every output starts from the first intercept, though each has its own.
fn linear(saved: &[Real], intercepts: &[f64], features: usize, link: Link) -> Result<Pipeline> {
    let singles = saved.iter().map(|weight| f64::from(weight.0 as f32)).collect();
    let all = Array2::from_shape_vec((features + 1, intercepts.len()), singles);
    let all = all.map_err(|_| Error::damaged("it does not have a weight for each feature"))?;
    let biases = all.row(features).iter().map(|bias| bias + intercepts[0]).collect();
    let layer = Layer::new(features, all.slice(s![..features, ..]).to_owned(), biases)?;
    let column = |input| Column::From {
        input,
        steps: vec![Step::Replace { from: f64::NAN, to: 0.0 }, Step::Single],
    };
    Ok(Pipeline::new(Estimator::Network(vec![layer]), link)
        .after(Encoder { columns: (0..features).map(column).collect() }))
}

fn unlabelled_note(schema: &Schema) -> Option<String> {
    let mut coded = schema
        .features
        .iter()
        .filter(|f| matches!(f.kind, Kind::Code { .. }))
        .map(|f| &f.name)
        .peekable();
    coded.peek()?;
    Some(format!(
        "The file has no labels for {}, so give each category's code. If it was a pandas category or an R factor, \
         that is its place in the list of categories, counting from 0, even where the label is itself a number.",
        listed(coded)
    ))
}

fn no_trees() -> Error {
    Error::Unsupported(format!("This XGBoost file holds settings but no trees. {SAVE_AGAIN}"))
}

/// The trees with their DART weights, from either layout. The booster's name does not tell which.
fn take_forest(booster: &mut Booster) -> Result<Forest> {
    if !["gbtree", "dart", "gblinear"].contains(&booster.name.as_str()) {
        return Err(Error::Unsupported(format!(
            "Bedside does not open XGBoost's {} booster. Train with booster=\"gbtree\".",
            quoted(&booster.name)
        )));
    }
    let nested = booster.gbtree.take().and_then(|nested| nested.model);
    let mut forest = nested.or(booster.model.take()).ok_or_else(no_trees)?;
    forest.weight_drop = forest.weight_drop.or(booster.weight_drop.take());
    let declared = forest.gbtree_model_param.num_trees.as_deref().unwrap_or("0");
    if count(declared, "num_trees")? != forest.trees.len() {
        return Err(Error::damaged("the declared number of trees is not the number present"));
    }
    Ok(forest)
}

fn features(learner: &Learner, forest: &Forest, version: &[u32]) -> Result<Vec<Feature>> {
    let declared =
        limits::FEATURES.check(count(&learner.learner_model_param.num_feature, "num_feature")?)?;
    let lists = [learner.feature_names.len(), learner.feature_types.len(), forest.cats.enc.len()];
    if lists.iter().any(|&length| length != 0 && length != declared) {
        return Err(Error::damaged("the declared number of features is not the number described"));
    }
    let feature = |index: usize| {
        let labels = forest.cats.enc.get(index).filter(|labels| !labels.values.is_empty());
        let kind = match (labels, learner.feature_types.get(index).map(String::as_str)) {
            (Some(labels), _) => Kind::Category { categories: labels.read(version)? },
            (None, Some("c")) => Kind::Code { codes: None },
            (None, Some("i")) => Kind::Flag,
            (None, _) => Kind::Number,
        };
        let name = learner.feature_names.get(index).cloned();
        let unseen = if labels.is_some() { Unseen::Rejected } else { Unseen::Other };
        Ok(Feature { unseen, ..Feature::new(name.unwrap_or_else(|| format!("f{index}")), kind) })
    };
    (0..declared).map(feature).collect()
}

fn apply_wrapper(wrapper: Wrapper, schema: &mut Schema) {
    let marker = wrapper.missing.map(|Real(value)| value as f32).filter(|m| !m.is_nan());
    schema.features.iter_mut().for_each(|feature| feature.marker = marker);
    let classes: Vec<_> = wrapper.classes_.iter().flatten().map(label_text).collect();
    if let Some(outputs) =
        Output::classes(&classes, schema.outputs.len(), schema.outputs[0].quantity)
    {
        schema.outputs = outputs;
    }
}

/// The scikit-learn wrapper and R predict up to the best round, and Python's `Booster` with every tree.
/// Only the wrapper signs its files.
fn early_stopping(
    learner: &Learner,
    forest: &Forest,
    outputs: usize,
    choice: Option<TreeChoice>,
) -> Result<Option<EarlyStopping>> {
    let Some(best) = learner.attributes.get("best_iteration") else { return Ok(None) };
    let rounds = count(best, "best_iteration")?.saturating_add(1);
    let limit = learner.attributes.get("best_ntree_limit");
    let per_output = match (&forest.gbtree_model_param.num_parallel_tree, limit) {
        (Some(parallel), _) => rounds.saturating_mul(count(parallel, "num_parallel_tree")?),
        (None, Some(limit)) => count(limit, "best_ntree_limit")?,
        (None, None) => rounds,
    };
    let all_trees = forest.trees.len();
    let best_trees = match &forest.iteration_indptr {
        Some(starts) => starts.get(rounds).copied().unwrap_or(all_trees),
        None => per_output.saturating_mul(outputs),
    };
    let wrapped = learner.attributes.contains_key("scikit_learn");
    let used = choice.unwrap_or(if wrapped { TreeChoice::Best } else { TreeChoice::All });
    let settled = wrapped || choice.is_some();
    Ok((best_trees < all_trees).then_some(EarlyStopping { best_trees, all_trees, used, settled }))
}

/// Parameters are stored as text.
fn count(text: &str, name: &str) -> Result<usize> {
    let count: u64 = text.parse().map_err(|_| Error::damaged(format!("{name} is not a count")))?;
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}

/// `5E-1`, or a list such as `[1E-1,9E-1]`.
fn numbers(text: &str) -> Option<Vec<f64>> {
    text.trim_matches(['[', ']', '(', ')']).split(',').map(|n| n.trim().parse().ok()).collect()
}
