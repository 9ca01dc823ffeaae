use bedside_job::{Progress, finish};

use super::gradients::{graphs, inputs};
use super::{Draw, graph, predict};
use crate::{Error, Gradient, Graph};

#[test]
fn a_stored_graph_gives_the_same_digits() {
    for graph in graphs() {
        let read: Graph = postcard::from_bytes(&postcard::to_allocvec(&graph).unwrap()).unwrap();
        assert_eq!(
            (predict(&read, &inputs()), read.cost()),
            (predict(&graph, &inputs()), graph.cost())
        );
    }
}

#[test]
fn a_shared_layer_is_stored_once() {
    let graph = graph(&[&[50]], &mut |b, x| {
        let weights = Draw::new(0).constant(b, &[50, 50])?;
        (0..100).try_fold(x[0], |state, _| b.matmul(state, weights))
    });
    assert_eq!(graph.cost().weights, 2550);
    assert!(postcard::to_allocvec(&graph).unwrap().len() < 12_000);
}

#[test]
fn a_damaged_graph_is_refused_or_runs() {
    let progress = Progress::default();
    let mut refused = 0;
    for bytes in graphs().iter().map(|graph| postcard::to_allocvec(graph).unwrap()) {
        for at in 0..bytes.len() {
            let huge = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1];
            for damage in
                [&[0][..], &[1], &[bytes[at] ^ 1], &[bytes[at].wrapping_add(2)], &[100], &huge]
            {
                let Ok(graph) = postcard::from_bytes::<Graph>(
                    &[&bytes[..at], damage, &bytes[at + 1..]].concat(),
                ) else {
                    refused += 1;
                    continue;
                };
                let to: Vec<_> = graph.inputs().iter().map(|input| input.node).collect();
                let x: Vec<_> =
                    to.iter().map(|&node| vec![1.0; graph.nodes()[node].size()]).collect();
                let tape = match finish(graph.forward_for_gradient(&x, &to, &progress)) {
                    Err(Error::Index { .. }) => continue,
                    tape => tape.unwrap(),
                };
                let from = graph.outputs()[0].margin;
                finish(graph.backward(
                    &tape,
                    from,
                    tape.value(from),
                    &to,
                    &mut Gradient,
                    &progress,
                ));
                graph.feature_maps();
                graph.at_embeddings();
            }
        }
    }
    assert!(refused > 1000);
}
