//! Proposals for a text, and for DNA.

use bedside_codes::special_name;
use serde_json::json;

use super::{Known, among, guess};
use crate::words::{Text, say};
use crate::workspace::draft::proposal::Proposal;
use crate::workspace::network::search::keys;

const BASES: usize = 4;
const WORD_LISTS: [&str; 4] = ["kerasTokenizer", "textVectorization", "basicEnglish", "split"];

impl Known<'_> {
    /// The tokens that are not special.
    fn words(&self) -> impl Iterator<Item = &String> {
        self.card.vocabulary.iter().filter(|own| special_name(own).is_none())
    }

    pub(super) fn text(&self) -> Vec<Proposal> {
        let mut all = Vec::new();
        let pieces = self.words().filter(|own| own.starts_with("##")).count();
        if self.words().next().is_some() {
            all.push(match pieces {
                0 => among("text.tokeniser", say!(propose_ask_tokeniser), &WORD_LISTS, |name| {
                    say!(propose_tokeniser, name)
                }),
                count => guess("text.tokeniser", json!("wordPiece"), say!(propose_pieces, count)),
            });
            let has_capitals =
                self.words().any(|own| own.contains(|letter: char| letter.is_ascii_uppercase()));
            // A tokeniser's own file leaves out what is as its library has it.
            if keys(self.card).get("text").is_none_or(|own| {
                matches!(own["tokeniser"].as_str(), None | Some("wordPiece" | "split"))
            }) {
                all.push(guess(
                    "text.lower",
                    json!(!has_capitals),
                    say!(propose_lower, has_capitals),
                ));
            }
        }
        all.extend(self.framing(self.main.shape.get(1).is_some_and(Option::is_some)));
        all
    }

    pub(super) fn dna(&self) -> Vec<Proposal> {
        let Self { card, main, .. } = *self;
        let takes_indices = main.rows.is_some();
        let evidence = say!(propose_encoding, takes_indices, shape = main.written());
        let mut all = vec![guess(
            "dna.encoding",
            json!(if takes_indices { "indices" } else { "oneHot" }),
            evidence,
        )];
        let has_n =
            main.shape[1..].contains(&Some(BASES + 1)) && !main.shape[1..].contains(&Some(BASES));
        if card.vocabulary.is_empty() {
            let alphabets = if has_n {
                ["ACGTN", "ATCGN", "ATGCN", "NACGT"]
            } else {
                ["ACGT", "ATCG", "ATGC", "AGCT"]
            };
            all.push(among("dna.alphabet", say!(propose_ask_alphabet), &alphabets, |own| {
                Text::verbatim(own)
            }));
        }
        if !takes_indices && !has_n {
            let text = say!(propose_ask_ambiguous);
            all.push(among("dna.ambiguous", text, &["zeros", "uniform"], |how| {
                say!(propose_ambiguous, how)
            }));
        }
        if let Some(k) = self.words().map(String::len).max().filter(|&k| k > 1) {
            all.push(guess("dna.k", json!(k), say!(propose_k, count = k)));
            let word = |stride: &str| say!(propose_stride, overlaps = stride == "1");
            all.push(among("dna.stride", say!(propose_ask_stride), &["1", &k.to_string()], word));
        }
        for (key, name) in [("dna.before", "CLS"), ("dna.after", "SEP")] {
            let token = card
                .vocabulary
                .iter()
                .enumerate()
                .find(|own| special_name(own.1).is_some_and(|own| own == name));
            let evidence = |(index, token): (usize, &String)| {
                say!(propose_token, token = Text::quoted(token), index, is_empty = false)
            };
            all.extend(token.map(|own| guess(key, json!([own.1]), evidence(own))));
        }
        // A sequence of another length is withheld unless its author says more, so only tokens are asked about.
        let is_fixed = main.shape[1..].iter().all(Option::is_some);
        all.extend(self.framing(is_fixed && !card.vocabulary.is_empty()));
        all
    }
}
