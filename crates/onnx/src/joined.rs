//! A model and its external data as one file, for a reader that takes only one.

use prost::Message;

use crate::proto::{Bounded, Bytes, GraphProto, ModelProto, TensorName, TensorProto};
use crate::tensor::{Files, Place};
use crate::{Error, Result};

/// It has only the fields of [`crate::proto`].
pub fn joined(bytes: &[u8], files: Files) -> Result<Vec<u8>> {
    let mut model = ModelProto::read(&Bytes::copy_from_slice(bytes))?;
    let mut graph = GraphProto::read(&model.graph)?;
    let mut joiner = Joiner::new(files);
    for encoded in &mut graph.initializer {
        *encoded = joiner.tensor(encoded, &mut |_| {})?;
    }
    model.graph = graph.encode_to_vec().into();
    Ok(model.file(bytes))
}

impl ModelProto {
    /// The `ir_version` of the `original` comes first, since a file is recognised by it.
    pub(crate) fn file(&self, original: &[u8]) -> Vec<u8> {
        [&original[..2], &self.encode_to_vec()].concat()
    }
}

pub struct Joiner<'a> {
    files: Files<'a>,
    /// Tensors that overlap could make the result any size.
    left: usize,
}

impl<'a> Joiner<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self { files, left: files.iter().map(|(_, bytes)| bytes.len()).sum() }
    }

    /// The tensor with its data inside.
    pub fn tensor(
        &mut self,
        encoded: &Bytes,
        rename: &mut dyn FnMut(&mut String),
    ) -> Result<Bytes> {
        let (mut named, mut tensor) = (TensorName::read(encoded)?, TensorProto::read(encoded)?);
        if let Some(place) = Place::new(&named)? {
            let data = place.bytes(self.files)?;
            let left = self.left.checked_sub(data.len());
            self.left = left.ok_or_else(|| Error::damaged("its tensors overlap"))?;
            tensor.raw_data = data.to_vec().into();
        }
        named.external_data.clear();
        rename(&mut named.name);
        Ok([named.encode_to_vec(), tensor.encode_to_vec()].concat().into())
    }
}
