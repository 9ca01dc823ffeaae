//! The messages of onnx.proto with only the fields that are read.
//!
//! An empty message takes two bytes of a file and many more of memory. So one that has a list of its
//! own stays as `Bytes` in its parent, and is decoded when it is needed, after its values are counted.

use prost::Message;
pub use prost::bytes::Bytes;
use prost::encoding::{DecodeContext, WireType, decode_key, skip_field};

use crate::{Error, Result};

/// In the lists of one message. A tensor's raw data is one value.
pub const MOST_VALUES: usize = 20_000_000;
/// No operator has nearly so many.
const MOST_ATTRIBUTES: usize = 100;

#[derive(Message)]
pub struct ModelProto {
    /// A [`GraphProto`].
    #[prost(bytes = "bytes", tag = "7")]
    pub graph: Bytes,
    /// Each is an [`OperatorSetIdProto`].
    #[prost(bytes = "bytes", repeated, tag = "8")]
    pub opset_import: Vec<Bytes>,
}

#[derive(Message)]
pub struct OperatorSetIdProto {
    #[prost(string, tag = "1")]
    pub domain: String,
    #[prost(int64, tag = "2")]
    pub version: i64,
}

#[derive(Message)]
pub struct GraphProto {
    /// Each is a [`NodeProto`].
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub node: Vec<Bytes>,
    /// Each is a [`TensorProto`].
    #[prost(bytes = "bytes", repeated, tag = "5")]
    pub initializer: Vec<Bytes>,
    /// Each is a [`ValueInfoProto`], as each output is.
    #[prost(bytes = "bytes", repeated, tag = "11")]
    pub input: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "12")]
    pub output: Vec<Bytes>,
}

#[derive(Message)]
pub struct NodeProto {
    #[prost(string, repeated, tag = "1")]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub output: Vec<String>,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(string, tag = "4")]
    pub op_type: String,
    /// Each is an [`AttributeProto`].
    #[prost(bytes = "bytes", repeated, tag = "5")]
    pub attribute: Vec<Bytes>,
    #[prost(string, tag = "7")]
    pub domain: String,
    /// Each is an [`EntryProto`].
    #[prost(bytes = "bytes", repeated, tag = "9")]
    pub metadata_props: Vec<Bytes>,
}

impl NodeProto {
    /// Each attribute's name, and the [`AttributeProto`] itself.
    pub fn attributes(&self) -> Result<Vec<(String, Bytes)>> {
        if self.attribute.len() > MOST_ATTRIBUTES {
            return Err(Error::damaged("a node has too many attributes"));
        }
        let named = |encoded| Ok((AttributeName::read(encoded)?.name, encoded.clone()));
        self.attribute.iter().map(named).collect()
    }
}

#[derive(Message)]
pub struct EntryProto {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

/// An [`AttributeProto`] without its value.
#[derive(Message)]
pub struct AttributeName {
    #[prost(string, tag = "1")]
    pub name: String,
}

#[derive(Message)]
pub struct AttributeProto {
    #[prost(float, optional, tag = "2")]
    pub f: Option<f32>,
    #[prost(int64, optional, tag = "3")]
    pub i: Option<i64>,
    #[prost(string, tag = "4")]
    pub s: String,
    /// A [`TensorProto`].
    #[prost(bytes = "bytes", tag = "5")]
    pub t: Bytes,
    /// A [`GraphProto`].
    #[prost(bytes = "bytes", tag = "6")]
    pub g: Bytes,
    #[prost(float, repeated, tag = "7")]
    pub floats: Vec<f32>,
    #[prost(int64, repeated, tag = "8")]
    pub ints: Vec<i64>,
    #[prost(bytes = "bytes", repeated, tag = "9")]
    pub strings: Vec<Bytes>,
    #[prost(int32, tag = "20")]
    pub r#type: i32,
}

impl AttributeProto {
    /// Of `AttributeType`.
    pub const FLOAT: i32 = 1;
    pub const INT: i32 = 2;
}

/// A [`TensorProto`] without its data.
#[derive(Message)]
pub struct TensorName {
    #[prost(string, tag = "8")]
    pub name: String,
    /// Each is an [`EntryProto`]. They say where the data is, if it is in another file.
    #[prost(bytes = "bytes", repeated, tag = "13")]
    pub external_data: Vec<Bytes>,
}

#[derive(Message)]
pub struct TensorProto {
    #[prost(int64, repeated, tag = "1")]
    pub dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub data_type: i32,
    #[prost(float, repeated, tag = "4")]
    pub float_data: Vec<f32>,
    #[prost(int32, repeated, tag = "5")]
    pub int32_data: Vec<i32>,
    #[prost(string, repeated, tag = "6")]
    pub string_data: Vec<String>,
    #[prost(int64, repeated, tag = "7")]
    pub int64_data: Vec<i64>,
    #[prost(bytes = "bytes", tag = "9")]
    pub raw_data: Bytes,
    #[prost(double, repeated, tag = "10")]
    pub double_data: Vec<f64>,
}

/// `TensorProto.DataType`.
pub mod data_type {
    pub const FLOAT: i32 = 1;
    pub const UINT8: i32 = 2;
    pub const INT8: i32 = 3;
    pub const UINT16: i32 = 4;
    pub const INT16: i32 = 5;
    pub const INT32: i32 = 6;
    pub const INT64: i32 = 7;
    pub const STRING: i32 = 8;
    pub const BOOL: i32 = 9;
    pub const FLOAT16: i32 = 10;
    pub const DOUBLE: i32 = 11;
    pub const BFLOAT16: i32 = 16;

    const NAMES: &str = "undefined float uint8 int8 uint16 int16 int32 int64 string bool float16 \
                         double uint32 uint64 complex64 complex128 bfloat16";

    pub fn name(code: i32) -> String {
        NAMES.split(' ').nth(code as usize).map_or_else(|| format!("type {code}"), str::to_owned)
    }
}

#[derive(Message)]
pub struct ValueInfoProto {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, required, tag = "2")]
    pub r#type: TypeProto,
}

#[derive(Message)]
pub struct TypeProto {
    #[prost(message, required, tag = "1")]
    pub tensor_type: TensorType,
}

#[derive(Message)]
pub struct TensorType {
    #[prost(int32, tag = "1")]
    pub elem_type: i32,
    /// A [`TensorShapeProto`].
    #[prost(bytes = "bytes", tag = "2")]
    pub shape: Bytes,
}

#[derive(Message)]
pub struct TensorShapeProto {
    #[prost(message, repeated, tag = "1")]
    pub dim: Vec<Dimension>,
}

#[derive(Clone, Copy, Message)]
pub struct Dimension {
    /// Absent for an axis of any length.
    #[prost(int64, optional, tag = "1")]
    pub dim_value: Option<i64>,
}

/// A message that is decoded by itself.
pub trait Bounded: Message + Default {
    /// The tags of its lists of integers. Packed, each byte of one can be a value.
    const INTEGER_LISTS: &[u32] = &[];

    fn read(bytes: &Bytes) -> Result<Self> {
        check_values(bytes, Self::INTEGER_LISTS)?;
        Self::decode(bytes.clone()).map_err(damaged)
    }
}

impl Bounded for ModelProto {}
impl Bounded for OperatorSetIdProto {}
impl Bounded for EntryProto {}
impl Bounded for GraphProto {}
impl Bounded for NodeProto {}
impl Bounded for AttributeName {}
impl Bounded for TensorName {}
impl Bounded for ValueInfoProto {}
impl Bounded for TensorShapeProto {}

impl Bounded for AttributeProto {
    const INTEGER_LISTS: &[u32] = &[8];
}

impl Bounded for TensorProto {
    const INTEGER_LISTS: &[u32] = &[1, 5, 7];
}

fn damaged(error: prost::DecodeError) -> Error {
    Error::damaged(error.to_string())
}

/// It also tells a message that ends early from one that is damaged, which prost's errors do not.
fn check_values(mut rest: &[u8], integer_lists: &[u32]) -> Result<()> {
    let mut count = 0;
    while !rest.is_empty() {
        let (tag, wire_type) = match decode_key(&mut rest) {
            Err(_) if rest.is_empty() => return Err(Error::Truncated),
            Err(_) | Ok((_, WireType::StartGroup | WireType::EndGroup)) => {
                return Err(Error::damaged("it has a field of an unknown kind"));
            }
            Ok(key) => key,
        };
        let field = rest;
        skip_field(wire_type, tag, &mut rest, DecodeContext::default())
            .map_err(|_| Error::Truncated)?;
        count += if wire_type == WireType::LengthDelimited && integer_lists.contains(&tag) {
            // An integer ends at a byte whose top bit is clear.
            field[..field.len() - rest.len()].iter().filter(|&&byte| byte < 0x80).count()
        } else {
            1
        };
    }
    if count <= MOST_VALUES { Ok(()) } else { Err(Error::TooManyValues) }
}
