//! Follows a graph's nodes in order, with its loops and branches.

use std::cell::RefCell;
use std::collections::HashMap;

use bedside_engine::{Builder, Error as EngineError, Graph, Limit, Shared, Value};

use crate::call::{Call, Gates, Settings, Symbol};
use crate::document::Document;
use crate::error::quoted;
use crate::node::Node;
use crate::proto::Bytes;
use crate::source::short;
use crate::tensor::{Element, Tensor};
use crate::{Error, Input, Result, operators};

/// Names read and written, over every turn of every loop.
const MOST_STEPS: usize = 8_000_000;

/// What a node was given, or gave. An optional value may be left out.
type Symbols = Vec<Option<Symbol>>;

/// What one lowering leaves for the next.
#[derive(Default)]
pub struct Kept {
    /// By where they lie in the file.
    pub tensors: RefCell<HashMap<usize, Tensor>>,
    shared: Shared,
}

enum Entry<'a> {
    Unread(&'a Bytes),
    Known(Symbol),
}

struct Lowering<'a> {
    builder: Builder,
    settings: Settings<'a>,
    /// The names of the graph, and then of each body that has been entered.
    scopes: Vec<HashMap<&'a str, Entry<'a>>>,
    gates: Gates,
    steps: usize,
}

pub fn lower(
    document: &Document,
    settings: Settings,
    inputs: &[Input],
    shapes: &[Vec<usize>],
) -> Result<Graph> {
    let mut builder =
        settings.kept.map_or_else(Builder::new, |kept| Builder::sharing(&kept.shared));
    let mut given = Vec::new();
    for (input, shape) in inputs.iter().zip(shapes) {
        given.push(Symbol::new(input.add_to(&mut builder, shape)?, input.element));
    }
    let mut lowering =
        Lowering { builder, settings, scopes: Vec::new(), gates: Gates::new(), steps: 0 };
    lowering.enter(document)?;
    let made = lowering.run(document, &given, &mut Vec::new())?;
    let names: Vec<_> = document.outputs.iter().map(|name| short(name)).collect();
    let mut outputs = Vec::new();
    for (name, symbol) in names.iter().zip(made) {
        outputs.push((&**name, symbol.value.ok_or_else(|| Error::damaged("an output is empty"))?));
    }
    Ok(lowering.builder.finish(&outputs)?)
}

impl<'a> Lowering<'a> {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps + 1;
        if self.steps <= MOST_STEPS {
            Ok(())
        } else {
            Err(EngineError::TooLarge(Limit::Nodes).into())
        }
    }

    fn enter(&mut self, document: &'a Document) -> Result<()> {
        self.spend(document.constants.len())?;
        let constants = document.constants.iter();
        self.scopes.push(constants.map(|(name, saved)| (&**name, Entry::Unread(saved))).collect());
        Ok(())
    }

    fn define(&mut self, name: &'a str, symbol: Symbol) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name, Entry::Known(symbol));
        }
    }

    fn symbol(&mut self, name: &str) -> Result<Symbol> {
        let Some(entry) = self.scopes.iter_mut().rev().find_map(|scope| scope.get_mut(name)) else {
            return Err(Error::Unsupported(format!(
                "This ONNX graph uses {}, which nothing gives. Bedside does not give an \
                 operator's further outputs, such as a pooling's indices.",
                quoted(name)
            )));
        };
        let symbol = match entry {
            Entry::Known(symbol) => *symbol,
            Entry::Unread(saved) => Symbol::of(&mut self.builder, self.settings.tensor(saved)?)?,
        };
        *entry = Entry::Known(symbol);
        Ok(symbol)
    }

    /// `earlier` has what each node was given on a loop's last turn. One that is given the same
    /// again is passed over, so that the turns share their weights.
    fn run(
        &mut self,
        document: &'a Document,
        given: &[Symbol],
        earlier: &mut Vec<Option<Symbols>>,
    ) -> Result<Vec<Symbol>> {
        if given.len() != document.inputs.len() {
            return Err(Error::damaged("a loop or a branch does not fit its inputs"));
        }
        self.spend(given.len() + document.outputs.len())?;
        for (input, &symbol) in document.inputs.iter().zip(given) {
            self.define(&input.name, symbol);
        }
        earlier.resize(document.nodes.len(), None);
        for (node, earlier) in document.nodes.iter().zip(earlier) {
            self.spend(node.inputs.len() + node.outputs.len())?;
            let mut operands = Vec::new();
            for name in &node.inputs {
                operands.push(if name.is_empty() { None } else { Some(self.symbol(name)?) });
            }
            if node.bodies.is_empty() && earlier.as_ref() == Some(&operands) {
                continue;
            }
            let made = self.follow(node, &operands).map_err(|error| within(node, error))?;
            for (name, symbol) in node.outputs.iter().zip(made) {
                if let Some(value) = symbol.value.filter(|_| !node.layer.is_empty()) {
                    self.builder.name(value, &node.layer);
                }
                self.define(name, symbol);
            }
            *earlier = Some(operands);
        }
        document.outputs.iter().map(|name| self.symbol(name)).collect()
    }

    fn call<'b>(&'b mut self, node: &'b Node, given: &'b [Option<Symbol>]) -> Call<'b> {
        let element = given.first().copied().flatten().map_or(Element::Float, |x| x.element);
        let Self { builder, settings, gates, .. } = self;
        Call { builder, node, given, settings: *settings, gates, element }
    }

    fn follow(&mut self, node: &'a Node, given: &[Option<Symbol>]) -> Result<Vec<Symbol>> {
        match &*node.operator {
            "If" => {
                let condition = self.call(node, given).number(0, "a condition")?;
                let holds = condition.ok_or_else(|| node.malformed())? != 0.0;
                let body = node.body(if holds { "then_branch" } else { "else_branch" })?;
                self.enter(body)?;
                let made = self.run(body, &[], &mut Vec::new());
                self.scopes.pop();
                made
            }
            "Loop" => self.repeat(node, given),
            _ => operators::follow(&mut self.call(node, given)),
        }
    }

    /// A body takes the turn, the condition and the carried values. It gives the condition, the
    /// carried values, and then values that are gathered over the turns.
    fn repeat(&mut self, node: &'a Node, given: &[Option<Symbol>]) -> Result<Vec<Symbol>> {
        let body = node.body("body")?;
        let most = self.call(node, given).number(0, "a number of turns")?;
        let mut goes_on = self.call(node, given).number(1, "a condition")?;
        let carried = given.iter().skip(2).copied().collect::<Option<Vec<_>>>();
        let mut carried = carried.ok_or_else(|| node.malformed())?;
        let gathers = body.outputs.len().checked_sub(1 + carried.len());
        let mut gathered = vec![Vec::<Value>::new(); gathers.ok_or_else(|| node.malformed())?];
        let mut elements = vec![Element::Float; gathered.len()];
        let holds = Symbol::new(self.builder.scalar(1.0)?, Element::Boolean);
        let mut earlier = Vec::new();
        self.enter(body)?;
        for turn in (0..).map(|turn: u32| turn as f32) {
            if goes_on == Some(0.0) || most.is_some_and(|most| turn >= most) {
                break;
            }
            let turn = Symbol::new(self.builder.scalar(turn)?, Element::Integer);
            let made = self.run(body, &[&[turn, holds], &carried[..]].concat(), &mut earlier)?;
            if goes_on.is_some() {
                goes_on = self.call(node, &[Some(made[0])]).number(0, "a condition")?;
            }
            let (kept, rest) = made[1..].split_at(carried.len());
            carried.copy_from_slice(kept);
            for (place, symbol) in rest.iter().enumerate() {
                let value = symbol.value.ok_or_else(|| node.malformed())?;
                let shape = [&[1], self.builder.shape(value)].concat();
                gathered[place].push(self.builder.reshape(value, &shape)?);
                elements[place] = symbol.element;
            }
        }
        self.scopes.pop();
        for (turns, element) in gathered.iter().zip(elements) {
            carried.push(Symbol::new(self.builder.concat(turns, 0)?, element));
        }
        Ok(carried)
    }
}

/// The engine's refusal, with the node that it is of.
fn within(node: &Node, error: Error) -> Error {
    match error {
        Error::Engine(EngineError::Invalid(detail)) => {
            Error::Misfit(format!("at {}, {detail}", node.described()))
        }
        Error::Engine(EngineError::Unsupported(what)) => node.unsupported(&format!("as {what}")),
        other => other,
    }
}
