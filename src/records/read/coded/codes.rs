//! From the codes that a record writes to the model's, with a word for each that is not one of them.

use std::collections::BTreeMap;

use bedside_codes::{Readings, System, Vocabulary};

use super::columns::is_like_a_code;
use super::ledger::{Ledger, Written, note};
use crate::Result;
use crate::records::question::{NO, YES};
use crate::records::read::asker::SKIP;
use crate::records::read::role::{among, words};
use crate::records::text::is_unmeasured;
use crate::records::{Finding, Question};
use crate::words::{Text, say};

/// Around a code in Python's list, and in a cell that is kept from becoming a number.
const WRAPPING: [char; 11] = ['[', ']', '{', '}', '"', '\'', '=', '’', '‘', ' ', '\u{a0}'];
/// After a code, these say that the patient may not have it.
const DOUBTS: &str = "ruled refuted excluded suspected possible probable query descartado sospecha";

/// What a table's codes show of what a spreadsheet has done to them. The default is for codes that are as written.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    is_dotted: bool,
    /// No code shows that leading zeros were kept, and likewise for trailing ones.
    may_have_lost: [bool; 2],
    /// Some code is too short to be one.
    has_lost: bool,
    /// pandas has made 4280 into 4280.0.
    is_float: bool,
}

/// One patient's codes, in turn.
pub struct Resolver<'l, 'a> {
    ledger: &'l Ledger<'a>,
    known: BTreeMap<&'l Written, Readings>,
    unknown: Vec<String>,
    foreign: Vec<(System, String)>,
    restored: Vec<String>,
}

/// The codes in a cell. `is_known` spares one of the model's own that has a comma or a space.
pub fn split<'c>(cell: &'c str, is_known: &dyn Fn(&str) -> bool) -> Vec<&'c str> {
    if is_known(cell) {
        return vec![cell];
    }
    let mut codes = Vec::new();
    for part in cell.split([';', '|', '\n']).map(|part| part.trim_matches(WRAPPING)) {
        let is_decimal = part.split_once(',').is_some_and(|(before, after)| {
            before.parse::<u16>().is_ok() && after.len() <= 2 && after.parse::<u8>().is_ok()
        });
        if is_decimal || is_known(part) {
            codes.push(part);
            continue;
        }
        let is_code = |text: &str| is_known(text) || is_like_a_code(text) && text.len() > 1;
        let is_doubted = part.contains('?') || words(part).iter().any(|word| among(DOUBTS, word));
        let bracketed = part.strip_suffix(')').and_then(|own| own.rsplit_once('('));
        let pieces = part.split([',', '/']).map(|piece| piece.trim_matches(WRAPPING));
        let mut found = Vec::new();
        for piece in pieces {
            let all = || {
                piece
                    .split_whitespace()
                    .map(|word| word.trim_matches(WRAPPING).trim_end_matches(':'))
            };
            // A name after a code may look like another: "E53.8 Vitamin B12 deficiency".
            let count = if all().all(is_code) { usize::MAX } else { 1 };
            found.extend(all().take(count).filter(|word| is_code(word)));
        }
        if found.is_empty() {
            found.extend(bracketed.map(|own| own.1).filter(|own| is_code(own)));
        }
        codes.extend(if found.is_empty() || is_doubted { vec![part] } else { found });
    }
    codes.retain(|code| !is_unmeasured(code));
    codes
}

impl Style {
    pub fn shown_by(codes: &mut dyn Iterator<Item = &str>, vocabulary: &Vocabulary) -> Self {
        let systems = vocabulary.systems();
        let shortest = if systems == [System::Icd9] { 3 } else { 2 };
        let mut style = Self { may_have_lost: [true; 2], ..Self::default() };
        let mut are_floats = true;
        let mut is_any_long = false;
        for code in codes {
            let (before, after) = code.split_once(['.', ',']).unwrap_or((code, ""));
            style.is_dotted |= !after.is_empty();
            are_floats &= after == "0";
            if before.parse::<u64>().is_ok() {
                is_any_long |= before.len() > 3;
                style.may_have_lost[0] &= !before.starts_with('0');
                style.may_have_lost[1] &= !after.ends_with('0');
                style.has_lost |= before.len() < shortest;
            }
        }
        style.is_float = are_floats && is_any_long;
        style.is_dotted &= !style.is_float;
        style
    }
}

impl Written {
    fn code(&self) -> &str {
        if self.style.is_float { self.text.trim_end_matches(".0") } else { &self.text }
    }
}

impl<'l, 'a> Resolver<'l, 'a> {
    pub fn new(ledger: &'l Ledger<'a>) -> Self {
        let (known, unknown, foreign, restored) = Default::default();
        Self { ledger, known, unknown, foreign, restored }
    }

    /// Its system, if the record says or its form shows that it is none of the model's.
    fn foreign_system(&self, written: &Written) -> Option<System> {
        let systems = self.ledger.wanted.vocabulary.systems();
        let is_own = |own: &System| *own == System::Other || own.could_have(written.code());
        match written.system {
            Some(system) => Some(system)
                .filter(|own| !systems.contains(own) && !systems.contains(&System::Other)),
            None if systems.iter().any(is_own) => None,
            None => systems
                .iter()
                .filter_map(|own| own.other_revision())
                .find(|own| own.could_have(written.code())),
        }
    }

    /// One visit's, each once.
    pub fn visit(
        &mut self,
        all: &[&'l Written],
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<usize>> {
        let vocabulary = self.ledger.wanted.vocabulary;
        // Both revisions have codes that begin with V and E, so the visit's other codes must tell.
        let revision =
            all.iter().filter(|own| own.system.is_none()).find_map(|own| self.foreign_system(own));
        let revision =
            revision.filter(|system| all.iter().all(|own| system.could_have(own.code())));
        let mut codes = Vec::new();
        for (place, &written) in all.iter().enumerate() {
            if all[..place].contains(&written) {
                continue;
            }
            let Style { is_dotted, may_have_lost, .. } = written.style;
            let read =
                || vocabulary.readings(written.code(), written.system, is_dotted, may_have_lost);
            let readings = self.known.entry(written).or_insert_with(read).clone();
            let is_unread = readings == Readings::default();
            let foreign = self.foreign_system(written).filter(|_| is_unread);
            if let Some(system) = foreign.or(revision.filter(|_| written.system.is_none())) {
                self.foreign.push((system, written.code().to_owned()));
            } else if let Some(code) = self.chosen(written, readings, findings)? {
                codes.extend((!codes.contains(&code)).then_some(code));
            } else {
                self.unknown.push(written.code().to_owned());
                codes.extend(vocabulary.unknown);
            }
        }
        Ok(codes)
    }

    /// While a question is open, any of its readings stands in.
    fn chosen(
        &mut self,
        written: &Written,
        readings: Readings,
        findings: &mut Vec<Finding>,
    ) -> Result<Option<usize>> {
        let (ledger, code) = (self.ledger, written.code());
        let vocabulary = ledger.wanted.vocabulary;
        let Readings { exact, restored } = readings;
        let mut all = exact.clone();
        if let Some(&first) = restored.first() {
            let text = say!(
                history_ask_zeros,
                code = Text::quoted(code),
                restored = vocabulary.written(first)
            );
            let question =
                Question::new("zeros".to_owned(), text, [(YES, say!(yes)), (NO, say!(no))]);
            let answer =
                if written.style.has_lost { Some(YES) } else { ledger.ask(findings, question)? };
            match answer {
                Some(YES) => all.extend(restored),
                Some(_) => {}
                None => return Ok(Some(first)),
            }
        }
        let mut chosen = all.first().copied();
        if all.len() > 1 {
            let label = |own: usize| match vocabulary.code(own).filter(|_| exact.len() > 1) {
                Some((system, _)) => format!("{} ({})", vocabulary.written(own), system.name()),
                None => vocabulary.written(own),
            };
            let choices =
                all.iter().map(|&own| (vocabulary.token(own), Text::verbatim(label(own))));
            let choices = choices.chain([(SKIP, say!(history_none_of_them))]);
            let text = say!(history_ask_code, code = Text::quoted(code));
            if let Some(answer) =
                ledger.ask(findings, Question::new(format!("code:{code}"), text, choices))?
            {
                chosen = all.into_iter().find(|&own| vocabulary.token(own) == answer);
            }
        }
        let changed = chosen.filter(|own| !exact.contains(own));
        self.restored.extend(changed.map(|own| format!("{code} → {}", vocabulary.written(own))));
        Ok(chosen)
    }

    /// Tells what became of the patient's codes. It is then ready for the next patient.
    pub fn report(&mut self, findings: &mut Vec<Finding>) {
        let vocabulary = self.ledger.wanted.vocabulary;
        let mut tell = |text| note(findings, Finding::notice(text));
        let restored = distinct(self.restored.drain(..));
        if !restored.is_empty() {
            tell(say!(history_restored, codes = Text::listed(&restored)));
        }
        let unknown = distinct(self.unknown.drain(..));
        if !unknown.is_empty() {
            let (count, codes) = (unknown.len(), Text::listed(&unknown));
            tell(match vocabulary.unknown {
                Some(_) => say!(history_unknown_token, count, codes),
                None => say!(history_unknown, count, codes),
            });
        }
        for system in System::ALL {
            let codes = distinct(
                self.foreign.iter().filter(|own| own.0 == system).map(|own| own.1.clone()),
            );
            let own =
                Text::all_of(vocabulary.systems().iter().map(|own| Text::verbatim(own.name())));
            let (count, codes) = (codes.len(), Text::listed(&codes));
            match system {
                _ if count == 0 => {}
                System::Other => tell(say!(history_unknown_system, count, codes, own)),
                _ => tell(say!(history_other_system, count, codes, own, system = system.name())),
            }
        }
        self.foreign.clear();
    }
}

/// In order, and each once.
fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
