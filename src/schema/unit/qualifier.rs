//! The words beside a unit, such as `{packs}` or `FEU`. UCUM lets a program ignore them; a model cannot.

/// They say what is counted, or how it was worked out, and leave the number as it is.
#[rustfmt::skip]
const HARMLESS: [&str; 31] = [
    "", "beat", "heartbeat", "hb", "breath", "resp", "insp", "cell", "count", "wbc", "rbc", "plt",
    "score", "point", "ratio", "inr", "ph", "fraction", "calc", "calculated", "total", "hgb",
    "totalhb", "totalhgb", "hemoglobin", "creat", "creatinine", "cr", "cre", "ngsp", "ifcc",
];

const SYNONYMS: [(&str, &str); 3] = [("cig", "cigarette"), ("copie", "copy"), ("pk", "pack")];

/// A number with one of a pair is a multiple of the same number with the other.
const OPPOSED: [[&str; 2]; 2] = [["feu", "ddu"], ["pack", "cigarette"]];

/// Laboratories write these with no braces, and often with no space: `ng/mLFEU`. Longer ones come first.
#[rustfmt::skip]
const BARE: [(&str, &str); 19] = [
    ("feu", "feu"), ("d-du", "ddu"), ("ddu", "ddu"), ("pack-years", "packyear"), ("packyears", "packyear"),
    ("cigarettes", "cigarette"), ("cigs", "cigarette"), ("packs", "pack"),
    ("pack", "pack"), ("copies", "copy"), ("oftotalhgb", ""), ("oftotalhb", ""), ("creatinine", ""),
    ("creat", ""), ("calc", ""), ("cells", ""), ("beats", ""), ("breaths", ""), ("#", ""),
];

/// In order, each once, and none harmless.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Qualifiers(Vec<String>);

impl Qualifiers {
    /// Adds what stood between braces, in lower case.
    pub fn annotate(&mut self, annotation: &str) {
        let word: String = annotation.chars().filter(|c| c.is_alphanumeric()).collect();
        let rest = self.take_log(&word);
        let singular = rest.strip_suffix('s').unwrap_or(rest);
        let synonym = SYNONYMS.iter().find(|(written, _)| *written == singular);
        self.add(synonym.map_or(singular, |(_, word)| word));
    }

    /// Moves the bare qualifiers out of a unit's text, which has no case or spaces.
    pub fn take_from(&mut self, text: &str) -> String {
        let mut text = self.take_log(text).to_owned();
        for (written, word) in BARE {
            if text.contains(written) {
                text = text.replace(written, "");
                self.add(word);
            }
        }
        text
    }

    fn take_log<'t>(&mut self, text: &'t str) -> &'t str {
        let rest = ["log10", "log", "lg10"].iter().find_map(|log| text.strip_prefix(log));
        rest.inspect(|_| self.add("log")).unwrap_or(text)
    }

    fn add(&mut self, word: &str) {
        if let Err(place) = self.0.binary_search_by(|own| own.as_str().cmp(word))
            && !HARMLESS.contains(&word)
        {
            self.0.insert(place, word.to_owned());
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn has(&self, word: &str) -> bool {
        self.words().any(|own| own == word)
    }

    /// Whether the two are known to be on different scales.
    pub fn oppose(&self, other: &Self) -> bool {
        self.has("log") != other.has("log")
            || OPPOSED.iter().any(|[one, another]| {
                (self.has(one) && other.has(another)) || (self.has(another) && other.has(one))
            })
    }
}
