//! The support vector machines of e1071 and kernlab.

use ndarray::{Array2, Axis};

use super::formula::Terms;
use super::{Fitted, Frame, Reader};
use crate::error::quoted;
use crate::format::r::Value;
use crate::model::encoder::Step;
use crate::model::estimator::{Curve, Estimator, Kernel, Layer, Readout, SupportVectors};
use crate::model::read::inputs::Flow;
use crate::model::read::item;
use crate::model::{Link, Pipeline};
use crate::order::Order;
use crate::schema::{Output, Quantity};
use crate::{Error, Result, limits};

/// A weighted sum of kernel values.
struct Decision {
    /// `[vector][column]`
    vectors: Array2<f64>,
    kernel: Kernel,
    /// `[vector][1]`
    weights: Array2<f64>,
    bias: f64,
}

/// `slope * decision + intercept` is the margin.
struct Line {
    slope: f64,
    intercept: f64,
}

const LINEAR: Kernel = Kernel::Polynomial { gamma: 1.0, offset: 0.0, degree: 1 };

impl Decision {
    /// With a linear kernel it is a linear model, which is exactly explained and holds no patient.
    fn pipeline(self, Line { slope, intercept }: Line, link: Link) -> Result<Pipeline> {
        let Self { vectors, kernel, weights, bias } = self;
        let decisions =
            Layer::new(vectors.nrows(), weights * slope, vec![slope * bias + intercept])?;
        let estimator =
            if matches!(kernel, Kernel::Polynomial { gamma: 1.0, offset: 0.0, degree: 1 }) {
                let weights = vectors.t().dot(&decisions.weights);
                Estimator::Network(vec![Layer::new(
                    vectors.ncols(),
                    weights,
                    decisions.biases.to_vec(),
                )?])
            } else {
                let readout = Readout::Value;
                Estimator::SupportVectors(SupportVectors::new(
                    vectors, kernel, decisions, 2, readout,
                ))
            };
        Ok(Pipeline::new(estimator, link))
    }

    fn regression(self, scaling: Option<Value>) -> Result<(Pipeline, Vec<Output>)> {
        let part =
            |name, default| scaling.and_then(|it| it.find(name)).map_or(Ok(default), Value::number);
        let line =
            Line { slope: part("scaled:scale", 1.0)?, intercept: part("scaled:center", 0.0)? };
        Ok((self.pipeline(line, Link::Identity)?, vec![Output::only(Quantity::Value)]))
    }

    /// `line` gives the second class's log-odds, or else its score.
    fn binary(
        self,
        labels: &[String],
        line: Line,
        is_probability: bool,
    ) -> Result<(Pipeline, Vec<Output>)> {
        let (link, quantity) = match is_probability {
            true => (Link::LOGISTIC, Quantity::Probability),
            false => (Link::Identity, Quantity::Score),
        };
        let outputs = Output::classes(labels, 1, quantity).ok_or_else(misshapen)?;
        Ok((self.pipeline(line, link)?, outputs))
    }
}

fn misshapen() -> Error {
    Error::damaged("its support vectors do not match their coefficients or classes")
}

fn unread(what: &str, advice: &str) -> Error {
    Error::Unsupported(format!("Bedside does not read {what}. {advice}"))
}

const REFIT: &str = "It reads classifiers and regressions on a dense table, with a linear, polynomial, \
                     radial or sigmoid kernel.";

fn libsvm_kernel(model: Value) -> Result<Kernel> {
    let (gamma, offset) = (model.get("gamma")?.number()?, model.get("coef0")?.number()?);
    Ok(match model.get("kernel")?.index()? {
        0 => LINEAR,
        1 => Kernel::Polynomial { gamma, offset, degree: model.get("degree")?.number()? as i32 },
        2 => Kernel::Gaussian { gamma },
        3 => Kernel::Sigmoid { gamma, offset },
        _ => return Err(unread("this kernel of e1071", REFIT)),
    })
}

/// libsvm orders the classes as training met them. Each pair's decision is positive for its first.
/// A wrapper lists them by level.
fn libsvm_classifier(
    model: Value,
    decision: Decision,
    is_wrapped: bool,
) -> Result<(Pipeline, Vec<Output>)> {
    let levels = model.get("levels")?.labels()?;
    let mut order = model.get("labels")?.indexes()?;
    limits::OUTPUTS.check(order.len())?;
    let label = |code: &usize| levels.get(code.wrapping_sub(1)).cloned().ok_or_else(misshapen);
    let curves = match model
        .find("probA")
        .filter(|_| model.find("compprob").is_some_and(Value::is_true))
    {
        Some(slopes) => slopes.numbers()?.into_iter().zip(model.get("probB")?.numbers()?).collect(),
        None => Vec::new(),
    };
    if let [first, second] = order[..] {
        let sign = if first < second { 1.0 } else { -1.0 };
        let (slope, intercept) = curves.first().copied().unwrap_or((-1.0, 0.0));
        order.sort_unstable();
        let labels = order.iter().map(label).collect::<Result<Vec<_>>>()?;
        return decision.binary(
            &labels,
            Line { slope: sign * slope, intercept: sign * intercept },
            !curves.is_empty(),
        );
    }
    let Decision { vectors, kernel, weights, .. } = decision;
    let mut classes: Vec<_> = (0..order.len()).collect();
    if is_wrapped {
        classes.order_by_key(|&class| order[class]);
    }
    let labels = classes.iter().map(|&class| label(&order[class])).collect::<Result<Vec<_>>>()?;
    if labels.len() < 3 || weights.dim() != (vectors.nrows(), labels.len() - 1) {
        return Err(misshapen());
    }
    let weights = SupportVectors::by_pair(&weights.reversed_axes(), &model.get("nSV")?.indexes()?)?;
    let biases = model.get("rho")?.numbers()?.into_iter().map(|rho| -rho).collect();
    let decisions = Layer::new(vectors.nrows(), weights, biases)?;
    if curves.len() != decisions.biases.len() {
        let advice = "Fit it with probability = TRUE.";
        return Err(unread("an svm of several classes that gives no probabilities", advice));
    }
    let curves = curves.into_iter().map(|(a, b)| Curve::Sigmoid { a, b }).collect();
    let readout = Readout::Reordered(curves, classes);
    let machine = SupportVectors::new(vectors, kernel, decisions, labels.len(), readout);
    let outputs =
        Output::classes(&labels, labels.len(), Quantity::Probability).ok_or_else(misshapen)?;
    Ok((Pipeline::new(Estimator::SupportVectors(machine), Link::Identity), outputs))
}

fn kernlab_kernel(function: Value) -> Result<Kernel> {
    let setting = |name| function.get_attribute("kpar")?.get(name)?.number();
    Ok(match function.class_name().unwrap_or_default() {
        "vanillakernel" => LINEAR,
        "rbfkernel" => Kernel::Gaussian { gamma: setting("sigma")? },
        "tanhkernel" => Kernel::Sigmoid { gamma: setting("scale")?, offset: setting("offset")? },
        "polykernel" if setting("degree")?.fract() == 0.0 => Kernel::Polynomial {
            gamma: setting("scale")?,
            offset: setting("offset")?,
            degree: setting("degree")? as i32,
        },
        other => return Err(unread(&format!("kernlab's {}", quoted(other)), REFIT)),
    })
}

impl<'a> Reader<'a> {
    pub fn e1071_svm(&mut self, model: Value<'a>, given: Option<Frame>) -> Result<Fitted> {
        let kind = model.get("type")?.index()?;
        if kind == 2 || model.find("sparse").is_some_and(Value::is_true) {
            return Err(unread("a one-class or sparse svm", REFIT));
        }
        let (vectors, is_wrapped) = (model.get("SV")?, given.is_some());
        let terms = model.find("terms").map(|_| Terms::of_model(model)).transpose()?;
        let mut flows = self.svm_columns(vectors, terms, given)?;
        self.scale_for_svm(&mut flows, model)?;
        let decision = Decision {
            vectors: vectors.matrix()?,
            kernel: libsvm_kernel(model)?,
            weights: model.get("coefs")?.matrix()?,
            bias: -item(&model.get("rho")?.numbers()?, 0, "rho")?,
        };
        let (pipeline, outputs) = match kind {
            0 | 1 => libsvm_classifier(model, decision, is_wrapped)?,
            _ => decision.regression(model.find("y.scale"))?,
        };
        self.fitted(flows, pipeline, outputs)
    }

    pub fn kernlab_svm(&mut self, model: Value<'a>, given: Option<Frame>) -> Result<Fitted> {
        // A classifier has a list of each, with an item for each pair of classes.
        let of_pair = |slot| match model.get_attribute(slot)? {
            list if !list.is_list() => Ok(list),
            list if list.len() == 1 => Ok(list.items()?[0]),
            _ => {
                Err(unread("a ksvm of more than two classes", "e1071's svm opens with any number."))
            }
        };
        let vectors = of_pair("xmatrix")?;
        let terms =
            model.attribute("terms").filter(|terms| terms.is_call()).map(Terms::new).transpose()?;
        let mut flows = self.svm_columns(vectors, terms, given)?;
        let scaling = model.attribute("scaling").filter(|scaling| scaling.is_list());
        if let Some(scaling) = scaling {
            self.scale_for_svm(&mut flows, scaling)?;
        }
        let decision = Decision {
            vectors: vectors.matrix()?,
            kernel: kernlab_kernel(model.get_attribute("kernelf")?)?,
            weights: ndarray::aview1(&of_pair("coef")?.numbers()?).insert_axis(Axis(1)).to_owned(),
            bias: -model.get_attribute("b")?.number()?,
        };
        let (pipeline, outputs) = match model.get_attribute("type")?.text()? {
            "eps-svr" | "nu-svr" | "eps-bsvr" => {
                decision.regression(scaling.and_then(|it| it.find("y.scale")))?
            }
            "C-svc" | "nu-svc" | "C-bsvc" => {
                let curve = of_pair("prob.model").ok().filter(|curve| curve.find("A").is_some());
                let part = |name, default: f64| {
                    curve.map_or(Ok(default), |curve| curve.get(name)?.number())
                };
                let line = Line { slope: -part("A", -1.0)?, intercept: -part("B", 0.0)? };
                decision.binary(&model.get_attribute("lev")?.labels()?, line, curve.is_some())?
            }
            other => return Err(unread(&format!("a ksvm of type {}", quoted(other)), REFIT)),
        };
        self.fitted(flows, pipeline, outputs)
    }

    /// Where the file has lost its factors' levels, the vectors' own columns are the variables.
    fn svm_columns(
        &mut self,
        vectors: Value,
        terms: Option<Terms<'a>>,
        given: Option<Frame>,
    ) -> Result<Vec<Flow>> {
        let (width, mut names) = (vectors.matrix()?.ncols(), vectors.dimnames(1)?);
        let has_levels = |terms: &Terms| {
            let is_factor = |class| matches!(class, "factor" | "ordered" | "character");
            terms
                .variables
                .iter()
                .all(|variable| variable.levels.is_some() || !is_factor(variable.class))
        };
        let mut flows = match terms.filter(|terms| given.is_some() || has_levels(terms)) {
            Some(terms) => self.model_matrix(given, &terms)?.flows,
            None => {
                let numbered: Vec<_> = (1..=width).map(|place| format!("V{place}")).collect();
                let order: Vec<_> = given.iter().flat_map(Frame::names).collect();
                // e1071 respells the names, and takes the columns by position.
                if order.len() == width
                    && names.iter().any(|name| !order.iter().any(|own| own == name))
                {
                    names = order.iter().map(String::as_str).collect();
                } else if names.is_empty() {
                    self.named = false;
                    names = numbered.iter().map(String::as_str).collect();
                }
                self.matrix(given, &names)?
            }
        };
        if flows.len() != width {
            return Err(Error::damaged("its support vectors do not have a value for each column"));
        }
        self.inputs.refuse_missing(&mut flows)?;
        Ok(flows)
    }

    fn scale_for_svm(&mut self, flows: &mut [Flow], scaling: Value) -> Result<()> {
        let Some(moments) = scaling.find("x.scale") else { return Ok(()) };
        let (centres, scales) =
            (moments.get("scaled:center")?.numbers()?, moments.get("scaled:scale")?.numbers()?);
        let is_scaled = scaling.get("scaled")?.numbers()?;
        let scaled =
            flows.iter_mut().zip(is_scaled.iter().cycle()).filter(|(_, flag)| **flag != 0.0);
        for (place, (flow, _)) in scaled.enumerate() {
            self.centre(flow, item(&centres, place, "x.scale")?)?;
            self.inputs.step(flow, Step::Divide(item(&scales, place, "x.scale")?))?;
        }
        Ok(())
    }
}
