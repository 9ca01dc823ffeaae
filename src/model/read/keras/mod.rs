//! Keras' networks, in `.h5` and `.keras` files and in pickles.
//!
//! The file's description of its layers is followed once: by `layers` for a table, and by `graph` for
//! a signal or an image. Each layer and each of its options is honoured, known to be harmless, or
//! refused by name.

mod activations;
mod graph;
mod layers;
mod meaning;
mod network;
mod options;
mod saved;
mod source;
mod weights;

pub use source::Source;

use super::Parts;
use crate::format::archive::{self, Zip};
use crate::format::python::Value;
use crate::{Error, Result};
use saved::Saved;

pub const LIBRARY: &str = "Keras";

/// The member that marks a `.keras` archive.
pub const WEIGHTS: &str = "model.weights.h5";

/// Its major and minor numbers.
type Release = (u32, u32);

pub fn read_hdf5(bytes: &[u8]) -> Result<Parts> {
    tabular(&Saved::hdf5(bytes.into())?)
}

pub fn read_archive(archive: Zip) -> Result<Parts> {
    tabular(&Saved::archive(archive)?)
}

fn tabular(saved: &Saved) -> Result<Parts> {
    saved.network(|layer| layer.check(), |network| meaning::parts(network, &saved.training))
}

/// A model pickles itself as a call on its `.keras` archive, and so does SciKeras' wrapper of it.
pub fn read_pickled(object: Value) -> Result<Parts> {
    let is_wrapper = matches!(object.class_name(), Some("KerasClassifier" | "KerasRegressor"));
    let call = object.find("model_")?.unwrap_or(object);
    let packed = call.arguments().ok().and_then(|arguments| packed_bytes(*arguments.first()?));
    match packed {
        Some(bytes) if archive::is_zip(bytes) => read_archive(Zip::open(bytes)?),
        _ => Err(Error::Unsupported(format!(
            "This pickle holds a Keras model in the form of an older release. Save it again \
             with that release:\n\nimport joblib\njoblib.load(\"model.pkl\"){}.save(\"model.h5\")",
            if is_wrapper { ".model_" } else { "" }
        ))),
    }
}

/// Bytes as they are, in an array, or first in the state of a `BytesIO`.
fn packed_bytes(packed: Value<'_>) -> Option<&[u8]> {
    match packed.state() {
        Some(state) => state.items().ok()?.first()?.bytes().ok(),
        None => packed.bytes().or_else(|_| packed.array().map(|array| array.bytes())).ok(),
    }
}
