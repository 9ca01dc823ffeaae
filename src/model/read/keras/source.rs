//! A Keras network that is not for a table, and waits for its inputs' shapes.

use bedside_engine::Graph;
use bedside_onnx::{Element, Input};

use super::network::{self, Network};
use super::saved::Saved;
use super::{WEIGHTS, graph};
use crate::format::archive::{self, Zip};
use crate::format::hdf5;
use crate::{Error, Result};

/// A Keras file that has been parsed. Its layers are judged when it is lowered.
pub struct Source {
    saved: Saved<'static>,
    inputs: Vec<Input>,
    kept: graph::Kept,
}

impl Source {
    /// `None` for a file that is neither an `.h5` nor a `.keras`.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        let archive = archive::is_zip(bytes).then(|| Zip::open(bytes).ok()).flatten();
        let saved = match archive.filter(|archive| archive.has(WEIGHTS)) {
            Some(archive) => Saved::archive(archive)?,
            None if hdf5::is_hdf5(bytes) => Saved::hdf5(bytes.to_vec().into())?,
            None => return Ok(None),
        };
        let declared = |network: &Network| Ok(network.inputs()?.iter().map(input).collect());
        let inputs = saved.network(|_| Ok(()), declared)?;
        Ok(Some(Self { saved, inputs, kept: graph::Kept::default() }))
    }

    /// In order, each with its batch axis.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// `shapes` has each input's, or nothing if they are all declared. The graphs share their weights.
    pub fn lower(&self, shapes: &[Vec<usize>]) -> Result<Graph> {
        if self.saved.is_theano {
            return Err(Error::Unsupported(
                "This Keras model was trained with Theano, whose convolutions differ. Load it in \
                 Keras 2.2 on TensorFlow, which converts them, and save it again."
                    .to_owned(),
            ));
        }
        let shapes = Input::shapes(&self.inputs, shapes)?;
        self.saved.network(graph::check, |network| {
            graph::lower(network, &self.inputs, &shapes, &self.kept)
        })
    }
}

fn input(declared: &network::Input) -> Input {
    let element = match declared.element {
        "uint8" => Element::Byte,
        "bool" => Element::Boolean,
        name if name.contains("int") => Element::Integer,
        _ => Element::Float,
    };
    let name = if declared.name.is_empty() { "input" } else { graph::short(declared.name) };
    Input { name: name.to_owned(), shape: [&[Some(1)], &declared.shape[..]].concat(), element }
}

#[cfg(test)]
#[path = "../../../../tests/networks/keras.rs"]
mod tests;
