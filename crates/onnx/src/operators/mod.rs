//! The table of operators, with the attributes that each may have.

mod arithmetic;
mod constants;
mod einsum;
mod layers;
mod moves;
mod places;
mod recurrent;
mod reductions;
mod resize;

use std::collections::HashMap;
use std::sync::LazyLock;

use bedside_engine::Value;

use crate::call::{Call, Symbol};
use crate::document::Document;
use crate::error::quoted;
use crate::{Error, Result};

/// How many unknown operators a refusal names.
const MOST_NAMED: usize = 30;

#[derive(Clone, Copy)]
enum Lower {
    One(fn(&mut Call) -> Result<Value>),
    /// Its output may have no values.
    Maybe(fn(&mut Call) -> Result<Option<Value>>),
    Several(fn(&mut Call) -> Result<Vec<Option<Value>>>),
    /// It has a body, which `lowering` follows.
    Control,
}

use Lower::{Control, Maybe, One, Several};

/// Operators, their attributes, and how they are lowered. An attribute that is never asked for acts
/// only in training, on outputs that are not given, or on how much precision is kept.
const OPERATORS: &[(&str, &str, Lower)] = &[
    (
        "Abs Ceil Cos Erf Erfc Exp Floor HardSwish Log Mish Neg Not Reciprocal Relu Round Sigmoid \
         Sign Sin Softplus Softsign Sqrt Tanh IsNaN",
        "",
        One(arithmetic::unary),
    ),
    ("Celu Elu LeakyRelu Swish ThresholdedRelu", "alpha", One(arithmetic::unary)),
    ("Selu", "alpha gamma", One(arithmetic::unary)),
    ("HardSigmoid", "alpha beta", One(arithmetic::unary)),
    ("Gelu", "approximate", One(arithmetic::unary)),
    ("Clip", "min max", One(arithmetic::clip)),
    ("Add Sub Mul Div Pow Max Min Sum Mean And Or PRelu", "", One(arithmetic::binary)),
    ("Mod", "fmod", One(arithmetic::remainder)),
    ("Equal Less LessOrEqual Greater GreaterOrEqual Xor", "", One(arithmetic::compare)),
    ("Where", "", One(arithmetic::select)),
    ("Cast CastLike", "to saturate round_mode", Maybe(arithmetic::cast)),
    ("Constant", "value value_float value_floats value_int value_ints", Maybe(constants::constant)),
    ("ConstantOfShape", "value", Maybe(constants::filled)),
    ("Shape Size", "start end", Maybe(constants::shape)),
    ("Range", "stash_type", Maybe(constants::range)),
    ("Trilu", "upper", One(constants::triangle)),
    ("Identity Dropout", "ratio seed", Maybe(moves::identity)),
    ("Reshape", "allowzero", One(moves::reshape)),
    ("Flatten", "axis", One(moves::flatten)),
    ("Squeeze", "axes", One(moves::squeeze)),
    ("Unsqueeze", "axes", One(moves::unsqueeze)),
    ("Transpose", "perm", One(moves::transpose)),
    ("Concat", "axis", Maybe(moves::concat)),
    ("Split", "axis split num_outputs", Several(moves::split)),
    ("Slice", "starts ends axes", Maybe(moves::slice)),
    ("Gather", "axis", Maybe(places::gather)),
    ("GatherElements", "axis", One(places::gather_elements)),
    ("GatherND", "batch_dims", One(places::gather_places)),
    ("ScatterND", "reduction", One(places::scatter)),
    ("ScatterElements", "axis reduction", One(places::scatter)),
    ("OneHot", "axis", One(places::one_hot)),
    ("TopK", "axis k largest sorted", Several(places::sort)),
    ("SequenceEmpty SequenceInsert", "dtype", Maybe(moves::list)),
    ("ConcatFromSequence", "axis new_axis", One(moves::join_list)),
    ("Expand", "", One(moves::expand)),
    ("Tile", "", One(moves::tile)),
    ("Pad", "mode pads value", One(moves::pad)),
    ("ReverseSequence", "batch_axis time_axis", One(places::reverse)),
    ("DepthToSpace", "blocksize mode", One(resize::depth_to_space)),
    (
        "Resize Upsample",
        "mode scales axes antialias coordinate_transformation_mode cubic_coeff_a exclude_outside \
         extrapolation_value keep_aspect_ratio_policy nearest_mode",
        One(resize::resize),
    ),
    (
        "ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceSumSquare \
         ReduceLogSumExp",
        "axes keepdims noop_with_empty_axes",
        One(reductions::reduce),
    ),
    ("GlobalAveragePool GlobalMaxPool", "", One(reductions::global_pool)),
    ("CumSum", "exclusive reverse", One(reductions::running_sum)),
    ("Softmax LogSoftmax", "axis", One(reductions::softmax)),
    ("BatchNormalization", "epsilon momentum spatial training_mode", One(reductions::batch_norm)),
    ("InstanceNormalization", "epsilon", One(reductions::group_norm)),
    ("GroupNormalization", "epsilon num_groups stash_type", One(reductions::group_norm)),
    ("LayerNormalization RMSNormalization", "axis epsilon stash_type", One(reductions::layer_norm)),
    ("LpNormalization", "axis p", One(reductions::unit_norm)),
    ("Conv", "auto_pad dilations group kernel_shape pads strides", One(layers::conv)),
    (
        "ConvTranspose",
        "auto_pad dilations group kernel_shape output_padding output_shape pads strides",
        One(layers::conv_transpose),
    ),
    (
        "MaxPool AveragePool",
        "auto_pad ceil_mode count_include_pad dilations kernel_shape pads storage_order strides",
        One(layers::pool),
    ),
    ("MatMul", "", One(layers::matmul)),
    ("Gemm", "alpha beta transA transB", One(layers::gemm)),
    ("Einsum", "equation", One(einsum::einsum)),
    (
        "Attention",
        "is_causal kv_num_heads q_num_heads qk_matmul_output_mode scale softcap softmax_precision",
        One(layers::attention),
    ),
    (
        "LSTM GRU RNN",
        "activations activation_alpha activation_beta direction hidden_size input_forget layout \
         linear_before_reset",
        Several(recurrent::recurrent),
    ),
    ("If", "then_branch else_branch", Control),
    ("Loop", "body", Control),
];

fn has(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

fn find(operator: &str) -> Option<(&'static str, Lower)> {
    static BY_NAME: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
        let rows = OPERATORS.iter().enumerate();
        rows.flat_map(|(row, (names, ..))| names.split(' ').map(move |name| (name, row))).collect()
    });
    let (_, attributes, lower) = OPERATORS[*BY_NAME.get(operator)?];
    Some((attributes, lower))
}

/// Refuses every unknown operator together, and otherwise the first unknown attribute.
pub fn check(document: &Document) -> Result<()> {
    let mut unknown = Vec::new();
    let (mut quantiser, mut refusal) = (None, None);
    for node in &document.nodes {
        node.visit(&mut |node| {
            let operator = &*node.operator;
            if let Some((known, _)) = find(operator) {
                if let Some((name, _)) = node.attributes.iter().find(|(own, _)| !has(known, own)) {
                    refusal.get_or_insert((node, name));
                }
            } else if ["uantize", "QLinear", "Integer", "NBits"]
                .iter()
                .any(|part| operator.contains(part))
            {
                quantiser.get_or_insert(operator);
            } else if unknown.len() < MOST_NAMED && !unknown.contains(&operator) {
                unknown.push(operator);
            }
        });
    }
    if let Some(operator) = quantiser {
        return Err(Error::Unsupported(format!(
            "This ONNX network is quantised to integers (it uses {}), so it has no gradients. \
             Open the float model that it was made from.",
            quoted(operator)
        )));
    }
    if !unknown.is_empty() {
        let names: Vec<_> = unknown.into_iter().map(quoted).collect();
        return Err(Error::Unsupported(format!(
            "This ONNX network uses the operator{} {}, which Bedside does not know. Export the \
             network alone, in evaluation mode, without its preprocessing or its decoding.",
            if names.len() > 1 { "s" } else { "" },
            names.join(", ")
        )));
    }
    match refusal {
        Some((node, name)) => {
            Err(node.unsupported(&format!("with the attribute {}", quoted(name))))
        }
        None => Ok(()),
    }
}

pub fn follow(call: &mut Call) -> Result<Vec<Symbol>> {
    let values = match find(call.operator()) {
        Some((_, One(lower))) => vec![Some(lower(call)?)],
        Some((_, Maybe(lower))) => vec![lower(call)?],
        Some((_, Several(lower))) => lower(call)?,
        Some((_, Control)) | None => return Err(call.node.malformed()),
    };
    Ok(values.into_iter().map(|value| Symbol { value, element: call.element }).collect())
}
