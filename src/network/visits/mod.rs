//! Histories of coded visits, as a network's input.

mod cautions;
mod listing;
mod wording;

use std::rc::Rc;

use bedside_codes::{self as codes, Encoder, Encoding, History, Input, Role, Steps};

use super::{Changes, Coder, Content, DeclaredInput, Encoded, Entries, Entry, Held, Item};
use crate::records::coded::{self, Wanted};
use crate::records::{Answers, Finding};
use crate::schema::{CardProblem, InputCard, InputRole, Side};
use crate::words::{Text, say};
use crate::{Error, Result};
pub use cautions::cautions;
pub use listing::{fold, is_vocabulary, systems_shown, tree_for};
pub use wording::visit_name;

#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const HISTORY_EDIT: &str = r"
/** `visit` and `to` are places in the history, `code` one in the vocabulary, and `measure` one among the card's. */
export type HistoryEdit =
    | { remove: { visit: number; code: number } }
    | { add: { visit: number; code: number } }
    | { move: { visit: number; code: number; to: number } }
    | { measure: { visit: number; measure: number; value: number | null } };";

pub struct VisitsCoder {
    pub encoder: Encoder,
    /// The names of the static features.
    others: Vec<String>,
    /// For each place in the vocabulary, since they are asked for at every prediction.
    names: Vec<Text>,
}

/// For a card that lacks a key. Only input that comes prepared can be scored.
struct Lacking {
    key: &'static str,
    shape: Text,
}

pub fn coder(card: &InputCard, declared: &[DeclaredInput], input: usize) -> Result<Rc<dyn Coder>> {
    let main = &declared[input];
    let unfit = |key: &str, why: String| {
        let key = format!("input.{key}");
        CardProblem::at(&key, say!(history_card_unfit, key = &key, why = Text::english(why)))
    };
    if let Some(rows) = main.rows {
        if card.vocabulary.len() > rows {
            return Err(unfit("vocabulary", format!("the model has {rows} entries")).into());
        }
        if matches!(card.history.encoding, Some(Encoding::MultiHot | Encoding::Bag)) {
            return Err(unfit("history.encoding", "the model takes indices".to_owned()).into());
        }
    }
    let has_only_measures = card.vocabulary.is_empty() && !card.history.measures.is_empty();
    let own = if has_only_measures && card.history.encoding.is_none() {
        Role::Measures
    } else {
        Role::Codes
    };
    let described = |(place, declared): (usize, &DeclaredInput)| {
        let role = card.roles.get(&declared.name).map(|&own| role(own));
        Input { role: role.or((place == input).then_some(own)), shape: declared.shape.clone() }
    };
    match Encoder::new(steps(card), declared.iter().enumerate().map(described).collect()) {
        Ok(encoder) => {
            let names =
                (0..encoder.vocabulary.len()).map(|code| wording::code_name(&encoder, code));
            let others = card.others.values().flatten().cloned().collect();
            Ok(Rc::new(VisitsCoder { names: names.collect(), encoder, others }))
        }
        Err(codes::Error::Unsaid(key)) => Ok(Rc::new(Lacking { key, shape: main.written() })),
        Err(codes::Error::Unfit { key, why }) => Err(unfit(key, why).into()),
        Err(other) => Err(other.into()),
    }
}

/// The card's keys, as the encoder takes them.
pub fn steps(card: &InputCard) -> Steps {
    let side = |side: Side| if side == Side::Start { codes::Side::Start } else { codes::Side::End };
    Steps {
        vocabulary: card.vocabulary.to_vec(),
        length: card.length,
        max_length: card.max_length,
        padding: card.padding.map(side),
        truncation: card.truncation.map(side),
        pad_token: card.pad_token.clone(),
        unknown_token: card.unknown_token.clone(),
        history: card.history.clone(),
    }
}

fn role(role: InputRole) -> Role {
    match role {
        InputRole::Mask => Role::Mask,
        InputRole::PaddingMask => Role::PaddingMask,
        InputRole::Lengths => Role::Lengths,
        InputRole::Segments => Role::Segments,
        InputRole::Positions => Role::Positions,
        InputRole::VisitNumbers => Role::VisitNumbers,
        InputRole::DaysBetween => Role::DaysBetween,
        InputRole::DaysSinceFirst => Role::DaysSinceFirst,
        InputRole::DaysBeforeLast => Role::DaysBeforeLast,
        InputRole::Ages => Role::Ages,
        InputRole::Measures => Role::Measures,
        InputRole::MeasureMask => Role::MeasureMask,
    }
}

fn history(content: Option<&Content>) -> Result<&History> {
    match content {
        Some(Content::History(history)) => Ok(history),
        _ => Err(Error::Refused(say!(history_not_open))),
    }
}

impl VisitsCoder {
    /// "Heart failure (428.0)"
    pub fn code_name(&self, code: usize) -> Text {
        self.names[code].clone()
    }

    fn items(&self, history: &History) -> Vec<Item> {
        let mut items = Vec::new();
        for (group, visit) in history.visits.iter().enumerate() {
            let code = |&code: &usize| (self.code_name(code), self.encoder.vocabulary.token(code));
            let measure = |&(measure, value): &(usize, f64)| {
                let card = &self.encoder.steps.history.measures[measure];
                (wording::measured(card, value), card.shown())
            };
            let named = visit.codes.iter().map(code).chain(visit.measures.iter().map(measure));
            let item = |(place, (name, key)): (usize, (Text, &str))| Item {
                name,
                key: key.to_owned(),
                group: Some(group),
                place,
            };
            items.extend(named.enumerate().map(item));
        }
        items
    }
}

impl Coder for VisitsCoder {
    fn takes(&self) -> Text {
        wording::takes(&self.encoder)
    }

    fn steps(&self) -> Vec<Text> {
        wording::steps(&self.encoder)
    }

    fn lacking_keys(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn read(&self, files: &[Held], answers: &Answers) -> Result<Entries> {
        let Encoder { vocabulary, steps, .. } = &self.encoder;
        let wanted = Wanted { vocabulary, card: &steps.history, others: &self.others };
        let coded::Histories { patients, table } = coded::read(files, wanted, answers)?;
        let entry = |own: coded::Patient| Entry {
            label: own.label,
            content: Content::History(own.history),
            findings: own.findings,
        };
        let table = Some(table).filter(|table| !table[0].is_empty());
        Ok(Entries { all: patients.into_iter().map(entry).collect(), table })
    }

    fn encode(&self, content: &Content) -> Result<Encoded> {
        let history = history(Some(content))?;
        let codes::Encoded { inputs, shapes, owners, cut, .. } = match self.encoder.encode(history)
        {
            Ok(encoded) => encoded,
            Err(error @ codes::Error::BadEdit(_)) => return Err(error.into()),
            Err(error) => {
                let findings = vec![Finding::withholding(Error::from(error).text())];
                return Ok(Encoded { findings, ..Encoded::default() });
            }
        };
        let items = self.items(history);
        let findings = Vec::from_iter(wording::cut_off(history, &items, &cut).map(Finding::notice));
        Ok(Encoded { inputs, shapes, owners, items, findings })
    }

    fn without(&self, content: &Content, _: &[Item], kept: &[bool]) -> Content {
        let keeping = |history: &History| Content::History(history.keeping(kept));
        history(Some(content)).map_or_else(|_| content.clone(), keeping)
    }

    fn changed(&self, content: Option<&Content>, changes: &Changes) -> Result<Entry> {
        if changes.text.is_some() {
            return Err(Error::Argument("A history has no text to change.".to_owned()));
        }
        let mut findings = Vec::new();
        for edit in &changes.history {
            if let &codes::Edit::Measure { measure, value: Some(value), .. } = edit
                && let Some(card) = self.encoder.steps.history.measures.get(measure)
                && card.range.is_some_and(|[low, high]| value < low || value > high)
            {
                let value = wording::measured(card, value);
                findings.push(Finding::withholding(say!(history_impossible, value)));
            }
        }
        let content = Content::History(history(content)?.edited(&changes.history)?);
        Ok(Entry { label: String::new(), content, findings })
    }

    fn decode(&self, inputs: &[Vec<f32>], shapes: &[Vec<usize>]) -> Option<Content> {
        self.encoder.decode(inputs, shapes).map(Content::History)
    }

    /// A label may be a code that is in the tree and not in the vocabulary.
    fn label(&self, code: &str) -> Option<String> {
        let Encoder { vocabulary, tree, steps, .. } = &self.encoder;
        let listed = || steps.history.tree.iter().find(|own| own.code == code).map(|own| &own.name);
        let name = vocabulary.find(code).map(|own| &tree.node(own).name).or_else(listed);
        name.filter(|own| !own.is_empty()).cloned()
    }
}

impl Coder for Lacking {
    fn takes(&self) -> Text {
        say!(network_takes_items, shape = &self.shape)
    }

    fn steps(&self) -> Vec<Text> {
        Vec::new()
    }

    fn lacking_keys(&self) -> Vec<&'static str> {
        vec![self.key]
    }

    fn read(&self, _: &[Held], _: &Answers) -> Result<Entries> {
        Err(codes::Error::Unsaid(self.key).into())
    }

    fn encode(&self, _: &Content) -> Result<Encoded> {
        Err(codes::Error::Unsaid(self.key).into())
    }

    fn without(&self, content: &Content, _: &[Item], _: &[bool]) -> Content {
        content.clone()
    }

    fn changed(&self, _: Option<&Content>, _: &Changes) -> Result<Entry> {
        Err(codes::Error::Unsaid(self.key).into())
    }
}
