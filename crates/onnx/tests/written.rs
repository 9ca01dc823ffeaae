//! Graphs that are written by hand, for what is refused and what the exporters' fixtures do not reach.
//! The expected values are worked out from the operators' definitions.

use bedside_engine::{Error as EngineError, Limit};
use bedside_job::{Progress, finish};
use bedside_onnx::proto::data_type::{BOOL, FLOAT, INT64};
use bedside_onnx::proto::*;
use bedside_onnx::{Error, Result, Source};
use prost::Message;

const X: [f32; 4] = [1.0, 2.0, 3.0, 4.0];

fn encoded(message: impl Message) -> Bytes {
    message.encode_to_vec().into()
}

/// Two messages, one after the other, are one with the fields of both.
fn attribute(name: &str, value: AttributeProto) -> Bytes {
    [encoded(EntryProto { key: name.into(), value: String::new() }), encoded(value)].concat().into()
}

fn integer(name: &str, value: i64) -> Bytes {
    attribute(name, AttributeProto { i: Some(value), ..Default::default() })
}

/// As in `"y = Add x one"`, where `_` is an input that is left out.
fn node(spelled: &str, attribute: &[Bytes]) -> Bytes {
    let (outputs, call) = spelled.split_once(" = ").unwrap();
    let names =
        |names: &str| names.split(' ').map(|name| name.replace('_', "")).collect::<Vec<_>>();
    let mut input = names(call);
    let op_type = input.remove(0);
    let attribute = attribute.to_vec();
    encoded(NodeProto { input, output: names(outputs), op_type, attribute, ..Default::default() })
}

fn constant(name: &str, data_type: i32, dims: &[i64], values: &[i64]) -> Bytes {
    let tensor = TensorProto {
        dims: dims.to_vec(),
        data_type,
        float_data: values.iter().map(|&value| value as f32).collect(),
        int32_data: values.iter().map(|&value| value as i32).collect(),
        int64_data: values.to_vec(),
        ..Default::default()
    };
    let name = TensorName { name: name.into(), ..Default::default() };
    [encoded(name), encoded(tensor)].concat().into()
}

/// Each input is declared as `[1, 4]`.
fn graph(inputs: &str, outputs: &str, node: &[Bytes], initializer: &[Bytes]) -> Bytes {
    let declared = |name: &str| {
        let dim = [1, 4].map(|length| Dimension { dim_value: Some(length) }).to_vec();
        let tensor_type = TensorType { elem_type: FLOAT, shape: encoded(TensorShapeProto { dim }) };
        encoded(ValueInfoProto { name: name.into(), r#type: TypeProto { tensor_type } })
    };
    let [input, output] =
        [inputs, outputs].map(|names| names.split_whitespace().map(declared).collect());
    encoded(GraphProto { node: node.to_vec(), initializer: initializer.to_vec(), input, output })
}

fn body(name: &str, inputs: &str, outputs: &str, nodes: &[Bytes]) -> Bytes {
    attribute(name, AttributeProto { g: graph(inputs, outputs, nodes, &[]), ..Default::default() })
}

fn outputs(version: i64, graph: Bytes) -> Result<Vec<Vec<f32>>> {
    let opset_import = vec![encoded(OperatorSetIdProto { domain: String::new(), version })];
    let graph = Source::parse(&encoded(ModelProto { graph, opset_import }))?.lower(&[], &[])?;
    Ok(finish(graph.predict(&[X.to_vec()], &Progress::default()))?)
}

fn y(nodes: &[Bytes], constants: &[Bytes]) -> Result<Vec<f32>> {
    Ok(outputs(23, graph("x", "y", nodes, constants))?.remove(0))
}

#[track_caller]
fn refuses(nodes: &[Bytes], constants: &[Bytes], words: &str) {
    let refusal = y(nodes, constants).unwrap_err().to_string();
    assert!(refusal.contains(words), "{refusal}");
}

#[test]
fn unknown_operators_are_named_together_unless_nothing_needs_them() {
    let inner = body("body", "", "c", &[node("c = DFT a", &[])]);
    let nodes = [
        node("unused = Det x", &[]),
        node("a = STFT x", &[]),
        node("b = STFT a", &[]),
        node("y = Loop b", &[inner]),
    ];
    refuses(&nodes, &[], "the operators \"STFT\", \"DFT\", which");
}

#[test]
fn places_that_the_input_decides_are_followed() {
    let one = constant("one", INT64, &[], &[1]);
    let whole = node("i = Cast x", &[integer("to", INT64.into())]);
    let table = constant("t", FLOAT, &[2, 5], &[10, 11, 12, 13, 14, 20, 21, 22, 23, 24]);
    let taken = |operator: Bytes| y(&[whole.clone(), operator], std::slice::from_ref(&table));
    let across = [integer("axis", 1)];
    assert_eq!(
        taken(node("y = Gather t i", &across)).unwrap(),
        [11.0, 12.0, 13.0, 14.0, 21.0, 22.0, 23.0, 24.0]
    );
    assert_eq!(taken(node("y = GatherElements t i", &across)).unwrap(), [11.0, 12.0, 13.0, 14.0]);
    let refusal = taken(node("y = GatherElements t i", &[])).unwrap_err();
    assert_eq!(refusal, Error::Engine(EngineError::Index { index: 2.0, rows: 2 }));
    let third = node("n = Gather i two", &across);
    let axes = [integer("time_axis", 1), integer("batch_axis", 0)];
    let nodes = [whole.clone(), third, node("y = ReverseSequence x n", &axes)];
    assert_eq!(y(&nodes, &[constant("two", INT64, &[], &[2])]).unwrap(), [3.0, 2.0, 1.0, 4.0]);
    let constants = [table, constant("column", INT64, &[3], &[2, 2, 1])];
    let nodes = [
        whole,
        node("j = Reshape i column", &[]),
        node("y = GatherND t j", &[integer("batch_dims", 1)]),
    ];
    assert_eq!(y(&nodes, &constants).unwrap(), [11.0, 12.0, 23.0, 24.0]);
    refuses(&[node("y = TopK x one", &[])], &[one], "to sort values");
}

#[test]
fn what_would_change_a_number_is_refused_by_name() {
    refuses(
        &[node("q = QuantizeLinear x", &[]), node("y = STFT q", &[])],
        &[],
        "quantised to integers",
    );
    refuses(&[node("y = Relu x", &[integer("slope", 1)])], &[], "with the attribute \"slope\"");
    refuses(
        &[node("y = Dropout x _ on", &[])],
        &[constant("on", BOOL, &[], &[1])],
        "training mode",
    );
    refuses(&[node("y = Reshape x x", &[])], &[], "a shape that the input decides");
    refuses(&[node("y = Cast x", &[integer("to", 2)])], &[], "integers of 8 or 16 bits");
    let odd = constant("odd", INT64, &[], &[(1 << 24) + 1]);
    refuses(&[node("y = Sub odd odd", &[])], &[odd], "whole numbers above 16 million");
    let old = outputs(6, graph("x", "y", &[node("y = Relu x", &[])], &[])).unwrap_err();
    assert!(old.to_string().contains("opset 6"));
}

#[test]
fn a_label_beside_the_scores_is_left_out() {
    let nodes = [node("y = Relu x", &[]), node("label = ArgMax y", &[])];
    assert_eq!(outputs(17, graph("x", "label y", &nodes, &[])).unwrap(), [X]);
}

#[test]
fn whole_numbers_divide_as_integers() {
    let constants = [constant("a", INT64, &[4], &[7, -7, 6, 1]), constant("b", INT64, &[], &[3])];
    assert_eq!(y(&[node("y = Div a b", &[])], &constants).unwrap(), [2.0, -2.0, 2.0, 0.0]);
    assert_eq!(y(&[node("y = Mod a b", &[])], &constants).unwrap(), [1.0, 2.0, 0.0, 1.0]);
}

#[test]
fn a_fixed_condition_chooses_a_branch() {
    let branches = [
        body("then_branch", "", "a", &[node("a = Neg x", &[])]),
        body("else_branch", "", "a", &[node("a = Add x x", &[])]),
    ];
    let chosen = |on| y(&[node("y = If on", &branches)], &[constant("on", BOOL, &[], &[on])]);
    assert_eq!(chosen(1).unwrap(), X.map(|x| -x));
    assert_eq!(chosen(0).unwrap(), X.map(|x| 2.0 * x));
    refuses(&[node("y = If x", &branches)], &[], "a condition that the input decides");
}

#[test]
fn a_loop_carries_and_gathers_until_its_condition_fails() {
    let nodes = [node("more = Less turn one", &[]), node("sum = Add total x", &[])];
    let turns = node(
        "last all = Loop most on x",
        &[body("body", "turn going total", "more sum total", &nodes)],
    );
    let constants = [
        constant("most", INT64, &[], &[9]),
        constant("on", BOOL, &[], &[1]),
        constant("one", INT64, &[], &[1]),
    ];
    let made = outputs(17, graph("x", "last all", &[turns], &constants)).unwrap();
    assert_eq!(made, [X.map(|x| 3.0 * x).to_vec(), [X, X.map(|x| 2.0 * x)].concat()]);
}

#[test]
fn scattered_values_replace_their_places() {
    let constants =
        [constant("places", INT64, &[2, 2], &[0, -1, 0, 1]), constant("new", FLOAT, &[2], &[8, 9])];
    assert_eq!(
        y(&[node("y = ScatterND x places new", &[])], &constants).unwrap(),
        [1.0, 9.0, 3.0, 8.0]
    );
}

#[test]
fn a_query_with_no_earlier_key_open_gives_zeros() {
    let constants =
        [constant("shape", INT64, &[4], &[1, 1, 2, 2]), constant("mask", BOOL, &[2], &[0, 1])];
    let nodes = [
        node("q = Reshape x shape", &[]),
        node("y = Attention q q q mask", &[integer("is_causal", 1)]),
    ];
    assert_eq!(y(&nodes, &constants).unwrap(), [0.0, 0.0, 3.0, 4.0]);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let too_large = |limit| Err(Error::Engine(EngineError::TooLarge(limit)));
    let vast = [constant("shape", INT64, &[3], &[1 << 20, 1 << 20, 4])];
    assert_eq!(y(&[node("y = Expand x shape", &[])], &vast), too_large(Limit::Tensor));
    assert_eq!(y(&[node("y = ConstantOfShape shape", &[])], &vast), too_large(Limit::Tensor));
    let claimed = [constant("w", FLOAT, &[1 << 40], &[1])];
    assert_eq!(y(&[node("y = Add x w", &[])], &claimed), too_large(Limit::Tensor));
    let endless = node("y = Loop _ _ x", &[body("body", "turn going total", "going total", &[])]);
    assert_eq!(y(&[endless], &[]), too_large(Limit::Nodes));
    let nest = |inner: Bytes, _| node("y = If x", &[body("then_branch", "", "y", &[inner])]);
    refuses(&[(0..9).fold(node("y = Relu x", &[]), nest)], &[], "more than 8 deep");
}
