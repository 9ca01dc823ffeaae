//! Items as a person would name them: a code at all of its visits, a word wherever it stands, or a
//! stretch of bases.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::{items_of, visit_name};
use crate::network::{CaseContext, Content, Item};
use crate::schema::InputKind;
use crate::stats::by_size;
use crate::words::{Text, say};

/// A stretch takes in its neighbours while they count this share as much as its strongest base.
const SHOULDER: f64 = 0.2;
const LONGEST_STRETCH: usize = 12;

#[derive(Clone, Serialize, Tsify)]
pub struct ItemGroup {
    /// The code, the word in lower case, or the bases.
    pub key: String,
    pub name: Text,
    /// When, how often or where.
    pub detail: Text,
    /// Their places among the case's items.
    pub items: Vec<usize>,
    /// The sum of their values.
    pub share: f64,
}

/// Largest first.
pub fn grouped(context: &CaseContext, values: &[f64]) -> Vec<ItemGroup> {
    let is_dna = context.network.form.kind == InputKind::Sequence;
    let items = context.items();
    let members = if is_dna { stretches(values) } else { by_key(items) };
    let group = |own: Vec<usize>| {
        let (key, name, detail) =
            if is_dna { stretch(items, &own) } else { repeated(context, &own) };
        ItemGroup { key, name, detail, share: own.iter().map(|&it| values[it]).sum(), items: own }
    };
    let groups: Vec<_> = members.into_iter().map(group).collect();
    let shares: Vec<_> = groups.iter().map(|it| it.share).collect();
    by_size(&shares).into_iter().map(|place| groups[place].clone()).collect()
}

fn by_key(items: &[Item]) -> Vec<Vec<usize>> {
    let mut members = BTreeMap::<&str, Vec<usize>>::new();
    for (place, item) in items.iter().enumerate() {
        members.entry(&item.key).or_default().push(place);
    }
    members.into_values().collect()
}

fn repeated(context: &CaseContext, members: &[usize]) -> (String, Text, Text) {
    let items = items_of(&context.case);
    let first = &items[members[0]];
    let mut visits: Vec<_> = members.iter().filter_map(|&it| items[it].group).collect();
    visits.dedup();
    let detail = match (&visits[..], members.len()) {
        (&[visit], _) => visit_name(&context.case, visit),
        ([], 1) => Text::default(),
        ([], count) => say!(items_times, count),
        _ => say!(items_visits, count = visits.len()),
    };
    let name = if members.len() > 1 { general_name(context, members[0]) } else { None };
    (first.key.clone(), name.unwrap_or_else(|| first.name.clone()), detail)
}

/// A measure's, without the value that it had at one visit.
pub fn general_name(context: &CaseContext, item: usize) -> Option<Text> {
    let Some(Content::History(history)) = context.content() else { return None };
    let Item { key, group, place, .. } = &context.items()[item];
    (*place >= history.visits[(*group)?].codes.len()).then(|| Text::verbatim(key))
}

/// Each grows from the strongest base that is left.
fn stretches(values: &[f64]) -> Vec<Vec<usize>> {
    let mut is_taken = vec![false; values.len()];
    let mut all = Vec::new();
    for peak in by_size(values) {
        if is_taken[peak] {
            continue;
        }
        let strength = |place: usize| match is_taken.get(place) {
            Some(false) => values[place] / values[peak],
            _ => 0.0,
        };
        let mut own = peak..peak + 1;
        while own.len() < LONGEST_STRETCH {
            match [own.start.wrapping_sub(1), own.end].map(strength) {
                [before, after] if before >= after.max(SHOULDER) => own.start -= 1,
                [_, after] if after >= SHOULDER => own.end += 1,
                _ => break,
            }
        }
        is_taken[own.clone()].fill(true);
        all.push(own.collect());
    }
    all
}

/// A base's key is its place and then its letters, which overlap the next one's in a k-mer.
fn stretch(items: &[Item], members: &[usize]) -> (String, Text, Text) {
    let from = items[members[0]].place;
    let mut letters = String::new();
    let mut to = from + 1;
    for Item { key, place, .. } in members.iter().map(|&it| &items[it]) {
        let own = key.split_once(' ').map_or("", |(_, own)| own);
        letters.extend(own.chars().skip((from + letters.len()).saturating_sub(*place)));
        to = to.max(place + own.len().max(1));
    }
    let span = say!(items_positions, from = from + 1, to, is_one = to == from + 1);
    if letters.is_empty() {
        return (format!("{}-{to}", from + 1), span, Text::default());
    }
    (letters.clone(), Text::verbatim(letters), span)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_ends_where_bases_count_little_or_the_other_way() {
        let found = stretches(&[0.1, 0.5, 1.0, 0.3, -0.9, -0.2, 0.0]);
        assert_eq!(found, [vec![1, 2, 3], vec![4, 5], vec![0], vec![6]]);
    }

    #[test]
    fn overlapping_k_mers_are_spelt_once() {
        let item = |(place, key): (usize, &str)| Item { key: key.into(), place, ..Item::default() };
        let items = [(4, "4 TAT"), (5, "5 ATA"), (6, "6 TAA")].map(item);
        assert_eq!(stretch(&items, &[0, 1, 2]).0, "TATAA");
    }
}
