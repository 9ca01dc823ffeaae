//! Nearest neighbours.

use std::collections::HashSet;

use ndarray::{Array2, Axis};

use super::matrix::matrix;
use super::{Fitted, Frame, Reader, class_count, unknown_option, unknown_value};
use crate::format::python::Value;
use crate::model::Link;
use crate::model::estimator::{Bounds, Estimator, Metric, Neighbours, Region};
use crate::words::say;
use crate::{Error, Result, limits};

fn malformed() -> Error {
    Error::damaged("its neighbours do not match their targets or their search tree")
}

impl Reader {
    pub(super) fn neighbours(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let by_distance = match model.find("weights")?.map(Value::as_text) {
            None | Some(Some("uniform")) => false,
            Some(Some("distance")) => true,
            _ => return Err(unknown_option(model, "a function of your own for its weights")),
        };
        let metric = metric(model, frame.flows.len())?;
        let rows = matrix(model.get("_fit_X")?)?;
        let targets = targets(model)?;
        let count = model.get("n_neighbors")?.count()?;
        if rows.dim() != (targets.nrows(), frame.flows.len())
            || !(1..=rows.nrows()).contains(&count)
        {
            return Err(malformed());
        }
        let (order, regions) = match model.find("_tree")? {
            Some(tree) => search_tree(tree, rows.dim())?,
            None => ((0..rows.nrows()).collect(), Vec::new()),
        };
        let note = say!(model_file_tied_neighbours);
        if regions.is_empty() && is_coarse(&rows) && !self.source.notes.contains(&note) {
            self.source.notes.push(note);
        }
        let rows = rows.select(Axis(0), &order);
        let targets = targets.select(Axis(0), &order);
        let neighbours = Neighbours::new(rows, targets, count, metric, by_distance, regions);
        let fitted =
            self.fitted(model, frame, Estimator::Neighbours(neighbours), Link::Identity)?;
        Ok(fitted.without_decision())
    }
}

/// Whether every column repeats its values often, so that rows may well be equally near.
fn is_coarse(rows: &Array2<f64>) -> bool {
    rows.columns().into_iter().all(|column| {
        let distinct: HashSet<_> = column.iter().map(|value| value.to_bits()).collect();
        distinct.len() * 4 <= column.len()
    })
}

/// `[row][output]`. A classifier's are 1 for a row's class.
fn targets(model: Value) -> Result<Array2<f64>> {
    let saved = model.get("_y")?;
    let Some(classes) = class_count(model)? else {
        let outputs = saved.shape().and_then(|shape| shape.get(1).copied()).unwrap_or(1);
        let values = saved.numbers()?;
        let shape = (values.len().checked_div(outputs).ok_or_else(malformed)?, outputs);
        return Array2::from_shape_vec(shape, values).map_err(|_| malformed());
    };
    let codes = saved.indexes()?;
    let skipped = usize::from(classes == 2);
    saved.spend(limits::CELLS.check_product(&[codes.len(), classes])? / 8)?;
    let is_of_class = |(row, output): (usize, usize)| f64::from(codes[row] == output + skipped);
    Ok(Array2::from_shape_fn((codes.len(), classes - skipped), is_of_class))
}

fn metric(model: Value, columns: usize) -> Result<Metric> {
    let name = model.option("effective_metric_")?;
    let settings = model.get("effective_metric_params_")?;
    let for_columns = |setting: Value| match setting.numbers()? {
        numbers if numbers.len() == columns => Ok(numbers),
        _ => Err(malformed()),
    };
    let weights = settings.find("w")?.map(for_columns).transpose()?;
    Ok(match name {
        "minkowski" | "p" => match settings.find("p")?.map_or(Ok(2.0), Value::number)? {
            power if power > 0.0 && power.is_finite() => {
                Metric::Minkowski { power, weights: weights.unwrap_or_else(|| vec![1.0; columns]) }
            }
            _ => return Err(unknown_option(model, "that p")),
        },
        _ if weights.is_some() => return Err(unknown_option(model, "weights in that metric")),
        "euclidean" | "l2" => Metric::Euclidean,
        "sqeuclidean" => Metric::SquaredEuclidean,
        "manhattan" | "cityblock" | "l1" => Metric::Manhattan,
        "chebyshev" | "infinity" => Metric::Chebyshev,
        "cosine" => Metric::Cosine,
        "hamming" => Metric::Hamming,
        "canberra" => Metric::Canberra,
        "braycurtis" => Metric::BrayCurtis,
        "seuclidean" => {
            let weights = for_columns(settings.get("V")?)?.into_iter().map(f64::recip).collect();
            Metric::Minkowski { power: 2.0, weights }
        }
        "" => return Err(unknown_option(model, "a function of your own for its metric")),
        other => return Err(unknown_value(model, "metric", other)),
    })
}

/// A k-d tree's or a ball tree's order of the rows, and its regions in that order.
fn search_tree(tree: Value, (rows, columns): (usize, usize)) -> Result<(Vec<usize>, Vec<Region>)> {
    let [_, order, nodes, bounds, ..] = tree.state().ok_or_else(malformed)?.items()?[..] else {
        return Err(malformed());
    };
    let order = order.indexes()?;
    let nodes = nodes.array()?;
    let (starts, ends) = (nodes.field("idx_start")?, nodes.field("idx_end")?);
    let (are_leaves, radii) = (nodes.field("is_leaf")?, nodes.field("radius")?);
    let count = starts.len();
    // `[lowest and highest, or centre][node][column]`
    let is_box = bounds.shape() == Some(vec![2, count, columns]);
    let is_ball = bounds.shape() == Some(vec![1, count, columns]);
    if !(is_box || is_ball) || order.len() != rows || order.iter().any(|&row| row >= rows) {
        return Err(malformed());
    }
    let bounds = bounds.numbers()?;
    let side = |side: usize, node: usize| &bounds[(side * count + node) * columns..][..columns];
    let mut regions = Vec::new();
    let mut in_leaves = 0;
    for node in 0..count {
        let own = (are_leaves[node] != 0.0).then(|| starts[node] as usize..ends[node] as usize);
        if let Some(own) = &own {
            if own.start > own.end || own.end > rows || in_leaves + own.len() > rows {
                return Err(malformed());
            }
            in_leaves += own.len();
        }
        let bounds = if is_box {
            Bounds::Box(side(0, node).iter().zip(side(1, node)).map(|(&a, &b)| [a, b]).collect())
        } else {
            Bounds::Ball { centre: side(0, node).to_vec(), radius: radii[node] }
        };
        regions.push(Region { bounds, rows: own });
    }
    Ok((order, regions))
}
