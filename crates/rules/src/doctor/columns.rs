//! A history as a row that a tree can split, and the tree's conditions as a clinician would put them.
//!
//! The paper gives a code one number, which halves with each visit since. A bound on that cannot be read,
//! so here it has two: how many visits ago it was last recorded, and at how many it was.

use std::collections::BTreeSet;

use bedside_codes::{History, Tree};
use bedside_stats::sorting::Order;

use super::TreeUse;
use crate::{Condition, Values};

/// The codes and groups that a rule may name.
const MOST_NODES: usize = 400;
/// How long ago a code was, if it never was.
const NEVER: f64 = 1e9;
/// The roundest bound between that and any visit.
const EVER: f64 = 1e8;

/// About a code, or any code of a group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Premise {
    /// Its place in the tree.
    pub node: usize,
    pub test: Test,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    /// Within so many of the latest visits, or at any.
    Recorded(Option<usize>),
    Absent(Option<usize>),
    /// At so many visits.
    AtLeast(usize),
    AtMost(usize),
}

pub struct Columns<'a> {
    tree: &'a Tree,
    /// Each has two columns.
    nodes: Vec<usize>,
    /// For each of the tree's nodes, its place among those.
    places: Vec<Option<usize>>,
}

/// For each node, how many of the histories have a code at or under it.
fn holders(histories: &mut dyn Iterator<Item = &History>, tree: &Tree) -> Vec<usize> {
    let mut counts = vec![0; tree.nodes.len()];
    for history in histories {
        let codes = history.visits.iter().flat_map(|visit| &visit.codes);
        let nodes: BTreeSet<_> = codes.flat_map(|&code| tree.ancestors(tree.place(code))).collect();
        nodes.into_iter().for_each(|node| counts[node] += 1);
    }
    counts
}

impl<'a> Columns<'a> {
    /// Those of the `samples` that the patient has, or that enough of the reference cases have to give none away.
    pub(super) fn new(doctor: &super::Doctor<'a>, samples: &[History]) -> Self {
        let tree = doctor.tree;
        let own = holders(&mut [doctor.history].into_iter(), tree);
        let real = holders(&mut doctor.reference.iter().copied(), tree);
        let sampled = holders(&mut samples.iter(), tree);
        let mut is_offered = vec![doctor.tree_use == TreeUse::Groups; tree.nodes.len()];
        for &code in &tree.nodes[Tree::ROOT].codes {
            is_offered[tree.place(code)] = true;
        }
        // A group with one child says no more than the child does.
        for node in
            tree.nodes.iter().filter(|node| node.codes.len() == tree.nodes[node.parent].codes.len())
        {
            is_offered[node.parent] = false;
        }
        let mut nodes: Vec<_> = (0..tree.nodes.len()).collect();
        nodes.retain(|&node| {
            let is_named = is_offered[node] && !tree.nodes[node].codes.is_empty();
            is_named && sampled[node] > 0 && (own[node] > 0 || real[node] >= doctor.fewest_holders)
        });
        nodes.order_by_key(|&node| (own[node] == 0, usize::MAX - sampled[node]));
        nodes.truncate(MOST_NODES);
        // Of two columns that split alike the first is taken, and the narrower claims less.
        nodes.order_by_key(|&node| tree.nodes[node].codes.len());
        let mut places = vec![None; tree.nodes.len()];
        nodes.iter().enumerate().for_each(|(place, &node)| places[node] = Some(place));
        Self { tree, nodes, places }
    }

    pub fn count(&self) -> usize {
        2 * self.nodes.len()
    }

    pub fn row(&self, history: &History) -> Vec<f64> {
        let mut row = [NEVER, 0.0].repeat(self.nodes.len());
        let visits: Vec<_> = history.visits.iter().filter(|visit| visit.count() > 0).collect();
        for (place, visit) in visits.iter().enumerate() {
            let ago = (visits.len() - place) as f64;
            let nodes =
                visit.codes.iter().flat_map(|&code| self.tree.ancestors(self.tree.place(code)));
            for column in nodes.filter_map(|node| self.places[node]) {
                row[2 * column + 1] += f64::from(row[2 * column] != ago);
                row[2 * column] = ago;
            }
        }
        row
    }

    /// Of a condition that has one bound.
    pub fn premise(&self, condition: &Condition) -> Premise {
        let Values::Between(low, high) = condition.values else {
            unreachable!("every column is a number, and has no gaps")
        };
        let bound = if high.is_finite() { high } else { low };
        let (count, within) = (bound as usize, (bound < EVER).then_some(bound as usize));
        let test = match (condition.feature.is_multiple_of(2), high.is_finite()) {
            (true, true) => Test::Recorded(within),
            (true, false) => Test::Absent(within),
            (false, true) if count == 0 => Test::Absent(None),
            (false, false) if count == 0 => Test::Recorded(None),
            (false, true) => Test::AtMost(count),
            (false, false) => Test::AtLeast(count + 1),
        };
        Premise { node: self.nodes[condition.feature / 2], test }
    }
}

impl Premise {
    pub fn holds_for(self, history: &History, tree: &Tree) -> bool {
        let visits = history.visits.iter().rev().filter(|visit| visit.count() > 0);
        let codes = &tree.nodes[self.node].codes;
        let among = |latest: Option<usize>| {
            let visits = visits.take(latest.unwrap_or(usize::MAX));
            visits.filter(|visit| visit.codes.iter().any(|code| codes.contains(code))).count()
        };
        match self.test {
            Test::Recorded(latest) => among(latest) > 0,
            Test::Absent(latest) => among(latest) == 0,
            Test::AtLeast(count) => among(None) >= count,
            Test::AtMost(count) => among(None) <= count,
        }
    }
}
