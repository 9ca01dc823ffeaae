//! The text that LightGBM's `save_model` writes.

use std::str::FromStr;

use super::tree::{Line, MissingType, TreeContext};
use super::{Column, Header, LIBRARY, Seen, Settings};
use crate::format::{json, scan};
use crate::model::read::{Parts, item, mentions, node_out_of_range, unread};
use crate::model::trees::{CodeSet, Node, Tree};
use crate::{Error, Result, limits};

/// The keys of the first section: those that are read, and then those that describe only training.
const HEADER_KEYS: [&str; 13] = [
    "tree",
    "version",
    "num_class",
    "num_tree_per_iteration",
    "max_feature_idx",
    "objective",
    "average_output",
    "feature_names",
    "feature_infos",
    "tree_sizes",
    "label_index",
    "monotone_constraints",
    "boost_from_average",
];

/// Likewise for a tree. Its leaves' values already include the shrinkage.
const TREE_KEYS: [&str; 25] = [
    "Tree",
    "num_leaves",
    "split_feature",
    "threshold",
    "decision_type",
    "left_child",
    "right_child",
    "leaf_value",
    "leaf_count",
    "internal_count",
    "cat_boundaries",
    "cat_threshold",
    "is_linear",
    "leaf_const",
    "num_features",
    "leaf_features",
    "leaf_coeff",
    "num_cat",
    "split_gain",
    "leaf_weight",
    "internal_value",
    "internal_weight",
    "shrinkage",
    "leaf_parent",
    "has_categorical",
];

/// The bits of a split's `decision_type`. Those above them index `MISSING_TYPES`.
const IS_CATEGORICAL: u8 = 1;
const DEFAULT_LEFT: u8 = 2;
const MISSING_TYPES: [MissingType; 3] = [MissingType::None, MissingType::Zero, MissingType::NaN];

pub fn is_text(text: &str) -> bool {
    text.starts_with("tree") && text.lines().next() == Some("tree")
}

pub fn is_forest(text: &str) -> bool {
    mentions(text, "\naverage_output")
}

/// How a pickled model is asked for its predictions.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// Only the first rounds, as after early stopping.
    pub rounds: Option<usize>,
    /// The margin is LightGBM's `raw_score`, which for a forest is the sum of its trees and not their mean.
    pub raw_score: bool,
}

pub fn read_text(text: &str, Reading { rounds, raw_score }: Reading) -> Result<Parts> {
    let (body, trailer) = text.split_at(end_of_trees(text)?);
    let sections = sections(body)?;
    let trees = &sections[1..];
    let mut header = header(&Section::new(sections[0]), trailer, trees.len())?;
    if let Some(rounds) = rounds {
        header.trees = header.trees.min(rounds.saturating_mul(header.outputs));
    }
    header.averaged &= !raw_score;
    header.linear = trees.iter().any(|tree| is_linear(tree));
    header.into_parts(&|index, context| tree(&Section::new(trees[index]), context))
}

/// The number of each column's splits, or their gain, in the first `rounds`.
pub fn importances(
    text: &str,
    rounds: Option<usize>,
    by_gain: bool,
    columns: usize,
) -> Result<Vec<f64>> {
    let sections = sections(&text[..end_of_trees(text)?])?;
    let header = Section::new(sections[0]);
    let outputs = header.one("num_tree_per_iteration").or_else(|_| header.one("num_class"))?;
    let trees = rounds.map_or(usize::MAX, |rounds| rounds.saturating_mul(outputs));
    let mut totals = vec![0.0; columns];
    for tree in sections[1..].iter().take(trees).map(|tree| Section::new(tree)) {
        let features: Vec<usize> = tree.list("split_feature")?;
        let gains: Vec<f32> = tree.loose_list("split_gain")?;
        for (feature, gain) in features.into_iter().zip(gains).filter(|&(_, gain)| gain > 0.0) {
            let total = item(&totals, feature, "its list of features")?;
            totals[feature] = total + if by_gain { f64::from(gain) } else { 1.0 };
        }
    }
    Ok(totals)
}

/// A file that was cut between two trees would otherwise parse, and predict wrongly.
fn end_of_trees(text: &str) -> Result<usize> {
    let last = |line: &str| memchr::memmem::rfind(text.as_bytes(), line.as_bytes());
    // Early releases go straight on to the importances, which later ones spell with an underscore.
    last("\nend of trees").or_else(|| last("\nfeature importances:")).ok_or(Error::Truncated)
}

/// An ordinary tree says in its last lines that it is one, which spares searching the rest.
fn is_linear(tree: &str) -> bool {
    let last_lines = tree.get(tree.len().saturating_sub(64)..).unwrap_or(tree);
    !last_lines.contains("\nis_linear=0") && mentions(tree, "\nis_linear=1")
}

/// The header, and then each tree.
fn sections(body: &str) -> Result<Vec<&str>> {
    let mut sections = Vec::new();
    let mut start = 0;
    for end in memchr::memmem::find_iter(body.as_bytes(), b"\nTree=") {
        sections.push(&body[start..end]);
        limits::TREES.check(sections.len())?;
        start = end;
    }
    sections.push(&body[start..]);
    Ok(sections)
}

fn header<'a>(section: &Section, trailer: &'a str, trees: usize) -> Result<Header<'a>> {
    section.allow(&HEADER_KEYS)?;
    let is_early = super::is_early(section.get("version"))?;
    // The sizes themselves go wrong when line ends are converted.
    if section.get("tree_sizes").is_some_and(|sizes| sizes.split_whitespace().count() != trees) {
        return Err(Error::damaged("the declared number of trees is not the number present"));
    }
    let settings = Settings(trailer);
    let columns = columns(section, &settings)?;
    let line = |start: &str| trailer.lines().find_map(|line| line.strip_prefix(start));
    let is_whole = line("end of parameters").or(line("pandas_categorical:")).is_some();
    if !is_whole && !is_early {
        return Err(Error::Truncated); // the category labels, which come last, may be lost
    }
    let labels = line("pandas_categorical:").map(json::read::<Option<_>>).transpose()?;
    Ok(Header {
        is_early,
        settings,
        objective: section.get("objective").map(str::to_owned),
        outputs: section.one("num_tree_per_iteration").or_else(|_| section.one("num_class"))?,
        trees,
        averaged: section.get("average_output").is_some(),
        linear: false,
        columns,
        labels: labels.flatten().unwrap_or_default(),
    })
}

fn columns(section: &Section, settings: &Settings) -> Result<Vec<Column>> {
    let last: usize = section.one("max_feature_idx")?;
    let count = limits::FEATURES.check(last.saturating_add(1))?;
    let words = |key| section.get(key).unwrap_or_default().split(' ').filter(|w| !w.is_empty());
    if words("feature_names").count() != count || words("feature_infos").count() != count {
        return Err(Error::damaged("the declared number of features is not the number described"));
    }
    let mut columns = Vec::new();
    for (name, info) in words("feature_names").zip(words("feature_infos")) {
        let seen = seen(info).ok_or_else(|| Error::damaged("feature_infos cannot be read"))?;
        columns.push(Column { name: name.to_owned(), seen, declared_category: false });
    }
    let declared = settings.text("categorical_feature").unwrap_or_default().split(',');
    for index in declared.filter_map(|index| index.parse::<usize>().ok()) {
        if let Some(column) = columns.get_mut(index) {
            column.declared_category = true;
        }
    }
    Ok(columns)
}

/// `[0:104]`, `-1:1:0` or `none`.
fn seen(info: &str) -> Option<Seen> {
    if info == "none" {
        return Some(Seen::Nothing);
    }
    let Some(range) = info.strip_prefix('[') else {
        let codes = info.split(':').map(|code| code.parse().ok());
        return codes.collect::<Option<_>>().map(Seen::Codes);
    };
    let (low, high) = range.strip_suffix(']')?.split_once(':')?;
    Some(Seen::Range(low.parse().ok()?, high.parse().ok()?))
}

/// Splits are nodes `0..splits`, and the leaves follow.
fn tree(section: &Section, context: &mut TreeContext) -> Result<Tree> {
    section.allow(&TREE_KEYS)?;
    let values: Vec<f64> = section.list("leaf_value")?;
    if section.one::<usize>("num_leaves")? != values.len() || values.is_empty() {
        return Err(Error::damaged("the declared number of leaves is not the number present"));
    }
    let splits = values.len() - 1;
    let features: Vec<u32> = section.list("split_feature")?;
    let thresholds: Vec<f64> = section.list("threshold")?;
    let decisions: Vec<u8> = section.list("decision_type")?;
    let lefts: Vec<i32> = section.list("left_child")?;
    let rights: Vec<i32> = section.list("right_child")?;
    let split_counts: Vec<u32> = section.list("internal_count")?;
    let leaf_counts: Vec<u32> = section.list("leaf_count")?;
    let cover = |counts: &[u32], index: usize| counts.get(index).map_or(f64::NAN, |&n| n.into());
    let mut linear = linear_leaves(section)?;
    let mut sets = category_sets(section)?;
    Tree::new(context.output, splits + values.len(), |node| {
        if let Some(leaf) = node.checked_sub(splits) {
            let value = context.leaf(values[leaf], linear.get_mut(leaf).map(std::mem::take))?;
            return Ok(Node::Leaf { value, cover: cover(&leaf_counts, leaf) });
        }
        let child = |side: &[i32]| match item(side, node, "a list of children")? {
            leaf @ ..0 => Ok(splits.saturating_add(!leaf as usize)),
            split if (split as usize) < splits => Ok(split as usize),
            split => Err(node_out_of_range(split)),
        };
        let feature = item(&features, node, "split_feature")?;
        let threshold = item(&thresholds, node, "threshold")?;
        let decision = item(&decisions, node, "decision_type")?;
        let missing =
            item(&MISSING_TYPES, usize::from(decision >> 2), "the list of missing types")?;
        let rule = if decision & IS_CATEGORICAL != 0 {
            let codes = sets.get_mut(threshold as usize).and_then(Option::take);
            let codes = codes.ok_or_else(|| Error::damaged("a split lists no categories"))?;
            context.categorical(feature, codes, missing)
        } else {
            context.numeric(feature, threshold, missing, decision & DEFAULT_LEFT != 0)
        };
        let children = [child(&lefts)?, child(&rights)?];
        Ok(Node::Split { rule, children, cover: cover(&split_counts, node) })
    })
}

/// Empty for an ordinary tree.
fn linear_leaves(section: &Section) -> Result<Vec<Line>> {
    let mut terms = section.list("leaf_features")?.into_iter().zip(section.list("leaf_coeff")?);
    let leaf = |(constant, count): (f64, usize)| {
        let own: Vec<_> = terms.by_ref().take(count).collect();
        if own.len() == count {
            Ok(Line { constant, terms: own })
        } else {
            Err(Error::damaged("a leaf lacks its coefficients"))
        }
    };
    section.list("leaf_const")?.into_iter().zip(section.list("num_features")?).map(leaf).collect()
}

/// Each is a list of words, whose bit n stands for code n.
fn category_sets(section: &Section) -> Result<Vec<Option<CodeSet>>> {
    let words: Vec<u32> = section.list("cat_threshold")?;
    let set = |ends: &[usize]| {
        let words = words.get(ends[0]..ends[1]).filter(|words| words.len() < 1 << 26);
        let words = words.ok_or_else(|| Error::damaged("a list of categories is out of range"))?;
        let codes = (0..).step_by(32).zip(words).flat_map(|(first, word)| {
            (0..32).filter(move |bit| word >> bit & 1 == 1).map(move |bit| first + bit)
        });
        Ok(Some(codes.collect()))
    };
    section.list::<usize>("cat_boundaries")?.windows(2).map(set).collect()
}

/// Lines of `key=value`.
struct Section<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Section<'a> {
    /// Real sections have about 25 lines.
    const MOST_LINES: usize = 1000;

    fn new(text: &'a str) -> Self {
        let mut start = 0;
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
        let lines = ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim_ascii());
        let lines = lines.filter(|line| !line.is_empty()).take(Self::MOST_LINES);
        Self(lines.map(|line| line.split_once('=').unwrap_or((line, ""))).collect())
    }

    fn allow(&self, known: &[&str]) -> Result<()> {
        unread::allow(LIBRARY, self.0.iter().map(|&(key, _)| key), known)
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    fn one<T: FromStr>(&self, key: &str) -> Result<T> {
        let value = self.get(key).and_then(|value| value.parse().ok());
        value.ok_or_else(|| Error::damaged(format!("{key} is absent or out of range")))
    }

    /// Empty when the key is absent.
    fn list<T: FromStr + TryFrom<i32>>(&self, key: &str) -> Result<Vec<T>> {
        let numbers = self.get(key).map_or(Some(Vec::new()), |text| scan::numbers(text, b' '));
        numbers.map_or_else(|| self.loose_list(key), Ok)
    }

    /// With any white space between its numbers.
    fn loose_list<T: FromStr>(&self, key: &str) -> Result<Vec<T>> {
        let words = self.get(key).unwrap_or_default().split_ascii_whitespace();
        let list = words.map(|word| word.parse().ok()).collect::<Option<_>>();
        list.ok_or_else(|| Error::damaged(format!("{key} holds something other than its numbers")))
    }
}
