//! Histories of coded visits, as a network's input.

use std::rc::Rc;

use super::{Changes, Coder, Content, DeclaredInput, Encoded, Entries, Entry, Held, Item};
use crate::records::Answers;
use crate::schema::InputCard;
use crate::words::Text;
use crate::{Error, Result};

struct Unwritten;

pub fn coder(_: &InputCard, _: &[DeclaredInput], _: usize) -> Result<Rc<dyn Coder>> {
    Ok(Rc::new(Unwritten))
}

pub fn fold(_: &mut InputCard, _: Held) -> Result<()> {
    Err(Error::Empty)
}

pub fn is_vocabulary(_: Held) -> bool {
    false
}

impl Coder for Unwritten {
    fn takes(&self) -> Text {
        Text::default()
    }

    fn steps(&self) -> Vec<Text> {
        Vec::new()
    }

    fn lacking_keys(&self) -> Vec<&'static str> {
        vec!["input.vocabulary"]
    }

    fn read(&self, _: &[Held], _: &Answers) -> Result<Entries> {
        Err(Error::Empty)
    }

    fn encode(&self, _: &Content) -> Result<Encoded> {
        Err(Error::Empty)
    }

    fn without(&self, content: &Content, _: &[Item], _: &[bool]) -> Content {
        content.clone()
    }

    fn changed(&self, _: Option<&Content>, _: &Changes) -> Result<Entry> {
        Err(Error::Empty)
    }
}
