//! Reads signals and images, and prepares them for a network.
//!
//! A reader keeps samples, pixels, channel names and units. It keeps nothing else from a header,
//! so no name, number or date of a patient can reach a result or a message.

mod error;
pub mod limits;
pub mod prepare;
mod read;
mod recording;
pub mod usual;

pub use error::{Error, Failure, Result};
pub use read::{Format, marks, read, recognise, sample_files};
pub use recording::{Channel, Image, Mark, Named, Prepared, Recording, Signal, Voi};
