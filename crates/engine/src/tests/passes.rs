//! What methods rely on: rules, links, feature maps and progress.

use bedside_job::{Job, Progress, finish};

use super::gradients::{graphs, inputs};
use super::{Draw, assert_close, gradients, graph, predict};
use crate::{
    Binary, Error, Gradient, Graph, Kind, Link, NodeId, Reduce, Rule, Step, Unary, Window,
};

/// Asks each node for its own output and gradient, as a method's rule does.
#[derive(Default)]
struct ByHand {
    visited: Vec<NodeId>,
}

impl Rule for ByHand {
    fn pull(&mut self, step: &Step) -> Option<Vec<Vec<f32>>> {
        self.visited.push(step.id);
        assert_eq!(step.node.apply(step.inputs), step.output);
        Some(step.node.pull(step.inputs, step.output, step.upstream))
    }
}

fn small_network() -> Graph {
    graph(&[&[1, 2, 8]], &mut |b, x| {
        let weights = Draw::new(0).constant(b, &[3, 2, 3])?;
        let conv = b.conv(x[0], weights, None, &Window::new(&[3]), 1)?;
        b.name(conv, "conv");
        let relu = b.unary(Unary::Relu, conv)?;
        b.name(relu, "relu");
        let joined = b.concat(&[conv, relu], 1)?;
        let pooled = b.max_pool(joined, &Window::new(&[2]))?;
        b.unary(Unary::Tanh, pooled)?;
        let means = b.reduce(Reduce::Mean, pooled, &[2], false)?;
        b.softmax(means, 1)
    })
}

#[test]
fn a_rule_can_do_each_nodes_work_itself() {
    let progress = Progress::default();
    for graph in graphs() {
        let tape = finish(graph.forward(&inputs(), &progress)).unwrap();
        let from = graph.outputs()[0].node;
        let seed = Draw::new(0).values(tape.value(from).len());
        let by_hand =
            finish(graph.backward(&tape, from, &seed, &[0, 1], &mut ByHand::default(), &progress));
        let plain: Vec<_> =
            gradients(&graph, &inputs(), &seed).concat().into_iter().map(f64::from).collect();
        assert_close(&by_hand.concat(), &plain, 1e-6);
    }
}

#[test]
fn the_backward_pass_stops_at_the_node_that_is_asked_for() {
    let (graph, progress, mut rule) = (small_network(), Progress::default(), ByHand::default());
    let (map, margin) = (graph.feature_maps()[3].node, graph.outputs()[0].margin);
    let x = [Draw::new(0).values(16)];
    let tape = finish(graph.forward(&x, &progress)).unwrap();
    let seed = [5.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    let found = finish(graph.backward(&tape, margin, &seed, &[map], &mut rule, &progress));
    assert_eq!(
        (&found[0], rule.visited),
        (&[1.0, 0.0, 0.0, 0.0, 0.0, 0.0].repeat(5), vec![margin])
    );
    let lean = finish(graph.forward_for_gradient(&x, &[map, 0], &progress)).unwrap();
    assert_eq!(lean.value(map), tape.value(map));
    assert_eq!(
        finish(graph.backward(&lean, margin, &seed, &[map, 0], &mut Gradient, &progress))[0],
        found[0]
    );
}

#[test]
fn feature_maps_are_listed_and_dead_nodes_dropped() {
    let graph = small_network();
    let maps: Vec<_> = graph
        .feature_maps()
        .into_iter()
        .map(|map| (map.name, map.channels, map.spatial, map.pooled))
        .collect();
    let expected =
        [("conv", 3, 6, false), ("relu", 3, 6, false), ("", 6, 6, false), ("", 6, 5, true)];
    assert_eq!(
        maps,
        expected.map(|(name, channels, cells, pooled)| (
            name.into(),
            channels,
            vec![cells],
            pooled
        ))
    );
    assert!(graph.nodes().iter().all(|node| node.kind() != Kind::Nonlinear(Unary::Tanh)));
}

#[test]
fn an_output_remembers_the_scores_before_its_link() {
    for (link, axis) in
        [(Link::Sigmoid, 0), (Link::Softmax, 0), (Link::LogSoftmax, 0), (Link::None, 1)]
    {
        let graph = graph(&[&[2, 3]], &mut |b, x| {
            let linked = match link {
                Link::Sigmoid => b.unary(Unary::Sigmoid, x[0]),
                Link::LogSoftmax => b.log_softmax(x[0], axis),
                _ => b.softmax(x[0], axis),
            };
            b.transpose(linked?, &[1, 0])
        });
        let x = [vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]];
        let expected = if link == Link::None {
            predict(&graph, &x)
        } else {
            vec![1.0, 4.0, 2.0, 5.0, 3.0, 6.0]
        };
        assert_eq!(
            (graph.outputs()[0].link, finish(graph.margins(&x, &Progress::default()))),
            (link, Ok(vec![expected]))
        );
    }
}

#[test]
fn changed_weights_leave_the_original_alone() {
    let graph = graph(&[&[2]], &mut |b, x| {
        let (weights, bias) = (b.constant(&[1, 2], vec![2.0, -3.0])?, b.scalar(1.0)?);
        b.dense(x[0], weights, Some(bias))
    });
    let x = [vec![1.0, 1.0]];
    assert_eq!(predict(&graph, &x), [0.0]);
    assert_eq!(
        graph.nodes()[1].with_weights(&mut |weights, _| weights[1] = 0.0).apply(&[&x[0]]),
        [3.0]
    );
    assert_eq!(predict(&graph.with_weights(&[0], &mut |_, _, bias| bias[0] = 5.0), &x), [4.0]);
    assert_eq!(predict(&graph, &x), [0.0]);
}

#[test]
fn an_input_of_the_wrong_length_is_refused() {
    let run = |inputs: &[Vec<f32>]| finish(small_network().predict(inputs, &Progress::default()));
    assert_eq!(run(&[]), Err(Error::InputCount { expected: 1, given: 0 }));
    assert_eq!(
        run(&[vec![0.0; 3]]),
        Err(Error::InputLength { name: "x".into(), expected: 16, given: 3 })
    );
}

#[test]
fn a_pass_pauses_within_a_large_node_and_between_many_small_ones() {
    let conv = graph(&[&[1, 64, 10_000]], &mut |b, x| {
        Draw::new(0)
            .constant(b, &[64, 64, 7])
            .and_then(|weights| b.conv(x[0], weights, None, &Window::new(&[7]), 1))
    });
    let product = graph(&[&[650, 650]], &mut |b, x| b.matmul(x[0], x[0]));
    let chain = graph(&[&[1]], &mut |b, x| {
        (0..150_000).try_fold(x[0], |sum, _| b.binary(Binary::Add, sum, x[0]))
    });
    for graph in [conv, product, chain] {
        let mut job = Job::new(|progress| async move {
            let (x, from) = (Draw::new(0).values(graph.nodes()[0].size()), graph.outputs()[0].node);
            let tape = graph.forward(&[x], &progress.part(0, 2)).await.unwrap();
            graph
                .backward(&tape, from, tape.value(from), &[0], &mut Gradient, &progress.part(1, 2))
                .await
        });
        let shares: Vec<_> =
            std::iter::from_fn(|| job.step().is_none().then(|| job.progress())).collect();
        assert!(shares.is_sorted());
        for half in [0.01..0.49, 0.51..0.99] {
            assert!(shares.iter().filter(|share| half.contains(*share)).count() >= 2, "{shares:?}");
        }
    }
}
