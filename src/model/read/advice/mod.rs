//! Models that are code as well as data, or another program's own. Each is named, with the lines
//! that turn it into something that opens.

mod classes;
mod torch;

pub use classes::of_object;

use super::file::File;
use crate::format::archive;
use crate::words::{Text, say};

const TRUST: &str = "Python does run it, so load only a file that you trust.";
const EQUATION: &str = "Write them as an equation, such as risk = plogis(-4.1 + 0.03*age), and \
    open that in Bedside.";

pub fn of_file(file: &File) -> Option<String> {
    let members = if archive::is_zip(file.bytes) { file.zip().ok()?.names() } else { Vec::new() };
    let has_member = |ending: &str| members.iter().any(|name| name.ends_with(ending));
    if let Some(advice) = torch::of_file(file, &members) {
        return Some(advice);
    }
    Some(match file.bytes {
        _ if has_member("saved_model.pb") || is_saved_model(file.bytes) => {
            "This is a TensorFlow SavedModel. If Keras made it, save it again as one file, from \
             the folder that holds saved_model.pb:\n\n\
             import tf_keras  # before TensorFlow 2.16: from tensorflow import keras as tf_keras\n\
             tf_keras.models.load_model(\"FOLDER\").save(\"model.h5\")"
                .to_owned()
        }
        [_, _, _, _, b'T', b'F', b'L', b'3', ..] => {
            "This is a TensorFlow Lite model. Save the Keras model that it was converted from, \
             with model.save(\"model.keras\")."
                .to_owned()
        }
        _ if has_member("model.ini") => h2o("an H2O MOJO"),
        _ => return None,
    })
}

/// Unlike the others, these are as likely to be a clinician's data as an author's model.
pub fn of_statistics_file(file: &File) -> Option<Text> {
    Some(match file.bytes {
        _ if file.bytes.starts_with(b"MATLAB ") => say!(unknown_matlab),
        _ if file.bytes.starts_with(b"<stata_dta>") => say!(unknown_stata),
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc2, 0xea, 0x81, ..] => say!(unknown_sas),
        _ => return None,
    })
}

/// It begins with its schema's version, 1, and its graph is tagged for serving.
fn is_saved_model(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x08\x01\x12") && contains(bytes, "serve")
}

fn h2o(kind: &str) -> String {
    format!(
        "This is {kind}. Convert a model's MOJO to PMML with JPMML-H2O, and open that. For a GLM, \
         you can instead print its coefficients with model.coef(). {EQUATION}"
    )
}

fn contains(bytes: &[u8], word: &str) -> bool {
    memchr::memmem::find(bytes, word.as_bytes()).is_some()
}
