//! The types of a tensor's elements. They decide how its arithmetic rounds.

use bedside_onnx::proto::data_type::{self, DOUBLE, FLOAT, INT32, INT64, STRING};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Float,
    Double,
    Integer,
    Text,
}

impl Element {
    /// The error is the name of a type that Bedside does not compute in, such as one that wraps round at 255.
    pub fn new(code: i32) -> Result<Self, String> {
        match code {
            FLOAT => Ok(Self::Float),
            DOUBLE => Ok(Self::Double),
            INT32 | INT64 => Ok(Self::Integer),
            STRING => Ok(Self::Text),
            _ => Err(data_type::name(code)),
        }
    }
}
