//! The operators that prepare columns.

use super::document::{Node, Tensor};
use super::element::Element;
use super::outputs::Makers;
use super::{Graph, Symbol};
use crate::format::Datum;
use crate::model::encoder::{Step, Trace};
use crate::model::read::inputs::{Flow, Unknown};
use crate::{Result, limits};

/// A tensor with a row for each patient, flattened.
pub struct Columns {
    pub flows: Vec<Flow>,
    /// Integers are truncated only when they are used, so that a raw column can still turn out to be a category.
    pub element: Element,
    /// Without the first axis, which is the patients'.
    pub shape: Vec<usize>,
}

impl Columns {
    /// The place in `shape` of a node's axis, if no earlier axis divides the columns.
    fn outer_axis(&self, axis: f64) -> Option<usize> {
        let place = if axis < 0.0 { axis + self.shape.len() as f64 } else { axis - 1.0 };
        let place = usize::try_from(place as i64).ok()?;
        let is_outer =
            place < self.shape.len() && self.shape[..place].iter().all(|&length| length == 1);
        is_outer.then_some(place)
    }

    /// The same, if no later axis does either.
    fn axis(&self, axis: f64) -> Option<usize> {
        self.outer_axis(axis).filter(|&place| self.shape[place] == self.flows.len())
    }
}

impl Graph<'_> {
    pub(super) fn transform(&mut self, node: &Node, given: &[Symbol]) -> Result<Columns> {
        let (first, rest) = match given {
            [Symbol::Constant(_), Symbol::Columns(first)]
                if ["Add", "Mul"].contains(&node.operator) =>
            {
                (first, &given[..1])
            }
            [Symbol::Columns(first), rest @ ..] => (first, rest),
            _ => return Err(node.unsupported("")),
        };
        let mut columns = self.copy(first)?;
        let constant = if let [Symbol::Constant(tensor)] = rest { Some(&**tensor) } else { None };
        let across = || node.unsupported(" along that axis");
        match (node.operator, constant) {
            ("Cast", _) => self.cast(node, &mut columns, node.cast_type()?)?,
            ("Flatten", _) if node.number("axis", 1.0)? == 1.0 => {
                columns.shape = vec![first.flows.len()]
            }
            ("Reshape", Some(shape)) => {
                columns.shape = reshaped(shape, first.flows.len())
                    .ok_or_else(|| node.unsupported(" to that shape"))?
            }
            ("Concat", _) => {
                let axis = node.number("axis", 0.0)?;
                let place = first.outer_axis(axis).ok_or_else(across)?;
                for symbol in rest {
                    let Symbol::Columns(more) = symbol else {
                        return Err(node.unsupported(" with a constant"));
                    };
                    let own = more.outer_axis(axis).ok_or_else(across)?;
                    columns.flows.extend(self.copy(more)?.flows);
                    columns.shape[place] += more.shape[own];
                }
            }
            ("ArrayFeatureExtractor" | "Gather", Some(indexes)) => {
                let is_gather = node.operator == "Gather";
                let axis = if is_gather { node.number("axis", 0.0)? } else { -1.0 };
                let place = first.axis(axis).ok_or_else(across)?;
                let width = first.flows.len() as f64;
                let index = |&index: &f64| {
                    (if index < 0.0 { index + width } else { index }) as i64 as usize
                };
                columns.flows =
                    self.inputs.pick_each(&first.flows, indexes.numbers.iter().map(index))?;
                let axes =
                    if is_gather { indexes.shape.clone() } else { vec![columns.flows.len()] };
                columns.shape.splice(place..=place, axes);
                limits::NESTING.check(columns.shape.len())?;
            }
            ("Imputer", _) => self.impute(node, &mut columns)?,
            ("Scaler", _) => {
                let offsets = node.numbers("offset")?;
                // The difference is taken in the input's own precision, and only the product is float.
                if columns.element != Element::Double {
                    self.cast(node, &mut columns, Element::Float)?;
                }
                self.each(node, &mut columns, &offsets, |offset| Step::Add(-offset))?;
                self.each(node, &mut columns, &node.numbers("scale")?, Step::Multiply)?;
                if columns.element == Element::Double {
                    self.cast(node, &mut columns, Element::Float)?;
                }
                // That is how a MaxAbsScaler is written.
                if offsets.iter().all(|&offset| offset == 0.0) {
                    self.inputs.reveal(&mut columns.flows, Trace::Scale)?;
                }
            }
            ("Add" | "Sub" | "Mul" | "Div", Some(constant)) => {
                let numbers = constant
                    .row(first.shape.len() + 1)
                    .filter(|numbers| numbers.len() == 1 || first.axis(-1.0).is_some());
                let numbers =
                    numbers.ok_or_else(|| node.unsupported(" with a constant of that shape"))?;
                let step = match node.operator {
                    "Add" => Step::Add,
                    "Sub" => |term: f64| Step::Add(-term),
                    "Mul" => Step::Multiply,
                    _ => Step::Divide,
                };
                self.each(node, &mut columns, numbers, step)?;
                // That is how a MinMaxScaler begins.
                if node.operator == "Mul" {
                    self.inputs.reveal(&mut columns.flows, Trace::Scale)?;
                }
            }
            ("OneHotEncoder", _) => columns = self.one_hot(node, columns)?,
            ("LabelEncoder", _) => self.relabel(node, &mut columns)?,
            _ => return Err(node.unsupported("")),
        }
        Ok(columns)
    }

    fn cast(&mut self, node: &Node, columns: &mut Columns, to: Element) -> Result<()> {
        match (columns.element, to) {
            (from, to) if from == to => return Ok(()),
            (Element::Integer, Element::Text) => self.truncate_derived(columns)?,
            // Runtimes differ in how they spell a fraction.
            (_, Element::Text) => return Err(node.unsupported(" from a float to a string")),
            // An integer cannot be missing.
            (_, Element::Integer) => self.inputs.refuse_missing(&mut columns.flows)?,
            (_, Element::Float | Element::Double) => self.truncate(columns)?,
        }
        columns.element = to;
        self.round(columns)
    }

    /// Makes a tensor of floats hold what `f32` can.
    pub(super) fn round(&mut self, columns: &mut Columns) -> Result<()> {
        let is_single = columns.element == Element::Float;
        columns
            .flows
            .iter_mut()
            .filter(|_| is_single)
            .try_for_each(|flow| self.inputs.step(flow, Step::Single))
    }

    /// Makes a tensor of integers hold whole numbers.
    pub(super) fn truncate(&mut self, columns: &mut Columns) -> Result<()> {
        let is_whole = columns.element == Element::Integer;
        columns
            .flows
            .iter_mut()
            .filter(|_| is_whole)
            .try_for_each(|flow| self.inputs.step(flow, Step::Truncate))
    }

    /// Before a look-up. That makes a raw column a category, which takes no fractions anyway.
    fn truncate_derived(&mut self, columns: &mut Columns) -> Result<()> {
        let is_whole = columns.element == Element::Integer;
        let mut derived = columns.flows.iter_mut().filter(|flow| is_whole && !flow.is_raw());
        derived.try_for_each(|flow| self.inputs.step(flow, Step::Truncate))
    }

    fn impute(&mut self, node: &Node, columns: &mut Columns) -> Result<()> {
        let (replaced, fills) = match columns.element {
            Element::Integer => ("replaced_value_int64", "imputed_value_int64s"),
            _ => ("replaced_value_float", "imputed_value_floats"),
        };
        let from = Datum::number(node.number(replaced, 0.0)?);
        let fills = node.data(&[fills])?;
        if fills.len() != 1 && fills.len() != columns.flows.len() {
            return Err(node.unsupported(" with too few values"));
        }
        self.truncate_derived(columns)?;
        let mut filled = columns.flows.iter_mut().zip(fills.iter().cycle());
        filled.try_for_each(|(flow, to)| self.inputs.fill(flow, from.clone(), to.clone()))
    }

    /// skl2onnx writes `Where(Cast(LabelEncoder(column)), LabelEncoder(0), column)`. The first encoder
    /// gives 1 for the missing text, and the second gives the fill.
    pub(super) fn impute_text(&mut self, node: &Node, makers: &Makers) -> Result<Symbol> {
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
            element: columns.element,
            shape: columns.shape.clone(),
        })
    }

    /// One step on every column, with one of `numbers` for each, or the same for all.
    fn each(
        &mut self,
        node: &Node,
        columns: &mut Columns,
        numbers: &[f64],
        step: fn(f64) -> Step,
    ) -> Result<()> {
        if numbers.len() != 1 && numbers.len() != columns.flows.len() {
            return Err(node.unsupported(" with a constant of that shape"));
        }
        self.truncate(columns)?;
        for (flow, &number) in columns.flows.iter_mut().zip(numbers.iter().cycle()) {
            self.inputs.step(flow, step(number))?;
        }
        self.round(columns)
    }

    fn one_hot(&mut self, node: &Node, mut columns: Columns) -> Result<Columns> {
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
        // It takes a float as an integer.
        if columns.element != Element::Text {
            columns.element = Element::Integer;
        }
        self.truncate_derived(&mut columns)?;
        let mut flows = Vec::new();
        for flow in columns.flows {
            flows.extend(self.inputs.one_hot(flow, &entries, unknown, 0..entries.len())?);
        }
        columns.shape.push(entries.len());
        limits::NESTING.check(columns.shape.len())?;
        Ok(Columns { flows, element: Element::Float, shape: columns.shape })
    }

    /// An ordinal encoder.
    fn relabel(&mut self, node: &Node, columns: &mut Columns) -> Result<()> {
        let keys = node.data(&["keys_strings", "keys_int64s", "keys_floats"])?;
        let (element, numbers, other) = match node.has("values_floats") {
            true => {
                (Element::Float, node.numbers("values_floats")?, node.number("default_float", 0.0)?)
            }
            false => (
                Element::Integer,
                node.numbers("values_int64s")?,
                node.number("default_int64", -1.0)?,
            ),
        };
        if keys.is_empty() || keys.len() != numbers.len() {
            return Err(node.unsupported(" with those keys and values"));
        }
        let entries: Vec<_> = keys.into_iter().zip(numbers).collect();
        self.truncate_derived(columns)?;
        columns.element = element;
        columns
            .flows
            .iter_mut()
            .try_for_each(|flow| self.inputs.look_up(flow, &entries, Unknown::Becomes(other)))
    }
}

/// The axes after the first, if a new shape leaves each patient's `width` values as one row.
pub fn reshaped(shape: &Tensor, width: usize) -> Option<Vec<usize>> {
    match shape.numbers[..] {
        [0.0, -1.0] => Some(vec![width]),
        [-1.0 | 0.0, ref rest @ ..]
            if rest.iter().all(|&length| length >= 1.0)
                && rest.iter().product::<f64>() == width as f64 =>
        {
            Some(rest.iter().map(|&length| length as usize).collect())
        }
        _ => None,
    }
}
