//! An answer as the page shows it, and as a report or a note records it.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use crate::plot::{Chart, Table};
use crate::records::Question;
use crate::words::Text;
use crate::workspace::Slot;

/// What a presenter fills.
#[derive(Debug, Clone, Default)]
pub struct Panel {
    pub blocks: Vec<Block>,
    /// How far its estimates may be off, for the table of methods.
    pub error: Text,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(tag = "kind", content = "body", rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub enum Block {
    Heading(Text),
    Text(Text),
    /// How to read what follows.
    Guide(Text),
    /// Small print.
    Hint(Text),
    Warning(Text),
    /// With the words that lead into it.
    List(Text, Vec<Text>),
    /// With a short name, for its file.
    Chart(Text, Box<Chart>),
    /// With its caption.
    Table(Text, Table),
    /// One patient's own words.
    Passage(super::ShadedPassage),
    Verdict {
        passed: bool,
        title: Text,
        detail: Text,
    },
    /// About the file in a slot. The answer is kept with that file.
    Question(Slot, Question),
    /// Changes that can be tried, by feature.
    Plan {
        /// All of `steps`, on one line.
        text: Text,
        steps: Vec<Text>,
        figure: Text,
        changes: BTreeMap<String, String>,
    },
    /// About single patients of the cohort. The audience's filter puts one or the other in its place.
    #[serde(skip)]
    OfPatients {
        blocks: Vec<Block>,
        instead: Vec<Block>,
    },
}

impl Block {
    pub(crate) fn plan(steps: Vec<Text>, figure: Text, changes: BTreeMap<String, String>) -> Self {
        Self::Plan { text: Text::semicolons(steps.iter().cloned()), steps, figure, changes }
    }
}

impl Panel {
    pub fn heading(&mut self, text: Text) {
        self.blocks.push(Block::Heading(text));
    }

    pub fn text(&mut self, text: Text) {
        self.blocks.push(Block::Text(text));
    }

    pub fn guide(&mut self, text: Text) {
        self.blocks.push(Block::Guide(text));
    }

    pub fn hint(&mut self, text: Text) {
        self.blocks.push(Block::Hint(text));
    }

    pub fn warn(&mut self, text: Text) {
        self.blocks.push(Block::Warning(text));
    }

    pub fn list(&mut self, lead: Text, items: Vec<Text>) {
        self.blocks.push(Block::List(lead, items));
    }

    pub fn chart(&mut self, name: Text, chart: Chart) {
        self.blocks.push(Block::Chart(name, Box::new(chart)));
    }

    pub fn table(&mut self, caption: Text, table: Table) {
        self.blocks.push(Block::Table(caption, table));
    }

    /// Whatever `fill` adds is about single patients of the cohort, and is only for those who may see them.
    pub fn of_patients(&mut self, fill: impl FnOnce(&mut Self)) {
        self.of_patients_or(Vec::new(), fill);
    }

    /// The same, with something for everyone else.
    pub fn of_patients_or(&mut self, instead: Vec<Block>, fill: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        fill(&mut inner);
        self.blocks.push(Block::OfPatients { blocks: inner.blocks, instead });
    }

    pub fn ask(&mut self, slot: Slot, question: Question) {
        self.blocks.push(Block::Question(slot, question));
    }

    pub fn verdict(&mut self, passed: bool, title: Text, detail: Text) {
        self.blocks.push(Block::Verdict { passed, title, detail });
    }
}
