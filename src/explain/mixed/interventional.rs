//! Interventional values: a group of background rows goes down each tree together, as a bitset.
//!
//! At a split, each of its undecided features is tried in turn. The rows that it can sway fork: one
//! copy takes the feature from the patient, the other keeps its own, and that choice binds later
//! splits. A leaf's value is then shared among the features that were decided, as in a plain tree.

use ndarray::{ArrayView2, ArrayViewMut2, ArrayViewMut3, Axis};

use super::TREES_PER_STEP;
use super::answers::{Answers, GROUP, RowSet, members};
use crate::job::Progress;
use crate::model::mixed::{MixedTrees, Question};
use crate::model::trees::{Branch, Split};

/// Writes into zeros, `[row][output][feature]`: only those of `output`, if it is given.
pub async fn interventional(
    trees: MixedTrees<'_>,
    rows: ArrayView2<'_, f64>,
    background: ArrayView2<'_, f64>,
    output: Option<usize>,
    mut values: ArrayViewMut3<'_, f64>,
    progress: &Progress,
) {
    let shares = Shares::new(trees);
    // A row's values against another are the other's against it, negated.
    if background.nrows() == 1 && rows.nrows() > 1 {
        let groups = rows.axis_chunks_iter(Axis(0), GROUP);
        for (index, (group, values)) in
            groups.zip(values.axis_chunks_iter_mut(Axis(0), GROUP)).enumerate()
        {
            let mut answers = Answers::new(trees, group);
            answers.meet(background.row(0));
            let progress = progress.part(index, rows.nrows().div_ceil(GROUP));
            add_sums(trees, &answers, &shares, output, values, &progress).await;
        }
        values.mapv_inplace(|value| 0.0 - value);
        return;
    }
    for (index, group) in background.axis_chunks_iter(Axis(0), GROUP).enumerate() {
        let progress = progress.part(index, background.nrows().div_ceil(GROUP));
        let mut answers = Answers::new(trees, group);
        for (index, values) in values.axis_chunks_iter_mut(Axis(0), 1).enumerate() {
            answers.meet(rows.row(index));
            let progress = progress.part(index, rows.nrows());
            add_sums(trees, &answers, &shares, output, values, &progress).await;
        }
    }
    values /= background.nrows() as f64;
}

/// Adds the patient's values against each of the group: to a row each, or all to one.
async fn add_sums(
    trees: MixedTrees<'_>,
    answers: &Answers<'_>,
    shares: &Shares,
    output: Option<usize>,
    mut values: ArrayViewMut3<'_, f64>,
    progress: &Progress,
) {
    let mut sources = vec![Source::Undecided; values.dim().2];
    let mut decided = Vec::new();
    let all = trees.ensemble.trees().iter().zip(&trees.mixing.asked);
    let wanted =
        all.enumerate().filter(|(_, (tree, _))| output.is_none_or(|it| it == tree.output()));
    for (done, (index, (tree, asked))) in wanted.enumerate() {
        if done % TREES_PER_STEP == 0 {
            progress.reach(index, trees.mixing.asked.len()).await;
        }
        let mut walk = Walk {
            splits: tree.splits(),
            asked: &asked.by_split,
            questions: &trees.mixing.questions,
            going_right: &answers.going_right,
            shares,
            sources: &mut sources,
            decided: &mut decided,
            is_summed: values.dim().0 == 1,
            values: values.index_axis_mut(Axis(1), tree.output()),
        };
        walk.visit(tree.root(), answers.everyone, 0);
    }
}

/// What each feature that is taken from the patient gains, and what each that is kept loses.
#[derive(Clone, Copy, Default)]
struct Credit {
    gain: f64,
    loss: f64,
}

impl std::ops::Add for Credit {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { gain: self.gain + other.gain, loss: self.loss + other.loss }
    }
}

/// The credit for a leaf of value 1, with p features taken and q kept, at p · `stride` + q.
struct Shares {
    stride: usize,
    credits: Vec<Credit>,
}

impl Shares {
    fn new(trees: MixedTrees) -> Self {
        let stride = trees.most_on_a_path() + 1;
        let mut credits = Vec::new();
        for taken in (0..stride).map(|count| count as f64) {
            // taken!·kept!/(taken + kept)!
            let mut weight = 1.0;
            for kept in (0..stride).map(|count| count as f64) {
                credits
                    .push(Credit { gain: weight / taken.max(1.0), loss: weight / kept.max(1.0) });
                weight *= (kept + 1.0) / (taken + kept + 1.0);
            }
        }
        Self { stride, credits }
    }
}

/// Whose value a feature has on the current path.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Undecided,
    Patient,
    Background,
}

/// A split, part of the way through its features.
#[derive(Clone, Copy)]
struct Asking<'a> {
    branches: &'a [Branch; 2],
    features: &'a [usize],
    /// The place of the coalition of those that are taken.
    coalition: usize,
    /// Those that have yet to be tried, as bits.
    open: usize,
}

struct Walk<'a> {
    splits: &'a [Split],
    asked: &'a [u32],
    questions: &'a [Question],
    going_right: &'a [RowSet],
    shares: &'a Shares,
    sources: &'a mut [Source],
    /// The features that have a source, unless the rows are summed.
    decided: &'a mut Vec<usize>,
    is_summed: bool,
    /// `[row][feature]`
    values: ArrayViewMut2<'a, f64>,
}

/// Each method gives the credit of the leaves below, for the `live` rows. `path` is a place among the shares.
impl<'a> Walk<'a> {
    #[inline(always)]
    fn visit(&mut self, branch: &Branch, live: RowSet, path: usize) -> Credit {
        if live == 0 {
            return Credit::default();
        }
        if let Some(place) = branch.split() {
            return self.ask(place, live, path);
        }
        let share = self.shares.credits[path];
        if !self.is_summed {
            self.credit_each(branch.value, share, live);
            return Credit::default();
        }
        let worth = branch.value * f64::from(live.count_ones());
        Credit { gain: worth * share.gain, loss: worth * share.loss }
    }

    #[inline(never)]
    fn credit_each(&mut self, value: f64, share: Credit, live: RowSet) {
        for &feature in &*self.decided {
            let is_taken = self.sources[feature] == Source::Patient;
            let credit = value * if is_taken { share.gain } else { -share.loss };
            members(live).for_each(|row| self.values[(row, feature)] += credit);
        }
    }

    fn ask(&mut self, place: usize, live: RowSet, path: usize) -> Credit {
        let Question { features, first_coalition, .. } =
            &self.questions[self.asked[place] as usize];
        let branches = &self.splits[place].branches;
        let mut asking = Asking { branches, features, coalition: *first_coalition, open: 0 };
        for (bit, &feature) in features.iter().enumerate() {
            asking.coalition += usize::from(self.sources[feature] == Source::Patient) << bit;
            asking.open |= usize::from(self.sources[feature] == Source::Undecided) << bit;
        }
        if asking.open == 0 {
            self.divide(asking, live, path)
        } else {
            self.fork(asking, live, path)
        }
    }

    /// No feature is left to try.
    #[inline(always)]
    fn divide(&mut self, asking: Asking<'a>, live: RowSet, path: usize) -> Credit {
        let [left, right] = asking.branches;
        let going_right = self.going_right[asking.coalition];
        self.visit(left, live & !going_right, path) + self.visit(right, live & going_right, path)
    }

    #[inline(always)]
    fn go_on(&mut self, asking: Asking<'a>, live: RowSet, path: usize) -> Credit {
        match (live, asking.open) {
            (0, _) => Credit::default(),
            (_, 0) => self.divide(asking, live, path),
            _ => self.fork_again(asking, live, path),
        }
    }

    #[inline(never)]
    fn fork_again(&mut self, asking: Asking<'a>, live: RowSet, path: usize) -> Credit {
        self.fork(asking, live, path)
    }

    /// Tries the first open feature.
    #[inline(always)]
    fn fork(&mut self, asking: Asking<'a>, live: RowSet, path: usize) -> Credit {
        let place = asking.open.trailing_zeros() as usize;
        let without = Asking { open: asking.open ^ (1 << place), ..asking };
        let with = Asking { coalition: asking.coalition + (1 << place), ..without };
        let swayed = live & self.swayed(with, without);
        let unswayed = self.go_on(without, live ^ swayed, path);
        if swayed == 0 {
            return unswayed;
        }
        let feature = asking.features[place];
        if !self.is_summed {
            self.decided.push(feature);
        }
        self.sources[feature] = Source::Patient;
        let taking = self.go_on(with, swayed, path + self.shares.stride);
        self.sources[feature] = Source::Background;
        let keeping = self.go_on(without, swayed, path + 1);
        self.sources[feature] = Source::Undecided;
        if self.is_summed {
            self.values[(0, feature)] += taking.gain - keeping.loss;
        } else {
            self.decided.pop();
        }
        unswayed + (taking + keeping)
    }

    /// The rows whose way differs between the two, for some subset of the open features.
    #[inline(always)]
    fn swayed(&self, with: Asking, without: Asking) -> RowSet {
        let mut swayed = 0;
        let mut subset = with.open;
        loop {
            swayed |= self.going_right[with.coalition + subset]
                ^ self.going_right[without.coalition + subset];
            if subset == 0 {
                return swayed;
            }
            subset = (subset - 1) & with.open;
        }
    }
}
