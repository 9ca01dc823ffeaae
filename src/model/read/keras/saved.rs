//! What a Keras file holds, in either of its forms.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::network::{Check, Network};
use super::weights::Weights;
use super::{Release, WEIGHTS};
use crate::format::archive::Zip;
use crate::format::hdf5::Hdf5;
use crate::format::{self, json};
use crate::{Error, Result, limits};

pub struct Saved<'a> {
    description: Json,
    /// What the model was compiled with.
    pub training: Json,
    release: Release,
    /// Theano's convolutions flip their kernels.
    pub is_theano: bool,
    /// An HDF5 file.
    weights: Cow<'a, [u8]>,
    is_archive: bool,
}

impl<'a> Saved<'a> {
    pub fn hdf5(bytes: Cow<'a, [u8]>) -> Result<Self> {
        let file = Hdf5::read(&bytes)?;
        let attribute = |name| file.texts("", name).map(|texts| texts.concat());
        let description = attribute("model_config")?;
        if description.is_empty() {
            return Err(no_description(&file));
        }
        let training = attribute("training_config")?;
        Ok(Self {
            training: if training.is_empty() { Json::Null } else { parsed(&training)? },
            release: release(&attribute("keras_version")?),
            description: parsed(&description)?,
            is_theano: attribute("backend")? == "theano",
            weights: bytes,
            is_archive: false,
        })
    }

    pub fn archive(mut archive: Zip) -> Result<Self> {
        let mut document = |name| parsed(&format::text(&archive.member(name)?));
        let description = document("config.json")?;
        let metadata = document("metadata.json")?;
        Ok(Self {
            training: description["compile_config"].clone(),
            release: release(metadata["keras_version"].as_str().unwrap_or_default()),
            description,
            is_theano: false,
            weights: Cow::Owned(archive.member(WEIGHTS)?),
            is_archive: true,
        })
    }

    /// Gives `read` the network, if `check` passes each of its layers.
    pub fn network<T>(&self, check: Check, read: impl FnOnce(&Network) -> Result<T>) -> Result<T> {
        let file = Hdf5::read(&self.weights)?;
        let weights =
            if self.is_archive { Weights::by_class(&file, "") } else { Weights::by_name(&file) };
        read(&Network::new(&self.description, &weights, self.release, check, 0)?)
    }
}

fn parsed(text: &str) -> Result<Json> {
    // Every JSON value but the first follows one of these, so this bounds the parsed form.
    limits::OBJECTS.check(memchr::memchr3_iter(b',', b'[', b'{', text.as_bytes()).count())?;
    json::read(text)
}

fn release(spelled: &str) -> Release {
    let mut numbers = spelled.split('.').map(|number| number.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

fn no_description(file: &Hdf5) -> Error {
    let lists_layers = file.texts("", "layer_names").is_ok_and(|names| !names.is_empty());
    Error::Unsupported(if lists_layers || file.has("/vars") || file.has("/layers") {
        "This Keras file has only weights, and not the layers that they belong to. Build the \
         model as your training script does, and then:\n\n\
         model.load_weights(\"model.weights.h5\")\nmodel.save(\"model.keras\")"
            .to_owned()
    } else {
        "This HDF5 file is not a Keras model. Save the model with model.save(\"model.keras\")."
            .to_owned()
    })
}
