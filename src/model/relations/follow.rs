//! Keeping derived values and their sources in step when some of them change.

use ndarray::{Array1, ArrayView1, ArrayViewMut1};

use super::{Amount, Formula, Relations};
use crate::stats::rounded_to;

/// Of the search for a source's value.
const INTERVALS: usize = 48;
const HALVINGS: usize = 52;
/// Where a source with no possible range is looked for, as powers of ten.
const POWERS: [f64; 2] = [-4.0, 8.0];
/// Of a source that is moved, so that it can be shown and typed.
const DIGITS: i32 = 5;

fn differs(a: f64, b: f64) -> bool {
    a != b && !(a.is_nan() && b.is_nan())
}

impl Relations {
    /// After the features that were `set` have changed a row that was `before`, brings along what is
    /// derived from them. A derived value that was set stays, unless it was emptied.
    pub fn follow(&self, before: ArrayView1<f64>, mut row: ArrayViewMut1<f64>, set: &[usize]) {
        for formula in &self.formulas {
            let own = formula.feature;
            if !set.contains(&own) {
                row[own] = formula.following(before, row.view());
            } else if row[own].is_nan() {
                row[own] = formula.of(row.view());
            }
        }
    }

    /// The same for a patient who is only supposed. A derived value that was set takes its sources
    /// along too: a BMI moves the weight. False if they cannot be kept in step.
    pub fn suppose(
        &self,
        before: ArrayView1<f64>,
        mut row: ArrayViewMut1<f64>,
        set: &[usize],
    ) -> bool {
        if self.formulas.is_empty() {
            return true;
        }
        let mut set = set.to_vec();
        let mut superseded = Vec::new();
        for formula in self.formulas.iter().rev() {
            let goal = row[formula.feature];
            let is_moved = set.contains(&formula.feature) && differs(goal, before[formula.feature]);
            let is_set = |source: &usize| set.contains(source);
            if !is_moved || goal.is_nan() || formula.sources.iter().any(is_set) {
                continue;
            }
            let is_held = |own: &Amount| own.is_tied && !row[own.feature].is_nan();
            match formula.moved_lever(before, goal) {
                Some((lever, value)) => {
                    row[lever] = value;
                    set.push(lever);
                }
                None if formula.amounts.iter().any(is_held) => return false,
                None => superseded.extend(formula.own_sources()),
            }
        }
        self.follow(before, row.view_mut(), &set);
        // A gap that opens unasked would change the prediction for a reason of its own.
        let is_lost = |own: usize| row[own].is_nan() && !before[own].is_nan();
        let is_in_step = set.iter().any(|&own| is_lost(own))
            || !self.formulas.iter().any(|formula| is_lost(formula.feature));
        for source in superseded {
            row[source] = f64::NAN;
        }
        is_in_step
    }
}

impl Formula {
    /// Its value in `row`, whose sources may not be as they were `before`.
    fn following(&self, before: ArrayView1<f64>, row: ArrayView1<f64>) -> f64 {
        let changed = || self.sources.iter().filter(|&&own| differs(before[own], row[own]));
        if changed().next().is_none() {
            return row[self.feature];
        }
        let value = self.of(row);
        if !value.is_nan() || self.has_sources(row) || self.gives(before) {
            return value;
        }
        // A value that was given stands while sources only come and go.
        if changed().all(|&own| before[own].is_nan() || row[own].is_nan()) {
            return row[self.feature];
        }
        let Some((source, implied)) = self.implied(before) else { return f64::NAN };
        let mut whole = row.to_owned();
        whole[source] = implied;
        self.of(whole.view())
    }

    /// The one source that a row lacks, and the value that the rest imply: a height, from a weight and a BMI.
    fn implied(&self, row: ArrayView1<f64>) -> Option<(usize, f64)> {
        let lacking = self.amounts.iter().find(|own| row[own.feature].is_nan())?;
        Some((lacking.feature, self.solved(row.to_owned(), *lacking, row[self.feature])?))
    }

    /// The lever, and its value at which the formula gives `goal`.
    fn moved_lever(&self, before: ArrayView1<f64>, goal: f64) -> Option<(usize, f64)> {
        let lever = self.lever.filter(|lever| !before[lever.feature].is_nan())?;
        let mut whole = before.to_owned();
        if let Some((source, implied)) = self.implied(before) {
            whole[source] = implied;
        }
        let value = self.solved(whole, lever, goal)?;
        let size = value.abs().max(1e-12).log10().floor() as i32;
        Some((lever.feature, rounded_to(value, size + 1 - DIGITS)))
    }

    /// The value of `source` at which it gives `goal`, by bisection. `None` unless there is just one.
    fn solved(&self, mut row: Array1<f64>, source: Amount, goal: f64) -> Option<f64> {
        if self.is_discrete || goal.is_nan() {
            return None;
        }
        let mut excess = |value: f64| {
            row[source.feature] = value;
            self.of(row.view()) - goal
        };
        let point = |place: usize| {
            let [low, high] = source.possible.unwrap_or(POWERS);
            // A formula may have no value at the very end of a range, as for a height of 0.
            let between = low + (high - low) * (place as f64 / INTERVALS as f64).max(1e-9);
            if source.possible.is_some() { between } else { 10_f64.powf(between) }
        };
        let excesses: Vec<_> = (0..=INTERVALS).map(|place| excess(point(place))).collect();
        let crosses = |&place: &usize| {
            let [from, to] = [excesses[place], excesses[place + 1]];
            (from < 0.0 && to >= 0.0) || (from >= 0.0 && to < 0.0)
        };
        let mut crossings = (0..INTERVALS).filter(crosses);
        let place = crossings.next().filter(|_| crossings.next().is_none())?;
        let [mut low, mut high] = [point(place), point(place + 1)];
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            if (excess(middle) < 0.0) == (excesses[place] < 0.0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        // It may only jump across.
        (excess(low).abs() <= 1e-9 * goal.abs().max(1.0)).then_some(low)
    }
}
