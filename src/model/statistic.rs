//! A target statistic: how often the outcome followed a combination of labels and tests in training.

use std::collections::HashMap;
use std::rc::Rc;

use ndarray::ArrayView1;
use serde::{Deserialize, Serialize};

/// The multiplier with which CatBoost folds a combination's parts into one key.
const MIXER: u64 = 0x4906_ba49_4954_cb65;

#[derive(Clone, Serialize, Deserialize)]
pub struct Statistic {
    pub parts: Vec<Part>,
    /// For each key, the good count and the total.
    pub counts: Rc<HashMap<u64, [f32; 2]>>,
    pub unseen: [f32; 2],
    pub prior: [f32; 2],
    pub shift: f32,
    pub scale: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Part {
    /// An input that holds a label's hash.
    Label(usize),
    Above {
        input: usize,
        border: f32,
        missing_is_above: bool,
    },
    Is {
        input: usize,
        hash: i32,
    },
}

impl Statistic {
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.parts
            .iter()
            .map(|&(Part::Label(input) | Part::Above { input, .. } | Part::Is { input, .. })| input)
    }

    pub fn of(&self, row: ArrayView1<f64>) -> f64 {
        let key = self.parts.iter().fold(0, |key: u64, part| {
            let value = match *part {
                Part::Label(input) => row[input] as i64 as u64,
                Part::Above { input, missing_is_above, .. } if row[input].is_nan() => {
                    missing_is_above.into()
                }
                Part::Above { input, border, .. } => (row[input] as f32 > border).into(),
                Part::Is { input, hash } => (row[input] == f64::from(hash)).into(),
            };
            MIXER.wrapping_mul(key.wrapping_add(MIXER.wrapping_mul(value)))
        });
        let [good, total] = self.counts.get(&key).unwrap_or(&self.unseen);
        (((good + self.prior[0]) / (total + self.prior[1]) + self.shift) * self.scale).into()
    }

    /// The hash behind the key of a lone label.
    pub fn label_of(key: u64) -> Option<i32> {
        // Newton's iteration inverts an odd number modulo 2^64, doubling its correct bits each time.
        let inverse =
            (0..5).fold(MIXER, |x, _| x.wrapping_mul(2_u64.wrapping_sub(MIXER.wrapping_mul(x))));
        (key.wrapping_mul(inverse).wrapping_mul(inverse) as i64).try_into().ok()
    }
}
