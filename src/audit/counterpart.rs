//! Which of a second model's outputs predicts the same as one of the first's. Position says nothing.

use crate::format::label::{folded, is_typed, truth};
use crate::model::Model;
use crate::records::{Choice, Question};
use crate::schema::{Class, Schema, THE_OUTCOME};
use crate::words::{Text, say};
use crate::{Error, Result};

/// The second model, turned to its other class if need be, and its output. `chosen` is one of its classes.
pub fn counterpart(
    first: &Schema,
    output: usize,
    second: &Model,
    chosen: Option<&str>,
) -> Result<(Model, usize)> {
    let choices = || Text::listed(names(&second.schema));
    let class = match chosen {
        Some(label) => find(&second.schema, label).ok_or_else(|| {
            Error::Argument(format!(
                "The second model has no class {}. It has {}.",
                Text::quoted(label),
                choices()
            ))
        })?,
        None => known(first, output, &second.schema).ok_or_else(|| {
            Error::Argument(format!(
                "Nothing says which of the second model's classes is the first model's {}: {}. \
                 Name it with the option otherClass.",
                first.outputs[output].name,
                choices()
            ))
        })?,
    };
    Ok(match class {
        Class::Output(output) => (second.clone(), output),
        Class::Other => (second.of_other_class(), 0),
    })
}

/// `None` if the files settle it.
pub fn question(first: &Schema, output: usize, second: &Schema) -> Option<Question> {
    let choice = |name: &str| Choice { value: name.to_owned(), label: Text::verbatim(name) };
    known(first, output, second).is_none().then(|| Question {
        id: format!("class:{}", first.outputs[output].name),
        text: say!(compare_which_class, class = &first.outputs[output].name),
        choices: names(second).into_iter().map(choice).collect(),
    })
}

fn names(schema: &Schema) -> Vec<&str> {
    let classes = schema.classes();
    if classes.is_empty() {
        return schema.outputs.iter().map(|output| &*output.name).collect();
    }
    classes
}

fn find(schema: &Schema, label: &str) -> Option<Class> {
    let by_name = || schema.outputs.iter().position(|output| output.name == label);
    schema.find_class(label).or_else(|| by_name().map(Class::Output))
}

fn known(first: &Schema, output: usize, second: &Schema) -> Option<Class> {
    let [ours, theirs] = [first, second].map(Schema::classes);
    if ours.is_empty() || theirs.is_empty() {
        let are_single = first.outputs.len() == 1 && second.outputs.len() == 1;
        return find(second, &first.outputs[output].name)
            .or(are_single.then_some(Class::Output(0)));
    }
    let own = ours[ours.len() - first.outputs.len() + output];
    // An equation has no classes of its own: its risk is of the outcome, whichever class that is.
    let is_of_outcome =
        second.outputs[0].name == THE_OUTCOME && second.about.outcome.class.is_none();
    if is_of_outcome && first.about.outcome.class.is_some() && first.is_outcome(output) {
        return Some(Class::Output(0));
    }
    let is_word = !is_typed(own) && truth(own).is_none();
    // A 1 beside a 0 is not a 1 beside a 2.
    let has_same_codes =
        ours.len() == theirs.len() && ours.iter().all(|class| second.find_class(class).is_some());
    let by_label = second.find_class(own).filter(|_| is_word || has_same_codes);
    if is_word && by_label.is_some() {
        return by_label;
    }

    let [our_card, their_card] = [first, second].map(|schema| &schema.about.outcome);
    let labels = our_card.label.as_deref().zip(their_card.label.as_deref());
    let is_same_outcome = labels.map(|(ours, theirs)| folded(ours) == folded(theirs));
    let by_card = (0..second.outputs.len())
        .find(|&theirs| first.is_outcome(output) && second.is_outcome(theirs))
        .map(Class::Output);
    let are_stated = our_card.class.is_some() && their_card.class.is_some();
    match is_same_outcome {
        Some(true) => by_card.or(by_label),
        // Each card names its outcome's class, and the codes say otherwise.
        None if are_stated && by_label.is_some_and(|class| Some(class) != by_card) => None,
        None if are_stated => by_label.or(by_card),
        _ => by_label,
    }
}
