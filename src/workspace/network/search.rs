//! Looks for the preparation with which a network gives its author's own predictions.

use std::cell::Cell;
use std::rc::Rc;

use bedside_recording::Recording;
use serde_json::{Map, Value};

use super::scores::scores_of;
use crate::format::json;
use crate::job::{Progress, finish};
use crate::kept::Key;
use crate::network::{Cases, Contents, Held, Network};
use crate::order::Order;
use crate::records::{Answers, holds_predictions};
use crate::schema::{Agreement, Card, InputCard, OutputLink};
use crate::workspace::{Slot, Workspace};

/// Keys of a card's `input`, as JSON. A null takes a key away.
pub type Change = &'static str;

pub const IMAGENET: Change = r#"{"mean":[0.485,0.456,0.406],"std":[0.229,0.224,0.225]}"#;
pub const SYMMETRIC: Change = r#"{"mean":[0.5],"std":[0.5]}"#;
pub const BYTES: Change = r#"{"mean":null,"std":[0.00392156862745098]}"#;

/// The keys whose own keys are changed one by one.
const NESTED: [&str; 4] = ["roles", "history", "text", "dna"];

// Each list is of one choice that authors make, with the likeliest first.
const SIGNAL_SCALING: &[Change] = &[
    r#"{"normalise":"zScore"}"#,
    r#"{"normalise":null}"#,
    r#"{"normalise":"minMax"}"#,
    r#"{"normalise":"zScoreTogether"}"#,
    r#"{"normalise":"peakToPeak"}"#,
    r#"{"normalise":null,"unit":"uV"}"#,
    r#"{"normalise":"minMax","mean":[0.5],"std":[0.5]}"#,
    r#"{"normalise":"centre"}"#,
    r#"{"normalise":"minMaxTogether"}"#,
    r#"{"normalise":null,"unit":"mV"}"#,
];
const RESAMPLING: &[Change] = &[
    r#"{"resampling":"polyphase"}"#,
    r#"{"resampling":"fourier"}"#,
    r#"{"resampling":"linear"}"#,
    r#"{"resampling":"linspace"}"#,
];
const FILTERS: &[Change] = &[
    r#"{"filters":null}"#,
    r#"{"filters":[{"low":0.5,"high":40,"order":3}]}"#,
    r#"{"filters":[{"low":0.5,"high":40,"order":4}]}"#,
    r#"{"filters":[{"low":0.5,"high":40,"order":2}]}"#,
    r#"{"filters":[{"low":0.5,"high":45,"order":4}]}"#,
];
const LONG: &[Change] = &[r#"{"crop":"start"}"#, r#"{"crop":"centre"}"#];
const SHORT: &[Change] = &[r#"{"pad":"end"}"#, r#"{"pad":"both"}"#, r#"{"pad":"start"}"#];
const IMAGE_SCALING: &[Change] = &[
    IMAGENET,
    SYMMETRIC,
    r#"{"mean":null,"std":null}"#,
    BYTES,
    r#"{"mean":null,"std":null,"normalise":"zScoreTogether"}"#,
    r#"{"mean":null,"std":null,"normalise":"minMaxTogether"}"#,
    // Keras' `preprocess_input` for ResNet and VGG.
    r#"{"channels":["blue","green","red"],"mean":[0.40760392,0.45795686,0.48501961],"std":[0.00392156862745098]}"#,
    r#"{"channels":["blue","green","red"]}"#,
];
const FRAMING: &[Change] = &[
    r#"{"resize":"stretch"}"#,
    r#"{"resize":{"shorter":256}}"#,
    r#"{"resize":"centre"}"#,
    r#"{"resize":"pad"}"#,
];
const RESIZING: &[Change] = &[
    r#"{"library":null,"interpolation":null,"antialias":null}"#,
    r#"{"library":null,"interpolation":"bicubic"}"#,
    r#"{"library":"opencv","interpolation":null}"#,
    r#"{"library":"tensorflow","interpolation":null}"#,
    r#"{"library":"pytorch","interpolation":null}"#,
    r#"{"library":"opencv","interpolation":"area"}"#,
    r#"{"library":null,"interpolation":"nearest"}"#,
    r#"{"library":null,"interpolation":"lanczos"}"#,
];
const LEVELS: &[Change] = &[
    r#"{"levels":"minMax"}"#,
    r#"{"levels":"shownMinMax","eightBit":true}"#,
    r#"{"levels":"range"}"#,
];

/// The multiply-adds that the whole search may take: a few seconds. No card is begun after half of them.
const BUDGET: u64 = 100_000_000_000;
/// What preparing one value costs, in the same terms.
const WORK_PER_VALUE: u64 = 300;
const WORK_PER_COPY: u64 = 30;
const MOST_TRIALS: usize = 400;
/// Each card is tried on one case, and if that agrees, on up to this many.
const CONFIRMING_CASES: usize = 8;

pub enum Search {
    /// Its `input` and `outputs` give the author's predictions for so many cases.
    Found { card: Box<Card>, cases: usize },
    Failed {
        /// The cards under which some case was scored and compared.
        tried: usize,
    },
}

/// What came of some cards.
pub struct Tried {
    /// For each, the cases for which it gives the author's predictions, if it does.
    pub cases: Vec<Option<usize>>,
    /// The cards under which some case was scored and compared.
    pub tried: usize,
}

pub fn keys(input: &InputCard) -> Map<String, Value> {
    json::read(&json::write(input)).unwrap_or_default()
}

pub fn changed(input: &InputCard, change: &str) -> InputCard {
    let mut keys = keys(input);
    for (key, value) in json::read::<Map<String, Value>>(change).unwrap_or_default() {
        match (keys.get_mut(&key), value) {
            (Some(Value::Object(own)), Value::Object(more)) if NESTED.contains(&&*key) => {
                own.extend(more)
            }
            (_, value) => drop(keys.insert(key, value)),
        }
    }
    keys.retain(|_, value| !value.is_null());
    json::read(&json::write(&keys)).unwrap_or_else(|_| input.clone())
}

impl Workspace {
    /// The reference cases' files as they were read, whatever the card makes of them.
    pub(in crate::workspace) fn reference_contents(&self) -> Option<&Contents> {
        self.network.as_ref()?.cohort_contents.as_deref()
    }

    /// Those, or else the record's.
    pub(in crate::workspace) fn any_contents(&self) -> Option<&Contents> {
        self.reference_contents().or(self.network.as_ref()?.record_contents.as_deref())
    }

    /// For histories, texts or sequences. `None` if the files have no predictions.
    pub(in crate::workspace) fn try_each(
        &self,
        cards: &[Card],
        files: &[Held],
    ) -> Option<Rc<Tried>> {
        let (open, first) = (self.open_network().ok()?, cards.first()?);
        let answers = self.answers_for(Slot::Cohort);
        let last = cards.last().map(|own| &own.input);
        let asked = (
            &first.input,
            last,
            &first.outputs,
            &first.scaler,
            &first.features,
            &first.author_predictions,
        );
        let key = Key::new("tried")
            .text(&json::write(&(asked, &answers)))
            .text(&self.files.get(&Slot::Cohort)?.digest);
        let tried = open.lowered.kept.get_or(key, 1, || {
            let contents = &Contents::read(files, first).ok()?;
            let (left, has_compared) = (Cell::new(BUDGET), Cell::new(false));
            let trials = Trials { open, contents, answers, left, has_compared };
            let network = Network::new(Rc::clone(&open.lowered), first).ok()?;
            let header = trials.cases(1, &network)?.table?.header;
            header.iter().find(|name| holds_predictions(name, first))?;
            let mut tried = Tried { cases: Vec::new(), tried: 0 };
            for card in cards {
                tried.cases.push(trials.reproduced(card.clone()).map(|own| own.1));
                tried.tried += usize::from(trials.has_compared.take());
            }
            // A card that was not tried might have given them too.
            let is_whole = trials.left.get() > 0;
            Some(Rc::new(if is_whole { tried } else { Tried { cases: Vec::new(), tried: 0 } }))
        });
        Option::clone(&tried)
    }

    /// `start` has all that a recording needs. Cards that differ least from it are tried first, and
    /// `more` is a further choice. `None` if the reference cases have no predictions.
    pub(in crate::workspace) fn search(&self, start: &Card, more: &[String]) -> Option<Rc<Search>> {
        let (network, contents) = (self.open_network().ok()?, self.reference_contents()?);
        contents.table.as_ref()?.first()?.iter().find(|name| holds_predictions(name, start))?;
        let first = &contents.recordings.first()?.recording;
        let input = start.input.as_deref()?;
        // The card's words play no part, so that typing one does not start the search again.
        let start = &Card {
            input: start.input.clone(),
            outputs: start.outputs.clone(),
            scaler: start.scaler.clone(),
            author_predictions: start.author_predictions.clone(),
            format: Card::FORMAT,
            features: start.features.clone(),
            ..Card::default()
        };
        let asked = json::write(&(start, more, self.answers_for(Slot::Cohort)));
        let key = Key::new("search").text(&asked).text(&self.files[&Slot::Cohort].digest);
        Some(network.lowered.kept.get_or(key, 1, || {
            let choices = choices(network, first, input, more);
            let answers = self.answers_for(Slot::Cohort);
            let trials = Trials {
                open: network,
                contents,
                answers,
                left: Cell::new(BUDGET),
                has_compared: Cell::new(false),
            };
            let mut tried = Vec::new();
            let mut count = 0;
            for places in combinations(&choices) {
                let taken = choices.iter().zip(places).filter(|own| own.1 > 0);
                let input = taken.fold(input.clone(), |so, (own, at)| changed(&so, own[at - 1]));
                if tried.len() == MOST_TRIALS || trials.left.get() < BUDGET / 2 {
                    break;
                }
                if !tried.contains(&input) {
                    tried.push(input.clone());
                    let card = Card { input: Some(input.into()), ..start.clone() };
                    if let Some((card, cases)) = trials.reproduced(card) {
                        return Search::Found { card: Box::new(card), cases };
                    }
                    count += usize::from(trials.has_compared.take());
                }
            }
            Search::Failed { tried: count }
        }))
    }
}

struct Trials<'a> {
    open: &'a Network,
    contents: &'a Contents,
    answers: Answers,
    /// Of the budget.
    left: Cell<u64>,
    has_compared: Cell<bool>,
}

impl Trials<'_> {
    /// The card that gives the author's predictions, and for how many cases. It is this one, with each
    /// link in turn if it names none.
    fn reproduced(&self, card: Card) -> Option<(Card, usize)> {
        let with = |card: &Card| Network::new(Rc::clone(&self.open.lowered), card).ok();
        let (network, before) = (with(&card)?, self.left.get());
        let one = self.cases(1, &network)?;
        let mut several = None;
        let links = [card.outputs.link, Some(OutputLink::Sigmoid), Some(OutputLink::Softmax)];
        let count = if card.outputs.link.is_some() { 1 } else { links.len() };
        links[..count].iter().find_map(|&link| {
            let mut card = card.clone();
            card.outputs.link = link;
            let network = with(&card)?;
            // The first case may be unfit or unlisted, and then it shows nothing either way.
            if self.agreement(&network, &one).is_some_and(|own| !own.matches) {
                return None;
            }
            let several = several.get_or_insert_with(|| {
                let affordable = self.left.get() / (before - self.left.get()).max(1);
                self.cases(affordable.min(CONFIRMING_CASES as u64) as usize, &network)
            });
            let found = self.agreement(&network, several.as_ref()?)?;
            (found.matches && found.proof.of_model).then_some((card, found.patients))
        })
    }

    /// `None`, and nothing is left, if there was not enough.
    fn spend(&self, work: u64) -> Option<()> {
        let left = self.left.get().checked_sub(work);
        self.left.set(left.unwrap_or(0));
        left.map(drop)
    }

    fn cases(&self, count: usize, network: &Network) -> Option<Cases> {
        let recordings = self.contents.recordings.iter().take(count);
        let work = |recording: &Recording| match recording {
            Recording::Prepared(array) => WORK_PER_COPY * array.values.len() as u64,
            other => WORK_PER_VALUE * other.size() as u64,
        };
        let work: u64 = recordings.map(|own| work(&own.recording)).sum();
        let cells = self.contents.table.iter().flatten().map(|row| row.len() as u64).sum::<u64>();
        let bytes = self.contents.held().iter().map(|own| own.1.len() as u64).sum::<u64>();
        self.spend(work + WORK_PER_VALUE * (cells + bytes))?;
        // What a CSV file leaves unsaid is tried as the model's own.
        let card = network.card();
        let usual = [
            ("channels", Some("model".to_owned())),
            ("hz", card.hz.map(crate::format::number::exact)),
            ("unit", card.unit.clone()),
        ];
        let mut answers = self.answers.clone();
        for (id, answer) in usual {
            if let Some(answer) = answer.filter(|_| !answers.contains_key(id)) {
                answers.insert(id.to_owned(), answer);
            }
        }
        Cases::first(count, network, self.contents, &answers).ok()
    }

    fn agreement(&self, network: &Network, cases: &Cases) -> Option<Agreement> {
        let windows = cases.sound().flat_map(|(_, case)| case.sound_windows());
        self.spend(windows.fold(0, |sum, own| sum.saturating_add(network.work_for(own.1))))?;
        let scores = finish(scores_of(network, cases, &Progress::default())).ok()?;
        let inner = Workspace::of_scores(&network.head, Some(scores), &[]);
        inner.author_overview().agreement.inspect(|_| self.has_compared.set(true))
    }
}

/// Only those that could change what this recording becomes.
fn choices<'a>(
    network: &Network,
    first: &Recording,
    input: &InputCard,
    more: &'a [String],
) -> Vec<Vec<&'a str>> {
    let form = &network.form;
    let lists = match first {
        Recording::Prepared(_) => vec![],
        Recording::Signal(signal) => {
            let is_resampled = signal.channels.iter().any(|own| own.hz != input.hz);
            let length = signal.seconds().zip(input.hz).map(|(seconds, hz)| seconds * hz);
            let spare = length.map_or(0.0, |own| own.round() - form.points() as f64);
            vec![
                (SIGNAL_SCALING, true),
                (RESAMPLING, is_resampled),
                (LONG, spare > 0.0),
                (SHORT, spare < 0.0),
                (FILTERS, true),
            ]
        }
        Recording::Image(image) => {
            let is_resized = form.extent != [image.height, image.width];
            vec![
                (IMAGE_SCALING, true),
                (FRAMING, is_resized),
                (RESIZING, is_resized || image.channels > form.channels),
                (LEVELS, image.window.is_some() || image.range != [0.0, 255.0]),
            ]
        }
    };
    let lists = lists.into_iter().filter(|own| own.1).map(|own| own.0.to_vec());
    lists.chain([more.iter().map(String::as_str).collect()]).collect()
}

/// For each list, 0 to leave things as they are, or else a place from 1. The smallest sums come first.
fn combinations(choices: &[Vec<&str>]) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new()];
    for list in choices {
        let longer = |so: Vec<usize>| (0..=list.len()).map(move |at| [&so[..], &[at]].concat());
        all = all.into_iter().flat_map(longer).collect();
    }
    all.order_by_key(|places| places.iter().sum::<usize>());
    all
}
