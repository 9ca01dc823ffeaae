//! caret's `preProcess`, whose methods apply in a fixed order.

use std::collections::{HashMap, HashSet};

use ndarray::Array2;

use super::{APART, selected};
use crate::error::quoted;
use crate::format::Datum;
use crate::format::r::Value;
use crate::model::encoder::{Step, Trace};
use crate::model::imputer::{Donors, Imputer};
use crate::model::read::inputs::Flow;
use crate::model::read::item;
use crate::model::read::r::{Column, Frame, Reader};
use crate::{Error, Result};

const METHODS: &[&str] = &[
    "remove",
    "ignore",
    "keep",
    "BoxCox",
    "YeoJohnson",
    "range",
    "center",
    "scale",
    "knnImpute",
    "bagImpute",
    "medianImpute",
    "pca",
];

/// The columns that one of its methods applies to.
fn subjects<'a>(saved: Value<'a>, method: &str) -> Result<Vec<&'a str>> {
    saved.find_at(&["method", method]).map_or(Ok(Vec::new()), Value::texts)
}

/// Every column that it was given, though not in their order.
pub fn columns(saved: Value<'_>) -> Result<Vec<&str>> {
    let mut names = Vec::new();
    for method in METHODS {
        names.extend(subjects(saved, method)?);
    }
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    Ok(names)
}

fn check(saved: Value) -> Result<()> {
    let methods = saved.get("method")?;
    if !methods.is_list() {
        let cause = "This preProcess is from before caret 6.0-58.";
        return Err(Error::Unsupported(format!("{cause} {APART}")));
    }
    let is_unknown = |(name, columns): &(&str, Value)| !METHODS.contains(name) && columns.len() > 0;
    let wildcard = ["PCA", "ICA"]
        .iter()
        .filter_map(|kind| saved.find_at(&["wildcards", kind]))
        .find(|it| it.len() > 0);
    let unknown = methods.entries()?.into_iter().find(is_unknown).map(|(name, _)| name);
    match unknown.or(wildcard.map(|_| "spatialSign")) {
        Some(name) => Err(Error::Unsupported(format!(
            "Bedside does not read {} in caret's preProcess. {APART}",
            quoted(name)
        ))),
        None => Ok(()),
    }
}

impl Reader<'_> {
    pub fn pre_process(&mut self, saved: Value, mut frame: Frame) -> Result<Frame> {
        check(saved)?;
        let removed: HashSet<_> = subjects(saved, "remove")?.into_iter().collect();
        frame.retain(|name| !removed.contains(name));
        self.unskew(saved, &mut frame)?;
        self.put_in_range(saved, &mut frame)?;
        self.apply_method(saved, ["center", "mean"], &mut frame, Self::centre)?;
        self.apply_method(saved, ["scale", "std"], &mut frame, Self::divide)?;
        self.fill_from_neighbours(saved, &mut frame)?;
        let bagged = subjects(saved, "bagImpute")?;
        if !bagged.is_empty() {
            self.leave_unfilled(&frame, &bagged, "bagImpute")?;
        }
        if let Some(medians) = saved.find("median") {
            self.change_each(&mut frame, medians, Self::fill)?;
        }
        self.principal_components(saved, frame)
    }

    /// `statistic` has a number for each of the columns of `method`.
    fn apply_method(
        &mut self,
        saved: Value,
        [method, statistic]: [&str; 2],
        frame: &mut Frame,
        change: fn(&mut Self, &mut Flow, f64) -> Result<()>,
    ) -> Result<()> {
        let numbers = saved.find(statistic).map_or(Ok(Vec::new()), Value::numbers)?;
        for (place, name) in subjects(saved, method)?.into_iter().enumerate() {
            let number = item(&numbers, place, statistic)?;
            self.change(frame, name, |reader, flow| change(reader, flow, number))?;
        }
        Ok(())
    }

    fn unskew(&mut self, saved: Value, frame: &mut Frame) -> Result<()> {
        for (name, fit) in saved.find("bc").map_or(Ok(Vec::new()), Value::entries)? {
            let power = fit.get("lambda")?.number()?;
            let fudge = fit.find("fudge").map_or(Ok(0.0), Value::number)?;
            let is_near = |limit: f64| power < limit + fudge && power > limit - fudge;
            if is_near(0.0) || !is_near(1.0) {
                let power = if is_near(0.0) { 0.0 } else { power };
                self.change(frame, name, |reader, flow| reader.box_cox(flow, power))?;
            }
        }
        match saved.find("yj") {
            // Early releases kept the whole of each fit.
            Some(fits) if fits.is_list() => {
                fits.entries()?.into_iter().try_for_each(|(name, fit)| {
                    let power = fit.find("lambda").unwrap_or(fit).number()?;
                    self.change(frame, name, |reader, flow| reader.yeo_johnson(flow, power))
                })
            }
            Some(powers) => self.change_each(frame, powers, Self::yeo_johnson),
            None => Ok(()),
        }
    }

    fn put_in_range(&mut self, saved: Value, frame: &mut Frame) -> Result<()> {
        let extremes = saved.find("ranges").map_or(Ok(Vec::new()), Value::numbers)?;
        let [low, high] = saved.find("rangeBounds").map_or(Ok(vec![0.0, 1.0]), Value::numbers)?[..]
        else {
            return Err(Error::damaged("its rangeBounds are not a pair"));
        };
        for (place, name) in subjects(saved, "range")?.into_iter().enumerate() {
            let (least, most) =
                (item(&extremes, 2 * place, "ranges")?, item(&extremes, 2 * place + 1, "ranges")?);
            let steps = [
                Step::Add(-least),
                Step::Divide((most - least) / (high - low)),
                Step::Add(low),
                Step::Reveals(Trace::Extremes([low, high])),
            ];
            self.change(frame, name, |reader, flow| reader.steps(flow, steps))?;
        }
        Ok(())
    }

    fn flows_of(&mut self, frame: &Frame, names: &[&str]) -> Result<Vec<Flow>> {
        self.matrix(Some(selected(frame, names)?), names)
    }

    /// `data` has the training patients who had no gap, already scaled.
    fn fill_from_neighbours(&mut self, saved: Value, frame: &mut Frame) -> Result<()> {
        let names = subjects(saved, "knnImpute")?;
        if names.is_empty() {
            return Ok(());
        }
        let (data, count) = (saved.get("data")?, saved.get("k")?.index()?);
        let (labels, columns): (Vec<_>, Vec<_>) = if data.is_list() {
            (data.names()?, data.items()?.into_iter().map(Value::numbers).collect::<Result<_>>()?)
        } else {
            (
                data.dimnames(1)?,
                data.matrix()?.columns().into_iter().map(|it| it.to_vec()).collect(),
            )
        };
        let columns: HashMap<_, _> = labels.into_iter().zip(&columns).collect();
        let misshapen = || Error::damaged("its neighbours do not fit their columns");
        let mut values = Vec::new();
        for name in &names {
            let column = columns.get(name).ok_or_else(misshapen)?;
            saved.spend(column.len())?;
            values.extend(column.iter());
        }
        let values = Array2::from_shape_vec((names.len(), values.len() / names.len()), values);
        let values = values
            .ok()
            .filter(|values| (1..=values.ncols()).contains(&count))
            .ok_or_else(misshapen)?;
        let imputer = Imputer::Neighbours(Donors::new(values, count, false));
        let flows = self.flows_of(frame, &names)?;
        for (name, flow) in
            names.into_iter().zip(self.inputs.impute(flows, &Datum::Missing, imputer)?)
        {
            frame.set(name, Column::Number(flow));
        }
        Ok(())
    }

    fn principal_components(&mut self, saved: Value, mut frame: Frame) -> Result<Frame> {
        let names = subjects(saved, "pca")?;
        if names.is_empty() {
            return Ok(frame);
        }
        let flows = self.flows_of(&frame, &names)?;
        let components = self.rotate(flows, saved.get("rotation")?.matrix()?, Vec::new())?;
        let mut mixed: HashSet<_> = names.into_iter().collect();
        for name in subjects(saved, "keep")? {
            mixed.remove(name);
        }
        frame.retain(|name| !mixed.contains(name));
        for (flow, number) in components.into_iter().zip(1..) {
            frame.set(format!("PC{number}"), Column::Number(flow));
        }
        Ok(frame)
    }
}
