//! The operators that prepare columns.

use std::collections::HashMap;

use super::document::{DOUBLE, FLOAT, INT64, Node, STRING, Tensor};
use super::{Graph, Symbol};
use crate::Result;
use crate::format::Datum;
use crate::model::encoder::{Step, Trace};
use crate::model::read::inputs::{Flow, Unknown};

/// A tensor with a row for each patient, flattened.
pub struct Columns {
    pub flows: Vec<Flow>,
    /// Whether arithmetic on it rounds to `f32`.
    pub single: bool,
}

impl Graph<'_> {
    pub(super) fn transform(&mut self, node: &Node, given: &[Symbol]) -> Result<Columns> {
        let [Symbol::Columns(first), rest @ ..] = given else { return Err(node.unsupported("")) };
        let (mut columns, width) = (self.copy(first)?, first.flows.len());
        let constant = if let [Symbol::Constant(tensor)] = rest { Some(&**tensor) } else { None };
        match (node.operator, constant) {
            ("Cast", _) => match node.number("to", 0.0)? as i64 {
                FLOAT => self.each(node, &mut columns, true, &[0.0], |_| Step::Single)?,
                DOUBLE => columns.single = false,
                // Of whole numbers or texts, these change nothing.
                INT64 | STRING if !columns.single => {}
                INT64 => self.each(node, &mut columns, false, &[0.0], |_| Step::Truncate)?,
                _ => return Err(node.unsupported(" to that type")),
            },
            ("Flatten", _) if node.number("axis", 1.0)? == 1.0 => {}
            ("Reshape", Some(shape)) if keeps_rows(shape, width) => {}
            // After a one-hot encoder, the last axis is that of one column's categories.
            ("Concat", _) if [1.0, -1.0, 2.0].contains(&node.number("axis", 0.0)?) => {
                for symbol in rest {
                    let Symbol::Columns(more) = symbol else {
                        return Err(node.unsupported(" with a constant"));
                    };
                    columns.flows.extend(self.copy(more)?.flows);
                }
            }
            ("ArrayFeatureExtractor" | "Gather", Some(indexes))
                if node.operator != "Gather" || node.number("axis", 0.0)? != 0.0 =>
            {
                let index = |&index: &f64| {
                    (if index < 0.0 { index + width as f64 } else { index }) as i64 as usize
                };
                columns.flows =
                    self.inputs.pick_each(&first.flows, indexes.numbers.iter().map(index))?;
            }
            ("Imputer", _) => {
                let from = node
                    .data(&["replaced_value_float", "replaced_value_int64"])?
                    .pop()
                    .unwrap_or(Datum::Number(0.0));
                let fills = node.data(&["imputed_value_floats", "imputed_value_int64s"])?;
                if fills.len() != 1 && fills.len() != width {
                    return Err(node.unsupported(" with too few values"));
                }
                for (flow, to) in columns.flows.iter_mut().zip(fills.iter().cycle()) {
                    self.inputs.fill(flow, from.clone(), to.clone())?;
                }
            }
            ("Scaler", _) => {
                self.each(node, &mut columns, true, &[0.0], |_| Step::Single)?;
                self.each(node, &mut columns, true, &node.numbers("offset")?, |offset| {
                    Step::Add(-offset)
                })?;
                self.each(node, &mut columns, true, &node.numbers("scale")?, Step::Multiply)?;
                // That is how a MaxAbsScaler is written.
                if node.numbers("offset")?.iter().all(|&offset| offset == 0.0) {
                    self.inputs.reveal(&mut columns.flows, Trace::Scale)?;
                }
            }
            ("Add", Some(terms)) => {
                self.each(node, &mut columns, first.single, &terms.numbers, Step::Add)?
            }
            ("Sub", Some(terms)) => {
                self.each(node, &mut columns, first.single, &terms.numbers, |term| {
                    Step::Add(-term)
                })?
            }
            ("Mul", Some(factors)) => {
                self.each(node, &mut columns, first.single, &factors.numbers, Step::Multiply)?;
                // That is how a MinMaxScaler begins.
                self.inputs.reveal(&mut columns.flows, Trace::Scale)?
            }
            ("Div", Some(divisors)) => {
                self.each(node, &mut columns, first.single, &divisors.numbers, Step::Divide)?
            }
            ("OneHotEncoder", _) => columns = self.one_hot(node, columns)?,
            ("LabelEncoder", _) => self.relabel(node, &mut columns)?,
            _ => return Err(node.unsupported("")),
        }
        Ok(columns)
    }

    /// skl2onnx writes `Where(Cast(LabelEncoder(column)), LabelEncoder(0), column)`. The first encoder
    /// gives 1 for the missing text, and the second gives the fill.
    pub(super) fn impute_text(
        &mut self,
        node: &Node,
        makers: &HashMap<&str, &Node>,
    ) -> Result<Symbol> {
        let maker = |name: Option<&&str>, operator: &str| {
            makers.get(*name?).filter(|maker| maker.operator == operator)
        };
        let test = maker(node.inputs.first(), "Cast")
            .and_then(|cast| maker(cast.inputs.first(), "LabelEncoder"));
        let (test, fill) = (
            test.filter(|test| test.inputs.first() == node.inputs.get(2)),
            maker(node.inputs.get(1), "LabelEncoder"),
        );
        let (Some(test), Some(fill), Some(Symbol::Columns(given))) =
            (test, fill, node.inputs.get(2).and_then(|name| self.symbols.get(name)).cloned())
        else {
            return Err(node.unsupported(""));
        };
        let (&[from], &[to]) =
            (&test.texts("keys_strings")?[..], &fill.texts("values_strings")?[..])
        else {
            return Err(node.unsupported(""));
        };
        if test.numbers("values_int64s")? != [1.0]
            || test.number("default_int64", -1.0)? != 0.0
            || fill.text("default_string")? != to
        {
            return Err(node.unsupported(""));
        }
        let (mut columns, from) = (
            self.copy(&given)?,
            if from.is_empty() { Datum::Missing } else { Datum::Text(from.to_owned()) },
        );
        columns.flows.iter_mut().try_for_each(|flow| {
            self.inputs.fill(flow, from.clone(), Datum::Text(to.to_owned()))
        })?;
        Ok(Symbol::Columns(columns.into()))
    }

    pub(super) fn copy(&mut self, columns: &Columns) -> Result<Columns> {
        Ok(Columns {
            flows: self.inputs.pick_each(&columns.flows, 0..columns.flows.len())?,
            single: columns.single,
        })
    }

    /// One step on every column, with one of `numbers` for each, or the same for all.
    fn each(
        &mut self,
        node: &Node,
        columns: &mut Columns,
        single: bool,
        numbers: &[f64],
        step: fn(f64) -> Step,
    ) -> Result<()> {
        if numbers.len() != 1 && numbers.len() != columns.flows.len() {
            return Err(node.unsupported(" with a constant of that shape"));
        }
        columns.single = single;
        for (flow, &number) in columns.flows.iter_mut().zip(numbers.iter().cycle()) {
            self.inputs.step(flow, step(number))?;
            if single && step(number) != Step::Single {
                self.inputs.step(flow, Step::Single)?;
            }
        }
        Ok(())
    }

    fn one_hot(&mut self, node: &Node, columns: Columns) -> Result<Columns> {
        let categories = node.data(&["cats_strings", "cats_int64s"])?;
        let entries: Vec<_> = categories
            .into_iter()
            .zip(0..)
            .map(|(category, number)| (category, f64::from(number)))
            .collect();
        let unknown = if node.number("zeros", 1.0)? == 0.0 {
            Unknown::Rejected
        } else {
            Unknown::Becomes(-1.0)
        };
        let mut flows = Vec::new();
        for mut flow in columns.flows {
            if columns.single {
                self.inputs.step(&mut flow, Step::Truncate)?;
            }
            flows.extend(self.inputs.one_hot(flow, &entries, unknown, 0..entries.len())?);
        }
        Ok(Columns { flows, single: true })
    }

    /// An ordinal encoder.
    fn relabel(&mut self, node: &Node, columns: &mut Columns) -> Result<()> {
        let keys = node.data(&["keys_strings", "keys_int64s", "keys_floats"])?;
        let numbers = node.numbers(if node.has("values_floats") {
            "values_floats"
        } else {
            "values_int64s"
        })?;
        if keys.is_empty() || keys.len() != numbers.len() {
            return Err(node.unsupported(" with those keys and values"));
        }
        let other = if node.has("values_floats") {
            node.number("default_float", 0.0)?
        } else {
            node.number("default_int64", -1.0)?
        };
        let entries: Vec<_> = keys.into_iter().zip(numbers).collect();
        columns.single = node.has("values_floats");
        columns
            .flows
            .iter_mut()
            .try_for_each(|flow| self.inputs.look_up(flow, &entries, Unknown::Becomes(other)))
    }
}

/// Whether a new shape leaves each patient's `width` values as one row.
pub fn keeps_rows(shape: &Tensor, width: usize) -> bool {
    match shape.numbers[..] {
        [-1.0 | 0.0, ref rest @ ..] => {
            rest.iter().product::<f64>() == width as f64 || rest == [-1.0]
        }
        _ => false,
    }
}
