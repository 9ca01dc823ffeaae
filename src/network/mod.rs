//! Networks on signals, images, histories, texts and DNA: the small crates, joined to cards, words and methods.
//!
//! A [`Network`] is a graph with its card. [`Cases`] are inputs prepared for it, each with what the
//! input check found. Only [`read`] knows a model file's format.

mod arrays;
mod baseline;
mod case;
mod cases;
mod content;
mod context;
mod contributions;
pub mod dna;
mod encoding;
mod fault;
mod files;
mod form;
mod generator;
mod head;
mod integrated;
mod kinds;
mod lowered;
mod marks;
mod model;
mod prepare;
pub mod read;
mod steps;
mod stored;
mod summary;
mod table;
pub mod text;
mod tokens;
mod unfamiliar;
mod variants;
pub mod views;
pub mod visits;

pub use baseline::Baseline;
pub use case::{Case, Standing, Window};
pub use cases::Cases;
pub use content::{Changes, Coder, Content, Encoded, Entries, Entry, Item, fold, is_vocabulary};
pub use context::{AboutCase, AboutCases, CaseContext, CasesContext};
pub use contributions::Contributions;
pub use fault::{asking, notice, period, withholding};
pub use files::{Contents, Held, is_recording, is_table, lacks_companion};
pub use form::{DeclaredInput, Form};
pub use generator::Generator;
pub use head::score_name;
#[cfg(test)]
pub use integrated::Integrated;
pub use integrated::{PathWorker, SharedPath};
pub use kinds::kind_of_cases;
pub use lowered::{Lengths, Lowered};
pub use marks::marked;
pub use model::Network;
pub(crate) use prepare::rate_choice;
pub use steps::{resampled, resized, spelt};
pub use stored::Stored;
pub use summary::{CaseSummary, CaseSummaryOptions};
pub use unfamiliar::Familiar;
