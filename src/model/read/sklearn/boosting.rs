//! Gradient boosting and AdaBoost.

use super::forest::ensemble;
use super::{Fitted, Frame, Reader, labels, ledger, release, unknown_option};
use crate::format::python::Value;
use crate::model::estimator::Estimator;
use crate::model::{Link, Pipeline};
use crate::{Error, Result, limits};

impl Reader<'_> {
    pub(super) fn gradient_boosting(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let link = match (labels(model)?.map(|labels| labels.len()), model.option("loss")?) {
            (None, "squared_error" | "absolute_error" | "huber" | "quantile" | "ls" | "lad") => {
                Link::Identity
            }
            (Some(2), "log_loss" | "deviance") => Link::LOGISTIC,
            (Some(2), "exponential") => Link::Logistic { slope: 2.0 },
            (Some(_), "log_loss" | "deviance") => Link::SOFTMAX,
            (_, other) => return Err(unknown_option(model, &format!("loss=\"{other}\""))),
        };
        let outputs = labels(model)?.filter(|_| link.is_shared()).map_or(1, |labels| labels.len());
        let (stages, rate) =
            (model.get("estimators_")?.items()?, model.get("learning_rate")?.number()?);
        let trees = ensemble(
            stages,
            intercepts(model, link, outputs)?,
            frame.flows.len(),
            |index, saved| Ok(vec![saved.build(index % outputs, |values| rate * values[0])?]),
        )?;
        self.fitted(model, frame, (trees, link), false)
    }

    pub(super) fn adaboost(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let (members, weights) =
            (model.get("estimators_")?.items()?, model.get("estimator_weights_")?.numbers()?);
        if members.is_empty() || members.len() > weights.len() {
            return Err(Error::damaged("its members do not match their weights"));
        }
        let (total, columns) = (weights.iter().sum::<f64>(), frame.flows.len());
        let Some(classes) = labels(model)?.map(|labels| labels.len()) else {
            let member = |(member, weight): (Value, f64)| {
                let tree = ensemble(vec![member], vec![0.0], columns, |_, saved| {
                    Ok(vec![saved.build(0, |values| values[0])?])
                })?;
                Ok((weight, Pipeline::new(tree, Link::Identity)))
            };
            limits::TREES.check(members.len())?;
            let median = Estimator::Median(
                members.into_iter().zip(weights).map(member).collect::<Result<_>>()?,
            );
            return self.fitted(model, frame, (median, Link::Identity), false);
        };
        let (others, is_real) = (classes as f64 - 1.0, model.option("algorithm")? == "SAMME.R");
        let against = match release(model)? {
            [1, 3] if !is_real => {
                return Err(unknown_option(
                    model,
                    "SAMME in release 1.3, whose scores changed between its patches",
                ));
            }
            earlier if earlier < [1, 3] => 0.0,
            _ => -1.0 / others,
        };
        let score = |index: usize, values: &[f64], class: usize| {
            if is_real {
                let log = |value: &f64| (value / values.iter().sum::<f64>()).max(f64::EPSILON).ln();
                return others
                    * (log(&values[class]) - values.iter().map(log).sum::<f64>() / classes as f64)
                    / total;
            }
            let winner = (0..classes).min_by(|&a, &b| values[b].total_cmp(&values[a]));
            weights[index] / total * if winner == Some(class) { 1.0 } else { against }
        };
        let (outputs, link) = if classes == 2 {
            (1, Link::LOGISTIC)
        } else {
            (classes, Link::Softmax { slope: 1.0 / others })
        };
        let trees = ensemble(members, vec![0.0; outputs], columns, |index, saved| match classes {
            _ if saved.width != classes => Err(Error::damaged("a tree does not know every class")),
            2 => Ok(vec![
                saved.build(0, |values| score(index, values, 1) - score(index, values, 0))?,
            ]),
            _ => (0..classes).map(|k| saved.build(k, |values| score(index, values, k))).collect(),
        })?;
        self.fitted(model, frame, (trees, link), false)
    }
}

/// The margins that boosting starts from.
fn intercepts(model: Value, link: Link, outputs: usize) -> Result<Vec<f64>> {
    let start = model.get("init_")?;
    let intercepts = match (start.package_and_class(), link) {
        _ if start.as_text() == Some("zero") => vec![0.0; outputs],
        (("sklearn", "DummyRegressor"), Link::Identity) => start.get("constant_")?.numbers()?,
        (("sklearn", "DummyClassifier"), _) if start.option("strategy")? == "prior" => {
            let logs: Vec<_> =
                start.get("class_prior_")?.numbers()?.into_iter().map(f64::ln).collect();
            // Since 1.4 they are centred, which changes margins and not probabilities.
            let centre = if release(model)? >= [1, 4] {
                logs.iter().sum::<f64>() / logs.len() as f64
            } else {
                0.0
            };
            match (link, &logs[..]) {
                (Link::Logistic { slope }, [no, yes]) => vec![(yes - no) / slope],
                _ => logs.iter().map(|log| log - centre).collect(),
            }
        }
        _ => return Err(unknown_option(model, "its own init estimator")),
    };
    if start.class().is_some() {
        ledger::check(start)?;
    }
    if intercepts.len() == outputs {
        Ok(intercepts)
    } else {
        Err(Error::damaged("its starting scores do not match its outputs"))
    }
}
