//! Histories of coded visits, and the trees of their codes.
//!
//! A code is its place in the model's [`Vocabulary`]. An [`Encoder`] makes a [`History`] into the model's inputs.

mod card;
mod encode;
mod error;
mod history;
mod icd;
mod system;
mod tree;
mod vocabulary;

pub use card::{Branch, Days, Encoding, Fill, HistoryCard, MeasureCard, Order, Role, Side, Steps};
pub use encode::{Encoded, Encoder, Input, NO_OWNER};
pub use error::{Error, Result};
pub use history::{Clock, Edit, History, Item, Visit};
pub use icd::{branches_for, system_of};
pub use system::System;
pub use tree::{Node, Tree};
pub use vocabulary::{Readings, Vocabulary, special_name};
