//! ONNX graphs of tabular models, as skl2onnx and onnxmltools write them.
//!
//! The graph is not run. Its operators are followed once, on symbols, to recover the preprocessing,
//! the estimator and the link. Only the ancestors of the scores count, and the rest is ignored.

mod columns;
mod document;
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
use crate::model::encoder::Step;
use crate::schema::Schema;
use crate::{Error, Result, limits};
use columns::Columns;
use document::{FLOAT, INT64, Input, Node, Tensor};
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
    // A classifier gives its label first, and its probabilities last.
    let wanted = saved.messages(12)?.last().ok_or(Error::Truncated)?.text(1)?;
    let mut needed = HashSet::from([wanted]);
    let mut ancestors: Vec<_> = nodes
        .iter()
        .rev()
        .filter(|node| {
            let is_needed = node.outputs.iter().any(|output| needed.contains(output));
            // A text imputer's condition and fill are read by their pattern, not followed.
            needed.extend(
                node.inputs
                    .iter()
                    .skip(if node.operator == "Where" { 2 } else { 0 })
                    .filter(|_| is_needed),
            );
            is_needed
        })
        .collect();
    ancestors.reverse();

    let (mut graph, named) = Graph::new(saved, &needed)?;
    let makers = nodes.iter().filter_map(|node| Some((*node.outputs.first()?, node))).collect();
    for node in ancestors {
        let symbol = if node.operator == "Where" {
            graph.impute_text(node, &makers)?
        } else {
            graph.follow(node)?
        };
        // A classifier's first output is its label, which is no score.
        graph.symbols.extend(node.outputs.last().map(|&name| (name, symbol)));
    }
    let Some(Symbol::Scores(scores)) = graph.symbols.remove(wanted) else {
        return Err(Error::Unsupported("This ONNX graph's last output is not a model's scores. Export it with its probabilities.".to_owned()));
    };
    graph.symbols.clear();
    let names = ["classlabels_strings", "classlabels_int64s", "classlabels_ints"];
    let classes = nodes
        .iter()
        .find(|node| names.iter().any(|name| node.has(name)))
        .map(|node| node.data(&names))
        .transpose()?;
    let classes: Vec<_> = classes.iter().flatten().map(Datum::label).collect();
    let (pipeline, outputs) = scores.finish(&classes)?;
    let source = Source { library: "ONNX".to_owned(), ..Source::default() };
    Ok(Parts {
        schema: Schema::new(graph.inputs.into_features(), outputs, named)?,
        pipeline,
        source,
    })
}

impl<'a> Graph<'a> {
    /// Also whether the columns have names: only an input of one column has.
    fn new(saved: Message<'a>, needed: &HashSet<&str>) -> Result<(Self, bool)> {
        let (mut symbols, mut inputs, mut names) = (HashMap::new(), Vec::new(), Vec::new());
        for constant in saved.messages(5)? {
            if needed.contains(constant.text(8)?) {
                symbols.insert(constant.text(8)?, Symbol::Constant(Tensor::new(constant)?.into()));
            }
        }
        for input in saved.messages(11)? {
            if !symbols.contains_key(input.text(1)?) {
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
        for Input { name, element, columns } in &inputs {
            let (mut flows, single) =
                (raw.by_ref().take(*columns).collect::<Vec<_>>(), *element == FLOAT);
            for flow in flows.iter_mut().filter(|_| single) {
                graph.inputs.step(flow, Step::Single)?;
            }
            if *element == INT64 {
                graph.inputs.refuse_missing(&mut flows)?;
            }
            graph.symbols.insert(name, Symbol::Columns(Columns { flows, single }.into()));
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
            ("Constant", []) => Ok(Symbol::Constant(node.tensor("value")?.into())),
            ("Identity", [only]) | ("Cast", [only @ Symbol::Constant(_)]) => Ok(only.clone()),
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
