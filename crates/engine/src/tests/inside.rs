use bedside_job::{Progress, finish};

use super::{Draw, gradients, graph, predict};
use crate::{Binary, Builder, Compare, Graph, Result, Shared, Value};

const TABLE: [f32; 6] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0];

fn looked_up(b: &mut Builder, indices: Value) -> Result<Value> {
    let table = b.constant(&[3, 2], TABLE.into())?;
    b.lookup(table, indices)
}

/// The gradient at the embeddings times their values, for each place of the inputs.
fn shares(graph: &Graph, inputs: &[Vec<f32>], seed: &[f32]) -> Vec<Vec<f32>> {
    let embedded = graph.at_embeddings();
    let vectors = finish(embedded.inputs(inputs, &Progress::default())).unwrap();
    assert_eq!(predict(&embedded.graph, &vectors), predict(graph, inputs));
    let mut products = gradients(&embedded.graph, &vectors, seed);
    products.iter_mut().flatten().zip(vectors.iter().flatten()).for_each(|(a, b)| *a *= b);
    embedded.summed(&products)
}

#[test]
fn an_embedding_is_traced_through_moves_to_its_input() {
    let graph = graph(&[&[1], &[3]], &mut |b, x| {
        let (first, reversed) = (b.constant(&[1], vec![2.0])?, b.slice(x[1], 0, 2, 3, -1)?);
        let indices = b.concat(&[first, reversed], 0)?;
        let vectors = looked_up(b, indices)?;
        b.binary(Binary::Mul, vectors, x[0])
    });
    assert_eq!(graph.vocabulary_sizes(), [None, Some(3)]);
    assert_eq!(graph.embeddings()[0].places, [None, Some((1, 2)), Some((1, 1)), Some((1, 0))]);
    let seed = [0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0];
    let found = shares(&graph, &[vec![2.0], vec![0.0, 1.0, 2.0]], &seed);
    assert_eq!(found, [vec![24.0], vec![2.0, 4.0, 18.0]]);
}

#[test]
fn a_table_of_indices_is_no_embedding() {
    let graph = graph(&[&[2]], &mut |b, x| {
        let parents = b.constant(&[4, 2], vec![0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 2.0, 2.0])?;
        let indices = b.lookup(parents, x[0])?;
        looked_up(b, indices)
    });
    assert_eq!(graph.embeddings().len(), 1);
    assert_eq!(graph.vocabulary_sizes(), [Some(4)]);
    assert_eq!(shares(&graph, &[vec![3.0, 1.0]], &[1.0; 8]), [[18.0, 6.0]]);
}

#[test]
fn a_one_hot_encoding_is_an_embedding_and_a_mask_is_not() {
    let graph = graph(&[&[2, 1]], &mut |b, x| {
        let (classes, zero) = (b.constant(&[3], vec![0.0, 1.0, 2.0])?, b.scalar(0.0)?);
        let one_hot = b.compare(Compare::Equal, x[0], classes)?;
        let is_padding = b.compare(Compare::Equal, x[0], zero)?;
        b.binary(Binary::Add, one_hot, is_padding)
    });
    assert_eq!(graph.embeddings().len(), 1);
    assert_eq!(shares(&graph, &[vec![2.0, 0.0]], &TABLE), [[2.0, 3.0]]);
}

fn layers(b: &mut Builder, weights: &std::sync::Arc<Vec<f32>>, steps: usize) -> Result<Value> {
    let x = b.input("x", &[steps, 20])?;
    let weights = b.shared_constant(&[20, 20], weights.clone())?;
    let hidden = b.matmul(x, weights)?;
    b.name(hidden, "dense");
    let hidden = b.affine(hidden, 0.5, 1.0)?;
    let turned = b.transpose(hidden, &[1, 0])?;
    b.name(turned, "body.turn");
    let head = Draw::new(1).constant(b, &[20, 2])?;
    b.matmul(hidden, head)
}

#[test]
fn a_pass_starts_from_the_representation() {
    let mut builder = Builder::new();
    let y = layers(&mut builder, &Draw::new(0).values(400).into(), 3).unwrap();
    let graph = builder.finish(&[("y", y)]).unwrap();
    let (node, x) = (graph.representation(0).unwrap(), Draw::new(2).values(60));
    let named = graph.named("body").unwrap();
    assert_eq!((named.node, &named.shape[..]), (node, &[20, 3][..]));
    assert_eq!(graph.named("dense").unwrap().node, node);
    assert!(graph.named("bod").is_none() && graph.is_bottleneck(node, 0));
    let given = [x];
    let hidden = finish(graph.values(&given, &[node], &Progress::default())).unwrap().remove(0);
    assert_eq!(named.arranged(&hidden)[..3], [hidden[0], hidden[20], hidden[40]]);
    assert_eq!(predict(&graph.cut_at(&[node]), &[vec![0.0; 60], hidden]), predict(&graph, &given));
}

#[test]
fn graphs_of_other_lengths_share_their_weights() {
    let (weights, shared) = (Draw::new(0).values(400).into(), Shared::default());
    let lowered = |mut builder: Builder, steps| {
        let y = layers(&mut builder, &weights, steps).unwrap();
        let graph = builder.finish(&[("y", y)]).unwrap();
        (predict(&graph, &[Draw::new(2).values(steps * 20)]), graph.layers()[0].clone())
    };
    let (_, first) = lowered(Builder::sharing(&shared), 3);
    for steps in [1, 7, 3] {
        let (predicted, layer) = lowered(Builder::sharing(&shared), steps);
        assert_eq!(predicted, lowered(Builder::new(), steps).0);
        assert!(std::ptr::eq(layer.weights(), first.weights()));
        assert!(std::sync::Arc::ptr_eq(&layer.plans, &first.plans));
    }
}
