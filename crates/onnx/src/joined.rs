//! A model and its external data as one file, for a reader that takes only one.

use prost::Message;

use crate::proto::{Bounded, Bytes, GraphProto, ModelProto, TensorName, TensorProto};
use crate::tensor::{Files, Place};
use crate::{Error, Result};

/// It has only the fields of [`crate::proto`].
pub fn joined(bytes: &[u8], files: Files) -> Result<Vec<u8>> {
    let mut model = ModelProto::read(&Bytes::copy_from_slice(bytes))?;
    let mut graph = GraphProto::read(&model.graph)?;
    // Tensors that overlap could make the result any size.
    let mut left: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    for encoded in &mut graph.initializer {
        let named = TensorName::read(encoded)?;
        let Some(place) = Place::new(&named)? else { continue };
        let data = place.bytes(files)?;
        left = left.checked_sub(data.len()).ok_or_else(|| Error::damaged("its tensors overlap"))?;
        let tensor = TensorProto { raw_data: data.to_vec().into(), ..TensorProto::read(encoded)? };
        let name = TensorName { name: named.name, external_data: Vec::new() };
        *encoded = [name.encode_to_vec(), tensor.encode_to_vec()].concat().into();
    }
    model.graph = graph.encode_to_vec().into();
    // The `ir_version` comes first, since a file is recognised by it.
    Ok([&bytes[..2], &model.encode_to_vec()].concat())
}
