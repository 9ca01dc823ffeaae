//! Proposals for a history of visits.

use bedside_codes::{System, special_name};
use serde_json::{Map, Value, json};

use super::{Known, among, guess};
use crate::network::spelt;
use crate::network::visits::{systems_shown, tree_for};
use crate::words::{Text, say};
use crate::workspace::draft::proposal::Proposal;

impl Known<'_> {
    pub(super) fn history(&self) -> Vec<Proposal> {
        let Self { card, main, .. } = *self;
        let has_codes = !card.vocabulary.is_empty() || card.history.measures.is_empty();
        let takes_indices = main.rows.is_some();
        let shaped = match (takes_indices, main.shape.len()) {
            (true, 2) => "list",
            (true, _) => "indices",
            (false, 2) => "bag",
            (false, _) => "multiHot",
        };
        let encoding = card.history.encoding.map_or(shaped.to_owned(), |own| spelt(&own));
        let evidence = say!(propose_encoding, takes_indices, shape = main.written());
        let mut all =
            Vec::from_iter(has_codes.then(|| guess("history.encoding", json!(shaped), evidence)));
        all.extend(self.systems());
        if encoding == "bag" {
            let text = say!(propose_ask_counts);
            all.push(among("history.counts", text, &["false", "true"], |counts| {
                say!(propose_counts, counts)
            }));
            return all;
        }
        let orders = ["oldestFirst", "newestFirst"];
        all.push(among("history.order", say!(propose_ask_order), &orders, |order| {
            say!(propose_order, order)
        }));
        all.extend(self.framing(main.shape.get(1).is_some_and(Option::is_some)));
        if encoding == "list" {
            all.extend(self.special("history.start", &["CLS"]));
            all.extend(self.special("history.separator", &["SEP"]));
        }
        all
    }

    /// The codes' systems, whether they were cut short, and their tree.
    fn systems(&self) -> Vec<Proposal> {
        let (vocabulary, stated) = (&self.card.vocabulary, &self.card.history);
        let mut codes = vocabulary.iter().filter(|own| special_name(own).is_none());
        let examples = Text::listed(codes.clone().take(3));
        let shown = systems_shown(vocabulary);
        let mut all = Vec::new();
        if stated.system.is_none() && stated.prefixes.is_empty() {
            let evidence = say!(propose_system, codes = examples);
            let (plain, prefixed): (Vec<_>, Vec<_>) =
                shown.iter().copied().partition(|own| own.0.is_empty());
            all.extend(
                plain
                    .first()
                    .map(|own| guess("history.system", spelt(&own.1).into(), evidence.clone())),
            );
            let prefix = |own: &(&str, System)| (own.0.to_owned(), Value::from(spelt(&own.1)));
            let prefixes: Map<_, _> = prefixed.iter().map(prefix).collect();
            all.extend(
                (!prefixes.is_empty())
                    .then(|| guess("history.prefixes", prefixes.into(), evidence)),
            );
        }
        // ICD-9's E codes have four characters before their dot.
        let is_cut = |code: &String| {
            let Some(&(prefix, system)) = shown.iter().rfind(|own| code.starts_with(own.0)) else {
                return false;
            };
            let code = &code[prefix.len()..];
            !system.is_diagnoses()
                || code.len() == 3 + usize::from(system == System::Icd9 && code.starts_with('E'))
        };
        if shown.iter().any(|own| own.1.is_diagnoses()) && codes.all(is_cut) {
            all.push(guess("history.characters", json!(3), say!(propose_characters)));
        }
        let tree = tree_for(self.card, &[]).unwrap_or_default();
        all.extend(
            (!tree.is_empty()).then(|| guess("history.tree", json!(tree), say!(propose_tree))),
        );
        all
    }
}
