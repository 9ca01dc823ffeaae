//! Results as people see them: blocks of text, charts and tables. Nothing here can call a model.

mod about;
mod audience;
mod cohort;
mod document;
pub mod estimate;
mod panel;
mod passage;
mod ranking;
mod sources;
mod subject;
mod workings;

pub use about::{AboutGroup, AboutPatient, Origin};
pub use audience::Audience;
pub use cohort::{AboutCohort, jitter};
pub use document::{Document, Masthead};
pub use panel::{Block, Panel};
pub use passage::{PassageRun, ShadedPassage};
pub use ranking::{MOST_RANKED, Ranked, ranking};
pub use sources::{FileRole, NamedFile, file_sentences, outcome_sentences};
pub use subject::Subject;
pub use workings::Workings;
