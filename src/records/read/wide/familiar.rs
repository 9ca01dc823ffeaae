//! Cells that need no second look: a column's plain numbers, and texts that it has had before.
//!
//! Both are learnt from cells that were read in full, so no rule of reading is repeated here.

use crate::records::builder::{Builder, Taken};

const MOST_TEXTS: usize = 4096;

pub struct Familiar {
    /// For each feature that takes its column's numbers as they are.
    numbers: Vec<Option<Plain>>,
    /// By hash. The first to come keeps its place.
    texts: Vec<Option<Seen>>,
}

#[derive(Clone, Copy)]
struct Plain {
    has_unit: bool,
    /// No rule bears on a number within it.
    range: [f64; 2],
    /// The last that was taken from beyond a rule, such as the other of a yes and a no.
    apart: f64,
}

#[derive(Clone)]
struct Seen {
    feature: usize,
    text: Box<str>,
    taken: Taken,
}

impl Plain {
    /// Whether a number outside the range is taken. The range then has it, unless a rule lies between.
    #[inline(never)]
    fn widen(&mut self, builder: &Builder, feature: usize, value: f64) -> bool {
        let wider = [self.range[0].min(value), self.range[1].max(value)];
        if builder.takes(feature, wider) {
            self.range = wider;
            return true;
        }
        let is_taken = builder.takes(feature, [value; 2]);
        if is_taken {
            self.apart = value;
        }
        is_taken
    }
}

impl Familiar {
    pub fn new(features: usize, rows: usize) -> Self {
        let texts = (features * rows.saturating_sub(1)).min(MOST_TEXTS).next_power_of_two();
        Self { numbers: vec![None; features], texts: vec![None; texts] }
    }

    /// Whether the number is now in the row.
    #[inline]
    pub fn put_number(&mut self, builder: &mut Builder, feature: usize, value: f64) -> bool {
        let Some(plain) = &mut self.numbers[feature] else { return false };
        let [low, high] = plain.range;
        let is_known = ((low <= value) & (value <= high)) | (value == plain.apart);
        let is_taken = is_known || plain.widen(builder, feature, value);
        if is_taken {
            builder.put(feature, Taken { value, has_unit: plain.has_unit });
        }
        is_taken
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
            let range = [taken.value; 2];
            let is_plain = number == Some(taken.value) && builder.is_numeric(feature);
            if is_plain && builder.takes(feature, range) {
                self.numbers[feature].get_or_insert(Plain {
                    has_unit: taken.has_unit,
                    range,
                    apart: f64::NAN,
                });
            }
        }
        is_read
    }
}
