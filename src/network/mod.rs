//! Networks on signals and images: the small crates, joined to cards, words and methods.
//!
//! A [`Network`] is a graph with its card. [`Cases`] are recordings prepared for it, each with what the
//! input check found. Only [`read`] knows a model file's format.

mod baseline;
mod case;
mod cases;
mod context;
mod fault;
mod files;
mod form;
mod head;
mod integrated;
mod marks;
mod model;
mod prepare;
pub mod read;
mod steps;
mod stored;
mod summary;
mod table;
mod unfamiliar;
pub mod views;

pub use baseline::Baseline;
pub use case::{Case, Standing, Window};
pub use cases::Cases;
pub use context::{AboutCase, AboutCases, CaseContext, CasesContext};
pub use fault::{period, withholding};
pub use files::{Contents, Held, is_recording, is_table, lacks_companion};
pub use form::{DeclaredInput, Form};
pub use head::score_name;
#[cfg(test)]
pub use integrated::Integrated;
pub use integrated::{PathWorker, SharedPath};
pub use marks::marked;
pub use model::{Lowered, Network};
pub use steps::{resampled, resized, spelt};
pub use stored::Stored;
pub use summary::{CaseSummary, CaseSummaryOptions};
