//! From tokens to a tree, by precedence climbing. The order is that of R's `?Syntax`.

use std::ops::Range;

use super::token::{self, Token};
use super::{Argument, Dialect, Fault, Node, Parsed, Syntax};
use crate::error::quoted;
use crate::limits;

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Statement,
    Assignment,
    Formula,
    Or,
    And,
    Not,
    Comparison,
    /// Python's `|` and `&` bind more tightly than its comparisons.
    BitOr,
    BitAnd,
    Sum,
    Product,
    Special,
    Sequence,
    Sign,
    Power,
    Member,
}

/// One expression, which is all of `text`.
pub fn parse(text: &str, dialect: Dialect) -> Parsed<Node> {
    let mut parser = Parser { in_brackets: true, ..Parser::new(text, 0, dialect) };
    let tree = parser.expression(Level::Statement)?;
    match parser.peek()? {
        (Token::End, _) => Ok(tree.node),
        (token, place) => Err(parser.unexpected(&token, place)),
    }
}

/// The statement of R that starts at byte `from`, and where the next may start.
pub fn statement(text: &str, from: usize) -> Parsed<(Node, usize)> {
    let mut parser = Parser::new(text, from, Dialect::R);
    let tree = parser.expression(Level::Statement)?;
    match parser.take()? {
        (Token::End | Token::LineEnd | Token::Sign(";"), _) => Ok((tree.node, parser.at)),
        (token, place) => Err(parser.unexpected(&token, place)),
    }
}

struct Parser<'a> {
    text: &'a str,
    dialect: Dialect,
    /// The end of the last token that was taken.
    at: usize,
    /// A line's end means nothing in round or square brackets.
    in_brackets: bool,
    depth: usize,
}

/// A node and its height, which a long sum raises with no nesting in the text.
struct Tree {
    node: Node,
    height: usize,
}

#[derive(Default)]
struct Arguments {
    list: Vec<Argument>,
    height: usize,
}

impl Arguments {
    fn push(&mut self, name: Option<String>, tree: Tree) {
        self.height = self.height.max(tree.height);
        self.list.push(Argument { name, value: tree.node });
    }

    fn of(trees: impl IntoIterator<Item = Tree>) -> Self {
        let mut arguments = Self::default();
        for tree in trees {
            arguments.push(None, tree);
        }
        arguments
    }
}

fn leaf(syntax: Syntax, place: Range<usize>) -> Tree {
    Tree { node: Node { syntax, place }, height: 0 }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, at: usize, dialect: Dialect) -> Self {
        Self { text, dialect, at, in_brackets: false, depth: 0 }
    }

    fn look(&self, over_lines: bool) -> Parsed<(Token, Range<usize>)> {
        let mut from = self.at;
        loop {
            match token::next(self.text, from, self.dialect)? {
                (Token::LineEnd, place) if over_lines => from = place.end,
                found => return Ok(found),
            }
        }
    }

    fn peek(&self) -> Parsed<(Token, Range<usize>)> {
        self.look(self.in_brackets)
    }

    fn take(&mut self) -> Parsed<(Token, Range<usize>)> {
        let (token, place) = self.peek()?;
        self.at = place.end;
        Ok((token, place))
    }

    /// Takes `sign` if it comes next, on this line or a later one.
    fn takes(&mut self, sign: &'static str) -> bool {
        // What cannot be read may start a line that is not for this parser.
        let found = self.look(true).ok().filter(|(token, _)| *token == Token::Sign(sign));
        self.at = found.as_ref().map_or(self.at, |(_, place)| place.end);
        found.is_some()
    }

    fn call(&self, function: &str, arguments: Arguments, start: usize) -> Parsed<Tree> {
        if arguments.height >= limits::NESTING.most {
            let message = "This is too long for one statement. Divide it among several.";
            return Err(Fault::new(start..self.at, message));
        }
        let node = Node { place: start..self.at, ..Node::call(function, arguments.list) };
        Ok(Tree { node, height: arguments.height + 1 })
    }

    fn level(&self, sign: &str) -> Option<Level> {
        let is_python = self.dialect == Dialect::Python;
        Some(match sign {
            "=" | "<-" => Level::Assignment,
            "~" => Level::Formula,
            "|" if is_python => Level::BitOr,
            "&" if is_python => Level::BitAnd,
            "|" | "||" => Level::Or,
            "&" | "&&" => Level::And,
            "<" | "<=" | ">" | ">=" | "==" | "!=" => Level::Comparison,
            "+" | "-" => Level::Sum,
            "%%" | "%/%" if is_python => Level::Product,
            "*" | "/" => Level::Product,
            "%in%" | "%%" | "%/%" => Level::Special,
            ":" => Level::Sequence,
            "^" | "xor" => Level::Power,
            "$" | "[" => Level::Member,
            _ => return None,
        })
    }

    /// An operand, with every operator after it that binds more tightly than `floor`.
    fn expression(&mut self, floor: Level) -> Parsed<Tree> {
        self.depth += 1;
        if let Err(error) = limits::BRACKETS.check(self.depth) {
            return Err(Fault::new(self.at..self.at, error.in_english()));
        }
        let mut left = self.operand()?;
        if self.dialect == Dialect::Python {
            left = self.converted(left)?;
        }
        let mut has_compared = false;
        loop {
            let start = left.node.place.start;
            let (token, place) = self.peek()?;
            let (sign, level) = match token {
                Token::Raised(_) => ("^", Some(Level::Power)),
                Token::Sign(sign) => (sign, self.level(sign)),
                _ => break,
            };
            let Some(level) = level.filter(|&level| level > floor) else { break };
            if level == Level::Comparison && std::mem::replace(&mut has_compared, true) {
                let message = "Comparisons cannot be chained. Write (a < x) & (x < b).";
                return Err(Fault::new(place, message));
            }
            self.at = place.end;
            let mut arguments = Arguments::of([left]);
            match (token, level) {
                (Token::Raised(power), _) => {
                    arguments.push(None, leaf(Syntax::Number(power), place))
                }
                _ if sign == "[" => self.list(&mut arguments, place, "]")?,
                // These two group from the right.
                (_, Level::Power) => arguments.push(None, self.expression(Level::Sign)?),
                (_, Level::Assignment) => arguments.push(None, self.expression(Level::Statement)?),
                _ => arguments.push(None, self.expression(level)?),
            }
            left = self.call(sign, arguments, start)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Tree> {
        let before = self.at;
        let (token, place) = self.look(true)?;
        let start = place.start;
        self.at = place.end;
        let (function, arguments) = match token {
            Token::Number(value) => return Ok(leaf(Syntax::Number(value), place)),
            Token::Text(text) => return Ok(leaf(Syntax::Text(text), place)),
            Token::Name(name) => return self.name_or_call(name, place),
            Token::Sign("~") if self.dialect == Dialect::Python && before > 0 => {
                ("!", self.one(Level::Sign)?)
            }
            Token::Sign(sign @ ("+" | "-")) => (sign, self.one(Level::Sign)?),
            Token::Sign("!") => ("!", self.one(Level::Not)?),
            Token::Sign("~") => ("~", self.one(Level::Formula)?),
            Token::Sign("(") => self.group(place, ")")?,
            Token::Sign("[") => self.group(place, "]")?,
            Token::Sign("{") => ("{", self.block(place)?),
            Token::Sign("if") => ("if", self.branches()?),
            Token::Sign("function") => ("function", self.function()?),
            Token::End => {
                return Err(Fault::new(before..before, "A number or a name must follow."));
            }
            _ => {
                let found = quoted(&self.text[place.clone()]);
                return Err(Fault::new(
                    place,
                    format!("A number or a name must come before {found}."),
                ));
            }
        };
        self.call(function, arguments, start)
    }

    /// `operand`, through any `.astype(int)` or `.astype(float)` after it.
    fn converted(&mut self, operand: Tree) -> Parsed<Tree> {
        if !matches!(self.peek()?, (Token::Name(method), _) if method == ".astype") {
            return Ok(operand);
        }
        let (_, place) = self.take()?;
        let kind = match &self.heading()?.list[..] {
            [
                Argument {
                    value: Node { syntax: Syntax::Name(kind) | Syntax::Text(kind), .. },
                    ..
                },
            ] => kind.clone(),
            _ => String::new(),
        };
        let function = match kind.as_str() {
            "int" | "int64" => "as.integer",
            "float" | "float64" => "as.numeric",
            _ => return Err(Fault::new(place, "Only int and float can follow astype.")),
        };
        let start = operand.node.place.start;
        self.call(function, Arguments::of([operand]), start)
    }

    fn one(&mut self, floor: Level) -> Parsed<Arguments> {
        Ok(Arguments::of([self.expression(floor)?]))
    }

    fn name_or_call(&mut self, name: String, place: Range<usize>) -> Parsed<Tree> {
        let (next, opening) = self.peek()?;
        if next != Token::Sign("(") {
            return Ok(leaf(Syntax::Name(name), place));
        }
        self.at = opening.end;
        let mut arguments = Arguments::default();
        self.list(&mut arguments, opening, ")")?;
        self.call(&name, arguments, place.start)
    }

    /// Papers group with square brackets too.
    fn group(
        &mut self,
        opening: Range<usize>,
        closing: &'static str,
    ) -> Parsed<(&'static str, Arguments)> {
        let mut items = Arguments::default();
        self.list(&mut items, opening.clone(), closing)?;
        let is_one = matches!(items.list[..], [Argument { name: None, .. }]);
        match self.dialect {
            Dialect::Python if closing == "]" || !is_one => Ok(("c", items)),
            _ if is_one => Ok(("(", items)),
            _ if items.list.iter().any(|item| item.name.is_some()) => {
                Err(Fault::new(opening, "To compare two values, write == and not =."))
            }
            _ => Err(Fault::new(
                opening,
                "These brackets must hold one value. Write decimals with a point.",
            )),
        }
    }

    /// What stands between commas, from after `opening` to `closing`.
    fn list(
        &mut self,
        items: &mut Arguments,
        opening: Range<usize>,
        closing: &'static str,
    ) -> Parsed<()> {
        let outside = std::mem::replace(&mut self.in_brackets, true);
        while !self.takes(closing) {
            let name = self.argument_name()?;
            items.push(name, self.expression(Level::Statement)?);
            match self.peek()? {
                (Token::Sign(","), place) if self.is_within_number(&place) => {
                    let message = "This comma would part two numbers. Write decimals with a \
                                   point, and thousands with no comma.";
                    return Err(Fault::new(place, message));
                }
                (Token::Sign(","), place) => self.at = place.end,
                (Token::Sign(sign), _) if sign == closing => {}
                (token, place) => {
                    // A new line that does not go on from this one shows that the bracket was left open.
                    let is_open =
                        token == Token::End || self.text[self.at..place.start].contains('\n');
                    return Err(if is_open {
                        never_closed(opening)
                    } else {
                        self.unexpected(&token, place)
                    });
                }
            }
        }
        self.in_brackets = outside;
        Ok(())
    }

    /// As in `1,000` or `0,05`: nobody starts a new number with a needless zero.
    fn is_within_number(&self, comma: &Range<usize>) -> bool {
        self.text[..comma.start].ends_with(|c: char| c.is_ascii_digit())
            && matches!(self.text.as_bytes()[comma.end..], [b'0', b'0'..=b'9', ..])
    }

    fn argument_name(&mut self) -> Parsed<Option<String>> {
        let before = self.at;
        if let (Token::Name(name) | Token::Text(name), _) = self.take()?
            && self.takes("=")
        {
            return Ok(Some(name));
        }
        self.at = before;
        Ok(None)
    }

    fn block(&mut self, opening: Range<usize>) -> Parsed<Arguments> {
        let outside = std::mem::replace(&mut self.in_brackets, false);
        let mut statements = Arguments::default();
        while !self.takes("}") {
            if self.look(true)?.0 == Token::End {
                return Err(never_closed(opening));
            }
            statements.push(None, self.expression(Level::Statement)?);
            match self.peek()? {
                (Token::LineEnd | Token::Sign(";"), place) => self.at = place.end,
                (Token::Sign("}") | Token::End, _) => {}
                (token, place) => return Err(self.unexpected(&token, place)),
            }
        }
        self.in_brackets = outside;
        Ok(statements)
    }

    /// The bracketed list after a keyword.
    fn heading(&mut self) -> Parsed<Arguments> {
        let (token, opening) = self.take()?;
        if token != Token::Sign("(") {
            return Err(Fault::new(opening, "An opening bracket must come here."));
        }
        let mut items = Arguments::default();
        self.list(&mut items, opening, ")")?;
        Ok(items)
    }

    fn branches(&mut self) -> Parsed<Arguments> {
        let start = self.at;
        let mut parts = self.heading()?;
        if !matches!(parts.list[..], [Argument { name: None, .. }]) {
            return Err(Fault::new(start..self.at, "\"if\" takes one condition. Compare with ==."));
        }
        parts.push(None, self.expression(Level::Statement)?);
        if self.takes("else") {
            parts.push(None, self.expression(Level::Statement)?);
        }
        Ok(parts)
    }

    /// A parameter with no default has `NULL`.
    fn function(&mut self) -> Parsed<Arguments> {
        let mut parts = self.heading()?;
        for parameter in parts.list.iter_mut().filter(|parameter| parameter.name.is_none()) {
            let name = parameter.value.as_name().map(str::to_owned);
            parameter.name =
                Some(name.ok_or_else(|| parameter.value.fault("A name must come here."))?);
            parameter.value.syntax = Syntax::Name("NULL".to_owned());
        }
        parts.push(None, self.expression(Level::Statement)?);
        Ok(parts)
    }

    /// For a token that follows a whole expression.
    fn unexpected(&self, token: &Token, place: Range<usize>) -> Fault {
        let found = quoted(&self.text[place.clone()]);
        let message = match token {
            Token::Sign(")" | "]" | "}") => format!("The bracket {found} closes nothing."),
            Token::Sign(",") => "A comma cannot come here. Write decimals with a point.".to_owned(),
            Token::Name(_)
                if ["and", "or"].contains(&self.text[place.clone()].to_lowercase().as_str()) =>
            {
                "Write & for \"and\", and | for \"or\".".to_owned()
            }
            Token::Name(_) | Token::Number(_) | Token::Sign("(") => format!(
                "An operator is missing before {found}. Write a product with *, and a name that \
                 has spaces in `backticks`."
            ),
            _ => format!("{found} cannot come here."),
        };
        Fault::new(place, message)
    }
}

fn never_closed(opening: Range<usize>) -> Fault {
    Fault::new(opening, "This bracket is never closed.")
}
