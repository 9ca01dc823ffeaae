//! Rows as one-byte ranks, so that any split is one comparison on 16 rows at once.
//!
//! A value becomes its rank among its column's thresholds. A *lane* holds one byte for each row
//! of a block. A column has a lane for each run of 255 thresholds and each way of treating missing
//! values, which are ranked lowest or highest. Each set of categories has a lane of its own.

use ndarray::ArrayView2;
use wide::i8x16;

use super::Rule;
use super::questions::{Column, Gaps, Questions, RANKED, ranks_among};
use super::rule::is_missing;

/// Rows in a block.
pub const BLOCK: usize = RANKED;
/// One byte for each row of a block.
pub type Lane = [i8x16; BLOCK / 16];

const THRESHOLDS_PER_LANE: usize = 255;

/// A split, as a test on a lane.
#[derive(Debug, Clone, Copy)]
pub struct Probe {
    pub lane: u32,
    /// Rows whose byte is higher go right.
    pub rank: i8,
}

impl Probe {
    /// All ones for each row that goes right.
    #[inline]
    pub fn goes_right(self, lanes: &[Lane]) -> Lane {
        let lane = &lanes[self.lane as usize];
        let rank = i8x16::splat(self.rank);
        std::array::from_fn(|part| lane[part].simd_gt(rank))
    }
}

pub struct Ranks {
    rulers: Vec<Ruler>,
    lanes: usize,
    /// `[tree][split]`
    probes: Vec<Vec<Probe>>,
}

/// Ranks the values of one column.
#[derive(Default)]
struct Ruler {
    column: usize,
    /// Ascending and distinct.
    thresholds: Vec<f64>,
    runs: Vec<(Run, u32)>,
    category_rules: Vec<(Rule, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Run {
    first_threshold: usize,
    gaps: Gaps,
}

impl Ranks {
    pub fn new(questions: &Questions) -> Self {
        let mut lanes = 0;
        let mut by_question = Vec::with_capacity(questions.count());
        let ruler = |column| Ruler::new(column, &mut lanes, &mut by_question);
        let rulers = questions.columns.iter().map(ruler).collect();
        let probe = |&question: &u32| by_question[question as usize];
        let probes = questions.asked().iter().map(|asked| asked.iter().map(probe).collect());
        Self { rulers, lanes: lanes as usize, probes: probes.collect() }
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn probes(&self, tree: usize) -> &[Probe] {
        &self.probes[tree]
    }

    /// The lanes of at most [`BLOCK`] rows. Bytes past the last row mean nothing.
    pub fn encode(&self, rows: ArrayView2<f64>) -> Vec<Lane> {
        let mut lanes = vec![Lane::default(); self.lanes];
        for ruler in &self.rulers {
            let mut values = [0.0; BLOCK];
            for (value, &given) in values.iter_mut().zip(rows.column(ruler.column)) {
                *value = given;
            }
            let ranks = ranks_among(&ruler.thresholds, &values);
            for &(run, lane) in &ruler.runs {
                let missing = if run.gaps.go_left() { i8::MIN } else { i8::MAX };
                lanes[lane as usize] = lane_of(|row| {
                    let known = run.byte(ranks[row]);
                    if is_missing(values[row], run.gaps.include_zero()) { missing } else { known }
                });
            }
            for (rule, lane) in &ruler.category_rules {
                lanes[*lane as usize] = lane_of(|row| rule.goes_right(values[row]).into());
            }
        }
        lanes
    }
}

impl Ruler {
    /// Takes its lanes from `lanes` on, and adds a probe for each of the column's questions.
    fn new(column: &Column, lanes: &mut u32, probes: &mut Vec<Probe>) -> Self {
        let mut ruler = Self { column: column.index, ..Self::default() };
        let mut new_lane = || std::mem::replace(lanes, *lanes + 1);
        for (&threshold, &gaps) in column.thresholds.iter().zip(&column.gaps) {
            if ruler.thresholds.last() != Some(&threshold) {
                ruler.thresholds.push(threshold);
            }
            let rank = ruler.thresholds.len() - 1;
            let run = Run { first_threshold: rank - rank % THRESHOLDS_PER_LANE, gaps };
            let known = ruler.runs.iter().rev().find(|&&(known, _)| known == run).copied();
            let (_, lane) = known.unwrap_or_else(|| {
                let new = (run, new_lane());
                ruler.runs.push(new);
                new
            });
            probes.push(Probe { lane, rank: run.byte(rank) });
        }
        for (rule, _) in &column.sets {
            let lane = new_lane();
            ruler.category_rules.push((rule.clone(), lane));
            probes.push(Probe { lane, rank: 0 });
        }
        ruler
    }
}

impl Run {
    /// Signed, because processors compare signed bytes in one step.
    #[inline]
    fn byte(self, rank: usize) -> i8 {
        (rank.saturating_sub(self.first_threshold).min(THRESHOLDS_PER_LANE) as i32 - 128) as i8
    }
}

#[inline]
fn lane_of(byte: impl Fn(usize) -> i8) -> Lane {
    bytemuck::cast(std::array::from_fn::<_, BLOCK, _>(byte))
}
