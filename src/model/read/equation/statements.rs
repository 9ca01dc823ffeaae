//! Goes through an equation's statements in order, and gives each name its value.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::Equation;
use super::categories::{declared_name, labels, skipped};
use super::names::Names;
use super::slips;
use crate::error::quoted;
use crate::format::syntax::{self, Fault, Node, Parsed};
use crate::model::read::arithmetic::{self, Value, measure};

/// What R prints under a function.
const FOOTERS: [&str; 2] = ["<environment:", "<bytecode:"];

pub struct Reader<'a> {
    text: &'a str,
    names: Names,
    /// The parts of all the values so far.
    parts: usize,
}

/// A name's value, and the assignments that it may have come from.
#[derive(Clone)]
pub struct Binding {
    pub value: Value,
    pub assignments: Vec<usize>,
}

pub struct Assignment {
    pub name: String,
    pub place: Range<usize>,
    pub is_used: bool,
    /// A later line gives the name another value.
    pub is_replaced: bool,
    pub inputs: Vec<usize>,
}

/// The name that a statement assigns, and its value.
fn assignment(node: &Node) -> Option<[&Node; 2]> {
    node.operands("=").or_else(|| node.operands("<-"))
}

fn has_assignment(node: &Node) -> bool {
    let parts = node.as_call().filter(|call| matches!(call.name(), "if" | "{"));
    assignment(node).is_some()
        || parts.is_some_and(|call| call.arguments.iter().any(|part| has_assignment(&part.value)))
}

impl<'a> Reader<'a> {
    pub fn read(text: &'a str) -> Parsed<Equation> {
        let mut reader = Self { text, names: Names::default(), parts: 0 };
        let statements = reader.parse(text)?;
        let Some(last) = statements.last() else {
            let message = "The equation needs a line such as risk = plogis(-4 + 0.03*age).";
            return Err(Fault::new(text.len()..text.len(), message));
        };
        let mut assigned = HashSet::new();
        for statement in &statements {
            statement.walk(&mut |node| {
                assigned.extend(
                    assignment(node).and_then(|[name, _]| name.as_name()).map(str::to_owned),
                );
            });
        }
        reader.names.assigned = assigned;
        let (name, value) = reader.sequence(&statements.iter().collect::<Vec<_>>())?;
        let prediction = value.into_number(last)?;
        measure(&prediction, &mut reader.parts).map_err(|error| last.fault(error.in_english()))?;
        let (inputs, unused) = reader.names.finish(&prediction)?;
        Ok(Equation { inputs, prediction, name, last: last.clone(), unused })
    }

    /// Declares the categories, and gives the other statements.
    fn parse(&mut self, text: &str) -> Parsed<Vec<Node>> {
        let mut statements = Vec::new();
        let mut rest = skipped(text);
        while !rest.is_empty() {
            let at = text.len() - rest.len();
            let end = if let Some((name, after)) = declared_name(rest) {
                let (labels, end) = labels(text, text.len() - after.len())?;
                self.names.declare(name, labels, at..end)?;
                end
            } else if FOOTERS.iter().any(|footer| rest.starts_with(footer)) {
                at + rest.find('\n').unwrap_or(rest.len())
            } else if rest.starts_with("//") {
                return Err(Fault::new(at..at, "Start a comment with #."));
            } else if rest.starts_with('=') {
                return Err(Fault::new(at..at, "A name must come before =, as in risk = …"));
            } else if rest.starts_with(['*', '×', '/', '^', '&', '|']) && !statements.is_empty() {
                return Err(loose_line(at..at));
            } else {
                let (statement, end) = syntax::statement(text, at)?;
                statements.push(statement);
                end
            };
            rest = skipped(&text[end..]);
        }
        Ok(statements)
    }

    /// The value of the last of `statements`, of which there is one at least, and its name.
    fn sequence(&mut self, statements: &[&Node]) -> Parsed<(Option<String>, Value)> {
        let (last, earlier) = statements.split_last().expect("there is a statement");
        if let Some(loose) = statements.iter().skip(1).find(|node| starts_with_sign(node)) {
            return Err(loose_line(loose.place.clone()));
        }
        for statement in earlier {
            self.statement(statement)?;
        }
        if has_assignment(last) {
            let name = self.statement(last)?;
            let value = self.names.value(&name, last)?;
            return Ok((Some(name), value));
        }
        let last = last
            .operands("return")
            .or_else(|| last.operands("print"))
            .map_or(*last, |[value]| value);
        Ok((last.as_name().map(str::to_owned), self.value(last)?))
    }

    /// Gives the name that it assigns last.
    fn statement(&mut self, node: &Node) -> Parsed<String> {
        if let Some([target, value]) = assignment(node) {
            return self.assign(target, value, node);
        }
        let call = node.as_call().filter(|_| has_assignment(node));
        let parts: Vec<_> = call.iter().flat_map(|call| call.positional()).collect();
        match (call.map(|call| call.name()), &parts[..]) {
            (Some("if"), [condition, branches @ ..]) => self.branches(condition, branches, node),
            (Some("{"), _) => parts.iter().try_fold(String::new(), |_, part| self.statement(part)),
            _ if starts_with_sign(node) && self.names.has_assignments() => {
                Err(loose_line(node.place.clone()))
            }
            _ => Err(node.fault(
                "This line gives no name a value. Write name = …, or start a comment with #.",
            )),
        }
    }

    fn assign(&mut self, target: &Node, value: &Node, node: &Node) -> Parsed<String> {
        let name = target.as_name().filter(|name| arithmetic::reserved(name).is_none());
        let name = name.ok_or_else(|| {
            target.fault("Only a name can be given a value. For logit(p) = …, write lp = … and then risk = plogis(lp).")
        })?;
        if let Some([inner, _]) = assignment(value) {
            if let Some(fault) = slips::dangling_operator(inner, self.text) {
                return Err(fault);
            }
            return Err(inner.fault("Write one = on a line. To compare two values, write ==."));
        }
        let value = self.value(value)?;
        let inputs = self.inputs_of(&value, node)?;
        self.names.assign(name, value, inputs, target)?;
        Ok(name.to_owned())
    }

    fn inputs_of(&mut self, value: &Value, node: &Node) -> Parsed<Vec<usize>> {
        match value {
            Value::Number(expression) | Value::Category { codes: expression, .. } => {
                measure(expression, &mut self.parts)
                    .map_err(|error| node.fault(error.in_english()))?;
                Ok(expression.inputs())
            }
            Value::List(items) => {
                let each = items.iter().map(|item| self.inputs_of(item, node));
                Ok(each.collect::<Parsed<Vec<_>>>()?.concat())
            }
            Value::Text(_) => Ok(Vec::new()),
        }
    }

    /// A function, as `rms::Function` prints one, stands for its body.
    fn value(&mut self, node: &Node) -> Parsed<Value> {
        let function = node.as_call().filter(|call| call.name() == "function");
        let Some((body, parameters)) = function.and_then(|call| call.arguments.split_last()) else {
            return arithmetic::lower(node, &mut self.names);
        };
        self.names.take_parameters(parameters, &body.value)?;
        let block = body.value.as_call().filter(|call| call.name() == "{");
        let statements =
            block.map_or_else(|| vec![&body.value], |call| call.positional().collect());
        if statements.is_empty() {
            return Err(node.fault("This function is empty."));
        }
        Ok(self.sequence(&statements)?.1)
    }

    /// An `if` whose branches assign names. Each name becomes a choice between its two values.
    fn branches(&mut self, condition: &Node, branches: &[&Node], node: &Node) -> Parsed<String> {
        let condition = arithmetic::number(condition, &mut self.names)?;
        let mut changes = BTreeMap::<String, [Option<Binding>; 2]>::new();
        let mut last = String::new();
        for (side, branch) in branches.iter().enumerate() {
            self.names.layers.push(HashMap::new());
            last = self.statement(branch)?;
            for (name, binding) in self.names.layers.pop().unwrap_or_default() {
                changes.entry(name).or_default()[side] = Some(binding);
            }
        }
        for (name, sides) in changes {
            let [Some(yes), Some(no)] = sides.map(|side| side.or_else(|| self.names.before(&name)))
            else {
                continue;
            };
            let (Value::Number(if_true), Value::Number(if_false)) = (yes.value, no.value) else {
                return Err(
                    node.fault(format!("In an \"if\", {} must be a number.", quoted(&name)))
                );
            };
            let value = Value::Number(arithmetic::choose(condition.clone(), if_true, if_false));
            self.inputs_of(&value, node)?;
            let mut assignments = [yes.assignments, no.assignments].concat();
            assignments.sort_unstable();
            assignments.dedup();
            self.names.bind(name, Binding { value, assignments });
        }
        Ok(last)
    }
}

/// Whether it starts with + or -, as the rest of the line before would.
fn starts_with_sign(node: &Node) -> bool {
    let Some(call) = node.as_call() else { return false };
    match &call.arguments[..] {
        [_] => matches!(call.name(), "+" | "-"),
        [first, _] => first.value.place.start == node.place.start && starts_with_sign(&first.value),
        _ => false,
    }
}

fn loose_line(place: Range<usize>) -> Fault {
    let message = "This line starts with an operator, so it does not continue the line before. \
                   Move the operator to the end of that line.";
    Fault::new(place, message)
}
