//! ONNX graphs of tabular models, as skl2onnx and onnxmltools write them.
//!
//! The graph is not run. Its operators are followed once, on symbols, to recover the preprocessing,
//! the estimator and the link. Every ancestor of a prediction is honoured or refused.

mod columns;
mod document;
mod element;
mod encoders;
mod estimators;
mod forest;
mod layers;
mod node;
mod operators;
mod outputs;
mod scores;
mod tensor;
mod tree_nodes;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub use bedside_onnx::is_onnx;

use bedside_onnx::Source;

use super::inputs::Inputs;
use super::{Parts, ReadOptions};
use crate::format::budget::Budget;
use crate::format::number;
use crate::model::PartFile;
use crate::schema::Schema;
use crate::{Error, Result, limits};
use columns::Columns;
use document::{Document, Input};
use element::Element;
use node::Node;
use operators::Operator;
use outputs::{Makers, Predictions};
use scores::Scores;
use tensor::Tensor;

pub const LIBRARY: &str = "ONNX";

/// What a name in the graph stands for.
#[derive(Clone)]
enum Symbol {
    Constant(Rc<Tensor>),
    Columns(Rc<Columns>),
    Scores(Scores),
}

struct Graph<'a> {
    inputs: Inputs,
    /// Whether the columns have names: only an input of one column has.
    named: bool,
    symbols: HashMap<&'a str, Symbol>,
    budget: Budget,
}

impl From<bedside_onnx::Error> for Error {
    fn from(error: bedside_onnx::Error) -> Self {
        use bedside_onnx::Error as Onnx;
        match error {
            Onnx::Truncated => Self::Truncated,
            Onnx::Damaged(cause) | Onnx::Misfit(cause) => Self::Damaged(cause),
            Onnx::TooManyValues => limits::NODES.exceeded(),
            other => Self::Unsupported(other.to_string()),
        }
    }
}

/// If a model's weights came among its other files: the model with them inside, and the options without them.
pub fn with_data(bytes: &[u8], options: &ReadOptions) -> Result<Option<(Vec<u8>, ReadOptions)>> {
    let has_others = is_onnx(bytes) && !options.before.is_empty();
    let Some(Ok(source)) = has_others.then(|| Source::parse(bytes)) else { return Ok(None) };
    let is_data = |file: &PartFile| source.is_data(&file.name, file.bytes.len());
    let data = options.before.iter().filter(|file| is_data(file));
    let data: Vec<_> = data.map(|file| (&*file.name, &file.bytes[..])).collect();
    if data.is_empty() {
        return Ok(None);
    }
    let mut rest = options.clone();
    rest.before.retain(|file| !is_data(file));
    Ok(Some((source.joined(bytes, &data)?, rest)))
}

pub fn read(bytes: &[u8]) -> Result<Parts> {
    let document = Document::read(bytes)?;
    let makers = outputs::makers(&document.nodes);
    let constants = document.constants.iter().map(|constant| constant.name.as_str()).collect();
    let Predictions { heads, class_table } =
        outputs::predictions(&document.outputs, &makers, &constants)?;
    let mut needed = outputs::ancestors(&heads, &makers);
    needed.extend(class_table);

    let mut graph = Graph::new(&document, &needed, &constants)?;
    for node in &document.nodes {
        if node.outputs.iter().any(|name| needed.contains(name.as_str())) {
            let symbol = graph.follow(node, &makers)?;
            // A classifier's first output is its label, which is no score.
            graph.symbols.extend(node.outputs.last().map(|name| (name.as_str(), symbol)));
        }
    }

    let scored = |name| Ok((name, graph.scores(name, class_table)?));
    let heads = heads.into_iter().map(scored).collect::<Result<_>>()?;
    // The heads then own their parts, and need not copy them.
    graph.symbols.clear();
    let (pipeline, outputs) = outputs::join(heads)?;
    let schema = Schema::new(graph.inputs.into_features(), outputs, graph.named)?;
    Ok(Parts::new(LIBRARY, schema, pipeline))
}

impl<'a> Graph<'a> {
    /// With the symbols that no node makes: the `needed` constants, and the inputs.
    fn new(
        document: &'a Document,
        needed: &HashSet<&str>,
        constants: &HashSet<&str>,
    ) -> Result<Self> {
        let mut symbols = HashMap::new();
        for constant in &document.constants {
            let name = constant.name.as_str();
            if needed.contains(name) {
                symbols.insert(name, Symbol::Constant(Tensor::read(&constant.encoded)?.into()));
            }
        }
        let variable = document.inputs.iter().filter(|input| !constants.contains(&*input.name));
        let inputs = variable.map(Input::new).collect::<Result<Vec<_>>>()?;
        let mut graph = Self {
            inputs: Inputs::new(column_names(&inputs)?)?,
            named: inputs.iter().all(|input| input.columns == 1),
            symbols,
            budget: Budget::for_bytes(document.size),
        };
        let mut raw = graph.inputs.flows().into_iter();
        for Input { name, element, shape, columns } in inputs {
            let flows = raw.by_ref().take(columns).collect();
            let mut columns = Columns { flows, element, shape };
            graph.round(&mut columns)?;
            if element == Element::Integer {
                graph.inputs.refuse_missing(&mut columns.flows)?;
            }
            graph.symbols.insert(name, Symbol::Columns(columns.into()));
        }
        Ok(graph)
    }

    /// What a node makes.
    fn follow(&mut self, node: &Node, makers: &Makers) -> Result<Symbol> {
        node.check()?;
        if node.operator == Operator::Where {
            return Ok(Symbol::Columns(self.impute_text(node, makers)?.into()));
        }
        let given = self.operands(node)?;
        let has_scores = given.iter().any(|symbol| matches!(symbol, Symbol::Scores(_)));
        Ok(match (node.operator, &given[..]) {
            (Operator::Constant, []) => Symbol::Constant(node.constant()?.into()),
            (Operator::Identity, [only]) => only.clone(),
            (Operator::Cast, [Symbol::Constant(tensor)]) => match tensor.cast(node.cast_type()?) {
                Some(cast) => Symbol::Constant(cast.into()),
                None => return Err(node.unsupported(" between texts and numbers")),
            },
            (operator, [Symbol::Columns(columns), rest @ ..]) if operator.is_estimator() => {
                Symbol::Scores(self.estimator(node, columns, rest)?)
            }
            _ if has_scores => {
                let scores = scores::follow(node, &given)?;
                self.budget.spend(scores.size())?;
                Symbol::Scores(scores)
            }
            _ => Symbol::Columns(self.transform(node, &given)?.into()),
        })
    }

    /// An optional input that is left out has no name.
    fn operands(&self, node: &Node) -> Result<Vec<Symbol>> {
        let mut given = Vec::new();
        for name in node.inputs.iter().filter(|name| !name.is_empty()) {
            let Some(symbol) = self.symbols.get(name.as_str()) else {
                return Err(node.unsupported(" on a value that is not a column or a score"));
            };
            if let Symbol::Constant(tensor) = symbol {
                self.budget.spend(tensor.size())?;
            }
            given.push(symbol.clone());
        }
        Ok(given)
    }

    /// What an output holds. Without a ZipMap, a network names its classes only in `class_table`.
    fn scores(&self, output: &str, class_table: Option<&str>) -> Result<Scores> {
        let Some(Symbol::Scores(scores)) = self.symbols.get(output) else {
            return Err(outputs::not_scores(output));
        };
        let mut scores = scores.clone();
        if scores.classes.is_empty()
            && let Some(name) = class_table
            && let Some(Symbol::Constant(table)) = self.symbols.get(name)
        {
            let numbers = table.numbers.iter().copied().map(number::exact);
            scores.classes = Rc::new(table.texts.iter().cloned().chain(numbers).collect());
        }
        Ok(scores)
    }
}

fn column_names(inputs: &[Input]) -> Result<Vec<String>> {
    limits::FEATURES.check(inputs.len())?;
    let mut names = Vec::new();
    for input in inputs {
        let count = limits::FEATURES.check(names.len() + input.columns)?;
        limits::FILE_BYTES.check_product(&[input.name.len(), count])?;
        names.extend((0..input.columns).map(|column| input.column_name(column)));
    }
    Ok(names)
}
