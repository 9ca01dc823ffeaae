//! `.cbm`: a signature, a FlatBuffer with the trees, and one more for each table of statistics.

use std::collections::HashMap;

use serde_json::Value;

use super::saved::{
    CategoryFeature, Combination, Counts, EMPTY_KEY, NumberFeature, Saved, SavedStatistic,
    StatisticKind,
};
use super::slots::{
    cat_feature, ctr, ctr_base, ctr_feature, ctr_value_table, feature_combination, float_feature,
    key_value, model_core, model_trees, one_hot_feature,
};
use super::tree::{SavedNode, SavedTree, Shape};
use super::{LIBRARY, feature_out_of_range, unsupported};
use crate::format::budget::Budget;
use crate::format::flatbuffer::{Slot, Table};
use crate::format::json;
use crate::model::read::{Parts, item, unread};
use crate::{Error, Result, limits};

const SIGNATURE: &[u8] = b"CBM1";
/// CatBoost's spelling.
const FORMAT_VERSION: &str = "FlabuffersModel_v1";

/// Of `ENanValueTreatment`.
const AS_TRUE: u8 = 2;
/// Of `ECtrType`.
const BORDERS: u8 = 0;
const BUCKETS: u8 = 1;
const COUNTER: u8 = 4;

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read_binary(bytes: &[u8]) -> Result<Parts> {
    let mut rest = bytes
        .strip_prefix(SIGNATURE)
        .ok_or_else(|| Error::damaged("its CatBoost model has no signature"))?;
    let budget = Budget::for_bytes(bytes.len());
    let core = Table::root(take_sized(&mut rest)?, &budget)?;
    let forest = supported_forest(core)?;
    let information: HashMap<_, _> =
        core.tables(model_core::INFO_MAP, key_and_value)?.into_iter().collect();
    let parsed = |text: Option<&&str>| text.map_or(Ok(Value::Null), |text| json::read(text));

    let biases = biases(forest)?;
    let numbers = numbers(forest)?;
    let categories = categories(forest)?;
    let statistics = forest.tables(model_trees::CTR_FEATURES, statistic)?;
    let tables = if statistics.is_empty() { HashMap::new() } else { tables(rest, &budget)? };
    let saved = Saved {
        numbers,
        categories,
        statistics,
        tables,
        trees: trees(forest, biases.len())?,
        scale: forest.scalar(model_trees::SCALE, f64::from_le_bytes)?.unwrap_or(1.0),
        biases,
        parameters: parsed(information.get("params"))?,
        classes: parsed(information.get("class_params").or(information.get("multiclass_params")))?,
    };
    saved.into_parts()
}

/// The `TModelTrees`, if it has nothing that Bedside would have to skip.
fn supported_forest(core: Table) -> Result<Table> {
    if core.text(model_core::FORMAT_VERSION)? != FORMAT_VERSION {
        return Err(unsupported("a newer file format"));
    }
    let forest = core.table(model_core::MODEL_TREES)?;
    if let Some(Slot(number)) = forest.slot_after(model_trees::LAST)? {
        return Err(unread::unknown(LIBRARY, &format!("field {number} of its trees")));
    }
    if forest.has_tables(model_trees::TEXT_FEATURES)?
        || forest.has_tables(model_trees::ESTIMATED_FEATURES)?
        || forest.has_tables(model_trees::EMBEDDING_FEATURES)?
    {
        return Err(unsupported("a text or embedding feature"));
    }
    Ok(forest)
}

fn key_and_value(pair: Table<'_>) -> Result<(&str, &str)> {
    Ok((pair.text(key_value::KEY)?, pair.text(key_value::VALUE)?))
}

fn take_length(rest: &mut &[u8]) -> Result<usize> {
    let bytes = rest.split_off(..4).ok_or(Error::Truncated)?;
    Ok(unsigned(bytes.try_into().expect("four bytes were taken")))
}

fn take_sized<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let length = take_length(rest)?;
    rest.split_off(..length).ok_or(Error::Truncated)
}

/// A negative index becomes one that is out of any range.
fn unsigned(bytes: [u8; 4]) -> usize {
    u32::from_le_bytes(bytes) as usize
}

/// A field whose default is 0.
fn count(table: Table, slot: Slot) -> Result<usize> {
    Ok(table.scalar(slot, unsigned)?.unwrap_or(0))
}

/// A field whose default is -1.
fn index(table: Table, slot: Slot) -> Result<usize> {
    Ok(table.scalar(slot, unsigned)?.unwrap_or(usize::MAX))
}

fn byte(table: Table, slot: Slot) -> Result<u8> {
    Ok(table.scalar(slot, u8::from_le_bytes)?.unwrap_or(0))
}

fn out_of_order() -> Error {
    Error::damaged("its features or outputs are out of order")
}

/// One for each output.
fn biases(forest: Table) -> Result<Vec<f64>> {
    let outputs = limits::OUTPUTS.check(count(forest, model_trees::APPROX_DIMENSION)?)?.max(1);
    let biases = forest.list(model_trees::MULTI_BIAS, f64::from_le_bytes)?;
    if biases.is_empty() {
        let shared = forest.scalar(model_trees::BIAS, f64::from_le_bytes)?.unwrap_or(0.0);
        return Ok(vec![shared; outputs]);
    }
    if biases.len() == outputs { Ok(biases) } else { Err(out_of_order()) }
}

/// Each feature of a `list` must have its place there as its own index.
fn check_order(forest: Table, list: Slot, own_index: Slot) -> Result<()> {
    let indexes = forest.tables(list, |feature| index(feature, own_index))?;
    if indexes.iter().copied().eq(0..indexes.len()) { Ok(()) } else { Err(out_of_order()) }
}

fn numbers(forest: Table) -> Result<Vec<NumberFeature>> {
    check_order(forest, model_trees::FLOAT_FEATURES, float_feature::INDEX)?;
    forest.tables(model_trees::FLOAT_FEATURES, |feature| {
        Ok(NumberFeature {
            column: index(feature, float_feature::FLAT_INDEX)?,
            name: feature.text(float_feature::FEATURE_ID)?.to_owned(),
            borders: feature.list(float_feature::BORDERS, f32::from_le_bytes)?,
            missing_is_above: byte(feature, float_feature::NAN_VALUE_TREATMENT)? == AS_TRUE,
            had_gaps: byte(feature, float_feature::HAS_NANS)? != 0,
        })
    })
}

fn categories(forest: Table) -> Result<Vec<CategoryFeature>> {
    check_order(forest, model_trees::CAT_FEATURES, cat_feature::INDEX)?;
    let mut categories = forest.tables(model_trees::CAT_FEATURES, |feature| {
        Ok(CategoryFeature {
            column: index(feature, cat_feature::FLAT_INDEX)?,
            name: feature.text(cat_feature::FEATURE_ID)?.to_owned(),
            hashes: Vec::new(),
        })
    })?;
    let mut previous = None;
    for one_hot in forest.tables(model_trees::ONE_HOT_FEATURES, Ok)? {
        let place = index(one_hot, one_hot_feature::INDEX)?;
        if previous.replace(place) >= Some(place) {
            return Err(out_of_order());
        }
        let category = categories.get_mut(place).ok_or_else(feature_out_of_range)?;
        category.hashes = one_hot.list(one_hot_feature::VALUES, i32::from_le_bytes)?;
    }
    Ok(categories)
}

fn combination(base: Table) -> Result<Combination> {
    let kind = match byte(base, ctr_base::CTR_TYPE)? {
        BORDERS => StatisticKind::Borders,
        BUCKETS => StatisticKind::Buckets,
        COUNTER => StatisticKind::Counter,
        _ => return Err(unsupported("a kind of CTR other than Borders, Buckets and Counter")),
    };
    let float_split =
        |[a, b, c, d, border @ ..]: [u8; 8]| (unsigned([a, b, c, d]), u32::from_le_bytes(border));
    let one_hot_split =
        |[a, b, c, d, hash @ ..]: [u8; 8]| (unsigned([a, b, c, d]), i32::from_le_bytes(hash));
    let parts = base.table(ctr_base::FEATURE_COMBINATION)?;
    Ok(Combination {
        kind,
        division: count(base, ctr_base::TARGET_BORDER_CLASSIFIER_IDX)?,
        labels: parts.list(feature_combination::CAT_FEATURES, unsigned)?,
        above: parts.list(feature_combination::FLOAT_SPLITS, float_split)?,
        is: parts.list(feature_combination::ONE_HOT_SPLITS, one_hot_split)?,
    })
}

fn statistic(feature: Table) -> Result<SavedStatistic> {
    let settings = feature.table(ctr_feature::CTR)?;
    let number = |slot| settings.scalar(slot, f32::from_le_bytes);
    Ok(SavedStatistic {
        combination: combination(settings.table(ctr::BASE)?)?,
        target: count(settings, ctr::TARGET_BORDER_IDX)?,
        prior: [number(ctr::PRIOR_NUM)?.unwrap_or(0.0), number(ctr::PRIOR_DENOM)?.unwrap_or(1.0)],
        shift: number(ctr::SHIFT)?.unwrap_or(0.0),
        scale: number(ctr::SCALE)?.unwrap_or(1.0),
        borders: feature.list(ctr_feature::BORDERS, f32::from_le_bytes)?,
    })
}

/// From what follows the trees' buffer.
fn tables(mut rest: &[u8], budget: &Budget) -> Result<HashMap<Combination, Counts>> {
    let mut tables = HashMap::new();
    for _ in 0..take_length(&mut rest)? {
        let table = Table::root(take_sized(&mut rest)?, budget)?;
        let combination = combination(table.table(ctr_value_table::MODEL_CTR_BASE)?)?;
        tables.insert(combination, counts(table, budget)?);
    }
    Ok(tables)
}

fn counts(table: Table, budget: &Budget) -> Result<Counts> {
    let (words, _) = table.bytes(ctr_value_table::CTR_BLOB)?.as_chunks();
    let all: Vec<_> = words.iter().copied().map(i32::from_le_bytes).collect();
    let width = count(table, ctr_value_table::TARGET_CLASSES_COUNT)?.max(1);
    // A hash table, whose every bucket has a key and the number of its row.
    let (buckets, _) = table.bytes(ctr_value_table::INDEX_HASH_RAW)?.as_chunks::<12>();
    let mut rows = Vec::new();
    for &[key @ .., a, b, c, d] in buckets {
        let key = u64::from_le_bytes(key);
        if key != EMPTY_KEY {
            budget.spend(width.saturating_mul(4))?;
            let row = all.chunks_exact(width).nth(unsigned([a, b, c, d]));
            let row = row.ok_or_else(|| Error::damaged("a statistic's counts are out of range"))?;
            rows.push((key, row.to_vec()));
        }
    }
    let denominator = table.scalar(ctr_value_table::COUNTER_DENOMINATOR, i32::from_le_bytes)?;
    Ok(Counts { rows, denominator: denominator.unwrap_or(0) })
}

fn trees(forest: Table, outputs: usize) -> Result<Vec<SavedTree>> {
    let splits = forest.list(model_trees::TREE_SPLITS, unsigned)?;
    let sizes = forest.list(model_trees::TREE_SIZES, unsigned)?;
    let values = forest.list(model_trees::LEAF_VALUES, f64::from_le_bytes)?;
    let weights = forest.list(model_trees::LEAF_WEIGHTS, f64::from_le_bytes)?;
    let steps = forest.list(model_trees::NON_SYMMETRIC_STEP_NODES, |[a, b, c, d]| {
        [u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])].map(usize::from)
    })?;
    let first_values = forest.list(model_trees::NON_SYMMETRIC_NODE_ID_TO_LEAF_ID, unsigned)?;
    limits::TREES.check(sizes.len())?;

    let short = || Error::damaged("its trees are out of range");
    let mut trees = Vec::new();
    let mut first_split = 0_usize;
    let mut first_leaf = 0;
    for size in sizes {
        let span = first_split..first_split.saturating_add(size);
        let own = splits.get(span.clone()).ok_or_else(short)?;
        let (shape, leaves) = if steps.is_empty() {
            let count = 1_usize.checked_shl(size as u32).filter(|&count| count <= values.len());
            let leaves = first_leaf..first_leaf + count.ok_or_else(short)?;
            (Shape::Oblivious(own.to_vec()), leaves.collect())
        } else {
            let leaf_of =
                |node| Ok(item(&first_values, first_split + node, "its list of leaves")? / outputs);
            stepped(own, steps.get(span).ok_or_else(short)?, leaf_of)?
        };
        first_split += size;
        first_leaf += leaves.len();
        limits::NODES.check_product(&[first_leaf, outputs])?;
        let mut tree = SavedTree {
            shape,
            values: Vec::with_capacity(leaves.len() * outputs),
            weights: Vec::with_capacity(leaves.len()),
        };
        for leaf in leaves {
            let first = leaf.saturating_mul(outputs);
            let own = values.get(first..first.saturating_add(outputs)).ok_or_else(short)?;
            tree.values.extend(own.iter().copied());
            tree.weights.extend(weights.get(leaf).copied());
        }
        trees.push(tree);
    }
    Ok(trees)
}

/// A non-symmetric tree's nodes, and its leaves' numbers in the file. Each step gives the distances
/// to its children. A distance of 0 ends at the step's own leaf.
fn stepped(
    splits: &[usize],
    steps: &[[usize; 2]],
    leaf_of: impl Fn(usize) -> Result<usize>,
) -> Result<(Shape, Vec<usize>)> {
    let mut nodes = Vec::new();
    let mut leaves = Vec::new();
    // The leaves of steps that are splits too. They follow the other nodes.
    let mut extra = Vec::new();
    for (node, (&split, &distances)) in splits.iter().zip(steps).enumerate() {
        let own_leaf = SavedNode::Leaf(leaves.len());
        let has_leaf = distances.contains(&0);
        if has_leaf {
            leaves.push(leaf_of(node)?);
        }
        if distances == [0, 0] {
            nodes.push(own_leaf);
            continue;
        }
        if distances.iter().any(|distance| node + distance >= splits.len()) {
            return Err(Error::damaged("a node is out of range"));
        }
        let child =
            |distance| if distance == 0 { splits.len() + extra.len() } else { node + distance };
        nodes.push(SavedNode::Split { split, children: distances.map(child) });
        if has_leaf {
            extra.push(own_leaf);
        }
    }
    nodes.extend(extra);
    Ok((Shape::Nodes(nodes), leaves))
}
