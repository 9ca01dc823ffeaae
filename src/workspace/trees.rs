//! The choice of trees for a rival, which has no control of its own on the page.

use crate::model::TreeChoice;
use crate::records::{Answers, Question};
use crate::words::say;

const ID: &str = "trees";
const BEST: &str = "best";
const ALL: &str = "all";

pub fn question() -> Question {
    let choices = [(BEST, say!(files_second_trees_best)), (ALL, say!(files_second_trees_all))];
    Question::new(ID.to_owned(), say!(files_second_trees), choices)
}

pub fn chosen(answers: &Answers) -> Option<TreeChoice> {
    match answers.get(ID)?.as_str() {
        BEST => Some(TreeChoice::Best),
        ALL => Some(TreeChoice::All),
        _ => None,
    }
}
