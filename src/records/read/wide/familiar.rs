//! Cells that need no second look: a column's plain numbers, and texts that it has had before.
//!
//! Both are learnt from cells that were read in full, so no rule of reading is repeated here.

use crate::records::builder::{Builder, Taken};

const MOST_TEXTS: usize = 4096;

pub struct Familiar {
    /// For each feature that takes its column's numbers as they are: whether they have a unit.
    numbers: Vec<Option<bool>>,
    /// By hash. The first to come keeps its place.
    texts: Vec<Option<Seen>>,
}

#[derive(Clone)]
struct Seen {
    feature: usize,
    text: Box<str>,
    taken: Taken,
}

impl Familiar {
    pub fn new(features: usize, rows: usize) -> Self {
        let texts = (features * rows.saturating_sub(1)).min(MOST_TEXTS).next_power_of_two();
        Self { numbers: vec![None; features], texts: vec![None; texts] }
    }

    /// Whether the number is now in the row.
    #[inline]
    pub fn put_number(&self, builder: &mut Builder, feature: usize, value: f64) -> bool {
        self.numbers[feature]
            .is_some_and(|has_unit| builder.number(feature, Taken { value, has_unit }))
    }

    /// As [`Builder::cell`]. A feature's `unit` is always the same, and `number` is the text's, if known.
    pub fn put_text(
        &mut self,
        builder: &mut Builder,
        feature: usize,
        [text, unit]: [&str; 2],
        number: Option<f64>,
    ) -> bool {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1);
        let hash = text.bytes().fold(mix(feature as u32, 0), mix);
        let place = (hash >> 16) as usize & (self.texts.len() - 1);
        let seen = &mut self.texts[place];
        if let Some(seen) = seen.as_ref().filter(|own| own.feature == feature && *own.text == *text)
        {
            builder.put(feature, seen.taken);
            return true;
        }
        let (is_read, unremarked) = builder.watched_cell(feature, text, unit);
        if let Some(taken) = unremarked {
            seen.get_or_insert_with(|| Seen { feature, text: text.into(), taken });
            if number == Some(taken.value) && builder.is_numeric(feature) {
                self.numbers[feature] = Some(taken.has_unit);
            }
        }
        is_read
    }
}
