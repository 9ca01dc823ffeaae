//! The tabular models on either side of a network. One turns its scores into predictions, and so has the
//! card's outcome, thresholds and recalibration. The other reads its further inputs, such as age.

use std::collections::BTreeMap;

use ndarray::Array2;

use crate::Result;
use crate::format::label::folded;
use crate::model::estimator::{Estimator, Layer};
use crate::model::{Link, Model, Pipeline, Source};
use crate::schema::{
    Card, CardProblem, Feature, Gaps, Kind, Label, Output, OutputLink, Quantity, Scaling, Schema,
};
use crate::words::{Text, say};

/// `own` is the link that the network's graph ends in. Its scores are taken from before that.
/// `name` gives what one of several labels is called.
pub fn head(
    scores: usize,
    own: Option<OutputLink>,
    card: &Card,
    source: Source,
    name: &dyn Fn(&str) -> String,
) -> Result<Model> {
    let chosen = chosen_link(scores, own, card.outputs.link)?;
    let (mut link, quantity) = match chosen {
        Some(OutputLink::Sigmoid) => (Link::LOGISTIC, Quantity::Probability),
        Some(OutputLink::Softmax) => (Link::SOFTMAX, Quantity::Probability),
        Some(OutputLink::None) => (Link::Identity, Quantity::Value),
        None => (Link::Identity, Quantity::Score),
    };
    let mut weights = Array2::eye(scores);
    // A recalibration is of one log-odds, which is the difference between a softmax's two scores.
    if link.is_shared() && scores == 2 && card.recalibration.is_some() {
        (link, weights) = (Link::LOGISTIC, ndarray::arr2(&[[-1.0], [1.0]]));
    }
    let mut outputs = outputs(&card.outputs.labels, weights.ncols(), link, quantity)?;
    if outputs.len() > 1 {
        outputs
            .iter_mut()
            .zip(&card.outputs.labels)
            .for_each(|(own, label)| own.name = name(label));
    }
    let mut about = Card {
        format: Card::FORMAT,
        input: Some(card.input.clone().unwrap_or_default()),
        features: BTreeMap::new(),
        rules: Vec::new(),
        scaler: BTreeMap::new(),
        ..card.clone()
    };
    about.translations.values_mut().for_each(|own| own.features.clear());
    let outcome = &mut about.outcome;
    if let [only] = &card.outputs.labels[..] {
        // A lone label names the only class that there is.
        outcome.class.take_if(|class| folded(&class.to_string()) == folded(only));
    } else if let (None, Some(name)) = (&outcome.class, &outcome.label) {
        let own = card.outputs.labels.iter().find(|label| folded(label) == folded(name));
        outcome.class = own.cloned().map(Label::Text);
    }
    let features = (0..scores).map(|place| Feature::new(score_name(place), Kind::Number));
    let layer = Layer::new(scores, weights, vec![0.0; outputs.len()])?;
    described(features.collect(), outputs, layer, link, &about, source)
}

/// The head's name for one of the network's scores.
pub fn score_name(place: usize) -> String {
    format!("network_score_{}", place + 1)
}

/// Its outputs are the values of the further inputs, in the order of `names`, as the network takes them.
pub fn others(names: &[&String], card: &Card) -> Result<Model> {
    if let Some(name) = card.scaler.keys().find(|name| !names.contains(name)) {
        let message = say!(card_input_scaler_unknown, name = Text::quoted(name));
        return Err(CardProblem::at("scaler", message).into());
    }
    let unscaled = Scaling { mean: 0.0, deviation: 1.0 };
    let scalings = names.iter().map(|&name| card.scaler.get(name).unwrap_or(&unscaled));
    let factors = ndarray::Array1::from_iter(scalings.clone().map(|own| 1.0 / own.deviation));
    let shifts = scalings.map(|own| -own.mean / own.deviation).collect();
    let layer = Layer::new(names.len(), Array2::from_diag(&factors), shifts)?;
    let feature = |&name: &&String| Feature {
        required: true,
        gaps: Gaps::Unlearned,
        ..Feature::new(name, Kind::Number)
    };
    let mut about = Card {
        format: Card::FORMAT,
        language: card.language.clone(),
        features: card.features.clone(),
        rules: card.rules.clone(),
        translations: card.translations.clone(),
        ..Card::default()
    };
    // A table's predictions are the whole network's.
    about.author_predictions.column = Some(String::new());
    let outputs = Output::numbered_targets(names.len(), Quantity::Value);
    let features = names.iter().map(feature).collect();
    described(features, outputs, layer, Link::Identity, &about, Source::default())
}

fn described(
    features: Vec<Feature>,
    outputs: Vec<Output>,
    layer: Layer,
    link: Link,
    card: &Card,
    source: Source,
) -> Result<Model> {
    let pipeline = Pipeline::new(Estimator::Network(vec![layer]), link);
    let mut model = Model::new(Schema::new(features, outputs, true)?, pipeline, source);
    model.describe(card)?;
    Ok(model)
}

/// `None` if neither the graph nor the card says what the scores mean.
fn chosen_link(
    scores: usize,
    own: Option<OutputLink>,
    cards: Option<OutputLink>,
) -> Result<Option<OutputLink>> {
    let problem = |message| Err(CardProblem::at("outputs.link", message).into());
    match (own, cards) {
        (Some(own), Some(cards)) if cards != own && cards != OutputLink::None => {
            problem(say!(card_outputs_other_link, is_softmax = own == OutputLink::Softmax))
        }
        (None, Some(OutputLink::Softmax)) if scores == 1 => {
            problem(say!(card_outputs_lone_softmax))
        }
        _ => Ok(own.or(cards)),
    }
}

fn outputs(labels: &[String], count: usize, link: Link, quantity: Quantity) -> Result<Vec<Output>> {
    let named = |label: &String| Output {
        label: (count > 1 && quantity != Quantity::Value).then(|| label.clone()),
        ..Output::new(label, quantity)
    };
    match (labels, count) {
        ([], 1) => Ok(vec![Output::only(quantity)]),
        ([], _) if link.is_shared() => Ok(Output::numbered_classes(count, quantity)),
        ([], _) => Ok(Output::numbered_targets(count, quantity)),
        ([other, own], 1) => Ok(vec![Output {
            label: Some(own.clone()),
            against: Some(other.clone()),
            ..Output::new(own, quantity)
        }]),
        _ if labels.len() == count => Ok(labels.iter().map(named).collect()),
        _ => {
            let message = say!(card_outputs_label_count, given = labels.len(), count);
            Err(CardProblem::at("outputs.labels", message).into())
        }
    }
}
