//! What a network of histories, texts or DNA, its vocabulary and its reference cases propose for its card.

mod history;
mod tokens;

use std::rc::Rc;

use bedside_codes::special_name;
use serde_json::{Map, Value, json};

use super::Merge;
use super::network::{giving, guess, question, with_change};
use super::proposal::{Certainty, Proposal};
use crate::format::json;
use crate::network::{Contents, DeclaredInput, Held, Network, kind_of_cases, spelt};
use crate::records::{self, words};
use crate::schema::{Card, InputCard, InputKind};
use crate::words::{Text, say};
use crate::workspace::network::search::keys;
use crate::workspace::{Slot, Workspace};

/// Every way to answer the questions is tried, if there are no more than this.
const MOST_TRIALS: usize = 200;
/// Past this, a model is likelier to be refused for its size than for its length.
const MOST_POSITIONS: usize = 1024;
const USUAL_LENGTHS: [usize; 4] = [512, 256, 128, 64];

/// What each proposal is drawn from.
struct Known<'a> {
    /// With its kind, and its vocabulary's files folded in.
    card: &'a InputCard,
    declared: &'a [DeclaredInput],
    main: &'a DeclaredInput,
    /// The most that a model of a free length takes, where the card gives no length.
    longest: Option<usize>,
}

/// A question whose choices are values of one key. `word` gives each one's label.
fn among(key: &str, text: Text, values: &[&str], word: fn(&str) -> Text) -> Proposal {
    let choice = |&value: &&str| {
        let given = serde_json::from_str(value).unwrap_or_else(|_| json!(value));
        (value.to_owned(), word(value), giving(key, given))
    };
    question("input", key, text, values.iter().map(choice).collect())
}

/// With the first choice of each question, so that cases can be read.
pub(super) fn with_first_choices(card: &Card, proposals: &[Proposal]) -> Card {
    let mut whole = Card { format: Card::FORMAT, outputs: card.outputs.clone(), ..Card::default() };
    for question in proposals.iter().filter_map(|own| own.question.as_ref()) {
        Merge::Add.card(&mut whole, &question.choices[0].gives);
    }
    Merge::Add.card(&mut whole, &Card { input: card.input.clone(), ..Card::default() });
    whole
}

/// By the names of the outputs that follow the first. RETAIN's are checked against the score whenever they are used.
pub(super) fn attention(network: &Network, in_use: &Card) -> Option<Proposal> {
    let names = network.lowered.graph.outputs().iter().skip(1).map(|own| &own.name);
    let names = names.filter(|&name| in_use.outputs.name.as_ref() != Some(name));
    let named = |list| {
        let is_named = |name: &&String| words(name).iter().any(|word| records::among(list, word));
        Vec::from_iter(names.clone().filter(is_named).cloned())
    };
    let mut gives = Card::default();
    let found = &mut gives.outputs.attention;
    found.alpha = named("alpha alphas").pop();
    found.beta = named("beta betas").pop().filter(|_| found.alpha.is_some());
    if found.alpha.is_none() {
        found.weights = named("attention attentions attn att");
    }
    let is_new =
        found.names().next().is_some() && in_use.outputs.attention.names().next().is_none();
    let evidence = vec![say!(propose_attention, names = Text::listed(found.names()))];
    is_new.then(|| Proposal { gives, evidence, ..Proposal::new("outputs", "attention") })
}

impl Known<'_> {
    /// The vocabulary's token with one of these names, as a proposal for `key`.
    fn special(&self, key: &str, names: &[&str]) -> Option<Proposal> {
        let mut tokens = self.card.vocabulary.iter().enumerate();
        let is_named = |token: &str| special_name(token).is_some_and(|own| names.contains(&&*own));
        // In a text, "pad" and "sep" may be words.
        let is_word = |token: &str| {
            self.card.kind == Some(InputKind::Text) && token.starts_with(char::is_lowercase)
        };
        let (index, token) = tokens
            .find(|own| is_named(own.1) && !is_word(own.1) && (own.0 == 0 || !own.1.is_empty()))?;
        let evidence =
            say!(propose_token, token = Text::quoted(token), index, is_empty = token.is_empty());
        Some(guess(key, json!(token), evidence))
    }

    /// What a short case is padded with and where, and what a long one loses.
    fn framing(&self, is_fixed: bool) -> Vec<Proposal> {
        let kind = spelt(&self.card.kind);
        let padding =
            among("padding", say!(propose_ask_padding, kind = &kind), &["end", "start"], |side| {
                say!(propose_padding, side)
            });
        let truncation =
            among("truncation", say!(propose_ask_truncation, kind), &["end", "start"], |side| {
                say!(propose_truncation, side)
            });
        let is_fixed = is_fixed || self.card.length.is_some();
        let is_limited = is_fixed || self.card.max_length.or(self.longest).is_some();
        let most = self.longest.map(|most| {
            let shorter = USUAL_LENGTHS.into_iter().filter(|&own| own < most);
            let all: Vec<_> =
                [most].into_iter().chain(shorter).map(|own| own.to_string()).collect();
            let all: Vec<_> = all.iter().map(String::as_str).collect();
            among("maxLength", say!(propose_ask_most, most), &all, |own| Text::verbatim(own))
        });
        let takes_indices = self.main.rows.is_some();
        let all = [
            self.special("padToken", &["PAD", ""]).filter(|_| takes_indices),
            self.special("unknownToken", &["UNK", "OOV"]),
            is_fixed.then_some(padding),
            most,
            is_limited.then_some(truncation),
        ];
        all.into_iter().flatten().collect()
    }

    /// By their names. One that a name leaves open is a question.
    fn roles(&self) -> Vec<Proposal> {
        let is_history = self.card.kind == Some(InputKind::Visits);
        let role = |input: &DeclaredInput| {
            let name = input.name.to_lowercase();
            let says = |parts: &str| parts.split(' ').any(|part| name.contains(part));
            let is_along = input.shape.len() > 1 && input.shape.get(1) == self.main.shape.get(1);
            let roles: &[&str] = match () {
                () if says("len") && input.shape.iter().skip(1).all(|own| *own == Some(1)) => {
                    &["lengths"]
                }
                () if !is_along => return None,
                () if says("attention_mask") => &["mask"],
                () if says("mask") && says("lab vital meas obs") && is_history => &["measureMask"],
                () if says("mask") && says("pad") => &["paddingMask", "mask"],
                () if says("mask") => &["mask", "paddingMask"],
                () if says("type seg") => &["segments"],
                () if says("pos") && is_history => &["visitNumbers", "positions"],
                () if says("pos") => &["positions"],
                () if !is_history => return None,
                () if says("age") => &["ages"],
                () if says("day time delta gap interval dt") => {
                    &["daysBetween", "daysBeforeLast", "daysSinceFirst"]
                }
                () if input.shape.len() == 3 => &["measures"],
                () => return None,
            };
            let (key, name) = (format!("roles.{}", input.name), Text::quoted(&input.name));
            Some(match roles {
                [only] => guess(&key, json!(only), say!(propose_role, name)),
                _ => among(&key, say!(propose_ask_role, name), roles, |role| {
                    say!(propose_role_choice, role)
                }),
            })
        };
        let is_open = |own: &&DeclaredInput| {
            own.name != self.main.name && !self.card.others.contains_key(&own.name)
        };
        self.declared.iter().filter(is_open).filter_map(role).collect()
    }
}

/// Whether a card's keys have this one, such as `history.order`.
fn has(keys: &Map<String, Value>, key: &str) -> bool {
    match key.split_once('.') {
        Some((outer, inner)) => keys.get(outer).is_some_and(|own| own.get(inner).is_some()),
        None => keys.contains_key(key),
    }
}

impl Workspace {
    fn reference_files(&self) -> Vec<Held<'_>> {
        let file = self.files.get(&Slot::Cohort).or(self.files.get(&Slot::Record));
        file.map(|own| own.held()).unwrap_or_default()
    }

    /// `None` for a signal or an image. The evidence is of what the card in use does not say.
    pub(super) fn kind_of_items(&self, in_use: &Card, open: &Network) -> Option<(InputKind, Text)> {
        let stated =
            in_use.input.as_ref().and_then(|own| own.kind).map(|own| (own, Text::default()));
        let listed = open.card().kind.filter(|_| self.files.contains_key(&Slot::Vocabulary));
        let listed = listed.map(|kind| (kind, say!(propose_kind_listed, kind = kind.name())));
        let shown = || {
            kind_of_cases(&self.reference_files())
                .map(|kind| (kind, say!(propose_kind_shown, kind = kind.name())))
        };
        let shape = open.lowered.declared[open.input].written();
        let (kind, evidence) =
            stated.or(listed).or_else(shown).unwrap_or((open.form.kind, say!(propose_kind, shape)));
        kind.has_items().then_some((kind, evidence))
    }

    /// Only what the card in use leaves unsaid, and then remarks.
    pub(super) fn propose_items(
        &self,
        in_use: &Card,
        open: &Network,
        (kind, evidence): (InputKind, Text),
    ) -> (Vec<Proposal>, Vec<Text>) {
        let mut card = in_use.clone();
        let mut all = Vec::new();
        if card.input.get_or_insert_default().kind.replace(kind).is_none() {
            all.push(guess("kind", spelt(&kind).into(), evidence));
        }
        let stated = card.input.as_deref().map(keys).unwrap_or_default();
        let mut card = self.with_vocabulary(card.clone()).unwrap_or(card);
        let input = card.input.as_deref().cloned().unwrap_or_default();
        let folded = keys(&input);
        if folded != stated {
            let mut added = folded.clone();
            added.retain(|key, value| stated.get(key) != Some(value));
            let evidence = vec![say!(propose_vocabulary, count = input.vocabulary.len())];
            let gives = with_change(&json::write(&added));
            all.push(Proposal {
                gives,
                evidence,
                certainty: Certainty::Sure,
                ..Proposal::new("input", "vocabulary")
            });
        }
        let declared = &open.lowered.declared;
        let main = &declared[DeclaredInput::main(declared, &input).unwrap_or(open.input)];
        let is_open = kind == InputKind::Text && input.length.or(input.max_length).is_none();
        let longest = is_open.then(|| open.lowered.longest(MOST_POSITIONS + 1)).flatten();
        let known = Known { card: &input, declared, main, longest };
        let own = match kind {
            InputKind::Visits => known.history(),
            InputKind::Text => known.text(),
            _ => known.dna(),
        };
        all.extend(own.into_iter().chain(known.roles()).filter(|own| !has(&folded, &own.name)));

        let needs_vocabulary = kind != InputKind::Sequence && input.history.measures.is_empty();
        if needs_vocabulary && input.vocabulary.is_empty() {
            return (all, vec![say!(propose_no_vocabulary, kind = spelt(&kind))]);
        }
        all.iter().for_each(|own| Merge::Add.card(&mut card, &own.gives));
        let is_described = |name: &String| {
            card.input
                .as_ref()
                .is_some_and(|own| own.others.contains_key(name) || own.roles.contains_key(name))
                || all.iter().any(|own| own.name == format!("roles.{name}"))
        };
        let undescribed =
            declared.iter().filter(|own| own.name != main.name && !is_described(&own.name));
        let mut remarks: Vec<_> = undescribed
            .map(|own| say!(case_input_undescribed, name = Text::quoted(&own.name)))
            .collect();
        remarks.extend(self.verify_items(&card, &mut all));
        (all, remarks)
    }

    /// A question is settled if only one of its choices gives the author's own predictions.
    fn verify_items(&self, card: &Card, proposals: &mut [Proposal]) -> Option<Text> {
        let mut trials = vec![(card.clone(), Vec::new())];
        for question in proposals.iter().filter_map(|own| own.question.as_ref()) {
            let mut longer = Vec::new();
            for ((card, places), (place, choice)) in trials
                .iter()
                .flat_map(|own| question.choices.iter().enumerate().map(move |it| (own, it)))
            {
                let mut card: Card = card.clone();
                Merge::Add.card(&mut card, &choice.gives);
                longer.push((card, [places, &[place][..]].concat()));
            }
            trials = longer;
            if trials.len() > MOST_TRIALS {
                return Some(say!(propose_none_tried));
            }
        }
        let (cards, places): (Vec<Card>, Vec<Vec<usize>>) = trials.into_iter().unzip();
        let Some(found) = self.try_each(&cards, &self.reference_files()) else {
            return Some(say!(propose_no_predictions));
        };
        let matching: Vec<_> =
            places.iter().zip(&found.cases).filter_map(|own| Some((own.0, (*own.1)?))).collect();
        let Some(&(first, count)) = matching.first() else {
            return Some(match found.tried {
                0 => say!(propose_none_tried),
                count => say!(propose_no_match, count),
            });
        };
        for (at, proposal) in proposals.iter_mut().filter(|own| own.question.is_some()).enumerate()
        {
            if matching.iter().any(|own| own.0[at] != first[at]) {
                proposal.evidence.push(say!(propose_unsettled));
            } else if let Some(mut question) = proposal.question.take() {
                proposal.gives = question.choices.swap_remove(first[at]).gives;
                proposal.certainty = Certainty::Sure;
                proposal.evidence = vec![say!(propose_verified, count)];
            }
        }
        None
    }

    /// What the reference cases' files say besides their histories, texts or sequences.
    pub(super) fn table_of_items(&self, card: &Card) -> Option<Vec<Vec<String>>> {
        let network = Network::new(Rc::clone(&self.open_network().ok()?.lowered), card).ok()?;
        let contents = Contents::read(&self.files.get(&Slot::Cohort)?.held(), card).ok()?;
        let coder = network.coder().filter(|own| own.lacking_keys().is_empty());
        let read = || coder?.read(&contents.held(), &self.answers_for(Slot::Cohort)).ok()?.table;
        contents.table.clone().or_else(read)
    }
}
