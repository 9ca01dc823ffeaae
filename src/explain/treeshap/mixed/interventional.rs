//! Interventional values: a group of background rows goes down each tree together, as a bitset.
//!
//! At a split, each of its undecided features is tried in turn. The rows that it can sway fork: one
//! copy takes the feature from the patient, the other keeps its own, and that choice binds later
//! splits. A leaf's value is then shared among the features that were decided, as in a plain tree.

use ndarray::{ArrayView2, ArrayViewMut2, ArrayViewMut3, Axis};
use wide::f64x2;

use super::TREES_PER_STEP;
use super::answers::Answers;
use crate::explain::treeshap::group::{GROUP, RowSet, each_row};
use crate::explain::treeshap::interventional::{GAIN, LOSS, Weights};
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
    let weights = Weights::up_to(trees.most_on_a_path());
    // A row's values against another are the other's against it, negated.
    if background.nrows() == 1 && rows.nrows() > 1 {
        let groups = rows.axis_chunks_iter(Axis(0), GROUP);
        for (index, (group, values)) in
            groups.zip(values.axis_chunks_iter_mut(Axis(0), GROUP)).enumerate()
        {
            let mut answers = Answers::new(trees, group);
            answers.meet(background.row(0));
            let progress = progress.part(index, rows.nrows().div_ceil(GROUP));
            add_sums(trees, &answers, &weights, output, values, &progress).await;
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
            add_sums(trees, &answers, &weights, output, values, &progress).await;
        }
    }
    values /= background.nrows() as f64;
}

/// Adds the patient's values against each of the group: to a row each, or all to one.
async fn add_sums(
    trees: MixedTrees<'_>,
    answers: &Answers<'_>,
    weights: &Weights,
    output: Option<usize>,
    mut values: ArrayViewMut3<'_, f64>,
    progress: &Progress,
) {
    let mut sources = vec![Source::Undecided; values.dim().2];
    let mut decided = Vec::new();
    let all = trees.ensemble.trees().iter();
    let wanted = all.enumerate().filter(|(_, tree)| output.is_none_or(|it| it == tree.output()));
    for (done, (index, tree)) in wanted.enumerate() {
        if done % TREES_PER_STEP == 0 {
            progress.reach(index, trees.mixing.asked.len()).await;
        }
        let mut walk = Walk {
            splits: tree.splits(),
            asked: trees.ensemble.questions().asked_by(index),
            questions: &trees.mixing.questions,
            going_right: &answers.going_right,
            weights,
            sources: &mut sources,
            decided: &mut decided,
            is_summed: values.dim().0 == 1,
            values: values.index_axis_mut(Axis(1), tree.output()),
        };
        walk.visit(tree.root(), answers.everyone, Path::default());
    }
}

/// How many features have been decided each way.
#[derive(Clone, Copy, Default)]
struct Path {
    taken: usize,
    kept: usize,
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
    weights: &'a Weights,
    sources: &'a mut [Source],
    /// The features that have a source, unless the rows are summed.
    decided: &'a mut Vec<usize>,
    is_summed: bool,
    /// `[row][feature]`
    values: ArrayViewMut2<'a, f64>,
}

/// Each method gives what the leaves below are worth for the `live` rows: the gain of each feature
/// that is taken from the patient, and the loss of each that is kept.
impl<'a> Walk<'a> {
    #[inline(always)]
    fn visit(&mut self, branch: &Branch, live: RowSet, path: Path) -> f64x2 {
        if live == 0 {
            return f64x2::ZERO;
        }
        if let Some(place) = branch.split() {
            return self.ask(place, live, path);
        }
        let weight = self.weights.with(path.kept)[path.taken];
        if !self.is_summed {
            self.credit_each(weight * f64x2::splat(branch.value), live);
            return f64x2::ZERO;
        }
        weight * f64x2::splat(branch.value * f64::from(live.count_ones()))
    }

    #[inline(never)]
    fn credit_each(&mut self, worth: f64x2, live: RowSet) {
        for &feature in &*self.decided {
            let is_taken = self.sources[feature] == Source::Patient;
            let credit = if is_taken { worth.as_array()[GAIN] } else { -worth.as_array()[LOSS] };
            each_row(live, |row| self.values[(row, feature)] += credit);
        }
    }

    fn ask(&mut self, place: usize, live: RowSet, path: Path) -> f64x2 {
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
    fn divide(&mut self, asking: Asking<'a>, live: RowSet, path: Path) -> f64x2 {
        let [left, right] = asking.branches;
        let going_right = self.going_right[asking.coalition];
        self.visit(left, live & !going_right, path) + self.visit(right, live & going_right, path)
    }

    #[inline(always)]
    fn go_on(&mut self, asking: Asking<'a>, live: RowSet, path: Path) -> f64x2 {
        match (live, asking.open) {
            (0, _) => f64x2::ZERO,
            (_, 0) => self.divide(asking, live, path),
            _ => self.fork_again(asking, live, path),
        }
    }

    #[inline(never)]
    fn fork_again(&mut self, asking: Asking<'a>, live: RowSet, path: Path) -> f64x2 {
        self.fork(asking, live, path)
    }

    /// Tries the first open feature.
    #[inline(always)]
    fn fork(&mut self, asking: Asking<'a>, live: RowSet, path: Path) -> f64x2 {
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
        let taking = self.go_on(with, swayed, Path { taken: path.taken + 1, ..path });
        self.sources[feature] = Source::Background;
        let keeping = self.go_on(without, swayed, Path { kept: path.kept + 1, ..path });
        self.sources[feature] = Source::Undecided;
        if self.is_summed {
            self.values[(0, feature)] += taking.as_array()[GAIN] - keeping.as_array()[LOSS];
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
