//! Which of a model's classes is the outcome that its card describes.

use super::{Card, CardProblem, Label, Output, Quantity, Schema, Timing};
use crate::format::label::{folded, truth};
use crate::words::{Text, say};
use crate::{Error, Result};

/// Where a class is among a model's outputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Output(usize),
    /// The one of two that has no output.
    Other,
}

impl Output {
    /// Its class's label as records would write it, or else its name.
    pub fn class(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    /// Its class's label, unless that is a code, or a yes or a no.
    pub fn word(&self) -> Option<&str> {
        self.label.as_deref().filter(|label| flag(label).is_none() && label.parse::<f64>().is_err())
    }

    fn is_of_a_class(&self) -> bool {
        matches!(self.quantity, Quantity::Probability | Quantity::Class | Quantity::Score)
    }

    /// A binary classifier's two labels, with its own last. Without names they are 0 and 1.
    fn pair(&self) -> [&str; 2] {
        self.against.as_deref().map_or(["0", "1"], |against| [against, self.class()])
    }

    /// Whether its class is a no, and the other a yes.
    pub fn is_of_a_no(&self) -> bool {
        self.pair().map(flag) == [Some(true), Some(false)]
    }

    /// The same classifier's output for its other class.
    pub fn of_other_class(&self) -> Self {
        let [other, own] = self.pair();
        Self { against: Some(own.to_owned()), ..Self::of_class(other, self.quantity) }
    }
}

impl Schema {
    /// A classifier's labels, in the model's order.
    pub fn classes(&self) -> Vec<&str> {
        match &self.outputs[..] {
            outputs if !outputs[0].is_of_a_class() || self.timing != Timing::Untimed => Vec::new(),
            [only] => only.pair().into(),
            several => several.iter().map(Output::class).collect(),
        }
    }

    /// By its exact label, or else by any spelling that only one class has.
    pub fn find_class(&self, label: &str) -> Option<Class> {
        let classes = self.classes();
        let only = |is_match: &dyn Fn(&str) -> bool| {
            let mut places = (0..classes.len()).filter(|&place| is_match(classes[place]));
            places.next().filter(|_| places.next().is_none())
        };
        let are_flags = classes.iter().all(|class| flag(class).is_some());
        let place = only(&|class| class == label)
            .or_else(|| only(&|class| folded(class) == folded(label)))
            .or_else(|| only(&|class| are_flags && flag(class) == flag(label)))?;
        Some(match (self.outputs.len(), place) {
            (1, 0) => Class::Other,
            (1, _) => Class::Output(0),
            _ => Class::Output(place),
        })
    }

    /// Whether what the card says of its outcome is about this output: its words, thresholds and
    /// track record, whether it is adverse, and the features' expected effects on it.
    pub fn is_outcome(&self, output: usize) -> bool {
        let own = &self.outputs[output];
        match (&self.about.outcome.class, self.outputs.len()) {
            _ if !own.is_of_a_class() || self.timing != Timing::Untimed => true,
            (Some(class), 1) => own.pair()[1] == class.to_string(),
            (Some(class), _) => own.class() == class.to_string(),
            (None, 1) => {
                let [other, class] = own.pair();
                let is_yes = flag(other) == Some(false) && flag(class) == Some(true);
                let label = self.about.outcome.label.as_deref();
                is_yes || label.is_some_and(|label| folded(label) == folded(class))
            }
            (None, _) => false,
        }
    }

    /// Whether the card has yet to say which class is its outcome. Of several, it need not single one out.
    pub fn needs_class(&self) -> bool {
        let is_wanted = self.outputs.len() == 1 || self.about.describes_an_event();
        is_wanted && !(0..self.outputs.len()).any(|output| self.is_outcome(output))
    }

    /// Fails while the card has yet to say which class is its outcome.
    pub fn check_class(&self) -> Result<()> {
        if !self.needs_class() {
            return Ok(());
        }
        Err(Error::Refused(say!(card_needs_class, classes = Text::listed(self.classes()))))
    }

    /// Spells the card's class as the model does, and says where it is.
    pub fn settle_class(&mut self) -> Result<Option<Class>> {
        let Some(label) = self.about.outcome.class.as_ref().map(Label::to_string) else {
            return Ok(None);
        };
        let classes = self.classes();
        let class = self.find_class(&label).ok_or_else(|| unknown_class(&label, &classes))?;
        let spelled = match class {
            Class::Other => classes[0],
            Class::Output(output) => classes[classes.len() - self.outputs.len() + output],
        };
        self.about.outcome.class = Some(Label::Text(spelled.to_owned()));
        Ok(Some(class))
    }
}

impl Card {
    /// Whether it has anything that can be true of one class only.
    fn describes_an_event(&self) -> bool {
        self.outcome.plain.is_some() || !self.thresholds.is_empty() || !self.track_record.is_empty()
    }
}

fn unknown_class(label: &str, classes: &[&str]) -> Error {
    if classes.is_empty() {
        return CardProblem::at("outcome.class", say!(card_needless_class)).into();
    }
    let advice = (classes == ["0", "1"]).then(|| say!(card_numbered_classes));
    let refusal =
        say!(card_unknown_class, class = Text::quoted(label), classes = Text::listed(classes));
    CardProblem::at("outcome.class", refusal.then(advice)).into()
}

/// Labels that say by themselves whether the outcome happened. 1 and 2 do not: either may be the event.
fn flag(label: &str) -> Option<bool> {
    match folded(label).as_str() {
        "1" | "+1" => Some(true),
        "0" | "-1" => Some(false),
        word => truth(word).map(|truth| truth == 1.0),
    }
}
