//! What a network, its reference cases and the author's predictions for them propose for its card.

use std::rc::Rc;

use bedside_recording::prepare::{LEADS, Resampling, Resize, lead};
use bedside_recording::{Image, Recording, Signal};
use serde_json::{Value, json};

use super::items::{attention, with_first_choices};
use super::proposal::{Certainty, Proposal, ProposalChoice};
use super::survey::Survey;
use super::{Confirmation, Draft, Drafter, Merge, features};
use crate::Result;
use crate::format::{json, table};
use crate::model::Model;
use crate::network::{Network, resampled, resized, score_name, spelt};
use crate::records::Records;
use crate::records::dictionary::Fitted;
use crate::schema::{Card, InputCard, InputKind, OutputLink, Quantity, Unscaled};
use crate::words::{Number, Text, say};
use crate::workspace::Workspace;
use crate::workspace::network::search::{BYTES, IMAGENET, SYMMETRIC, Search, changed, keys};

/// The eight leads from which the other four follow.
const INDEPENDENT_LEADS: [&str; 8] = ["I", "II", "V1", "V2", "V3", "V4", "V5", "V6"];
const UNSCALED: &str = r#"{"scaling":"none"}"#;
const MOST_CHOICES: usize = 16;

impl Workspace {
    pub(super) fn draft_network(&self, confirmation: &Confirmation) -> Result<Draft> {
        let in_use = confirmation.card.clone().map_or_else(|| self.card_to_draft(), Ok)?;
        let open = self.open_network()?;
        let bare = |card: &Card| {
            let (input, outputs) = (card.input.clone(), card.outputs.clone());
            let card = Card { format: Card::FORMAT, input, outputs, ..Card::default() };
            Network::new(Rc::clone(&open.lowered), &card)
        };
        let network = bare(&in_use).or_else(|_| bare(&open.whole_card))?;
        let first = self.any_contents().and_then(|own| own.recordings.first());
        let mut outcome = Vec::from_iter(link(&network));
        let items = self.kind_of_items(&in_use, open);
        let has_items = items.is_some();
        outcome.extend(attention(&network, &in_use).filter(|_| has_items));
        let (input, remarks) = match items {
            Some(kind) => self.propose_items(&in_use, open, kind),
            None => {
                let mut input = preparation(&network, first.map(|own| &*own.recording));
                let remarks = self.verify(&in_use, &mut input, &mut outcome);
                (input, remarks)
            }
        };

        let mut drafter = Drafter::new(confirmation, &in_use);
        let input = drafter.take_all(input)?;
        let mut outcome = drafter.take_all(outcome)?;
        let network = bare(&drafter.assumed).unwrap_or(network);
        let of_items = has_items
            .then(|| self.table_of_items(&with_first_choices(&drafter.assumed, &input)))
            .flatten();
        let cells =
            of_items.as_ref().or(self.reference_contents().and_then(|own| own.table.as_ref()));
        let (survey, dictionary) =
            (&survey_of_table(cells, &network.head, true), &Fitted::default());
        outcome.extend(drafter.outcome(survey, dictionary)?);
        let others = network.others.as_ref().map(|own| survey_of_table(cells, &own.model, false));
        let mut fields =
            others.map(|own| features::fields(&own, &in_use, dictionary)).unwrap_or_default();
        fields.iter_mut().try_for_each(|field| drafter.take(&mut field.proposal))?;
        let features = fields.into_iter().map(|field| field.proposal).collect();
        // A card with no scaling means none, so one that starts here must say that it is not known.
        let is_new = in_use.input.is_none();
        if let Some(input) = drafter
            .confirmed
            .input
            .as_mut()
            .filter(|own| is_new && !own.is_scaled() && !own.has_items())
        {
            input.scaling.get_or_insert(Unscaled::Unknown);
        }
        Ok(Draft {
            input,
            outcome,
            features,
            remarks,
            ..drafter.finish(in_use, survey, dictionary)?
        })
    }

    /// The author's predictions settle every guess and question, if some card gives them.
    fn verify(
        &self,
        in_use: &Card,
        input: &mut Vec<Proposal>,
        outputs: &mut Vec<Proposal>,
    ) -> Vec<Text> {
        let mut start = in_use.clone();
        let mut others = Vec::new();
        for proposal in input.iter() {
            let mut choices =
                proposal.question.iter().flat_map(|own| &own.choices).map(|own| &own.gives);
            Merge::Add.card(&mut start, choices.next().unwrap_or(&proposal.gives));
            if ["hz", "channels"].contains(&proposal.name.as_str()) {
                others.extend(choices.map(|own| json::write(&own.input)));
            }
        }
        start.input.iter_mut().for_each(|own| own.scaling = None);
        let search = self.search(&start, &others);
        let (card, count) = match search.as_deref() {
            Some(Search::Found { card, cases }) => (card, *cases),
            Some(Search::Failed { tried: 0 }) => return vec![say!(propose_none_tried)],
            Some(&Search::Failed { tried }) => return vec![say!(propose_no_match, count = tried)],
            None => return vec![say!(propose_no_predictions)],
        };
        let verified = |topic: &str, name: &str, gives: Card| Proposal {
            gives,
            certainty: Certainty::Sure,
            evidence: vec![say!(propose_verified, count)],
            ..Proposal::new(topic, name)
        };
        let [stated, found] = [in_use, card].map(|own| own.input.clone().unwrap_or_default());
        let is_open = in_use.input.is_none() || stated.lacks_scaling();
        // Only the question of scaling shows that recordings were tried, and not prepared arrays.
        let is_unscaled =
            is_open && !found.is_scaled() && input.iter().any(|own| own.name == "normalise");
        let [mut stated, mut found] = [stated, found].map(|own| keys(&own));
        stated.remove("scaling");
        if is_unscaled {
            found.insert("scaling".to_owned(), spelt(&Unscaled::None).into());
        }
        // The predictions cannot show what the recordings themselves leave unsaid.
        let first = self.reference_contents().and_then(|own| own.recordings.first());
        let unsaid = first.map(|own| unsaid(&own.recording)).unwrap_or_default();
        input.retain(|own| unsaid.contains(&own.name.as_str()));
        let is_added = |key: &String| !stated.contains_key(key) && !unsaid.contains(&key.as_str());
        let added = found.iter().filter(|own| is_added(own.0));
        input.extend(added.map(|(key, value)| verified("input", key, giving(key, value.clone()))));
        if let Some(link) = card.outputs.link.filter(|_| in_use.outputs.link.is_none()) {
            *outputs = vec![verified("outputs", "link", linking(link))];
        }
        let correction = |(key, value): (&String, &Value)| match found.get(key) {
            Some(right) if right == value => None,
            Some(right) => Some(say!(propose_change, key, value = json::write(right))),
            None => Some(say!(propose_remove, key)),
        };
        stated.iter().filter_map(correction).collect()
    }
}

/// Of the reference cases' table. A head's scores play no part, so zeros stand in for them.
fn survey_of_table(cells: Option<&Vec<Vec<String>>>, model: &Model, is_head: bool) -> Survey {
    let count = if is_head { model.schema.features.len() } else { 0 };
    let read = |cells: &Vec<Vec<String>>| {
        let row = |(place, cells): (usize, &Vec<String>)| {
            let score = |at| if place == 0 { score_name(at) } else { "0".to_owned() };
            (0..count).map(score).chain(cells.iter().cloned()).collect::<Vec<_>>()
        };
        let text = table::lines(cells.iter().enumerate().map(row).collect::<Vec<_>>());
        Records::as_written(&model.schema, text.as_bytes(), &Default::default(), Default::default())
            .ok()
    };
    Survey::new(model.clone(), cells.and_then(read).map(Rc::new))
}

/// The keys of a card's `input` on which a recording is silent.
fn unsaid(recording: &Recording) -> Vec<&'static str> {
    let Recording::Signal(signal) = recording else { return Vec::new() };
    let keys = [
        ("channels", signal.is_unnamed()),
        ("hz", signal.seconds().is_none()),
        ("unit", signal.channels.iter().all(|own| own.unit.is_none())),
    ];
    keys.iter().filter(|own| own.1).map(|own| own.0).collect()
}

pub(super) fn with_change(change: &str) -> Card {
    let input = changed(&InputCard::default(), change);
    Card { input: (input != InputCard::default()).then(|| input.into()), ..Card::default() }
}

/// A key may be within another: `history.order`.
pub(super) fn giving(key: &str, value: Value) -> Card {
    with_change(&json::write(&match key.split_once('.') {
        Some((outer, inner)) => json!({ outer: { inner: value } }),
        None => json!({ key: value }),
    }))
}

fn linking(link: OutputLink) -> Card {
    let mut card = Card::default();
    card.outputs.link = Some(link);
    card
}

pub(super) fn guess(key: &str, value: Value, evidence: Text) -> Proposal {
    Proposal { gives: giving(key, value), evidence: vec![evidence], ..Proposal::new("input", key) }
}

/// Each choice has an id, a label, and what it gives.
pub(super) fn question(
    topic: &str,
    key: &str,
    text: Text,
    choices: Vec<(String, Text, Card)>,
) -> Proposal {
    let mut proposal = Proposal::new(topic, key);
    let choices = choices.into_iter().map(|(id, label, gives)| ProposalChoice { id, label, gives });
    proposal.ask(text, choices.collect());
    proposal
}

/// A question whose choices are values of its own key.
fn among(key: &str, text: Text, values: Vec<(Value, Text)>) -> Proposal {
    let choice = |(value, label): (Value, Text)| {
        (
            value.as_f64().map_or_else(
                || spelt(value.get(0).unwrap_or(&value)),
                crate::format::number::exact,
            ),
            label,
            giving(key, value),
        )
    };
    question("input", key, text, values.into_iter().map(choice).collect())
}

fn link(network: &Network) -> Option<Proposal> {
    let outputs = &network.schema.outputs;
    let choice =
        |link| (spelt(&link), say!(propose_link_choice, link = spelt(&link)), linking(link));
    let links = [OutputLink::Softmax, OutputLink::Sigmoid, OutputLink::None];
    let choices = links[usize::from(outputs.len() == 1)..].iter().copied().map(choice).collect();
    let text = say!(propose_ask_link, count = outputs.len());
    (outputs[0].quantity == Quantity::Score).then(|| question("outputs", "link", text, choices))
}

/// Only what the network's card leaves unsaid.
fn preparation(network: &Network, first: Option<&Recording>) -> Vec<Proposal> {
    let shape = network.lowered.declared[network.input].written();
    let mut all = vec![guess("kind", spelt(&network.form.kind).into(), say!(propose_kind, shape))];
    match (network.form.kind, first) {
        (_, Some(Recording::Prepared(_))) => {}
        (InputKind::Signal, Some(Recording::Signal(signal))) => {
            all.extend(of_signal(network, signal))
        }
        (InputKind::Signal, _) => all.extend(of_signal(network, &Signal::default())),
        (InputKind::Image, Some(Recording::Image(image))) => {
            all.extend(of_image(network, Some(image)))
        }
        (InputKind::Image, _) => all.extend(of_image(network, None)),
        _ => {}
    }
    let stated = keys(network.card());
    let is_scaled = network.card().is_scaled() || network.card().scaling == Some(Unscaled::None);
    all.retain(|own| !(stated.contains_key(&own.name) || own.name == "normalise" && is_scaled));
    all
}

fn of_signal(network: &Network, signal: &Signal) -> Vec<Proposal> {
    let mut all = Vec::from_iter(channels(network, signal));
    let first = signal.channels.first();
    let own_hz = first.and_then(|own| own.hz);
    let samples = network.form.points();
    let rate = |hz: f64| (json!(hz), crate::network::rate_choice(hz, samples));
    // The rate at which a whole recording just fills the input.
    let filling = signal.seconds().map(|seconds| (samples as f64 / seconds).round());
    let mut rates = Vec::from_iter(filling.filter(|&hz| hz > 0.0).into_iter().chain(own_hz));
    rates.dedup();
    if network.is_free {
        rates = Vec::from_iter(own_hz);
    }
    all.push(match rates[..] {
        [hz] => guess("hz", json!(hz), say!(propose_hz, hz = Number::exact(hz))),
        [] => {
            among("hz", say!(propose_ask_hz), [100.0, 250.0, 360.0, 400.0, 500.0].map(rate).into())
        }
        _ => among("hz", say!(propose_ask_hz), rates.iter().copied().map(rate).collect()),
    });
    if let Some(own) =
        own_hz.filter(|&own| Some(own) != network.card().hz.or(rates.first().copied()))
    {
        let ways = [Resampling::Polyphase, Resampling::Fourier, Resampling::Linear];
        let text = say!(propose_ask_resampling, hz = Number::exact(own));
        all.push(among(
            "resampling",
            text,
            ways.map(|how| (spelt(&how).into(), resampled(how))).into(),
        ));
    }
    all.push(match first.and_then(|own| own.unit.as_deref()) {
        Some(unit) => guess("unit", unit.into(), say!(propose_unit, unit)),
        None => {
            let units =
                [("mV", "mV"), ("uV", "µV")].map(|own| (own.0.into(), Text::verbatim(own.1)));
            among("unit", say!(propose_ask_unit), units.into())
        }
    });
    let scalings = [
        ("none", UNSCALED),
        ("zScore", r#"{"normalise":"zScore"}"#),
        ("minMax", r#"{"normalise":"minMax"}"#),
    ];
    all.push(scaling(&scalings));
    all
}

fn channels(network: &Network, signal: &Signal) -> Option<Proposal> {
    let count = network.form.channels;
    let names = signal.channels.iter().map(|own| lead(&own.name).unwrap_or(&own.name));
    let mut names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    // A title above one column of samples may be the patient's name.
    if signal.channels.len() == 1 && signal.seconds().is_none() {
        names.retain(|name| lead(name).is_some());
    }
    let usual = [&LEADS[..], &INDEPENDENT_LEADS].into_iter().find(|own| own.len() == count);
    match usual {
        _ if names.len() == count => Some(guess("channels", names.into(), say!(propose_channels))),
        Some(usual) => Some(guess("channels", usual.into(), say!(propose_usual_leads, count))),
        None if count == 1 => {
            let names = if names.is_empty() { vec!["II", "I"] } else { names };
            let choices =
                names.iter().take(MOST_CHOICES).map(|&own| (json!([own]), Text::verbatim(own)));
            Some(among("channels", say!(propose_ask_channel), choices.collect()))
        }
        None => None,
    }
}

fn of_image(network: &Network, image: Option<&Image>) -> Vec<Proposal> {
    let mut scalings = vec![("unit", UNSCALED), ("symmetric", SYMMETRIC), ("bytes", BYTES)];
    if network.form.channels == 3 {
        scalings.insert(0, ("imagenet", IMAGENET));
    }
    let mut all = vec![scaling(&scalings)];
    if image.is_none_or(|own| network.form.extent != [own.height, own.width]) {
        let ways = [Resize::Stretch, Resize::Centre, Resize::Pad];
        let choices = ways.map(|how| (spelt(&how).into(), resized(how)));
        all.push(among("resize", say!(propose_ask_resize), choices.into()));
    }
    all
}

fn scaling(choices: &[(&str, &str)]) -> Proposal {
    let choice = |&(how, change): &(&str, &str)| {
        (how.to_owned(), say!(propose_scaling_choice, how), with_change(change))
    };
    question("input", "normalise", say!(propose_ask_scaling), choices.iter().map(choice).collect())
}
