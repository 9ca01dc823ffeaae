//! Bedside explains a clinical model's prediction for one patient.
//!
//! A [`Workspace`] holds the open files. Given a [`Request`] and a [`Call`] of a method, it settles
//! whatever they leave unsaid and gives a typed result. The page, the npm package and the command all go
//! through it.
//!
//! ```
//! use bedside::{Found, MethodName, Request, Slot, Workspace};
//!
//! let mut workspace = Workspace::default();
//! for (slot, name) in [
//!     (Slot::Model, "model.json"),
//!     (Slot::Card, "card.json"),
//!     (Slot::Record, "patient.csv"),
//!     (Slot::Cohort, "cohort.csv"),
//! ] {
//!     workspace.open(slot, name.to_owned(), std::fs::read(format!("examples/support2/{name}"))?)?;
//! }
//!
//! let request = Request::default();
//! let prediction = workspace.assess(&request)?.prediction.expect("the record passes the input check");
//! assert_eq!(prediction.headline.figure.to_string(), "77%");
//!
//! let found = workspace.compute(&request, MethodName::Anchor.call())?.finish()?;
//! let Found::Anchor(rule) = found else { unreachable!() };
//! assert!(rule.above);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Input that cannot be read exactly is refused with an [`Error`], and a row that fails the input
//! check is never predicted. Nothing here reads a file or reaches a network. ARCHITECTURE.md has the map.

#![warn(missing_docs)]
// Only the bindings use some of the crate, so the wasm build is the one that finds what nothing uses.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod assess;
mod audit;
mod error;
mod explain;
mod format;
mod kept;
mod limits;
mod methods;
mod model;
mod narrate;
mod network;
mod plot;
mod present;
mod records;
mod schema;
mod share;
mod stats;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;
mod workspace;

/// What the fuzz targets run.
#[cfg(any(test, fuzzing))]
#[path = "../tests/core/exercise.rs"]
pub mod exercise;
#[cfg(test)]
#[path = "../tests/core/mod.rs"]
mod tests;

use bedside_job as job;
use bedside_stats::sorting as order;
pub use error::{Error, Result};
pub use job::Job;
pub use methods::{Answer, Call, Found, MethodName, Outline, Report, Scope};
pub use present::Audience;
pub use words::Text;
pub use workspace::{Assessment, Filter, Relation, Request, Slot, Workspace, WorkspaceChange};
