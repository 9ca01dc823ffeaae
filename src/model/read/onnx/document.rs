//! A saved graph: its nodes, its constants, its inputs and its outputs.

use bedside_onnx::proto::{
    Bounded, Bytes, GraphProto, ModelProto, TensorName, TensorShapeProto, ValueInfoProto,
};

use super::element::Element;
use super::node::Node;
use crate::error::quoted;
use crate::{Error, Result, limits};

pub struct Document {
    /// Each comes after those that make its inputs.
    pub nodes: Vec<Node>,
    pub constants: Vec<Constant>,
    /// Older graphs list their constants here too.
    pub inputs: Vec<ValueInfoProto>,
    pub outputs: Vec<String>,
    /// The graph's, in bytes.
    pub size: usize,
}

/// A tensor that is decoded only if a prediction needs it.
pub struct Constant {
    pub name: String,
    pub encoded: Bytes,
}

pub struct Input<'a> {
    pub name: &'a str,
    pub element: Element,
    /// Without the first axis, which is the patients'.
    pub shape: Vec<usize>,
    pub columns: usize,
}

impl Document {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let model = ModelProto::read(&Bytes::copy_from_slice(bytes))?;
        let graph = GraphProto::read(&model.graph)?;
        limits::FEATURES.check(graph.node.len())?;
        limits::OBJECTS.check(graph.initializer.len() + graph.input.len())?;
        if limits::OUTPUTS.check(graph.output.len())? == 0 {
            return Err(Error::Truncated);
        }
        let constant = |encoded| Ok(Constant { name: TensorName::read(&encoded)?.name, encoded });
        let declared = |encoded| Ok(ValueInfoProto::read(encoded)?);
        let name = |encoded| Ok(ValueInfoProto::read(encoded)?.name);
        Ok(Self {
            nodes: graph.node.iter().map(Node::read).collect::<Result<_>>()?,
            constants: graph.initializer.into_iter().map(constant).collect::<Result<_>>()?,
            inputs: graph.input.iter().map(declared).collect::<Result<_>>()?,
            outputs: graph.output.iter().map(name).collect::<Result<_>>()?,
            size: model.graph.len(),
        })
    }
}

impl<'a> Input<'a> {
    pub fn new(declared: &'a ValueInfoProto) -> Result<Self> {
        let name = &declared.name;
        let tensor = &declared.r#type.tensor_type;
        let shape = row_shape(&TensorShapeProto::read(&tensor.shape)?).ok_or_else(|| {
            Error::Unsupported(format!(
                "The ONNX input {} is not a table with a fixed number of columns. \
                 Export a tabular model.",
                quoted(name)
            ))
        })?;
        let element = Element::new(tensor.elem_type).map_err(|kind| {
            Error::Unsupported(format!(
                "The ONNX input {} is of {kind}. Export it as float, double, int64 or string.",
                quoted(name)
            ))
        })?;
        let columns = limits::FEATURES.check(shape.iter().product())?;
        Ok(Self { name, element, shape, columns })
    }

    pub fn column_name(&self, column: usize) -> String {
        if self.columns == 1 { self.name.to_owned() } else { format!("{}_{column}", self.name) }
    }
}

/// The axes of one patient's values, if the input is a table or a column.
fn row_shape(shape: &TensorShapeProto) -> Option<Vec<usize>> {
    match shape.dim[..] {
        // A longer list of fixed length could be one patient's values.
        [rows] => (rows.dim_value.unwrap_or(1) <= 1).then(Vec::new),
        [_, columns] => Some(vec![columns.dim_value?.try_into().ok()?]),
        _ => None,
    }
}
