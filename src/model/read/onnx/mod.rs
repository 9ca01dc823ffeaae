//! ONNX graphs of tabular models, as skl2onnx and onnxmltools write them.
//!
//! The graph is not run. Its operators are followed once, on symbols, to recover the preprocessing,
//! the estimator and the link. Every ancestor of a prediction is honoured or refused.

mod columns;
mod document;
mod element;
mod operators;
mod outputs;
mod scores;
mod trees;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Parts;
use super::inputs::Inputs;
use crate::format::Datum;
use crate::format::budget::Budget;
use crate::format::protobuf::Message;
use crate::model::Source;
use crate::schema::Schema;
use crate::{Error, Result, limits};
use columns::Columns;
use document::{Input, Node, Tensor};
use element::Element;
use outputs::Makers;
use scores::Scores;

/// What a name in the graph stands for.
#[derive(Clone)]
enum Symbol {
    Constant(Rc<Tensor>),
    Columns(Rc<Columns>),
    Scores(Scores),
}

struct Graph<'a> {
    inputs: Inputs,
    symbols: HashMap<&'a str, Symbol>,
    budget: Budget,
}

/// A model begins with its small `ir_version`, and then one of a few fields.
pub fn is_onnx(bytes: &[u8]) -> bool {
    matches!(bytes, [0x08, 3..=30, 0x12 | 0x1a | 0x22 | 0x28 | 0x32 | 0x3a | 0x42, ..])
}

pub fn read(bytes: &[u8]) -> Result<Parts> {
    let saved = Message(bytes).message(7)?;
    let nodes = saved.messages(1)?;
    limits::FEATURES.check(nodes.len())?;
    let nodes = nodes.into_iter().map(Node::new).collect::<Result<Vec<_>>>()?;
    let makers: Makers =
        nodes.iter().flat_map(|node| node.outputs.iter().map(move |&name| (name, node))).collect();
    let names = |field, name| {
        saved.messages(field)?.iter().map(|item| item.text(name)).collect::<Result<Vec<_>>>()
    };
    let constants: HashSet<_> = names(5, 8)?.into_iter().collect();
    let declared = names(12, 1)?;
    if declared.is_empty() {
        return Err(Error::Truncated);
    }
    let (heads, labels) = outputs::sort(&declared, &makers, &constants)?;
    let table = labels
        .iter()
        .find_map(|label| label.table)
        .filter(|name| heads.len() == 1 && constants.contains(name));
    let mut needed = outputs::ancestors(&heads, &makers);
    needed.extend(table);

    let (mut graph, named) = Graph::new(saved, &needed, &constants)?;
    for node in nodes.iter().filter(|node| node.outputs.iter().any(|name| needed.contains(name))) {
        operators::check(node)?;
        let symbol = if node.operator == "Where" {
            graph.impute_text(node, &makers)?
        } else {
            graph.follow(node)?
        };
        // A classifier's first output is its label, which is no score.
        graph.symbols.extend(node.outputs.last().map(|&name| (name, symbol)));
    }
    let head = |name| {
        let Some(Symbol::Scores(scores)) = graph.symbols.get(name) else {
            return Err(outputs::not_scores(name));
        };
        let mut scores = scores.clone();
        // Without a ZipMap, a network names its classes only on the way to its label.
        if scores.classes.is_empty()
            && let Some(Symbol::Constant(table)) = table.and_then(|name| graph.symbols.get(name))
        {
            let numbers = table.numbers.iter().map(|&number| Datum::Number(number).label());
            scores.classes = Rc::new(table.texts.iter().cloned().chain(numbers).collect());
        }
        Ok((name, scores))
    };
    let heads = heads.into_iter().map(head).collect::<Result<_>>()?;
    graph.symbols.clear();
    let (pipeline, outputs) = outputs::join(heads)?;
    let source = Source { library: "ONNX".to_owned(), ..Source::default() };
    Ok(Parts {
        schema: Schema::new(graph.inputs.into_features(), outputs, named)?,
        pipeline,
        source,
    })
}

impl<'a> Graph<'a> {
    /// Also whether the columns have names: only an input of one column has.
    fn new(
        saved: Message<'a>,
        needed: &HashSet<&str>,
        constants: &HashSet<&str>,
    ) -> Result<(Self, bool)> {
        let (mut symbols, mut inputs, mut names) = (HashMap::new(), Vec::new(), Vec::new());
        for constant in saved.messages(5)? {
            if needed.contains(constant.text(8)?) {
                symbols.insert(constant.text(8)?, Symbol::Constant(Tensor::new(constant)?.into()));
            }
        }
        for input in saved.messages(11)? {
            if !constants.contains(input.text(1)?) {
                let input = Input::new(input)?;
                limits::FEATURES.check(names.len().max(inputs.len()) + input.columns)?;
                limits::FILE_BYTES
                    .check_product(&[input.name.len(), names.len() + input.columns])?;
                names.extend((0..input.columns).map(|i| {
                    if input.columns == 1 {
                        input.name.to_owned()
                    } else {
                        format!("{}_{i}", input.name)
                    }
                }));
                inputs.push(input);
            }
        }
        let mut graph =
            Self { inputs: Inputs::new(names)?, symbols, budget: Budget::for_bytes(saved.0.len()) };
        let mut raw = graph.inputs.flows().into_iter();
        for input in &inputs {
            let flows = raw.by_ref().take(input.columns).collect();
            let mut columns = Columns { flows, element: input.element, shape: input.shape.clone() };
            graph.round(&mut columns)?;
            if input.element == Element::Integer {
                graph.inputs.refuse_missing(&mut columns.flows)?;
            }
            graph.symbols.insert(input.name, Symbol::Columns(columns.into()));
        }
        Ok((graph, inputs.iter().all(|input| input.columns == 1)))
    }

    fn follow(&mut self, node: &Node) -> Result<Symbol> {
        let mut given = Vec::new();
        for name in node.inputs.iter().filter(|name| !name.is_empty()) {
            let symbol = self
                .symbols
                .get(name)
                .ok_or_else(|| node.unsupported(" on a value that is not a column or a score"))?;
            if let Symbol::Constant(tensor) = symbol {
                self.budget.spend(
                    tensor.numbers.len() + tensor.texts.iter().map(String::len).sum::<usize>(),
                )?;
            }
            given.push(symbol.clone());
        }
        match (node.operator, &given[..]) {
            ("Constant", []) => Ok(Symbol::Constant(node.constant()?.into())),
            ("Identity", [only]) => Ok(only.clone()),
            ("Cast", [Symbol::Constant(tensor)]) => {
                let cast = tensor
                    .cast(node.cast_type()?)
                    .ok_or_else(|| node.unsupported(" between texts and numbers"))?;
                Ok(Symbol::Constant(cast.into()))
            }
            (operator, [Symbol::Columns(columns), rest @ ..]) if scores::begins_with(operator) => {
                self.estimator(node, columns, rest).map(Symbol::Scores)
            }
            _ if given.iter().any(|symbol| matches!(symbol, Symbol::Scores(_))) => {
                scores::follow(node, &given).map(Symbol::Scores)
            }
            _ => self.transform(node, &given).map(|columns| Symbol::Columns(columns.into())),
        }
    }
}
