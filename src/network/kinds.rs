//! Which kind of input a model takes, by the look of the files that come with it.

use bedside_codes::special_name;

use super::{Held, visits};
use crate::format::{self, archive};
use crate::records::{among, is_id, words};
use crate::schema::{InputCard, InputKind};

const TOP_BYTES: usize = 4096;

/// Codes have digits, and few words do. A tokeniser's file is no list of codes.
pub(super) fn of_vocabulary(file: Held) -> InputKind {
    let mut card = InputCard::default();
    if visits::fold(&mut card, file).is_err() {
        return InputKind::Text;
    }
    let codes =
        card.history.tree.iter().map(|own| &own.code).filter(|_| card.vocabulary.is_empty());
    let entries =
        || card.vocabulary.iter().chain(codes.clone()).filter(|own| special_name(own).is_none());
    match entries().filter(|own| own.contains(char::is_numeric)).count() {
        _ if entries().all(|own| own.chars().all(|letter| "ACGTUN".contains(letter))) => {
            InputKind::Sequence
        }
        count if 2 * count > entries().count() => InputKind::Visits,
        _ => InputKind::Text,
    }
}

/// FASTA, a FHIR bundle, or a table whose header says.
pub fn kind_of_cases(files: &[Held]) -> Option<InputKind> {
    files.iter().find_map(|&(_, bytes)| {
        let bytes = archive::unpacked(bytes).ok()?;
        let top = format::text(&bytes[..bytes.len().min(TOP_BYTES)]);
        let header: Vec<_> = top.lines().next()?.split([',', ';', '\t']).collect();
        let has = |list| header.iter().flat_map(|name| words(name)).any(|word| among(list, &word));
        match () {
            () if top.starts_with('>') => Some(InputKind::Sequence),
            () if top.contains("\"resourceType\"") => Some(InputKind::Visits),
            () if header.iter().any(|name| is_id(name))
                && has("code codes icd dx")
                && !has("file filename") =>
            {
                Some(InputKind::Visits)
            }
            () => None,
        }
    })
}
