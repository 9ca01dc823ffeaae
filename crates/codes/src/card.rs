//! What an author did to histories before training, spelt as a card spells it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::System;

macro_rules! part {
    ($(#[$about:meta])* $name:ident { $($(#[$described:meta])* $key:ident: $kind:ty),* $(,)? }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        pub struct $name {
            $($(#[$described])* #[serde(skip_serializing_if = "is_unset")] pub $key: $kind),*
        }
    };
}

macro_rules! choice {
    ($(#[$about:meta])* $name:ident { $($(#[$described:meta])* $choice:ident),* $(,)? }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub enum $name {
            $($(#[$described])* $choice),*
        }
    };
}

fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The keys that a history shares with a text, and its own.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Steps {
    /// In the model's order. An index that nothing has is an empty string.
    pub vocabulary: Vec<String>,
    /// Visits, or a list's tokens, if the model leaves them free. With none, nothing is padded or cut off.
    pub length: Option<usize>,
    /// With no length, the most that are not cut off.
    pub max_length: Option<usize>,
    /// The end of the input that is padded.
    pub padding: Option<Side>,
    /// The end of the history that is cut off: `Start` loses the oldest visits, in either order.
    pub truncation: Option<Side>,
    pub pad_token: Option<String>,
    pub unknown_token: Option<String>,
    pub history: HistoryCard,
}

part! {
    /// How a history of visits becomes a network's input.
    HistoryCard {
        /// Required, unless the model takes only measures.
        encoding: Option<Encoding>,
        /// Required, unless the model takes a bag.
        order: Option<Order>,
        /// That of the vocabulary's codes, but for those with one of the `prefixes`.
        system: Option<System>,
        /// For a vocabulary that mixes systems: {"D_": "icd9", "P_": "icd9Procedures"}.
        prefixes: BTreeMap<String, System>,
        /// Diagnoses are cut to so many characters, without the dot. ICD-9's E codes keep one more.
        characters: Option<usize>,
        /// Codes in a visit, if the model leaves that free.
        slots: Option<usize>,
        /// Required of a bag: whether it has the number of visits with each code, and not 0 or 1.
        counts: Option<bool>,
        /// The token before a list: "CLS".
        start: Option<String>,
        /// The token after each visit in a list: "SEP".
        separator: Option<String>,
        /// A visit with nothing that the model takes stays in the input.
        keep_empty_visits: bool,
        /// What is done to the days that an input takes.
        days: Days,
        /// Added to each age in whole years, where ages are indices that follow special tokens.
        age_offset: usize,
        /// In the model's order. With no input of their own, they follow the codes' columns.
        measures: Vec<MeasureCard>,
        /// The codes' names, and the groups that they belong to.
        tree: Vec<Branch>,
    }
}

part! {
    /// A code, or a group of codes.
    Branch {
        code: String,
        /// None for a chapter.
        parent: String,
        name: String,
    }
}

part! {
    /// Days are divided, and then logged.
    Days {
        /// 365.25 for years.
        per: Option<f64>,
        /// The natural logarithm of one more.
        log: bool,
    }
}

part! {
    /// A number that is measured at visits.
    MeasureCard {
        name: String,
        /// What people read, if it is not the name.
        label: Option<String>,
        /// Its other names in records, and its LOINC codes.
        aliases: Vec<String>,
        unit: Option<String>,
        /// The lowest and highest that are possible.
        range: Option<[f64; 2]>,
        mean: Option<f64>,
        std: Option<f64>,
        /// Without this, a history with a gap is withheld.
        fill: Option<Fill>,
    }
}

choice! {
    Encoding {
        /// [visits, codes], each 0 or 1.
        MultiHot,
        /// [visits, slots] of indices.
        Indices,
        /// [tokens] of indices, one visit after another.
        List,
        /// [codes], for the whole history.
        Bag,
    }
}

choice! {
    Order { OldestFirst, NewestFirst }
}

choice! {
    Side { Start, End }
}

choice! {
    /// What stands for a measure that a visit lacks.
    Fill {
        /// The last value before it, or else the mean.
        Forward,
        Mean,
        /// Zero, before `mean` and `std`.
        Zero,
    }
}

choice! {
    /// What an input has, for each visit or, in a list, each token.
    Role {
        Codes,
        /// 1 for what is there, and 0 for padding.
        Mask,
        /// 1 for padding.
        PaddingMask,
        /// One number: how many are not padding.
        Lengths,
        /// 0 and 1 by turns, from one visit to the next.
        Segments,
        /// 0, 1, 2 and so on along the input.
        Positions,
        /// The visit's place in the input, from 0.
        VisitNumbers,
        /// Since the visit before, and 0 for the first.
        DaysBetween,
        DaysSinceFirst,
        DaysBeforeLast,
        /// In whole years.
        Ages,
        Measures,
        /// 1 where a measure was taken.
        MeasureMask,
    }
}

impl MeasureCard {
    pub fn shown(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.name)
    }

    pub(crate) fn scaled(&self, value: f64) -> f32 {
        ((value - self.mean.unwrap_or(0.0)) / self.std.unwrap_or(1.0)) as f32
    }
}

impl Days {
    pub(crate) fn scaled(&self, days: f64) -> f32 {
        let divided = days / self.per.unwrap_or(1.0);
        (if self.log { libm::log1p(divided) } else { divided }) as f32
    }
}
