//! `.cbm`: a signature, a FlatBuffer with the trees, and one more for each table of statistics.
//! Fields are read by their slots in CatBoost's schemas.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    CategoryFeature, Combination, LIBRARY, NumberFeature, Saved, SavedNode, SavedStatistic,
    SavedTree, Shape, StatisticKind, Table, unsupported,
};
use crate::format::budget::Budget;
use crate::format::{flatbuffer, json};
use crate::model::read::{Parts, item, unread};
use crate::{Error, Result, limits};

const SIGNATURE: &[u8] = b"CBM1";
/// The last field of `TModelTrees` in release 1.2.
const LAST_SLOT: usize = 18;
const EMPTY_SLOT: u64 = u64::MAX;

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read_binary(bytes: &[u8]) -> Result<Parts> {
    let mut rest = bytes
        .strip_prefix(SIGNATURE)
        .ok_or_else(|| Error::damaged("its CatBoost model has no signature"))?;
    let budget = Budget::for_bytes(bytes.len());
    let root = flatbuffer::Table::root(sized(&mut rest)?, &budget)?;
    if root.text(0)? != "FlabuffersModel_v1" {
        return Err(unsupported("a newer file format"));
    }
    let forest = root.table(1)?;
    if let Some(slot) = forest.slot_after(LAST_SLOT)? {
        return Err(unread::unknown(LIBRARY, &format!("field {slot} of its trees")));
    }
    for slot in [12, 13, 18] {
        if !forest.tables(slot, |_| Ok(()))?.is_empty() {
            return Err(unsupported("a text or embedding feature"));
        }
    }
    let information: HashMap<_, _> =
        root.tables(2, |pair| Ok((pair.text(0)?, pair.text(1)?)))?.into_iter().collect();
    let parsed = |key| information.get(key).map_or(Ok(Value::Null), |text| json::read(text));

    let outputs = limits::OUTPUTS.check(index(forest, 0, 0)?)?.max(1);
    let mut biases = forest.list(16, f64::from_le_bytes)?;
    if biases.is_empty() {
        biases = vec![forest.scalar(15, f64::from_le_bytes)?.unwrap_or(0.0); outputs];
    }
    let numbers = forest.tables(5, |number| {
        let missing_is_above = number.scalar(5, u8::from_le_bytes)? == Some(2);
        Ok(NumberFeature {
            column: index(number, 2, -1)?,
            name: number.text(4)?.to_owned(),
            borders: number.list(3, f32::from_le_bytes)?,
            missing_is_above,
            had_gaps: number.scalar(0, u8::from_le_bytes)?.is_some_and(|has_nans| has_nans != 0),
        })
    })?;
    let mut categories = forest.tables(4, |category| {
        Ok(CategoryFeature {
            column: index(category, 1, -1)?,
            name: category.text(2)?.to_owned(),
            hashes: Vec::new(),
        })
    })?;
    let one_hot = forest
        .tables(6, |tested| Ok((index(tested, 0, -1)?, tested.list(1, i32::from_le_bytes)?)))?;
    let in_place = |slot, field| {
        Ok::<_, Error>(
            forest
                .tables(slot, |feature| index(feature, field, -1))?
                .into_iter()
                .enumerate()
                .all(|(i, own)| i == own),
        )
    };
    if biases.len() != outputs
        || !one_hot.is_sorted_by(|a, b| a.0 < b.0)
        || !in_place(5, 1)?
        || !in_place(4, 0)?
    {
        return Err(Error::damaged("its features or outputs are out of order"));
    }
    for (category, hashes) in one_hot {
        categories
            .get_mut(category)
            .ok_or_else(|| Error::damaged("a feature index is out of range"))?
            .hashes = hashes;
    }
    let statistics = forest.tables(7, statistic)?;
    let mut tables = HashMap::new();
    for _ in 0..if statistics.is_empty() { 0 } else { length(&mut rest)? } {
        let saved = flatbuffer::Table::root(sized(&mut rest)?, &budget)?;
        tables.insert(combination(saved.table(0)?)?, table(saved, &budget)?);
    }
    let (trees, scale) =
        (trees(forest, outputs)?, forest.scalar(14, f64::from_le_bytes)?.unwrap_or(1.0));
    Saved {
        numbers,
        categories,
        statistics,
        tables,
        trees,
        scale,
        biases,
        parameters: parsed("params")?,
        classes: parsed(if information.contains_key("class_params") {
            "class_params"
        } else {
            "multiclass_params"
        })?,
    }
    .into_parts()
}

fn length(rest: &mut &[u8]) -> Result<usize> {
    let bytes = rest.split_off(..4).ok_or(Error::Truncated)?;
    Ok(u32::from_le_bytes(bytes.try_into().expect("four bytes were taken")) as usize)
}

fn sized<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    length(rest).and_then(|length| rest.split_off(..length).ok_or(Error::Truncated))
}

/// A negative index becomes one that is out of any range.
fn unsigned(bytes: [u8; 4]) -> usize {
    u32::from_le_bytes(bytes) as usize
}

fn index(table: flatbuffer::Table, slot: usize, default: i32) -> Result<usize> {
    Ok(table.scalar(slot, unsigned)?.unwrap_or(default as u32 as usize))
}

fn halves(bytes: [u8; 8]) -> (usize, u32) {
    (u64::from_le_bytes(bytes) as u32 as usize, (u64::from_le_bytes(bytes) >> 32) as u32)
}

fn combination(base: flatbuffer::Table) -> Result<Combination> {
    let kind = match base.scalar(1, u8::from_le_bytes)?.unwrap_or(0) {
        0 => StatisticKind::Borders,
        1 => StatisticKind::Buckets,
        4 => StatisticKind::Counter,
        _ => return Err(unsupported("a kind of CTR other than Borders, Buckets and Counter")),
    };
    let parts = base.table(0)?;
    let is = parts
        .list(2, halves)?
        .into_iter()
        .map(|(category, hash)| (category, hash as i32))
        .collect();
    Ok(Combination {
        kind,
        division: index(base, 2, 0)?,
        labels: parts.list(0, unsigned)?,
        above: parts.list(1, halves)?,
        is,
    })
}

fn statistic(saved: flatbuffer::Table) -> Result<SavedStatistic> {
    let settings = saved.table(0)?;
    let number = |slot, default| {
        Ok::<_, Error>(settings.scalar(slot, f32::from_le_bytes)?.unwrap_or(default))
    };
    Ok(SavedStatistic {
        combination: combination(settings.table(0)?)?,
        target: index(settings, 1, 0)?,
        prior: [number(2, 0.0)?, number(3, 1.0)?],
        shift: number(4, 0.0)?,
        scale: number(5, 1.0)?,
        borders: saved.list(1, f32::from_le_bytes)?,
    })
}

fn table(saved: flatbuffer::Table, budget: &Budget) -> Result<Table> {
    let counts: Vec<_> =
        saved.bytes(2)?.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
    let (width, mut rows) = (index(saved, 4, 0)?.max(1), Vec::new());
    for slot in saved.bytes(1)?.as_chunks::<12>().0 {
        let (key, row) = (
            u64::from_le_bytes(*slot.first_chunk().expect("8 of 12")),
            unsigned(*slot.last_chunk().expect("4 of 12")),
        );
        if key != EMPTY_SLOT {
            budget.spend(width.saturating_mul(4))?;
            let counts = counts
                .chunks_exact(width)
                .nth(row)
                .ok_or_else(|| Error::damaged("a statistic's counts are out of range"))?;
            rows.push((key, counts.to_vec()));
        }
    }
    Ok(Table { rows, denominator: saved.scalar(3, i32::from_le_bytes)?.unwrap_or(0) })
}

fn trees(forest: flatbuffer::Table, outputs: usize) -> Result<Vec<SavedTree>> {
    let (splits, sizes) = (forest.list(1, unsigned)?, forest.list(2, unsigned)?);
    let (values, weights) =
        (forest.list(8, f64::from_le_bytes)?, forest.list(9, f64::from_le_bytes)?);
    let offsets = forest.list(10, |[a, b, c, d]| {
        [u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])].map(usize::from)
    })?;
    let first_values = forest.list(11, unsigned)?;
    let short = || Error::damaged("its trees are out of range");
    let (mut start, mut leaves_so_far, mut trees) = (0_usize, 0, Vec::new());
    limits::TREES.check(sizes.len())?;
    for size in sizes {
        let own = splits.get(start..start.saturating_add(size)).ok_or_else(short)?;
        let (shape, leaves): (_, Vec<usize>) = if offsets.is_empty() {
            let count = 1_usize
                .checked_shl(size as u32)
                .filter(|&count| count <= values.len())
                .ok_or_else(short)?;
            (Shape::Oblivious(own.to_vec()), (leaves_so_far..leaves_so_far + count).collect())
        } else {
            stepped(own, offsets.get(start..start + size).ok_or_else(short)?, |node| {
                Ok(item(&first_values, start + node, "its list of leaves")? / outputs)
            })?
        };
        (start, leaves_so_far) = (start + size, leaves_so_far + leaves.len());
        limits::NODES.check_product(&[leaves_so_far, outputs])?;
        let of_leaves: Option<Vec<_>> =
            leaves.iter().map(|&leaf| values.chunks_exact(outputs).nth(leaf)).collect();
        let weights = leaves.iter().filter_map(|&leaf| weights.get(leaf).copied()).collect();
        trees.push(SavedTree { shape, values: of_leaves.ok_or_else(short)?.concat(), weights });
    }
    Ok(trees)
}

/// A non-symmetric tree's nodes, and its leaves' numbers in the file. Each step gives the distances
/// to its children. A distance of 0 ends at the step's own leaf.
fn stepped(
    splits: &[usize],
    offsets: &[[usize; 2]],
    leaf_of: impl Fn(usize) -> Result<usize>,
) -> Result<(Shape, Vec<usize>)> {
    let (mut nodes, mut extra, mut leaves) = (Vec::new(), Vec::new(), Vec::new());
    for (node, (&split, &offsets)) in splits.iter().zip(offsets).enumerate() {
        if offsets.contains(&0) {
            leaves.push(leaf_of(node)?);
        }
        let (own_leaf, own_node) =
            (SavedNode::Leaf(leaves.len().saturating_sub(1)), splits.len() + extra.len());
        nodes.push(match offsets {
            [0, 0] => own_leaf,
            _ if offsets.iter().any(|offset| node + offset >= splits.len()) => {
                return Err(Error::damaged("a node is out of range"));
            }
            _ => {
                extra.extend(offsets.contains(&0).then_some(own_leaf));
                SavedNode::Split {
                    split,
                    children: offsets
                        .map(|offset| if offset == 0 { own_node } else { node + offset }),
                }
            }
        });
    }
    nodes.extend(extra);
    Ok((Shape::Nodes(nodes), leaves))
}
