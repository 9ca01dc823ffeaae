//! A network's features, and what its outputs mean by their last activation and their loss.

use ndarray::array;
use serde_json::Value as Json;

use super::LIBRARY;
use super::layers::{Builder, Tensor, Units};
use super::network::{Input, Network, malformed};
use crate::model::encoder::Step;
use crate::model::estimator::{Activation, Estimator, Graph, Layer, Node};
use crate::model::read::inputs::Inputs;
use crate::model::read::{Parts, name_outputs};
use crate::model::{Link, Pipeline};
use crate::schema::{Output, Quantity, Schema};
use crate::{Result, limits};

#[derive(Clone, Copy, PartialEq)]
enum Task {
    /// Each unit is a yes or a no.
    Labels,
    Classes,
    Counts,
    Amounts,
    /// A hinge, or a loss of the author's own.
    Scores,
    /// The model was saved without being compiled.
    Unknown,
}

struct Loss {
    task: Task,
    from_logits: bool,
}

/// `training` is what the model was compiled with.
pub fn parts(network: &Network, training: &Json) -> Result<Parts> {
    let declared = network.inputs()?;
    let (names, named) = column_names(&declared)?;
    let mut inputs = Inputs::new(names)?;
    let heads = network.output_names();
    let mut members = Vec::new();
    let mut all = Vec::new();
    for (place, name) in heads.iter().enumerate() {
        let loss = Loss::new(training, place, name);
        let (pipeline, mut outputs) = head(network, &declared, &mut inputs, place, &loss)?;
        // Several heads stand side by side, under their layers' names.
        let is_whole = outputs.len() == 1;
        for output in outputs.iter_mut().filter(|_| heads.len() > 1) {
            let name =
                if is_whole { (*name).to_owned() } else { format!("{name}, {}", output.name) };
            *output = Output::new(name, output.quantity);
        }
        members.push((1.0, pipeline));
        all.extend(outputs);
        limits::OUTPUTS.check(all.len())?;
    }
    let pipeline = match members.len() {
        1 => members.remove(0).1,
        _ => Pipeline::new(Estimator::Concatenated(members), Link::Identity),
    };
    Ok(Parts::new(LIBRARY, Schema::new(inputs.into_features(), all, named)?, pipeline))
}

/// Columns have names only if each is an input of its own, under a name that the author gave it.
fn column_names(inputs: &[Input]) -> Result<(Vec<String>, bool)> {
    let mut count = 0;
    for input in inputs {
        count = limits::FEATURES
            .check(count + limits::FEATURES.check_product(&input.fixed_shape()?)?)?;
    }
    let is_given = |input: &Input| !input.name.is_empty() && !input.name.starts_with("input_");
    if count == inputs.len() && inputs.iter().all(is_given) {
        return Ok((inputs.iter().map(|input| input.name.to_owned()).collect(), true));
    }
    Ok(((0..count).map(|column| format!("x{column}")).collect(), false))
}

fn head(
    network: &Network,
    declared: &[Input],
    inputs: &mut Inputs,
    place: usize,
    loss: &Loss,
) -> Result<(Pipeline, Vec<Output>)> {
    let mut raw = inputs.flows().into_iter();
    inputs.spend(raw.len())?;
    let mut given = Vec::new();
    for input in declared {
        let (shape, is_integer) = (input.fixed_shape()?, input.element.starts_with("int"));
        let mut flows: Vec<_> = raw.by_ref().take(shape.iter().product()).collect();
        inputs.step_each(flows.iter_mut().filter(|_| is_integer), Step::Truncate)?;
        given.push(Tensor { units: Units::Columns(flows), shape });
    }
    let mut builder = Builder { inputs, graph: Graph::default(), columns: Vec::new() };
    let output = network.follow(&mut builder, given, Some(place))?.pop().ok_or_else(malformed)?;
    let output = builder.node(output.units)?;
    let Builder { mut graph, mut columns, .. } = builder;
    graph.end_with(output)?;

    let last = graph.take_activation(&[Activation::Logistic, Activation::Softmax, Activation::Exp]);
    let (mut link, quantity) = loss.meaning(last, graph.outputs());
    // Of two classes, only the second has an output.
    if link == Link::SOFTMAX && graph.outputs() == 2 {
        graph.add(Node::Dense(graph.output(), Layer::new(2, array![[-1.0], [1.0]], vec![0.0])?))?;
        link = Link::LOGISTIC;
    }
    let count = limits::OUTPUTS.check(graph.outputs())?;
    let outputs = match loss.task {
        Task::Classes if count > 1 => Output::numbered_classes(count, quantity),
        _ => name_outputs(&[], count, link, quantity),
    };
    let mut pipeline = Pipeline::new(graph.into_estimator()?, link);
    // As for any network, the margin is what its library predicts.
    if last.is_some() && pipeline.estimator.as_linear().is_none() {
        pipeline = pipeline.without_margin();
    }
    inputs.refuse_missing(&mut columns)?;
    Ok((inputs.feed(columns, pipeline)?, outputs))
}

impl Loss {
    /// That of the output at `place`, which the layer `name` makes.
    fn new(training: &Json, place: usize, name: &str) -> Self {
        let saved = match &training["loss"] {
            Json::Array(losses) => losses.get(place).unwrap_or(&Json::Null),
            losses => {
                losses.get(name).filter(|_| losses.get("class_name").is_none()).unwrap_or(losses)
            }
        };
        let spelled =
            [saved, &saved["config"], &saved["class_name"]].into_iter().find_map(Json::as_str);
        let spelled = spelled.unwrap_or_default().to_lowercase().replace('_', "");
        let has = |words: &[&str]| words.iter().any(|word| spelled.contains(word));
        let metrics = training["metrics"].to_string().to_lowercase();
        let task = match () {
            () if spelled.is_empty() => Task::Unknown,
            () if has(&["hinge"]) => Task::Scores,
            () if has(&["binary", "bce"]) => Task::Labels,
            () if has(&["categorical"]) => Task::Classes,
            () if has(&["poisson"]) => Task::Counts,
            () if !has(&["error", "mse", "mae", "mape", "msle", "huber", "logcosh"]) => {
                Task::Scores
            }
            // Squared error is also the Brier score, and a classifier's metrics show when it is.
            () if metrics.contains("acc") || metrics.contains("auc") => Task::Unknown,
            () => Task::Amounts,
        };
        Self { task, from_logits: saved["config"]["from_logits"] == true }
    }

    /// For an output of so many `units`, with its `last` activation taken off.
    fn meaning(&self, last: Option<Activation>, units: usize) -> (Link, Quantity) {
        match (last, self.task) {
            (Some(Activation::Softmax), _) => (Link::SOFTMAX, Quantity::Probability),
            (Some(Activation::Logistic), Task::Amounts) => (Link::LOGISTIC, Quantity::Value),
            (Some(Activation::Logistic), _) => (Link::LOGISTIC, Quantity::Probability),
            (Some(_), Task::Counts) => (Link::Exp, Quantity::Count),
            (Some(_), _) => (Link::Exp, Quantity::Value),
            (None, Task::Labels) if self.from_logits => (Link::LOGISTIC, Quantity::Probability),
            (None, Task::Classes) if self.from_logits && units > 1 => {
                (Link::SOFTMAX, Quantity::Probability)
            }
            (None, Task::Labels | Task::Classes | Task::Scores) => {
                (Link::Identity, Quantity::Score)
            }
            (None, Task::Counts | Task::Amounts | Task::Unknown) => {
                (Link::Identity, Quantity::Value)
            }
        }
    }
}
