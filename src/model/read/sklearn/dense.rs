//! Estimators that are matrices of weights: linear models, perceptrons and support vector machines.

use ndarray::{Array2, s};

use super::{Fitted, Frame, Reader, labels, release, unknown_option};
use crate::format::python::Value;
use crate::model::Link;
use crate::model::estimator::{
    Activation, Curve, Estimator, Kernel, Layer, Readout, SupportVectors,
};
use crate::schema::Quantity;
use crate::{Error, Result, limits};

pub fn is_linear(class: &str) -> bool {
    const LINEAR: [&str; 17] = [
        "LogisticRegression",
        "LinearRegression",
        "Ridge",
        "Lasso",
        "ElasticNet",
        "BayesianRidge",
        "HuberRegressor",
        "QuantileRegressor",
        "PoissonRegressor",
        "GammaRegressor",
        "TweedieRegressor",
        "SGDClassifier",
        "SGDRegressor",
        "RidgeClassifier",
        "LinearSVC",
        "LinearSVR",
        "LinearDiscriminantAnalysis",
    ];
    LINEAR.contains(&class.trim_end_matches("CV"))
}

impl Reader<'_> {
    pub(super) fn linear(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let weights = matrix(model.get("coef_")?)?.reversed_axes();
        let (mut biases, outputs) = (model.get("intercept_")?.numbers()?, weights.ncols());
        if let [shared] = biases[..] {
            biases = vec![shared; outputs];
        }
        let probability =
            |several| (if outputs == 1 { Link::LOGISTIC } else { several }, Quantity::Probability);
        let (link, quantity) = match model.class_name().unwrap_or_default().trim_end_matches("CV") {
            "LogisticRegression" => match model.option("multi_class")? {
                // Two classes are then scored as -margin and +margin.
                "multinomial" if outputs == 1 => {
                    (Link::Logistic { slope: 2.0 }, Quantity::Probability)
                }
                "ovr" | "warn" => probability(Link::SharedLogistic),
                "auto" | "deprecated" if fits_each_class(model)? => {
                    probability(Link::SharedLogistic)
                }
                "multinomial" | "auto" | "deprecated" | "" => probability(Link::SOFTMAX),
                other => return Err(unknown_option(model, &format!("multi_class=\"{other}\""))),
            },
            "LinearDiscriminantAnalysis" => probability(Link::SOFTMAX),
            "SGDClassifier" => match model.option("loss")? {
                "log_loss" | "log" => probability(Link::SharedLogistic),
                "hinge"
                | "squared_hinge"
                | "perceptron"
                | "squared_error"
                | "squared_loss"
                | "huber"
                | "epsilon_insensitive"
                | "squared_epsilon_insensitive" => (Link::Identity, Quantity::Score),
                "modified_huber" if self.feeds_calibration => (Link::Identity, Quantity::Score),
                other => return Err(unknown_option(model, &format!("loss=\"{other}\""))),
            },
            "RidgeClassifier" | "LinearSVC" => (Link::Identity, Quantity::Score),
            "PoissonRegressor" => (Link::Exp, Quantity::Count),
            "GammaRegressor" => (Link::Exp, Quantity::Value),
            "TweedieRegressor" => {
                match (model.option("link")?, model.get("power")?.number()? > 0.0) {
                    ("log", _) | ("auto", true) => (Link::Exp, Quantity::Value),
                    ("identity" | "auto", _) => (Link::Identity, Quantity::Value),
                    _ => return Err(unknown_option(model, "that link")),
                }
            }
            _ => (Link::Identity, Quantity::Value),
        };
        let layer = Layer::new(frame.flows.len(), weights, biases)?;
        Ok(self
            .fitted(model, frame, (Estimator::Network(vec![layer]), link), false)?
            .giving(quantity))
    }

    /// The last activation is part of the network, so a classifier's margin is its probability.
    pub(super) fn network(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let (weights, biases) = (model.get("coefs_")?.items()?, model.get("intercepts_")?.items()?);
        let hidden = match model.option("activation")? {
            "identity" => Activation::Identity,
            "relu" => Activation::Relu,
            "tanh" => Activation::Tanh,
            "logistic" => Activation::Logistic,
            other => return Err(unknown_option(model, &format!("activation=\"{other}\""))),
        };
        let (mut layers, mut width) = (Vec::new(), frame.flows.len());
        for (weights, biases) in weights.into_iter().zip(biases) {
            let layer = Layer::new(width, matrix(weights)?, biases.numbers()?)?;
            width = layer.biases.len();
            layers.push(Layer { activation: hidden, ..layer });
        }
        layers.last_mut().ok_or_else(|| Error::damaged("its network has no layers"))?.activation =
            Activation::Identity;
        let link = match model.option("out_activation_")? {
            "identity" => Link::Identity,
            "logistic" if width == 1 => Link::LOGISTIC,
            "softmax" => Link::SOFTMAX,
            "exp" => Link::Exp,
            _ => return Err(unknown_option(model, "several labels for each patient")),
        };
        let mut fitted = self.fitted(model, frame, (Estimator::Network(layers), link), false)?;
        fitted.pipeline = fitted.pipeline.without_margin();
        Ok(fitted)
    }

    pub(super) fn support_vectors(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let (gamma, offset) = (model.get("_gamma")?.number()?, model.get("coef0")?.number()?);
        let kernel = match model.option("kernel")? {
            "rbf" => Kernel::Gaussian { gamma },
            "linear" => Kernel::Polynomial { gamma: 1.0, offset: 0.0, degree: 1 },
            "poly" => {
                Kernel::Polynomial { gamma, offset, degree: model.get("degree")?.number()? as i32 }
            }
            "sigmoid" => Kernel::Sigmoid { gamma, offset },
            _ => return Err(unknown_option(model, "a kernel of its own")),
        };
        let (vectors, coefficients) =
            (matrix(model.get("support_vectors_")?)?, matrix(model.get("_dual_coef_")?)?);
        let (labels, biases) = (labels(model)?, model.get("_intercept_")?.numbers()?);
        let classes = labels.as_ref().map_or(2, Vec::len);
        if vectors.ncols() != frame.flows.len()
            || coefficients.dim() != (classes - 1, vectors.nrows())
        {
            return Err(Error::damaged("its support vectors do not match their coefficients"));
        }
        let weights = if classes == 2 {
            coefficients.reversed_axes()
        } else {
            by_pair(&coefficients, &model.get("_n_support")?.indexes()?)?
        };
        let slopes = model.find("_probA")?.map_or(Ok(Vec::new()), Value::numbers)?;
        let (readout, quantity) = match labels {
            None => (Readout::Value, Quantity::Value),
            Some(_) if slopes.is_empty() || self.feeds_calibration => {
                (Readout::Scores, Quantity::Score)
            }
            Some(_) => {
                let curves = slopes
                    .into_iter()
                    .zip(model.get("_probB")?.numbers()?)
                    .map(|(a, b)| Curve::Sigmoid { a, b });
                (Readout::Probabilities(curves.collect()), Quantity::Probability)
            }
        };
        if classes > 2
            && model.option("decision_function_shape")? != "ovr"
            && quantity == Quantity::Score
        {
            return Err(unknown_option(model, "decision_function_shape=\"ovo\""));
        }
        let decisions = Layer::new(vectors.nrows(), weights, biases)?;
        let machine = Estimator::SupportVectors(SupportVectors {
            vectors,
            kernel,
            decisions,
            classes,
            readout,
        });
        Ok(self.fitted(model, frame, (machine, Link::Identity), false)?.giving(quantity))
    }
}

/// Whether a logistic regression's solver fits each class against the rest when left to choose.
fn fits_each_class(model: Value) -> Result<bool> {
    Ok(match model.option("solver")? {
        "liblinear" => true,
        "newton-cholesky" => release(model)? < [1, 6],
        _ => false,
    })
}

/// `[vector][pair]`, from libsvm's layout: a vector has one coefficient for each other class.
fn by_pair(coefficients: &Array2<f64>, counts: &[usize]) -> Result<Array2<f64>> {
    let (classes, vectors) = (coefficients.nrows() + 1, coefficients.ncols());
    if counts.len() != classes
        || counts.iter().fold(0, |sum, &count| count.saturating_add(sum)) != vectors
    {
        return Err(Error::damaged("its support vectors do not match their classes"));
    }
    let pairs = classes * (classes - 1) / 2;
    limits::CELLS.check_product(&[vectors, pairs])?;
    let span = |class: usize| counts[..class].iter().sum::<usize>()..counts[..=class].iter().sum();
    let mut weights = Array2::zeros((vectors, pairs));
    for (pair, (i, j)) in
        (0..classes).flat_map(|i| (i + 1..classes).map(move |j| (i, j))).enumerate()
    {
        weights.slice_mut(s![span(i), pair]).assign(&coefficients.slice(s![j - 1, span(i)]));
        weights.slice_mut(s![span(j), pair]).assign(&coefficients.slice(s![i, span(j)]));
    }
    Ok(weights)
}

/// An array, or one of SciPy's compressed-row matrices.
fn matrix(value: Value) -> Result<Array2<f64>> {
    if !matches!(value.package_and_class(), ("scipy", "csr_matrix" | "csr_array")) {
        return value.array()?.matrix();
    }
    let malformed = || Error::damaged("a sparse matrix is out of range");
    let [rows, columns] = value.get("_shape")?.indexes()?[..] else { return Err(malformed()) };
    limits::CELLS.check_product(&[rows.max(1), columns.max(1)])?;
    value.spend(rows * columns / 8)?;
    let entries: Vec<_> =
        value.get("indices")?.indexes()?.into_iter().zip(value.get("data")?.numbers()?).collect();
    let (starts, mut dense) = (value.get("indptr")?.indexes()?, Array2::zeros((rows, columns)));
    for (row, ends) in starts.windows(2).enumerate() {
        for &(column, number) in entries.get(ends[0]..ends[1]).ok_or_else(malformed)? {
            *dense.get_mut((row, column)).ok_or_else(malformed)? += number;
        }
    }
    Ok(dense)
}
