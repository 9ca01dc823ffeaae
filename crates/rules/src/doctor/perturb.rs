//! Invented histories near a real one.

use std::collections::BTreeMap;

use bedside_codes::{History, Tree};
use bedside_stats::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::TreeUse;

/// The chance that a group of codes is taken out of every visit, as in the authors' code.
const MASKED: f64 = 0.3;
/// That a code gives way to another of its group, which shows whether it or the group counts.
const SWAPPED: f64 = 0.25;
/// That a code moves to another visit, which shows whether its time counts.
const MOVED: f64 = 0.1;

pub fn perturbed(
    history: &History,
    tree: &Tree,
    tree_use: TreeUse,
    random: &mut Random,
) -> History {
    let mut changed = history.clone();
    changed.visits.iter_mut().for_each(|visit| visit.codes.clear());
    let (mut masked, mut swaps) = (BTreeMap::new(), BTreeMap::new());
    for (place, visit) in history.visits.iter().enumerate() {
        for &code in &visit.codes {
            let parent = tree.node(code).parent;
            let is_alone = tree_use == TreeUse::None || parent == Tree::ROOT;
            let group = if is_alone { tree.place(code) } else { parent };
            if *masked.entry(group).or_insert_with(|| random.random_bool(MASKED)) {
                continue;
            }
            let swap = || {
                let is_swapped =
                    !is_alone && tree_use == TreeUse::Groups && random.random_bool(SWAPPED);
                tree.nodes[group]
                    .codes
                    .choose(random)
                    .filter(|_| is_swapped)
                    .map_or(code, |&own| own)
            };
            let code = *swaps.entry(code).or_insert_with(swap);
            let is_moved = random.random_bool(MOVED);
            let place = if is_moved { random.random_range(0..history.visits.len()) } else { place };
            changed.visits[place].add(code);
        }
    }
    changed
}
