//! PMML 3.0 to 4.4. Each field and each model's prediction becomes an expression of the raw inputs
//! and the trees, and `assembly` finds the estimator that the last one comes to.

mod assembly;
mod dictionary;
mod element;
mod field;
mod functions;
mod general;
mod ledger;
mod outcome;
mod predicate;
mod regression;
mod segments;
mod transformations;
mod tree;

use std::collections::{HashMap, HashSet};

use roxmltree::{Document, ParsingOptions};

use super::arithmetic::measure;
use super::inputs::Inputs;
use super::{Parts, mentions};
use crate::error::quoted;
use crate::model::encoder::Step;
use crate::model::expression::Expression;
use crate::model::function::Function;
use crate::model::{Link, Pipeline};
use crate::schema::{Kind, Output, Quantity, Schema};
use crate::words::{Text, say};
use crate::{Error, Result, limits};
use assembly::{Assembly, linked};
use dictionary::Raw;
use element::Element;
use field::{Scope, Texts};
use outcome::{Classes, Outcome, Outputs, Target, of_class, rescaled};
use predicate::Columns;
use tree::Forest;

pub const LIBRARY: &str = "PMML";
/// Enough for a declaration, and a licence in a comment.
const HEAD_CHARACTERS: usize = 8000;

#[derive(Default)]
struct Reader<'a> {
    raw: Vec<Raw<'a>>,
    target: Target,
    texts: Texts,
    /// The outermost model's first.
    scopes: Vec<Scope<'a>>,
    functions: HashMap<&'a str, Element<'a>>,
    /// The `TransformationDictionary`.
    shared_fields: Option<Element<'a>>,
    /// The conditions under which the expression that is being read is evaluated.
    branches: Vec<Expression>,
    /// Truths that a gap must not leave unknown.
    conditions: Vec<Expression>,
    columns: Columns,
    forest: Forest,
    /// Of all the expressions so far.
    parts: usize,
    /// Of functions within functions.
    depth: usize,
}

/// What a model gives.
struct Read<'a> {
    outcome: Outcome,
    outputs: Outputs<'a>,
}

pub fn is_pmml(text: &str) -> bool {
    let head = || text.chars().take(HEAD_CHARACTERS).collect::<String>();
    text.starts_with('<') && ["<PMML", ":PMML "].iter().any(|tag| mentions(&head(), tag))
}

fn check_prefixes(text: &str) -> Result<()> {
    let mut prefixes = HashSet::new();
    for after in text.split("xmlns:").skip(1) {
        prefixes.insert(after.split('=').next());
        limits::XML_PREFIXES.check(prefixes.len())?;
    }
    Ok(())
}

pub fn read(text: &str) -> Result<Parts> {
    check_prefixes(text)?;
    let options =
        ParsingOptions { nodes_limit: limits::XML_NODES.most as u32, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => limits::XML_NODES.exceeded(),
        roxmltree::Error::DtdDetected => Error::Unsupported(
            "This PMML file has a DOCTYPE, which Bedside does not read. Remove that line."
                .to_owned(),
        ),
        _ if !text.trim_end().ends_with("PMML>") => Error::Truncated,
        other => Error::damaged(format!("it is not sound XML: {other}")),
    })?;
    let root = Element(document.root_element());
    if root.get("version").is_some_and(|version| !version.starts_with(['3', '4'])) {
        return Err(root.unread_value("version"));
    }
    ledger::check(root)?;
    let model = root.one_of(ledger::MODELS, "model")?;
    if root.children().filter(|child| ledger::MODELS.contains(&child.name())).count() > 1 {
        return Err(root.unread("several models side by side"));
    }
    let dictionary = root.child("DataDictionary")?;
    let target = Target::new(dictionary, model)?;
    let mut reader = Reader { target, scopes: vec![Scope::new()], ..Reader::default() };
    reader.take_inputs(dictionary, model.child("MiningSchema")?)?;
    reader.shared_fields = root.find("TransformationDictionary");
    reader.derive_fields(reader.shared_fields)?;
    let read = reader.model(model)?;
    reader.parts_of(read)
}

impl<'a> Reader<'a> {
    /// A model within another, whose fields are its own.
    fn segment(&mut self, model: Element<'a>) -> Result<Read<'a>> {
        limits::ESTIMATOR_NESTING.check(self.scopes.len())?;
        self.scopes.push(Scope::new());
        self.take_fields(model.child("MiningSchema")?)?;
        // The shared fields are derived from the values as this model treats them.
        if self.scopes.last().is_some_and(|own| !own.is_empty()) {
            self.derive_fields(self.shared_fields)?;
        }
        let read = self.model(model)?;
        self.scopes.pop();
        Ok(read)
    }

    fn model(&mut self, model: Element<'a>) -> Result<Read<'a>> {
        if model.get("isScorable") == Some("false") {
            return Err(model.unread_value("isScorable"));
        }
        self.derive_fields(model.find("LocalTransformations"))?;
        let classifies = match model.text("functionName")? {
            "classification" => true,
            "regression" => false,
            _ => return Err(model.unread_value("functionName")),
        };
        let alone = |outcome| Read { outcome, outputs: Vec::new() };
        let mut segments = HashMap::new();
        let Read { outcome, mut outputs } = match model.name() {
            "TreeModel" => alone(self.tree(model, classifies)?),
            "RegressionModel" => alone(self.regression(model, classifies)?),
            "GeneralRegressionModel" => alone(self.general_regression(model, classifies)?),
            "Scorecard" => alone(self.scorecard(model)?),
            _ => self.segments(model, &mut segments)?,
        };
        let outcome = rescaled(outcome, model)?;
        outputs.extend(self.outputs(model, &outcome, &segments)?);
        Ok(Read { outcome, outputs })
    }

    fn parts_of(mut self, read: Read<'a>) -> Result<Parts> {
        let transformed = self.transformed(read.outputs)?;
        let mut inputs = Inputs::new(self.raw.iter().map(|raw| raw.name.to_owned()).collect())?;
        let mut raw = inputs.flows();
        for (input, flow) in self.raw.iter().zip(&mut raw) {
            input.prepare(flow, &mut inputs, &self.texts)?;
        }
        let mut assembly =
            Assembly { inputs, raw, forest: &self.forest, columns: &self.columns, parts: 0 };
        assembly.require(&self.conditions)?;
        let (pipeline, outputs) = match read.outcome {
            _ if !transformed.is_empty() => amounts(&mut assembly, &transformed)?,
            Outcome::Amount(value) => amounts(&mut assembly, &[(&self.target.name, value)])?,
            Outcome::Classes(found) => classes(&mut assembly, found, &self.target.labels)?,
            Outcome::Hazards(margin, baselines) => {
                let pipeline =
                    assembly.pipeline(Link::Exp, &[margin])?.with_baselines(baselines)?;
                (pipeline, vec![Output::only(Quantity::HazardRatio)])
            }
        };
        let mut features = assembly.inputs.into_features();
        for (feature, raw) in features.iter_mut().zip(&self.raw) {
            feature.domain = raw.valid;
        }
        let mut features_read = pipeline.features_read().into_iter().map(|place| &features[place]);
        if let Some(feature) = features_read.find(|feature| feature.kind == Kind::Unused) {
            return Err(Error::Unsupported(format!(
                "This PMML file shows none of the labels of {}. List them in its DataField.",
                quoted(&feature.name)
            )));
        }
        // These are the names that an exporter gives to the columns of a bare array.
        let named =
            features.iter().zip(1..).any(|(feature, place)| feature.name != format!("x{place}"));
        let mut parts = Parts::new(LIBRARY, Schema::new(features, outputs, named)?, pipeline);
        parts.source.response = Some(self.target.name.clone()).filter(|name| name != "value");
        if !transformed.is_empty() {
            let names = Text::listed(transformed.iter().map(|(name, _)| name));
            parts.source.notes.push(say!(model_file_transformed, names));
        }
        Ok(parts)
    }

    /// The final numbers that the file makes from its prediction. They take the prediction's place.
    fn transformed(&mut self, outputs: Outputs<'a>) -> Result<Vec<(&'a str, Expression)>> {
        let mut found = Vec::new();
        for (output, field) in outputs {
            let is_number = output.get("optype").is_none_or(|kind| kind == "continuous")
                && output.get("dataType").is_none_or(|kind| matches!(kind, "double" | "float"));
            if is_number
                && output.get("feature") == Some("transformedValue")
                && output.get("isFinalResult") != Some("false")
            {
                let field = self.measured(field)?;
                if field.is_result && field.kind != field::Type::Boolean {
                    found.push((output.text("name")?, field.number(output)?));
                }
            }
        }
        Ok(found)
    }
}

fn amounts(
    assembly: &mut Assembly,
    values: &[(&str, Expression)],
) -> Result<(Pipeline, Vec<Output>)> {
    let (link, margins) = match values {
        [(_, only)] => {
            measure(only, &mut assembly.parts)?;
            let (link, margin) = linked(only);
            (link, vec![margin])
        }
        _ => (Link::Identity, values.iter().map(|(_, value)| value.clone()).collect()),
    };
    let quantity = if matches!(link, Link::Identity | Link::Exp) {
        Quantity::Value
    } else {
        Quantity::Probability
    };
    let outputs = values.iter().map(|(name, _)| Output::new(*name, quantity)).collect();
    Ok((assembly.pipeline(link, &margins)?, outputs))
}

fn classes(
    assembly: &mut Assembly,
    classes: Classes,
    labels: &[String],
) -> Result<(Pipeline, Vec<Output>)> {
    let Classes { shares, votes, shared } = classes;
    let (values, quantity) =
        if shares.is_empty() { (votes, Quantity::Class) } else { (shares, Quantity::Probability) };
    let mut labels = labels.to_vec();
    let (link, margins) = match shared {
        _ if labels.len() == 2 => {
            // An event that is listed first is still the event.
            let is_turned = labels == ["1", "0"] || labels == ["true", "false"];
            labels.rotate_left(is_turned.into());
            let share = of_class(&values, usize::from(!is_turned));
            measure(&share, &mut assembly.parts)?;
            let (link, margin) = match linked(&share) {
                // A share that an exponential gives can pass 1.
                (Link::Exp, _) => {
                    (Link::Identity, share.then(vec![Step::Function(Function::Probability)]))
                }
                found => found,
            };
            (link, vec![margin])
        }
        Some((link, margins)) if margins.len() == labels.len() => (link, margins),
        _ => (Link::Identity, (0..labels.len()).map(|class| of_class(&values, class)).collect()),
    };
    let outputs = Output::classes(&labels, margins.len(), quantity);
    let outputs = outputs.ok_or_else(|| Error::damaged("it has fewer than two classes"))?;
    Ok((assembly.pipeline(link, &margins)?, outputs))
}
