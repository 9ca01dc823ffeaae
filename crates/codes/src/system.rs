//! Systems of codes, and how each one's are spelt.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum System {
    Icd9,
    Icd10,
    Icd9Procedures,
    Icd10Procedures,
    Snomed,
    Cpt,
    Rxnorm,
    Atc,
    Ndc,
    Loinc,
    Other,
}

pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl System {
    pub const ALL: [Self; 11] = [
        Self::Icd9,
        Self::Icd10,
        Self::Icd9Procedures,
        Self::Icd10Procedures,
        Self::Snomed,
        Self::Cpt,
        Self::Rxnorm,
        Self::Atc,
        Self::Ndc,
        Self::Loinc,
        Self::Other,
    ];

    /// The same in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Icd9 => "ICD-9",
            Self::Icd10 => "ICD-10",
            Self::Icd9Procedures => "ICD-9-PCS",
            Self::Icd10Procedures => "ICD-10-PCS",
            Self::Snomed => "SNOMED CT",
            Self::Cpt => "CPT",
            Self::Rxnorm => "RxNorm",
            Self::Atc => "ATC",
            Self::Ndc => "NDC",
            Self::Loinc => "LOINC",
            Self::Other => "?",
        }
    }

    pub fn is_diagnoses(self) -> bool {
        matches!(self, Self::Icd9 | Self::Icd10)
    }

    pub fn other_revision(self) -> Option<Self> {
        match self {
            Self::Icd9 => Some(Self::Icd10),
            Self::Icd10 => Some(Self::Icd9),
            Self::Icd9Procedures => Some(Self::Icd10Procedures),
            Self::Icd10Procedures => Some(Self::Icd9Procedures),
            _ => None,
        }
    }

    /// How many characters of a code come before its dot, if it has one.
    pub(crate) fn stem(self, code: &str) -> Option<usize> {
        match self {
            Self::Icd9 if code.starts_with('E') => Some(4),
            Self::Icd9 | Self::Icd10 => Some(3),
            Self::Icd9Procedures => Some(2),
            _ => None,
        }
    }

    /// In capitals, and for ICD with no dot or dagger. `None` if its dot is not where the system has it.
    pub fn bare(self, written: &str) -> Option<String> {
        let code = written.trim().to_uppercase();
        let Some(stem) = self.stem(&code) else { return Some(code) };
        let code = code.trim_end_matches(['†', '*', '+', '!', '-']);
        let Some((before, after)) = code.split_once(['.', ',', ' ']) else {
            return Some(code.to_owned());
        };
        let lacks_zeros = self != Self::Icd10 && (1..stem).contains(&before.len());
        // 03.89 has all its zeros, and is a procedure.
        (before.len() == stem || lacks_zeros && is_digits(before) && !before.starts_with('0'))
            .then(|| format!("{}{before}{after}", "0".repeat(stem - before.len())))
    }

    /// A bare code as people write it.
    pub fn dotted(self, bare: &str) -> String {
        match self.stem(bare).and_then(|stem| bare.split_at_checked(stem)) {
            Some((before, after)) if !after.is_empty() && self.has_form(bare) => {
                format!("{before}.{after}")
            }
            _ => bare.to_owned(),
        }
    }

    /// Whether a bare code could be one of its own.
    pub fn has_form(self, bare: &str) -> bool {
        let is_plain = bare.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_long = |least: usize, most: usize| is_plain && (least..=most).contains(&bare.len());
        match (self, bare.as_bytes()) {
            (Self::Icd9, [b'E', b'0' | b'8' | b'9', ..]) => is_long(4, 5) && is_digits(&bare[1..]),
            (Self::Icd9, [b'V' | b'0'..=b'9', ..]) => is_long(3, 5) && is_digits(&bare[1..]),
            (Self::Icd10, [b'A'..=b'Z', b'0'..=b'9', ..] | [b'Q', b'A', ..]) => is_long(3, 7),
            (Self::Icd9 | Self::Icd10, _) => false,
            (Self::Icd9Procedures, _) => is_long(2, 4) && is_digits(bare),
            (Self::Icd10Procedures, _) => is_long(7, 7),
            (Self::Snomed, _) => is_long(6, 18) && is_digits(bare),
            (Self::Cpt, _) => is_long(5, 5),
            (Self::Rxnorm, _) => is_long(1, 8) && is_digits(bare),
            (Self::Atc, [b'A'..=b'V', ..]) => is_long(1, 7),
            (Self::Atc, _) => false,
            (Self::Ndc | Self::Loinc | Self::Other, _) => true,
        }
    }

    /// Whether a code, with or without its dot, could be one of its own.
    pub fn could_have(self, written: &str) -> bool {
        self.bare(written).is_some_and(|bare| self.has_form(&bare))
    }

    /// The other bare codes that a spreadsheet would make into this number, by the zeros before it (`leading`) or
    /// after its dot (`trailing`). `is_dotted` says whether the codes around it have dots.
    pub(crate) fn with_zeros(
        self,
        written: &str,
        is_dotted: bool,
        [leading, trailing]: [bool; 2],
    ) -> Vec<String> {
        let (stem, longest) = match self {
            Self::Icd9 => (3, 5),
            Self::Icd9Procedures => (2, 4),
            Self::Cpt => (5, 5),
            Self::Ndc => (11, 11),
            _ => return Vec::new(),
        };
        let (before, after) = written.split_once(['.', ',']).unwrap_or((written, ""));
        let is_number = !before.is_empty() && is_digits(before) && is_digits(after);
        let is_kept = before.starts_with('0') && before.len() > 1 || after.ends_with('0');
        if !is_number || is_kept {
            return Vec::new();
        }
        if before.len() <= stem && (is_dotted || !after.is_empty()) {
            let shortest = format!("{before:0>stem$}{after}");
            let longest = if trailing { longest } else { shortest.len() };
            let all = (shortest.len()..=longest).map(|length| format!("{shortest:0<length$}"));
            return all.filter(|own| own != before).collect();
        }
        let lengths = stem.max(before.len() + 1)..=longest;
        let all = lengths.map(|length| format!("{before:0>length$}"));
        all.filter(|_| leading && after.is_empty()).collect()
    }
}
