//! Keras' layers as the engine's graph. Every tensor has its batch axis, as in Keras.

mod arguments;
mod call;
mod convolutions;
mod masks;
mod merges;
mod operations;
mod sequences;
mod shapes;
mod values;

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use bedside_engine::{Builder, Graph, Shared, Value};
use bedside_onnx::Input;
use serde_json::Value as Json;

use super::network::{Follower, Network};
use super::options::{Classes, Described, has, own_code};
use super::weights::{Weights, wrong_weights};
use crate::error::quoted;
use crate::{Error, Result, limits};
use arguments::Arguments;
use call::Call;
use masks::Mask;

/// As for tables, an option that is never asked for acts only in training, or repeats the weights' shape.
const CLASSES: &Classes = &[
    (
        "Conv1D Conv2D DepthwiseConv1D DepthwiseConv2D SeparableConv1D SeparableConv2D \
         Conv1DTranspose Conv2DTranspose",
        "filters kernel_size strides padding data_format dilation_rate groups depth_multiplier \
         activation use_bias lora_rank lora_alpha",
    ),
    (
        "MaxPooling1D MaxPooling2D AveragePooling1D AveragePooling2D",
        "pool_size strides padding data_format",
    ),
    (
        "GlobalMaxPooling1D GlobalMaxPooling2D GlobalAveragePooling1D GlobalAveragePooling2D",
        "data_format keepdims",
    ),
    ("ZeroPadding1D ZeroPadding2D Cropping1D Cropping2D", "padding cropping data_format"),
    ("UpSampling1D UpSampling2D", "size data_format interpolation"),
    ("Permute RepeatVector", "dims n"),
    ("GroupNormalization", "groups axis epsilon center scale"),
    ("Embedding", "input_dim output_dim input_length mask_zero lora_rank lora_alpha"),
    (
        "LSTM GRU SimpleRNN",
        "units activation recurrent_activation use_bias reset_after return_sequences return_state \
         go_backwards unroll zero_output_for_mask unit_forget_bias dropout recurrent_dropout seed \
         implementation use_cudnn",
    ),
    ("Bidirectional TimeDistributed", "layer backward_layer merge_mode"),
    (
        "MultiHeadAttention",
        "num_heads key_dim value_dim use_bias output_shape attention_axes dropout seed query_shape \
         key_shape value_shape flash_attention",
    ),
    ("Attention", "use_scale score_mode dropout seed"),
    ("Dot", "axes"),
    ("Divide TrueDivide TFOpLambda", "function"),
    ("Masking", "mask_value"),
    (OPERATIONS, "axis keepdims"),
];

const OPERATIONS: &str = "Sum Mean Max Any NotEqual LogicalOr ExpandDims ZerosLike OnesLike";

/// They act only in training, whatever their options.
const IDLE: &str = "InputLayer Identity Dropout AlphaDropout GaussianDropout GaussianNoise \
                    SpatialDropout1D SpatialDropout2D ActivityRegularization RandomFlip \
                    RandomRotation RandomZoom RandomTranslation RandomContrast RandomBrightness";

/// Where a `.keras` file keeps the arrays of the layers that a layer holds, in the order of an `.h5`.
const PARTS: &[&str] = &[
    "cell",
    "forward_layer/cell",
    "backward_layer/cell",
    "query_dense",
    "key_dense",
    "value_dense",
    "output_dense",
    "_query_dense",
    "_key_dense",
    "_value_dense",
    "_output_dense",
];

pub fn check(layer: Described) -> Result<()> {
    if has(IDLE, layer.class) {
        return Ok(());
    }
    layer.check_options(CLASSES).unwrap_or_else(|| Err(unknown(layer.class)))?;
    // Whatever is saved in half precision is computed in full.
    let is_float = layer.element().contains("float") && !layer.element().contains("float8");
    if is_float || layer.class.ends_with("Like") { Ok(()) } else { Err(layer.unusual_element()) }
}

fn unknown(class: &str) -> Error {
    if class == "Lambda" {
        return own_code(class);
    }
    Error::Unsupported(format!(
        "This Keras model has the layer {}, which Bedside does not read from Keras' files. \
         Export it to ONNX:\n\nmodel.export(\"model.onnx\", format=\"onnx\")",
        quoted(class)
    ))
}

/// The end of a name, after anything that could be a folder.
pub fn short(name: &str) -> &str {
    const MOST_BYTES: usize = 80;
    let own = name.rsplit(['/', '\\']).next().unwrap_or(name);
    if own.len() <= MOST_BYTES { own } else { "" }
}

/// An array's shape and values.
type Array = (Vec<usize>, Arc<Vec<f32>>);

/// What one lowering leaves for the next.
#[derive(Default)]
pub struct Kept {
    /// Those of each layer, in the order in which they are first needed.
    arrays: RefCell<Vec<Vec<Array>>>,
    shared: Shared,
}

struct Lowering<'a> {
    builder: Builder,
    kept: &'a Kept,
    masks: HashMap<Value, Mask>,
    /// Each layer's arrays, by the address of its description, so that its calls share them.
    arrays: HashMap<usize, Vec<Value>>,
    /// How many wrappers are around the present layer.
    depth: usize,
    steps: usize,
}

pub fn lower(
    network: &Network,
    inputs: &[Input],
    shapes: &[Vec<usize>],
    kept: &Kept,
) -> Result<Graph> {
    let (builder, masks, arrays) = (Builder::sharing(&kept.shared), HashMap::new(), HashMap::new());
    let mut lowering = Lowering { builder, kept, masks, arrays, depth: 0, steps: 0 };
    let mut given = Vec::new();
    for (input, shape) in inputs.iter().zip(shapes) {
        given.push(input.add_to(&mut lowering.builder, shape)?);
    }
    let made = network.follow(&mut lowering, given, None)?;
    let names = network.output_names();
    let name = |place: usize| short(names[place.min(names.len() - 1)]);
    let outputs: Vec<_> = made.iter().enumerate().map(|(place, &x)| (name(place), x)).collect();
    Ok(lowering.builder.finish(&outputs)?)
}

impl Follower for Lowering<'_> {
    type Tensor = Value;

    fn spend(&mut self) -> Result<()> {
        self.steps = limits::ENCODING_STEPS.check(self.steps + 1)?;
        Ok(())
    }

    fn copy(&mut self, tensor: &Value) -> Result<Value> {
        self.spend().map(|()| *tensor)
    }

    fn follow(
        &mut self,
        layer: Described,
        weights: &Weights,
        call: &Json,
        given: Vec<Value>,
    ) -> Result<Vec<Value>> {
        let arguments = Arguments::new(layer, call, given, &self.masks)?;
        if has(IDLE, layer.class) {
            return Ok(vec![arguments.only(layer)?]);
        }
        if layer.class == "TimeDistributed" {
            return Ok(vec![self.distributed(layer, weights, &arguments)?]);
        }
        let arrays = self.arrays(layer, weights)?.into_iter();
        let mut call = Call { builder: &mut self.builder, layer, arguments, arrays };
        let mut made = made_by(&mut call).map_err(|error| call.within(error))?;
        let mask = masks::passed(&mut call).map_err(|error| call.within(error))?;
        if call.arrays.next().is_some() {
            return Err(wrong_weights());
        }
        // Of a recurrent layer's outputs, the states have no steps and so no mask.
        let rank = self.builder.shape(made[0]).len();
        for value in &mut made {
            // A layer may give its very input, whose own mask must stay.
            let shape = self.builder.shape(*value).to_vec();
            *value = self.builder.reshape(*value, &shape)?;
            self.masks.insert(*value, if shape.len() == rank { mask } else { Mask::None });
        }
        let name = layer.name().replace(['/', '\\'], ".");
        made.iter().for_each(|&value| self.builder.name(value, &name));
        Ok(made)
    }
}

impl Lowering<'_> {
    fn arrays(&mut self, layer: Described, weights: &Weights) -> Result<Vec<Value>> {
        let address = std::ptr::from_ref(layer.options).addr();
        if let Some(known) = self.arrays.get(&address) {
            return Ok(known.clone());
        }
        let mut kept = self.kept.arrays.borrow_mut();
        if kept.len() == self.arrays.len() {
            let mut read = Vec::new();
            for array in weights.arrays_with(PARTS)? {
                let values = array.numbers.iter().map(|&number| number as f32).collect();
                read.push((array.shape, Arc::new(values)));
            }
            kept.push(read);
        }
        let mut arrays = Vec::new();
        for (shape, values) in &kept[self.arrays.len()] {
            arrays.push(self.builder.shared_constant(shape, Arc::clone(values))?);
        }
        self.arrays.insert(address, arrays.clone());
        Ok(arrays)
    }

    /// The steps become the batch of the layer or the model within.
    fn distributed(
        &mut self,
        layer: Described,
        weights: &Weights,
        arguments: &Arguments,
    ) -> Result<Value> {
        let (x, mask) = (arguments.only(layer)?, arguments.masks[0]);
        let shape = self.builder.shape(x).to_vec();
        let [batch, steps, ref rest @ ..] = shape[..] else {
            return Err(layer.refused("no steps"));
        };
        let given = vec![self.builder.reshape(x, &[&[batch * steps], rest].concat())?];
        let (saved, weights) = (&layer.options["layer"], weights.part("layer"));
        let inner = Described::new(saved, layer.release)?;
        if mask != Mask::None && !has("Dense Activation Dropout", inner.class) {
            return Err(layer.refused("a mask"));
        }
        self.depth = limits::ESTIMATOR_NESTING.check(self.depth + 1)?;
        let made = if inner.is_model() {
            Network::new(saved, &weights, layer.release, check, self.depth)?
                .follow(self, given, None)?
        } else {
            check(inner)?;
            self.follow(inner, &weights, &Json::Null, given)?
        };
        self.depth -= 1;
        let [made] = made[..] else { return Err(layer.refused("several outputs")) };
        let shape = [&[batch, steps], &self.builder.shape(made)[1..]].concat();
        let result = self.builder.reshape(made, &shape)?;
        if self.masks.get(&made).is_some_and(|own| *own != Mask::None) {
            self.masks.insert(result, Mask::Unknown);
        } else {
            self.masks.insert(result, masks::past_steps(layer.release, mask));
        }
        Ok(result)
    }
}

fn made_by(call: &mut Call) -> call::Result<Vec<Value>> {
    let class = call.layer.class;
    masks::check(call)?;
    let lower = match class {
        "LSTM" | "GRU" | "SimpleRNN" => return sequences::recurrent(call),
        "Bidirectional" => return sequences::bidirectional(call),
        "MultiHeadAttention" => sequences::multi_head_attention,
        "Attention" => sequences::attention,
        "Embedding" => values::embedding,
        "Masking" => masks::masking,
        "Dense" => values::dense,
        "Activation" | "ReLU" | "LeakyReLU" | "ELU" | "PReLU" | "Softmax" => values::activation,
        "Rescaling" => values::rescaling,
        "Normalization" => values::normalisation,
        "Concatenate" => merges::concatenate,
        "Dot" => merges::dot,
        "Flatten" | "Reshape" | "Permute" | "RepeatVector" => shapes::rearrange,
        _ if class.ends_with("Normalization") => values::standardise,
        _ if class.contains("Conv") => convolutions::convolve,
        _ if class.contains("Pooling") => convolutions::pool,
        _ if class.starts_with("UpSampling") => shapes::upsample,
        _ if class.starts_with("ZeroPadding") || class.starts_with("Cropping") => {
            shapes::pad_or_crop
        }
        _ => operations::operation,
    };
    Ok(vec![lower(call)?])
}
