//! A model that keeps its weights, to be lowered at many lengths.

use bedside_engine::Graph;

use crate::lowering::Kept;
use crate::tensor::Files;
use crate::{Result, Source, stripped};

/// Its graphs share their weights, as read and as packed.
pub struct Owned {
    source: Source,
    data: Vec<(String, Vec<u8>)>,
    kept: Kept,
}

impl Source {
    /// `data` is as for [`Self::lower`].
    pub fn with_data(self, data: Files) -> Result<Owned> {
        let own = |&(name, bytes): &(&str, &[u8])| (name.to_owned(), bytes.to_vec());
        let data = self.matched(data)?.iter().map(own).collect();
        Ok(Owned { source: self, data, kept: Kept::default() })
    }
}

impl Owned {
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// `shapes` has each input's, or nothing if they are all declared.
    pub fn lower(&self, shapes: &[Vec<usize>]) -> Result<Graph> {
        self.source.lower_with(&self.files(), shapes, Some(&self.kept))
    }

    /// One file with the weights inside. Of all its text, only the short names of layers, inputs and outputs are left.
    pub fn stripped(&self) -> Result<Vec<u8>> {
        stripped::stripped(&self.source.bytes, &self.files())
    }

    fn files(&self) -> Vec<(&str, &[u8])> {
        self.data.iter().map(|(name, bytes)| (&**name, &bytes[..])).collect()
    }
}
