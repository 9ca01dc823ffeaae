//! A graph with its card: what it takes, and what its scores mean.

use std::ops::Range;
use std::rc::Rc;

use bedside_attribution::{Layout, Options, Target};
use bedside_engine::Graph;
use ndarray::aview1;

use super::encoding::named;
use super::{Coder, DeclaredInput, Form, Lowered, Window, content, head};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::model::{Link, Model, Scale, Source, check_finite};
use crate::schema::{Card, CardProblem, InputCard, InputKind, OutputLink, RiskScale, Schema};
use crate::words::{Text, say};
use crate::{Result, limits};

/// Clones share all that is large.
#[derive(Clone)]
pub struct Network {
    pub graph: Rc<Graph>,
    pub lowered: Rc<Lowered>,
    /// From its scores to its predictions.
    pub head: Rc<Model>,
    /// The head's: the outputs, and the card.
    pub schema: Rc<Schema>,
    /// Which of the graph's inputs is the signal, the image, or the codes or tokens.
    pub input: usize,
    pub form: Form,
    pub others: Option<Rc<Others>>,
    pub(super) coder: Option<Rc<dyn Coder>>,
    /// Neither the model nor the card fixes the input's length, so each recording is scored whole.
    pub is_free: bool,
    /// As it was given.
    pub whole_card: Rc<Card>,
    /// Its scores, among the values of all the graph's outputs.
    scores: Range<usize>,
}

/// The further inputs that the card describes.
pub struct Others {
    /// From what is typed or read to what the graph takes.
    pub model: Model,
    /// In the order of that model's outputs: each one's place among the graph's inputs, and its size.
    pub inputs: Vec<(usize, usize)>,
}

impl Lowered {
    /// Which of the outputs' values are the scores, with the link that they end in and a note on any left out.
    fn scores(&self, card: &Card) -> Result<(Range<usize>, Option<OutputLink>, Option<Text>)> {
        let outputs = self.graph.outputs();
        let sizes: Vec<usize> = outputs.iter().map(|own| own.shape.iter().product()).collect();
        let total: usize = sizes.iter().sum();
        let link = |place: usize| match outputs[place].link {
            bedside_engine::Link::None => None,
            bedside_engine::Link::Sigmoid => Some(OutputLink::Sigmoid),
            _ => Some(OutputLink::Softmax),
        };
        let attention = &card.outputs.attention;
        if let Some(name) = attention.names().find(|name| self.graph.named(name).is_none()) {
            let message = say!(card_attention_unknown, name = Text::quoted(name));
            return Err(CardProblem::at("outputs.attention", message).into());
        }
        let is_attention = |place: usize| attention.names().any(|own| *own == outputs[place].name);
        let places = || (0..outputs.len()).filter(|&place| !is_attention(place));
        let names = || Text::listed(outputs.iter().map(|own| &own.name));
        let labels = card.outputs.labels.len();
        let is_labelled = |&place: &usize| sizes[place] == labels;
        let are_apart = ![link(0), card.outputs.link].contains(&Some(OutputLink::Softmax));
        let place = match &card.outputs.name {
            Some(name) => {
                places().find(|&place| outputs[place].name == *name).ok_or_else(|| {
                    let message =
                        say!(card_unknown_end, name = Text::quoted(name), names = names());
                    CardProblem::at("outputs.name", message)
                })?
            }
            None if places().filter(is_labelled).count() == 1 => {
                places().find(is_labelled).unwrap_or(0)
            }
            None if are_apart
                && places().count() == outputs.len()
                && total <= limits::OUTPUTS.most
                && [0, total].contains(&labels)
                && places().all(|own| link(own) == link(0)) =>
            {
                return Ok((0..total, link(0), None));
            }
            None => places().next().unwrap_or(0),
        };
        let start = sizes[..place].iter().sum();
        let has_rows = outputs[place].shape.iter().filter(|&&length| length > 1).count() > 1;
        if has_rows && link(place).or(card.outputs.link) == Some(OutputLink::Softmax) {
            return Err(crate::Error::Unsupported(
                "The network gives a set of classes for each sample or pixel. Bedside explains one prediction for a whole case.".to_owned(),
            ));
        }
        let note = (places().count() > 1 && card.outputs.name.is_none()).then(|| {
            say!(network_one_output, name = Text::quoted(&outputs[place].name), names = names())
        });
        Ok((start..start + limits::OUTPUTS.check(sizes[place])?, link(place), note))
    }

    fn others(&self, input: usize, card: &Card, has_items: bool) -> Result<Option<Others>> {
        let described = card.input.iter().flat_map(|own| &own.others);
        let (mut inputs, mut values) = (Vec::new(), Vec::new());
        let problem = |message| Err(CardProblem::at("input.others", message).into());
        let others = || (0..self.declared.len()).filter(|&place| place != input);
        let names = || Text::listed(others().map(|place| &self.declared[place].name));
        for (name, own) in described {
            let Some(place) = others().find(|&place| self.declared[place].name == *name) else {
                let names = Text::listed(self.declared.iter().map(|own| &own.name));
                return problem(say!(card_unknown_end, name = Text::quoted(name), names));
            };
            let count: usize = self.shapes[place].iter().product();
            if own.len() != count {
                return problem(say!(
                    card_input_value_count,
                    name = Text::quoted(name),
                    given = own.len(),
                    count
                ));
            }
            inputs.push((place, count));
            values.extend(own);
        }
        let has_entries =
            !(card.features.is_empty() && card.rules.is_empty() && card.scaler.is_empty());
        match inputs.len() {
            0 if has_entries => problem(say!(card_input_needless_features)),
            0 => Ok(None),
            count if count < others().count() && !has_items => {
                problem(say!(card_input_lacks_others, names = names()))
            }
            _ => Ok(Some(Others { model: head::others(&values, card)?, inputs })),
        }
    }
}

impl Network {
    pub fn new(lowered: Rc<Lowered>, card: &Card) -> Result<Self> {
        let described = card.input.clone().unwrap_or_default();
        let input = DeclaredInput::main(&lowered.declared, &described)?;
        let declared = &lowered.declared[input];
        let axes = declared.axes(&described)?;
        let form = Form::new(&axes, &lowered.shapes[input]);
        described.check(&form)?;
        let is_of_hazards =
            card.recalibration.as_ref().is_some_and(|own| own.scale != RiskScale::LogOdds);
        let tabular = [
            ("recalibration.scale", is_of_hazards),
            ("baseline", card.baseline.is_some()),
            ("authorPredictions.cases", !card.author_predictions.cases.is_empty()),
        ];
        if let Some((key, _)) = tabular.into_iter().find(|own| own.1) {
            return Err(CardProblem::at(key, say!(card_not_for_network, key)).into());
        }
        let (scores, link, note) = lowered.scores(card)?;
        let source = Source { notes: Vec::from_iter(note), ..lowered.source.clone() };
        let coder = content::coder(&described, &lowered.declared, input)?;
        let name = |label: &str| named(coder.as_deref(), label);
        let head = Rc::new(head::head(scores.len(), link, card, source, &name)?);
        let is_fixed = described.samples.or(described.length).is_some() || described.size.is_some();
        Ok(Self {
            graph: Rc::clone(&lowered.graph),
            schema: Rc::clone(&head.schema),
            others: lowered.others(input, card, form.kind.has_items())?.map(Rc::new),
            coder,
            is_free: !is_fixed && axes.extent.iter().any(|&axis| declared.shape[axis].is_none()),
            whole_card: Rc::new(card.clone()),
            lowered,
            head,
            input,
            form,
            scores,
        })
    }

    /// Itself, with the graph that takes a window of any length.
    pub fn for_window(self: &Rc<Self>, window: &Window) -> Result<Rc<Self>> {
        if self.lowered.fits(window) {
            return Ok(Rc::clone(self));
        }
        let lowered = Rc::new(self.lowered.sized_for(window)?);
        let form = Form { extent: lowered.shapes[self.input][1..].to_vec(), ..self.form.clone() };
        Ok(Rc::new(Self { graph: Rc::clone(&lowered.graph), lowered, form, ..Self::clone(self) }))
    }

    pub fn card(&self) -> &InputCard {
        self.schema.about.input.as_ref().expect("a head's card has an input")
    }

    pub fn shapes(&self) -> &[Vec<usize>] {
        &self.lowered.shapes
    }

    /// Of the signal or image.
    pub fn layout(&self) -> Layout {
        let Form { channels, extent, is_channels_last, .. } = self.form.clone();
        Layout { channels, extent, channels_last: is_channels_last }
    }

    /// The card's, or else their numbers.
    pub fn channel_names(&self) -> Vec<String> {
        match &self.card().channels[..] {
            [] => (1..=self.form.channels).map(|number| number.to_string()).collect(),
            names => names.to_vec(),
        }
    }

    /// Its scores, from before any link.
    pub async fn margins(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<Vec<f64>> {
        let scores = self.lowered.margins(inputs, progress).await?[self.scores.clone()].to_vec();
        check_finite(&scores)?;
        Ok(scores)
    }

    /// The same for a window, worked out only once.
    pub async fn scores(&self, window: &Window, progress: &Progress) -> Result<Vec<f64>> {
        let all = self.lowered.scored(window, progress).await?;
        check_finite(&all[self.scores.clone()])?;
        Ok(all[self.scores.clone()].to_vec())
    }

    /// The multiply-adds that it would take to score a window.
    pub fn work_for(&self, window: &Window) -> u64 {
        self.lowered.work_for(window)
    }

    /// A prediction for each output.
    pub fn respond(&self, scores: &[f64]) -> Vec<f64> {
        self.head.predict_row(aview1(scores), Scale::Response)
    }

    pub async fn predict(&self, inputs: &[Vec<f32>], progress: &Progress) -> Result<Vec<f64>> {
        Ok(self.respond(&self.margins(inputs, progress).await?))
    }

    /// The defaults, aimed at an output's risk if it has one.
    pub fn options(&self, output: usize) -> Options {
        let layout = |(place, shape): (usize, &Vec<usize>)| {
            if place == self.input { self.layout() } else { Layout::guess(shape) }
        };
        let layouts = self.shapes().iter().enumerate().map(layout).collect();
        Options { target: self.target(output), layouts, ..Options::default() }
    }

    /// What explains an output's margin alone, as `predict` gives that.
    pub fn margin_target(&self, output: usize) -> Target {
        let target = Target { recalibration: None, ..self.target(output) };
        let is_one_of_two = self.scores.len() > self.schema.outputs.len();
        if is_one_of_two {
            target
        } else {
            Target { link: bedside_attribution::Link::None, ..target }
        }
    }

    fn target(&self, output: usize) -> Target {
        use bedside_attribution::Link as Aim;
        let count = self.scores.len();
        let recalibration = self.schema.recalibration().map(|own| [own.intercept, own.slope]);
        // The card may have made the other class the outcome.
        let last = Vec::from_iter((0..count).map(|place| f64::from(place + 1 == count)));
        let is_turned = self.schema.outputs.len() == 1
            && self.head.original().predict_row(aview1(&last), Scale::Margin)[0] < 0.0;
        let (place, link, is_negated) = match self.head.link() {
            _ if count > self.schema.outputs.len() => {
                (usize::from(!is_turned), Aim::Softmax, false)
            }
            Link::Identity => (output, Aim::None, is_turned),
            Link::Softmax { .. } => (output, Aim::Softmax, false),
            _ => (output, Aim::Sigmoid, is_turned),
        };
        Target { output: self.scores.start + place, link, recalibration, is_negated }
    }

    pub fn provenance(&self, method: Text) -> Provenance {
        Provenance::exact(method, &self.head, Scale::Margin)
    }

    /// Input that came prepared, as it was before the card's mean and deviation.
    pub(super) fn unscaled(&self, values: &[f32]) -> Vec<f32> {
        let mut planar = self.form.planar(values);
        for (channel, plane) in planar.chunks_mut(self.form.points()).enumerate() {
            let [mean, std] = self.scaling(channel);
            plane.iter_mut().for_each(|value| *value = *value * std + mean);
        }
        planar
    }

    /// The card's mean and deviation for a channel.
    pub(super) fn scaling(&self, channel: usize) -> [f32; 2] {
        let own = |list: &[f64], unset| {
            list.get(channel).or(list.first()).map_or(unset, |&own| own as f32)
        };
        [own(&self.card().mean, 0.0), own(&self.card().std, 1.0)]
    }

    pub fn is_of_images(&self) -> bool {
        self.form.kind == InputKind::Image
    }

    /// "[N, 12, 1000]"
    pub(super) fn written_shape(&self, input: usize) -> String {
        let declared = &self.lowered.declared[input].shape;
        let length = |(axis, own): (usize, &usize)| match declared[axis] {
            None if self.has_items() => "?".to_owned(),
            _ => own.to_string(),
        };
        let lengths = self.shapes()[input].iter().enumerate().skip(1).map(length);
        lengths.fold("[N".to_owned(), |shape, length| format!("{shape}, {length}")) + "]"
    }
}
