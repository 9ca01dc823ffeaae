//! From a card's formulas and rules to expressions of its features.

use super::{Amount, Formula, Ordering, Relations, Rule};
use crate::error::{listed, quoted};
use crate::format::syntax::{Call, Node, Parsed, Syntax};
use crate::model::encoder::Map;
use crate::model::expression::Expression;
use crate::model::read::arithmetic::{self, Scope, Value, choose, member_of, not};
use crate::schema::{Feature, Kind, NameIndex, PatientField, Schema, Statement};
use crate::words::{Text, say};
use crate::{Error, Result};

/// What gives a truth.
const CONDITIONS: [&str; 15] =
    ["<", "<=", ">", ">=", "==", "!=", "%in%", "!", "&", "&&", "|", "||", "ifelse", "if", "is.na"];

impl Relations {
    /// `schema` has been given the card.
    pub(in crate::model) fn read(schema: &Schema) -> Result<Self> {
        let derived: Vec<_> =
            schema.entered().filter(|&own| schema.features[own].card.formula.is_some()).collect();
        if derived.is_empty() && schema.about.rules.is_empty() {
            return Ok(Self::default());
        }
        let mut fields = Fields { schema, index: schema.name_index(), parts: 0 };
        let formulas = derived.into_iter().map(|own| fields.formula(own)).collect::<Result<_>>()?;
        let rules = schema.about.rules.iter().map(|rule| fields.rule(&rule.require));
        Ok(Self { rules: rules.collect::<Result<_>>()?, formulas: ordered(formulas, schema)? })
    }
}

/// Each after those that it reads.
fn ordered(mut pending: Vec<Formula>, schema: &Schema) -> Result<Vec<Formula>> {
    let mut is_pending = vec![false; schema.features.len()];
    for formula in &pending {
        is_pending[formula.feature] = true;
    }
    let mut formulas = Vec::new();
    while !pending.is_empty() {
        let is_ready = |formula: &Formula| !formula.sources.iter().any(|&own| is_pending[own]);
        let Some(ready) = pending.iter().position(is_ready) else {
            return Err(circle(&pending, schema));
        };
        is_pending[pending[ready].feature] = false;
        formulas.push(pending.remove(ready));
    }
    Ok(formulas)
}

/// Each of `pending` reads one of them, so following them comes round again.
fn circle(pending: &[Formula], schema: &Schema) -> Error {
    let mut path = Vec::new();
    let mut formula = &pending[0];
    while !path.contains(&formula.feature) {
        path.push(formula.feature);
        let next = pending.iter().find(|other| formula.sources.contains(&other.feature));
        formula = next.unwrap_or(formula);
    }
    let name = |&own: &usize| Text::quoted(&schema.features[own].name);
    let through = path.iter().skip_while(|&&own| own != formula.feature).skip(1);
    let through = Text::all_of(through.map(name));
    let reason = say!(card_formula_circle, is_direct = through.is_empty(), through);
    statement_of(&schema.features[formula.feature]).refusal(reason)
}

fn statement_of(feature: &Feature) -> Statement<'_> {
    let text = feature.card.formula.as_deref().unwrap_or_default();
    Statement::Formula { feature: &feature.name, text }
}

struct Fields<'a> {
    schema: &'a Schema,
    index: NameIndex<'a>,
    /// Of all the expressions so far.
    parts: usize,
}

impl<'a> Fields<'a> {
    fn formula(&mut self, index: usize) -> Result<Formula> {
        let features = &self.schema.features;
        let feature = &features[index];
        let statement = statement_of(feature);
        let (expression, sources) = self.lowered(statement, Some(feature))?;
        let amount = |&own: &usize| {
            let source = &features[own];
            (source.kind == Kind::Number).then(|| Amount {
                feature: own,
                possible: source.possible(),
                is_tied: !source.is_source && !is_age(source),
                is_source: source.is_source,
            })
        };
        let amounts: Vec<_> = sources.iter().filter_map(amount).collect();
        let changeable = amounts.iter().find(|own| features[own.feature].card.change.is_some());
        let mut tied = amounts.iter().filter(|own| own.is_tied);
        let only_tied = tied.next().filter(|_| tied.next().is_none());
        Ok(Formula {
            feature: index,
            lever: changeable.or(only_tied).copied(),
            is_discrete: feature.kind != Kind::Number && feature.levels().is_some(),
            sources,
            expression,
            amounts,
        })
    }

    fn rule(&mut self, text: &str) -> Result<Rule> {
        let statement = Statement::Rule(text);
        let (condition, fields) = self.lowered(statement, None)?;
        let tree = statement.parsed()?;
        let tree = unbracketed(&tree);
        if !tree.as_call().is_some_and(|call| CONDITIONS.contains(&call.name())) {
            return Err(statement.refusal(say!(card_rule_no_condition)));
        }
        let ordering = [">", ">=", "<", "<="].into_iter().find_map(|sign| {
            let [left, right] = tree.operands(sign)?.map(|side| self.index.find(side.as_name()?));
            let (higher, lower) =
                if sign.starts_with('>') { (left?, right?) } else { (right?, left?) };
            Some(Ordering { higher, lower, may_equal: sign.ends_with('=') })
        });
        Ok(Rule { fields, ordering, condition })
    }

    /// With the features that it reads. A formula `gives` a feature.
    fn lowered(
        &mut self,
        statement: Statement,
        gives: Option<&Feature>,
    ) -> Result<(Expression, Vec<usize>)> {
        let schema = self.schema;
        let tree = statement.parsed()?;
        let mut unknown = None;
        tree.walk(&mut |node| {
            let name = node.as_name().filter(|name| arithmetic::reserved(name).is_none());
            unknown = unknown.or(name.filter(|name| self.field(name).is_none()));
        });
        if let Some(name) = unknown {
            let known = schema.entered().map(|own| schema.features[own].name.as_str());
            return Err(statement.unknown(name, known));
        }
        let expression = match gives {
            Some(feature) if !feature.is_numeric() => self.category(&tree, feature),
            _ => arithmetic::number(&tree, self),
        };
        let expression = expression.map_err(|fault| statement.unreadable(fault))?;
        arithmetic::measure(&expression, &mut self.parts)?;
        if expression.inputs().is_empty() {
            return Err(statement.refusal(say!(card_statement_constant)));
        }
        Ok((expression, schema.named_in(statement)))
    }

    fn field(&self, name: &str) -> Option<(usize, &'a Feature)> {
        let index = self.index.find(name)?;
        let feature = &self.schema.features[index];
        (feature.kind != Kind::Unused).then_some((index, feature))
    }

    /// A formula for a category, such as `ifelse(age < 65, "younger", "older")`.
    fn category(&mut self, node: &Node, feature: &Feature) -> Parsed<Expression> {
        let node = unbracketed(node);
        if let Some([test, yes, no]) = node.operands("ifelse").or_else(|| node.operands("if")) {
            let test = arithmetic::number(test, self)?;
            return Ok(choose(test, self.category(yes, feature)?, self.category(no, feature)?));
        }
        match (&node.syntax, &feature.kind) {
            (Syntax::Number(_), Kind::Code { .. }) => arithmetic::number(node, self),
            (Syntax::Text(_) | Syntax::Number(_), _) => {
                level(feature, node).map(Expression::Constant)
            }
            (_, Kind::Code { .. }) => arithmetic::number(node, self),
            _ if node.as_name() == Some("NA") => arithmetic::number(node, self),
            _ => Err(node.fault("It must give a category, as in ifelse(age < 65, \"a\", \"b\").")),
        }
    }

    /// Whether a field that has categories is one of `members`, if that is what these are.
    fn among(&self, subject: &Node, members: &Node) -> Parsed<Option<Expression>> {
        let Some((index, feature)) = subject.as_name().and_then(|name| self.field(name)) else {
            return Ok(None);
        };
        let members: Vec<_> = match members.as_call() {
            Some(list) if list.name() == "c" => list.positional().collect(),
            _ => vec![members],
        };
        let is_label = |node: &&Node| matches!(node.syntax, Syntax::Text(_) | Syntax::Number(_));
        let has_labels = !feature.is_numeric() || feature.is_yes_or_no();
        if !has_labels || !members.iter().all(is_label) {
            return Ok(None);
        }
        let levels = members.into_iter().map(|member| level(feature, member));
        Ok(Some(member_of(Expression::Input(index), levels.collect::<Parsed<Vec<_>>>()?)))
    }
}

impl Scope for Fields<'_> {
    /// A category whose labels are all numbers is those numbers.
    fn name(&mut self, name: &str, node: &Node) -> Parsed<Value> {
        let (index, feature) = self.field(name).ok_or_else(|| node.fault("It is not a field."))?;
        let codes = Expression::Input(index);
        if !matches!(feature.kind, Kind::Category { .. } | Kind::Label { .. }) {
            return Ok(Value::Number(codes));
        }
        let levels = feature.levels().unwrap_or_default();
        let numbered = |&level: &f64| Some((level, feature.cell(level).parse().ok()?));
        Ok(match levels.iter().map(numbered).collect::<Option<Vec<_>>>() {
            Some(pairs) if !pairs.is_empty() => {
                Value::Number(codes.then(vec![Map::step(pairs, f64::NAN, f64::NAN)]))
            }
            _ => Value::Category {
                codes,
                labels: levels.into_iter().map(|level| feature.cell(level)).collect(),
            },
        })
    }

    fn call(&mut self, call: &Call, node: &Node) -> Parsed<Option<Value>> {
        match (call.name(), &call.arguments[..]) {
            (sign @ ("==" | "!=" | "%in%"), [left, right]) => {
                let is_among = match self.among(&left.value, &right.value)? {
                    None => self.among(&right.value, &left.value)?,
                    found => found,
                };
                Ok(is_among.map(|own| Value::Number(if sign == "!=" { not(own) } else { own })))
            }
            // As in an equation, these are of one patient.
            (name @ ("min" | "max"), _) => {
                let call = Call { function: format!("p{name}"), arguments: call.arguments.clone() };
                let node = Node { syntax: Syntax::Call(call), place: node.place.clone() };
                arithmetic::lower(&node, self).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// The value that a label stands for: the model's own, or else the card's, in any case.
fn level(feature: &Feature, node: &Node) -> Parsed<f64> {
    let label = match (&node.syntax, &feature.kind) {
        (&Syntax::Number(code), Kind::Code { codes: None }) => return Ok(code),
        (Syntax::Text(label), Kind::Label { hashes }) if hashes.knows(label) => {
            return Ok(hashes.value(label));
        }
        (Syntax::Text(label), _) => label.clone(),
        _ => node.to_string(),
    };
    let levels = feature.levels().unwrap_or_default();
    let is_called_so = |&level: &f64| {
        let cell = feature.cell(level);
        let synonyms = feature.card.categories.get(&cell).map(|own| own.synonyms.clone());
        let truth = feature.is_yes_or_no().then(|| if level == 0.0 { "no" } else { "yes" }.into());
        let names = [feature.spelling(level), cell].into_iter().chain(truth);
        names.chain(synonyms.unwrap_or_default()).any(|own| own.eq_ignore_ascii_case(&label))
    };
    let exact = levels.iter().copied().find(|&level| feature.cell(level) == label);
    exact.or_else(|| levels.iter().copied().find(is_called_so)).ok_or_else(|| {
        let [name, label] = [&feature.name, &label].map(|text| quoted(text));
        let known: Vec<_> = levels.iter().map(|&level| feature.spelling(level)).collect();
        let advice = if known.is_empty() {
            "List its categories in the card.".to_owned()
        } else {
            format!("It has {}.", listed(known.iter()))
        };
        node.fault(format!("{name} has no category {label}. {advice}"))
    })
}

fn unbracketed(mut node: &Node) -> &Node {
    while let Some([inside]) = node.operands("(") {
        node = inside;
    }
    node
}

fn is_age(feature: &Feature) -> bool {
    let name = feature.name.to_lowercase();
    feature.card.patient == Some(PatientField::Age)
        || name.split(|c: char| !c.is_alphabetic()).any(|word| word == "age")
}
