//! The codes that a model knows, however a record spells them.

use std::collections::BTreeMap;

use crate::{Error, Result, Steps, System};

#[derive(Debug, Clone)]
pub struct Vocabulary {
    entries: Vec<Entry>,
    /// By the model's own spelling.
    tokens: BTreeMap<String, usize>,
    /// By system and bare code. Several tokens may differ only in their spelling.
    codes: BTreeMap<(System, String), Vec<usize>>,
    systems: Vec<System>,
    characters: Option<usize>,
    pub pad: Option<usize>,
    pub unknown: Option<usize>,
    pub start: Option<usize>,
    pub separator: Option<usize>,
}

#[derive(Debug, Clone)]
struct Entry {
    token: String,
    /// `None` for a special token.
    code: Option<(System, String)>,
}

/// The model's codes that a record's could be.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Readings {
    /// As it stands. There are several if the model has it in two systems, and the record names neither.
    pub exact: Vec<usize>,
    /// If a spreadsheet has taken zeros from it.
    pub restored: Vec<usize>,
}

/// In capitals, for a token that is no code: `[PAD]`, `<unk>`, BEHRT's bare `SEP`, or an empty one.
pub fn special_name(token: &str) -> Option<String> {
    let name = token.trim_matches(['[', ']', '<', '>', '_']).to_uppercase();
    let is_bracketed = token.starts_with(['[', '<']) && token.ends_with([']', '>']);
    let is_known = ["", "PAD", "UNK", "OOV", "CLS", "SEP", "MASK"].contains(&name.as_str());
    (is_bracketed || is_known).then_some(name)
}

impl Vocabulary {
    pub fn new(steps: &Steps) -> Result<Self> {
        let card = &steps.history;
        let mut tokens = BTreeMap::new();
        for (place, token) in steps.vocabulary.iter().enumerate() {
            if tokens.insert(token.clone(), place).is_some() && !token.is_empty() {
                return Err(Error::unfit("vocabulary", format!("it has \"{token}\" twice")));
            }
        }
        let place = |key: &'static str, token: &Option<String>| {
            let Some(token) = token else { return Ok(None) };
            let absent = || Error::unfit(key, format!("the vocabulary has no \"{token}\""));
            tokens.get(token).copied().ok_or_else(absent).map(Some)
        };
        let pad = place("padToken", &steps.pad_token)?;
        let unknown = place("unknownToken", &steps.unknown_token)?;
        let start = place("history.start", &card.start)?;
        let separator = place("history.separator", &card.separator)?;

        let mut entries = Vec::new();
        let mut codes: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        let mut systems = Vec::new();
        for (place, token) in steps.vocabulary.iter().enumerate() {
            let is_named = [pad, unknown, start, separator].contains(&Some(place));
            if is_named || special_name(token).is_some() {
                entries.push(Entry { token: token.clone(), code: None });
                continue;
            }
            // Of two prefixes that both fit, the longer is the later.
            let mut prefixes = card.prefixes.iter().rev();
            let prefixed = prefixes.find_map(|own| Some((*own.1, token.strip_prefix(own.0)?)));
            let plain = card.system.map(|system| (system, token.as_str()));
            let (system, rest) = prefixed.or(plain).ok_or(Error::Unsaid("input.history.system"))?;
            let code = (system, system.bare(rest).unwrap_or_else(|| rest.to_uppercase()));
            codes.entry(code.clone()).or_default().push(place);
            entries.push(Entry { token: token.clone(), code: Some(code) });
            if !systems.contains(&system) {
                systems.push(system);
            }
        }
        let characters = card.characters;
        Ok(Self { entries, tokens, codes, systems, characters, pad, unknown, start, separator })
    }

    /// With its special tokens.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The places of all but its special tokens.
    pub fn codes(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&place| self.is_code(place))
    }

    pub fn is_code(&self, place: usize) -> bool {
        self.code(place).is_some()
    }

    /// As the model spells it: "D_4280".
    pub fn token(&self, place: usize) -> &str {
        &self.entries[place].token
    }

    /// Its system, and how it is spelt with no prefix or dot.
    pub fn code(&self, place: usize) -> Option<(System, &str)> {
        self.entries.get(place)?.code.as_ref().map(|(system, bare)| (*system, bare.as_str()))
    }

    /// As people write it: "428.0".
    pub fn written(&self, place: usize) -> String {
        match self.code(place) {
            Some((system, bare)) if system != System::Other => system.dotted(bare),
            _ => self.token(place).to_owned(),
        }
    }

    pub fn systems(&self) -> &[System] {
        &self.systems
    }

    /// The one code that this is as it stands, by the model's spelling or by people's.
    pub fn find(&self, written: &str) -> Option<usize> {
        match self.readings(written, None, false, [false; 2]).exact[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// `system` is the one that the record names. `is_dotted` says whether the codes around this one have dots,
    /// and `lost` whether they may have lost leading and trailing zeros.
    pub fn readings(
        &self,
        written: &str,
        system: Option<System>,
        is_dotted: bool,
        lost: [bool; 2],
    ) -> Readings {
        let written = written.trim();
        let suits = |own: System| system.is_none_or(|it| it == own || own == System::Other);
        let mut readings = Readings::default();
        for &own in self.systems.iter().filter(|&&own| suits(own)) {
            readings.exact.extend(own.bare(written).map_or(&[][..], |it| self.places(own, &it)));
            for bare in own.with_zeros(written, is_dotted, lost) {
                for place in self.places(own, &bare) {
                    if !readings.restored.contains(place) {
                        readings.restored.push(*place);
                    }
                }
            }
        }
        let is_suited = |place: &&usize| self.code(**place).is_some_and(|own| suits(own.0));
        if let Some(&place) = self.tokens.get(written).filter(is_suited) {
            // The model's own spelling settles it, but for a bare code that another system has too.
            readings.exact.retain(|&own| self.code(own) != self.code(place));
            readings.exact.insert(0, place);
        }
        readings.restored.retain(|own| !readings.exact.contains(own));
        readings
    }

    fn places(&self, system: System, bare: &str) -> &[usize] {
        let is_cut = system.is_diagnoses() && system.has_form(bare);
        let extra = usize::from(system.stem(bare) == Some(4));
        let cut = self.characters.filter(|_| is_cut).and_then(|count| bare.get(..count + extra));
        self.codes.get(&(system, cut.unwrap_or(bare).to_owned())).map_or(&[], Vec::as_slice)
    }
}
