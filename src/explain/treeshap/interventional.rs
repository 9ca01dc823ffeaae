//! Interventional values for one row: a group of background rows goes down each tree together, as a bitset.
//!
//! Background rows that agree with the patient at a split follow it. The rest fork: one copy takes
//! the feature from the patient, the other keeps its own, and that choice binds later splits on the
//! feature. A leaf of value v, reached with p features taken and q kept, gives each of the p
//! v·(p − 1)!·q!/(p + q)! and takes v·p!·(q − 1)!/(p + q)! from each of the q.

use ndarray::ArrayViewMut2;

use super::{Group, RowSet, TreeShap};
use crate::model::trees::{Branch, Split};

/// Adds, to `values` (`[output][feature]`), one row's values against every row of `background`.
pub fn add_sums(
    shap: TreeShap,
    trees: &[usize],
    row: &[f64],
    background: &Group,
    mut values: ArrayViewMut2<f64>,
) {
    let mut sources = vec![Source::Undecided; shap.features];
    for &index in trees {
        let tree = &shap.ensemble.trees()[index];
        let values = values.row_mut(tree.output()).into_slice().expect("values are row-major");
        let mut walk = Walk {
            shap,
            row,
            splits: tree.splits(),
            going_right: &background.going_right[index],
            sources: &mut sources,
            values,
        };
        walk.visit(tree.root(), background.everyone, Path { taken: 0.0, kept: 0.0, weight: 1.0 });
    }
}

/// Whose value a feature has on the current path.
#[derive(Clone, Copy)]
enum Source {
    Undecided,
    Patient,
    Background,
}

#[derive(Clone, Copy)]
struct Path {
    taken: f64,
    kept: f64,
    /// taken!·kept!/(taken + kept)!
    weight: f64,
}

struct Walk<'a> {
    shap: TreeShap<'a>,
    row: &'a [f64],
    splits: &'a [Split],
    going_right: &'a [RowSet],
    sources: &'a mut [Source],
    values: &'a mut [f64],
}

impl Walk<'_> {
    /// What the leaves below give to each taken feature, and take from each kept one.
    #[inline(always)]
    fn visit(&mut self, branch: &Branch, live: RowSet, path: Path) -> [f64; 2] {
        if live == 0 {
            return [0.0; 2];
        }
        match branch.split() {
            Some(place) => self.fork(place, live, path),
            None => {
                let worth = branch.value * f64::from(live.count_ones()) * path.weight;
                [path.taken, path.kept].map(|count| if count > 0.0 { worth / count } else { 0.0 })
            }
        }
    }

    /// Only splits cost a call.
    fn fork(&mut self, place: usize, live: RowSet, path: Path) -> [f64; 2] {
        let Split { rule, branches } = &self.splits[place];
        let feature = self.shap.player(&self.splits[place]);
        let (own, other, agreeing) = match rule.goes_right(self.row[rule.column as usize]) {
            true => (&branches[1], &branches[0], self.going_right[place]),
            false => (&branches[0], &branches[1], !self.going_right[place]),
        };
        let add = |a: [f64; 2], b: [f64; 2]| [a[0] + b[0], a[1] + b[1]];
        let differing = live & !agreeing;
        match self.sources[feature] {
            Source::Patient => self.visit(own, live, path),
            Source::Background => {
                add(self.visit(own, live & agreeing, path), self.visit(other, differing, path))
            }
            Source::Undecided if differing == 0 => self.visit(own, live, path),
            Source::Undecided => {
                let together = self.visit(own, live & agreeing, path);
                let (taken, kept) = (path.taken + 1.0, path.kept + 1.0);
                let share = path.weight / (taken + path.kept);
                self.sources[feature] = Source::Patient;
                let taking =
                    self.visit(own, differing, Path { taken, weight: share * taken, ..path });
                self.sources[feature] = Source::Background;
                let keeping =
                    self.visit(other, differing, Path { kept, weight: share * kept, ..path });
                self.sources[feature] = Source::Undecided;
                self.values[feature] += taking[0] - keeping[1];
                add(together, add(taking, keeping))
            }
        }
    }
}
