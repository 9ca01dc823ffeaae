//! Support vector machines that rank patients, or that fit the logarithm of their times.

use ndarray::{Array1, Axis};

use super::super::unknown_option;
use super::linear::{last_number, linear};
use super::{Fitted, Frame, Meaning, Reader};
use crate::format::python::Value;
use crate::model::estimator::{Estimator, Kernel, Layer, Readout, SupportVectors};
use crate::{Error, Result};

impl Reader {
    pub(in super::super) fn survival_machine(
        &mut self,
        model: Value,
        frame: Frame,
    ) -> Result<Fitted> {
        let only_ranks = model.find("rank_ratio")?.map_or(Ok(1.0), Value::number)? == 1.0;
        // It is fitted to rank by time, and turned round to give a risk.
        let (sign, meaning) =
            if only_ranks { (-1.0, Meaning::Risk) } else { (1.0, Meaning::LogTime) };
        let weights = Array1::from(model.get("coef_")?.numbers()?) * sign;
        let intercept = sign * last_number(model, "intercept_")?;
        let estimator = match model.find("fit_X_")?.or(model.find("X_fit_")?) {
            Some(rows) => with_kernel(model, rows, &frame, weights, intercept)?,
            None => linear(&frame, weights.to_vec(), intercept)?,
        };
        self.survival_model(model, frame, estimator, meaning)
    }
}

/// `weights` are those of the training `rows`.
fn with_kernel(
    model: Value,
    rows: Value,
    frame: &Frame,
    weights: Array1<f64>,
    intercept: f64,
) -> Result<Estimator> {
    let columns = frame.flows.len();
    let gamma = model.find("gamma")?.map_or(Ok(1.0 / columns as f64), Value::number)?;
    let offset = last_number(model, "coef0")?;
    let kernel = match model.option("kernel")? {
        "linear" => None,
        "rbf" => Some(Kernel::Gaussian { gamma }),
        "laplacian" => Some(Kernel::Laplacian { gamma }),
        "cosine" => Some(Kernel::Cosine),
        "sigmoid" => Some(Kernel::Sigmoid { gamma, offset }),
        "poly" | "polynomial" => {
            let degree = model.get("degree")?.count()?.min(i32::MAX as usize) as i32;
            Some(Kernel::Polynomial { gamma, offset, degree })
        }
        "" => return Err(unknown_option(model, "a kernel of its own")),
        other => return Err(unknown_option(model, &format!("kernel=\"{other}\""))),
    };
    let vectors = rows.array()?.matrix()?;
    if vectors.dim() != (weights.len(), columns) {
        return Err(Error::damaged("its support vectors do not match their coefficients"));
    }
    // A linear kernel needs no training rows, and so stays additive.
    let Some(kernel) = kernel else {
        return linear(frame, weights.dot(&vectors).to_vec(), intercept);
    };
    let decisions = Layer::new(vectors.nrows(), weights.insert_axis(Axis(1)), vec![intercept])?;
    let readout = Readout::Value;
    Ok(Estimator::SupportVectors(SupportVectors::new(vectors, kernel, decisions, 2, readout)))
}
