//! How unlike two histories are: an edit distance between visits, and time warping along them.

use bedside_codes::{History, Tree};
use bedside_stats::sorting::Order;

/// Measures from one history.
pub struct Ruler<'a> {
    tree: &'a Tree,
    has_groups: bool,
    own: Vec<Vec<usize>>,
}

impl<'a> Ruler<'a> {
    /// Without groups, any two codes are wholly unlike.
    pub fn new(history: &History, tree: &'a Tree, has_groups: bool) -> Self {
        Self { tree, has_groups, own: sorted(history, tree) }
    }

    /// The cost of the cheapest warping that joins the first visits, and the last.
    pub fn distance(&self, other: &History) -> f64 {
        let other = sorted(other, self.tree);
        let mut costs = vec![f64::INFINITY; other.len() + 1];
        costs[0] = 0.0;
        for ours in &self.own {
            let mut diagonal = std::mem::replace(&mut costs[0], f64::INFINITY);
            for (at, theirs) in other.iter().enumerate() {
                let cost = self.between(ours, theirs) + diagonal.min(costs[at]).min(costs[at + 1]);
                diagonal = std::mem::replace(&mut costs[at + 1], cost);
            }
        }
        costs[other.len()]
    }

    /// Levenshtein's, where putting one code for another costs less the nearer they are in the tree.
    fn between(&self, ours: &[usize], theirs: &[usize]) -> f64 {
        let mut costs: Vec<_> = (0..=theirs.len()).map(|count| count as f64).collect();
        for &our in ours {
            let mut diagonal = costs[0];
            costs[0] += 1.0;
            for (at, &their) in theirs.iter().enumerate() {
                let likeness = if self.has_groups {
                    self.tree.similarity(our, their)
                } else {
                    f64::from(our == their)
                };
                let cost = (diagonal + 1.0 - likeness).min(costs[at].min(costs[at + 1]) + 1.0);
                diagonal = std::mem::replace(&mut costs[at + 1], cost);
            }
        }
        costs[theirs.len()]
    }
}

/// The codes of each visit that has any, in the order of their spelling.
fn sorted(history: &History, tree: &Tree) -> Vec<Vec<usize>> {
    let mut visits: Vec<_> = history.visits.iter().map(|visit| visit.codes.clone()).collect();
    visits.retain(|codes| !codes.is_empty());
    for codes in &mut visits {
        codes.order_by_key(|&code| &tree.node(code).code);
    }
    visits
}
