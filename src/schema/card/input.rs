//! What a card says of a network: how a recording is prepared for it, and what its scores mean.

use std::collections::BTreeMap;

use bedside_recording::prepare::{
    Crop, Filter, Interpolation, Layout, Levels, Library, Normalise, Pad, Resampling, Resize,
};
use bedside_tokens::{DnaCard, TextCard};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{CardProblem, Vocabulary, is_unset};
use crate::format::json;
use crate::format::label::folded;
use crate::schema::repeated;
use crate::words::{Text, say};

#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const HISTORY_CARD: &str = r#"
export interface HistoryCard {
    encoding?: "multiHot" | "indices" | "list" | "bag" | null;
    order?: "oldestFirst" | "newestFirst" | null;
    system?: CodeSystem | null;
    prefixes?: Record<string, CodeSystem>;
    characters?: number | null;
    slots?: number | null;
    counts?: boolean | null;
    start?: string | null;
    separator?: string | null;
    keepEmptyVisits?: boolean;
    days?: { per?: number | null; log?: boolean };
    ageOffset?: number;
    measures?: HistoryMeasure[];
    tree?: { code: string; parent?: string; name?: string }[];
}
export interface HistoryMeasure {
    name: string;
    label?: string | null;
    aliases?: string[];
    unit?: string | null;
    range?: [number, number] | null;
    mean?: number | null;
    std?: number | null;
    fill?: "forward" | "mean" | "zero" | null;
}
export type CodeSystem = "icd9" | "icd10" | "icd9Procedures" | "icd10Procedures" | "snomed" | "cpt" | "rxnorm" | "atc" | "ndc" | "loinc" | "other";"#;

card_choice!(InputKind: Signal, Image, Visits, Text, Sequence);
card_choice!(Side: Start, End);
card_choice!(Unscaled: None, Unknown);
card_choice!(OutputLink: Sigmoid, Softmax, None);

/// A further input that follows from a history, a text or a sequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum InputRole {
    /// 1 for a real place, and 0 for padding.
    Mask,
    /// 1 for padding.
    PaddingMask,
    /// How many places are real.
    Lengths,
    /// Which sentence or visit a token is of.
    Segments,
    /// Each token's place.
    Positions,
    /// The place of each token's visit.
    VisitNumbers,
    /// The days since the visit before.
    DaysBetween,
    /// The days since the first visit.
    DaysSinceFirst,
    /// The days until the last visit.
    DaysBeforeLast,
    /// The age at each visit, in whole years.
    Ages,
    /// The measures at each visit.
    Measures,
    /// 1 where a measure was taken.
    MeasureMask,
}

const SIGNAL: &[InputKind] = &[InputKind::Signal];
const IMAGE: &[InputKind] = &[InputKind::Image];
const RECORDINGS: &[InputKind] = &[InputKind::Signal, InputKind::Image];
const ITEMS: &[InputKind] = &[InputKind::Visits, InputKind::Text, InputKind::Sequence];

/// The keys that are for some kinds of input, and would do nothing to another.
const KEYS: &[(&[InputKind], &str)] = &[
    (SIGNAL, "aliases deriveLimbLeads hz unit units samples resampling filters filterFirst"),
    (SIGNAL, "pad crop context"),
    (IMAGE, "size levels eightBit resize interpolation library antialias"),
    (RECORDINGS, "channels normalise mean std scaling"),
    (&[InputKind::Signal, InputKind::Image, InputKind::Sequence], "layout"),
    (&[InputKind::Visits], "history"),
    (&[InputKind::Text], "text"),
    (&[InputKind::Sequence], "dna"),
    (ITEMS, "vocabulary length maxLength padding truncation padToken unknownToken roles"),
];

impl InputKind {
    /// Whether it is made of codes, words or bases, and not of samples or pixels.
    pub fn has_items(self) -> bool {
        ITEMS.contains(&self)
    }

    /// As it would stand in a sentence: "a signal".
    pub fn name(self) -> Text {
        say!(input_kind, kind = json::write(&self).trim_matches('"'))
    }
}

card_part! {
    /// How a case is prepared for a network, as it was for training.
    InputCard {
        /// Required.
        kind: Option<InputKind>,
        /// The model's input that takes it, if several could.
        name: Option<String>,
        /// Where the channels are in that input, if its shape does not show it.
        #[tsify(type = "'channelsFirst' | 'channelsLast' | null")]
        layout: Option<Layout>,
        /// A signal's leads in the model's order, in any case. For OpenCV's colours: ["blue", "green", "red"].
        channels: Vec<String>,
        /// By a recording's name for a lead, the one of `channels` that it may stand for: {"MLII": "II"}.
        aliases: BTreeMap<String, String>,
        /// III, aVR, aVL and aVF may be worked out from I and II, where a recording lacks them.
        derive_limb_leads: bool,
        /// The sampling rate that the model takes.
        hz: Option<f64>,
        /// The unit that the model takes: "mV".
        unit: Option<String>,
        /// For each channel whose unit is another.
        units: BTreeMap<String, String>,
        /// A signal's length, if the model leaves it free.
        samples: Option<usize>,
        /// How another rate is changed to `hz`. Without this, the user is asked.
        #[tsify(type = "'fourier' | 'polyphase' | 'linear' | 'linspace' | null")]
        resampling: Option<Resampling>,
        /// In order.
        #[tsify(type = "{ low?: number | null; high?: number | null; order?: number | null; notch?: number | null; quality?: number | null; causal?: boolean }[]")]
        filters: Vec<Filter>,
        /// The filters run before resampling, and not after it.
        filter_first: bool,
        /// Where zeros are added to a short recording. Without this, it is withheld.
        #[tsify(type = "'end' | 'start' | 'both' | null")]
        pad: Option<Pad>,
        /// What is taken from a long recording. By default, one window after another.
        #[tsify(type = "'windows' | 'start' | 'centre' | null")]
        crop: Option<Crop>,
        /// Seconds on each side of a window that are resampled and filtered with it.
        context: Option<f64>,
        /// An image's [height, width], if the model leaves them free.
        size: Option<[usize; 2]>,
        /// Which of an image's values become 0 and 1.
        #[tsify(type = "'shown' | 'range' | 'minMax' | 'shownMinMax' | { windows: [number, number][] } | null")]
        levels: Option<Levels>,
        /// Its values are rounded down to 256 levels, as when DICOM is exported to PNG.
        eight_bit: bool,
        /// How an image of another size is brought to the model's. Without this, the user is asked.
        #[tsify(type = "'stretch' | 'centre' | 'pad' | 'crop' | { shorter: number } | { square: number } | null")]
        resize: Option<Resize>,
        /// By default, bilinear.
        #[tsify(type = "'nearest' | 'bilinear' | 'bicubic' | 'lanczos' | 'area' | null")]
        interpolation: Option<Interpolation>,
        /// Whose resizing and greys. By default, Pillow's.
        #[tsify(type = "'pillow' | 'opencv' | 'pytorch' | 'tensorflow' | null")]
        library: Option<Library>,
        /// By default, as that library has it.
        antialias: Option<bool>,
        /// Scaling by the case's own values, before `mean` and `std`.
        #[tsify(type = "'zScore' | 'zScoreTogether' | 'minMax' | 'minMaxTogether' | 'peakToPeak' | 'centre' | null")]
        normalise: Option<Normalise>,
        /// Taken from each value: one number, or one for each channel. An image's run from 0 to 1 before it.
        #[serde(deserialize_with = "one_or_more")]
        mean: Vec<f64>,
        /// What each value is then divided by.
        #[serde(deserialize_with = "one_or_more")]
        std: Vec<f64>,
        /// For a card with no `normalise`, `mean` or `std`. While it is "unknown", recordings are withheld.
        scaling: Option<Unscaled>,
        /// The codes or tokens in the model's order, or each with its index: {"428.0": 1}.
        #[tsify(type = "string[] | Record<string, number>")]
        vocabulary: Vocabulary,
        /// The visits, tokens or bases that every case is padded or cut to, if the model leaves that free.
        length: Option<usize>,
        /// Without a `length`, the most that a case may have.
        max_length: Option<usize>,
        /// Where padding is added to a short case.
        padding: Option<Side>,
        /// Which end is cut off a long one.
        truncation: Option<Side>,
        /// The vocabulary's entry for padding.
        pad_token: Option<String>,
        /// Its entry for whatever it lacks.
        unknown_token: Option<String>,
        /// How a text becomes tokens. A tokenizer.json that is opened with the model fills it in.
        #[tsify(type = "{ tokeniser?: 'wordPiece' | 'kerasTokenizer' | 'textVectorization' | 'basicEnglish' | 'split'; lower?: boolean; filters?: string; skipUnknown?: boolean; before?: string[]; after?: string[]; stripAccents?: boolean; splitChinese?: boolean; special?: string[]; added?: string[]; pieces?: number }")]
        text: TextCard,
        /// How DNA or RNA is encoded.
        #[tsify(type = "{ encoding?: 'oneHot' | 'indices'; alphabet?: string; ambiguous?: 'zeros' | 'uniform' | 'shared'; k?: number; stride?: number; firstIndex?: number; before?: string[]; after?: string[] }")]
        dna: DnaCard,
        /// The model's further inputs that Bedside works out: {"attention_mask": "mask"}.
        roles: BTreeMap<String, InputRole>,
        /// How a history of visits becomes the model's input.
        #[tsify(type = "HistoryCard")]
        history: bedside_codes::HistoryCard,
        /// The model's further inputs, each with the names of its values in order: {"demo": ["age", "sex"]}.
        /// `features` and `scaler` describe them.
        others: BTreeMap<String, Vec<String>>,
    }
}

card_part! {
    /// What a network's scores mean.
    OutputsCard {
        /// The model's output that has them, if it has several.
        name: Option<String>,
        /// One for each score. A lone score may have two: the other class, and then its own.
        labels: Vec<String>,
        /// What turns the scores into predictions. One that the model ends in is not applied again.
        link: Option<OutputLink>,
        /// For a model of visits, text or DNA.
        attention: AttentionCard,
    }
}

card_part! {
    /// The names of the outputs or layers that hold a network's attention.
    AttentionCard {
        /// RETAIN's weight for each visit.
        alpha: Option<String>,
        /// RETAIN's weights for each visit's embedding. With both, contributions are exact.
        beta: Option<String>,
        /// Any other model's, each with a weight for each visit, token or base.
        weights: Vec<String>,
    }
}

impl AttentionCard {
    /// Those with a weight for each position.
    pub fn shown(&self) -> impl Iterator<Item = &String> {
        self.alpha.iter().chain(&self.weights)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.shown().chain(&self.beta)
    }
}

/// A list of numbers, or a number alone.
fn one_or_more<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<f64>, D::Error> {
    let value = serde_json::Value::deserialize(from)?;
    let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
    let numbers: Option<_> = items.iter().map(serde_json::Value::as_f64).collect();
    numbers.ok_or_else(|| serde::de::Error::custom("invalid type, expected f64"))
}

impl InputCard {
    /// All that keeps it from being used, whatever the model.
    pub(super) fn problems(&self) -> Vec<CardProblem> {
        let mut problems = Vec::new();
        let mut note = |key: &str, message: Text| {
            problems.push(CardProblem::at(&format!("input.{key}"), message));
        };
        let Some(kind) = self.kind else {
            note("kind", say!(card_input_no_kind));
            return problems;
        };
        for key in self.keys_not_for(kind) {
            note(key, say!(card_input_other_kind, key, kind = kind.name()));
        }
        let not_positive = [
            ("hz", self.hz.is_some_and(|hz| hz <= 0.0)),
            ("samples", self.samples == Some(0)),
            ("length", self.length == Some(0)),
            ("maxLength", self.max_length == Some(0)),
            ("size", self.size.is_some_and(|size| size.contains(&0))),
            ("std", self.std.iter().any(|&std| std <= 0.0)),
            ("context", self.context.is_some_and(|seconds| seconds < 0.0)),
        ];
        for (key, _) in not_positive.into_iter().filter(|own| own.1) {
            note(key, say!(card_input_not_positive, key));
        }
        let channels: Vec<_> = self.channels.iter().map(|name| folded(name)).collect();
        if let Some(name) = repeated(channels.iter()) {
            note(
                "channels",
                say!(card_input_repeated, key = "input.channels", name = Text::quoted(name)),
            );
        }
        if let Some(name) = repeated(self.vocabulary.iter().filter(|own| !own.is_empty())) {
            let (key, name) = ("input.vocabulary", Text::quoted(name));
            note("vocabulary", say!(card_input_repeated, key, name));
        }
        let named = self.aliases.values().map(|name| ("aliases", name));
        for (key, name) in named.chain(self.units.keys().map(|name| ("units", name))) {
            if !channels.contains(&folded(name)) {
                note(key, say!(card_input_unknown_channel, key, name = Text::quoted(name)));
            }
        }
        problems
    }

    /// The keys that are set, and would do nothing to this kind of input.
    fn keys_not_for(&self, kind: InputKind) -> Vec<&'static str> {
        let set = serde_json::to_value(Self { vocabulary: Default::default(), ..self.clone() });
        let is_set = |key: &&str| match *key {
            "vocabulary" => !self.vocabulary.is_empty(),
            key => set.as_ref().is_ok_and(|set| set.get(key).is_some()),
        };
        let others = KEYS.iter().filter(|own| !own.0.contains(&kind));
        others.flat_map(|own| own.1.split(' ')).filter(is_set).collect()
    }

    /// Whether it is of a history, a text or a sequence.
    pub fn has_items(&self) -> bool {
        self.kind.is_some_and(InputKind::has_items)
    }

    /// A channel's, if the card gives it.
    pub fn unit_of(&self, channel: &str) -> Option<&String> {
        let own = self.units.iter().find(|(name, _)| folded(name) == folded(channel));
        own.map(|(_, unit)| unit).or(self.unit.as_ref())
    }
}

impl OutputsCard {
    pub(super) fn problem(&self) -> Option<CardProblem> {
        if self.attention.beta.is_some() && self.attention.alpha.is_none() {
            return Some(CardProblem::at("outputs.attention", say!(card_attention_lone_beta)));
        }
        let name = Text::quoted(repeated(self.labels.iter())?);
        let key = "outputs.labels";
        Some(CardProblem::at(key, say!(card_input_repeated, key, name)))
    }
}
