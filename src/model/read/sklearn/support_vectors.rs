//! Support vector machines, as libsvm lays them out.

use super::matrix::matrix;
use super::members::{Asked, stepped};
use super::release::Release;
use super::{Fitted, Frame, Reader, class_count, unknown_option};
use crate::format::python::Value;
use crate::model::Link;
use crate::model::encoder::Step;
use crate::model::estimator::{Curve, Estimator, Kernel, Layer, Readout, SupportVectors};
use crate::model::function::Function;
use crate::schema::Quantity;
use crate::{Error, Result};

impl Reader {
    pub(super) fn support_vectors(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let kernel = kernel(model)?;
        let vectors = matrix(model.get("support_vectors_")?)?;
        let coefficients = matrix(model.get("_dual_coef_")?)?;
        let labelled = class_count(model)?;
        // A regression is laid out as two classes are.
        let classes = labelled.unwrap_or(2);
        if vectors.ncols() != frame.flows.len()
            || coefficients.dim() != (classes - 1, vectors.nrows())
        {
            return Err(Error::damaged("its support vectors do not match their coefficients"));
        }
        let weights = match classes {
            2 => coefficients.reversed_axes(),
            _ => SupportVectors::by_pair(
                &coefficients,
                &model.get_either("n_support_", "_n_support")?.indexes()?,
            )?,
        };
        let decisions = Layer::new(vectors.nrows(), weights, model.get("_intercept_")?.numbers()?)?;
        let readout = match labelled {
            Some(classes) => self.class_readout(model, classes)?,
            None => Readout::Value,
        };
        let quantity = match readout {
            Readout::Value => Quantity::Value,
            Readout::Scores => Quantity::Score,
            Readout::Probabilities(_) | Readout::Reordered(..) => Quantity::Probability,
        };
        let machine = SupportVectors::new(vectors, kernel, decisions, classes, readout);
        let fitted =
            self.fitted(model, frame, Estimator::SupportVectors(machine), Link::Identity)?;
        let mut fitted = fitted.giving(quantity);
        // Its `predict` counts the pairs' votes, without the fraction that would break a tie.
        if self.asked == Asked::Class && classes > 2 && !model.is_set("break_ties")? {
            fitted.pipeline = stepped(fitted.pipeline, &[Step::Function(Function::Round)]);
        }
        Ok(fitted)
    }

    fn class_readout(&self, model: Value, classes: usize) -> Result<Readout> {
        let slopes = model.find("_probA")?.or(model.find("probA_")?);
        let slopes = slopes.map_or(Ok(Vec::new()), Value::numbers)?;
        if !slopes.is_empty() && !self.asked.prefers_decision() {
            let offsets = model.get_either("probB_", "_probB")?.numbers()?;
            let curves = slopes.into_iter().zip(offsets).map(|(a, b)| Curve::Sigmoid { a, b });
            return Ok(Readout::Probabilities(curves.collect()));
        }
        if classes == 2 || self.asked == Asked::Class {
            return Ok(Readout::Scores);
        }
        if model.option("decision_function_shape")? != "ovr" {
            return Err(Error::Unsupported(
                "This SVC has decision_function_shape=\"ovo\", which scores pairs of classes. If \
                 nothing was fitted to those scores, set it to \"ovr\" and save the model again."
                    .to_owned(),
            ));
        }
        if Release::of(model)? < Release(0, 21) {
            let option =
                "several classes in release 0.20, whose scores depend on the other patients";
            return Err(unknown_option(model, option));
        }
        Ok(Readout::Scores)
    }
}

fn kernel(model: Value) -> Result<Kernel> {
    let gamma = model.get("_gamma")?.number()?;
    let offset = model.get("coef0")?.number()?;
    Ok(match model.option("kernel")? {
        "rbf" => Kernel::Gaussian { gamma },
        "linear" => Kernel::Polynomial { gamma: 1.0, offset: 0.0, degree: 1 },
        "poly" => {
            Kernel::Polynomial { gamma, offset, degree: model.get("degree")?.number()? as i32 }
        }
        "sigmoid" => Kernel::Sigmoid { gamma, offset },
        _ => return Err(unknown_option(model, "a kernel of its own")),
    })
}
