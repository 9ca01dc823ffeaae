//! One-hot and ordinal encoders.

use super::{Frame, Reader, unknown_option};
use crate::format::Datum;
use crate::format::python::Value;
use crate::model::encoder::Trace;
use crate::model::read::inputs::{Flow, Unknown};
use crate::{Error, Result};

/// One column's categories, each with its number. Infrequent ones share the last number.
struct Numbering {
    entries: Vec<(Datum, f64)>,
    count: usize,
    has_infrequent: bool,
}

fn numberings(step: Value, frame: &Frame) -> Result<Vec<Numbering>> {
    let lists = step.get("categories_")?.items()?;
    if lists.len() != frame.flows.len() {
        return Err(Error::damaged("an encoder does not have categories for each column"));
    }
    let groupings = per_column(step, "_default_to_infrequent_mappings")?;
    let numbering = |(column, list): (usize, Value)| {
        let (categories, grouping) = (list.data()?, groupings.get(column).copied().flatten());
        let numbers =
            grouping.map_or_else(|| Ok((0..categories.len()).collect()), Value::indexes)?;
        let count =
            numbers.iter().max().map_or(0, |last| last.saturating_add(1)).min(categories.len());
        // An ordinal encoder's grouping leaves out the missing value, which comes last.
        let entries = categories
            .into_iter()
            .zip(numbers.into_iter().map(|n| n as f64).chain([f64::NAN]))
            .collect();
        Ok(Numbering { entries, count, has_infrequent: grouping.is_some() })
    };
    lists.into_iter().enumerate().map(numbering).collect()
}

/// An attribute that is absent, or has an item or `None` for each column.
fn per_column<'a>(step: Value<'a>, name: &str) -> Result<Vec<Option<Value<'a>>>> {
    let items = step.find(name)?.map(Value::items).transpose()?.unwrap_or_default();
    Ok(items.into_iter().map(|item| (!item.is_none()).then_some(item)).collect())
}

/// Categories that the author listed need not be all those of training.
fn note_gaps(encoder: Value, flow: &mut Flow, entries: &[(Datum, f64)]) -> Result<()> {
    if encoder.option("categories")? == "auto" {
        flow.held_only(entries);
    }
    Ok(())
}

/// NumPy wraps a code round if the encoder's `dtype` is too small for it.
fn check_codes_fit(encoder: Value, mut codes: impl Iterator<Item = f64>) -> Result<()> {
    let Some(dtype) = encoder.find("dtype")? else { return Ok(()) };
    let name = dtype.arguments().ok().and_then(|given| given.first()?.as_text());
    let range = match name.or(dtype.as_text()).or(dtype.class_name()).unwrap_or_default() {
        "bool" | "bool_" | "b1" => 0.0..=1.0,
        "int8" | "i1" => -128.0..=127.0,
        "uint8" | "u1" => 0.0..=255.0,
        unsigned if unsigned.starts_with('u') => 0.0..=65_535.0,
        _ => return Ok(()),
    };
    if codes.all(|code| range.contains(&code)) {
        Ok(())
    } else {
        Err(unknown_option(encoder, "a dtype that cannot hold its codes"))
    }
}

impl Reader<'_> {
    pub(super) fn one_hot(&mut self, step: Value, frame: Frame) -> Result<Frame> {
        let dropped = match per_column(step, "_drop_idx_after_grouping")? {
            dropped if dropped.is_empty() => per_column(step, "drop_idx_")?,
            dropped => dropped,
        };
        let mut flows = Vec::new();
        for (column, Numbering { entries, count, has_infrequent }) in
            numberings(step, &frame)?.into_iter().enumerate()
        {
            let unknown = match (step.option("handle_unknown")?, has_infrequent) {
                // Releases disagree on what "warn" does when there is an infrequent group.
                ("error", _) | ("warn", true) => Unknown::Rejected,
                ("infrequent_if_exist", true) => Unknown::Becomes(count as f64 - 1.0),
                ("ignore" | "infrequent_if_exist" | "warn", _) => Unknown::Becomes(-1.0),
                (other, _) => {
                    return Err(unknown_option(step, &format!("handle_unknown=\"{other}\"")));
                }
            };
            let dropped = dropped.get(column).copied().flatten().map(Value::count).transpose()?;
            let mut flow = self.inputs.pick(&frame.flows, column)?;
            note_gaps(step, &mut flow, &entries)?;
            let mut columns = self.inputs.one_hot(
                flow,
                &entries,
                unknown,
                (0..count).filter(|&number| Some(number) != dropped),
            )?;
            if has_infrequent {
                self.inputs.reveal(&mut columns, Trace::InfrequentCategories)?;
            }
            flows.extend(columns);
        }
        // The option was renamed in 1.2.
        Ok(Frame { flows, sparse: step.is_set("sparse_output")? || step.is_set("sparse")? })
    }

    pub(super) fn ordinal(&mut self, step: Value, mut frame: Frame) -> Result<Frame> {
        let unknown = match step.option("handle_unknown")? {
            "use_encoded_value" => Unknown::Becomes(step.get("unknown_value")?.number()?),
            "error" => Unknown::Rejected,
            other => return Err(unknown_option(step, &format!("handle_unknown=\"{other}\""))),
        };
        let missing = step.find("encoded_missing_value")?.map_or(Ok(f64::NAN), Value::number)?;
        let lists = step.get("categories_")?.items()?;
        for ((Numbering { mut entries, has_infrequent, .. }, flow), list) in
            numberings(step, &frame)?.into_iter().zip(&mut frame.flows).zip(lists)
        {
            // Only NaN is passed on as missing. To this encoder, None is a category like any other.
            let is_none =
                list.items().is_ok_and(|items| items.last().is_some_and(|last| last.is_none()));
            if let Some((Datum::Missing, number)) = entries.last_mut().filter(|_| !is_none) {
                *number = missing;
            }
            let given = if let Unknown::Becomes(number) = unknown { Some(number) } else { None };
            check_codes_fit(step, entries.iter().map(|&(_, number)| number).chain(given))?;
            note_gaps(step, flow, &entries)?;
            self.inputs.look_up(flow, &entries, unknown)?;
            if has_infrequent {
                self.inputs.reveal(std::slice::from_mut(flow), Trace::InfrequentCategories)?;
            }
        }
        Ok(Frame { sparse: false, ..frame })
    }
}
