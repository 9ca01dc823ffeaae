use proptest::prelude::*;

use super::plain::{Tensor, indices, slid, under};
use super::{Draw, assert_close, assert_gives, gradients, graph, predict, seeded};
use crate::{Kind, Reduce, Window};

/// A window, an input with many ties, and a tensor shaped as the output.
fn pooling(seed: u64) -> (Window, Tensor, Tensor) {
    let mut draw = Draw::new(seed);
    let (mut window, spatial) = draw.window();
    window.ceil = draw.coin();
    let leading = [draw.whole(1, 2), draw.whole(1, 9)];
    let mut x = draw.tensor(&[&leading[..], &spatial].concat());
    x.values.iter_mut().for_each(|value| *value = (*value * 2.0).round() - 1.0);
    let y = draw.tensor(&[&leading[..], &slid(&window, &spatial)].concat());
    (window, x, y)
}

/// Where an output's window lies in `x`, in reading order.
fn covered(window: &Window, x: &Tensor, output: &[usize]) -> Vec<usize> {
    let cells = indices(&window.kernel)
        .into_iter()
        .filter_map(|tap| under(window, &x.shape[2..], &output[2..], &tap));
    cells.map(|cell| x.place(&[&output[..2], &cell].concat())).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn max_pooling_sends_the_gradient_to_the_first_of_the_largest(seed: u64) {
        let (window, x, y) = pooling(seed);
        let graph = graph(&[&x.shape], &mut |b, x| b.max_pool(x[0], &window));
        let winner = |output: &[usize]| {
            covered(&window, &x, output).into_iter().reduce(|best, at| if x.values[at] > x.values[best] { at } else { best })
        };
        assert_gives(&graph, &[&x], &Tensor::from_fn(&y.shape, |output| x.values[winner(output).unwrap()]));
        let mut expected = vec![0.0; x.values.len()];
        indices(&y.shape).iter().for_each(|output| expected[winner(output).unwrap()] += y.at(output));
        assert_close(&gradients(&graph, &[x.singles()], &y.singles())[0], &expected, 1e-6);
    }

    #[test]
    fn a_maximum_lists_its_windows(seed: u64) {
        let (window, x, _) = pooling(seed);
        let graph = graph(&[&x.shape], &mut |b, x| b.max_pool(x[0], &window));
        let node = graph.nodes().iter().find(|node| node.kind() == Kind::Maximum).unwrap();
        let x = Draw::new(seed).values(x.values.len());
        let mut largest = vec![f32::NAN; node.size()];
        node.for_each_window(&mut |output, window| largest[output] = window.iter().fold(-1.0, |best, &at| x[at].max(best)));
        assert_eq!(largest, node.apply(&[&x]));
    }

    #[test]
    fn average_pooling_divides_as_asked(seed: u64, count_padding: bool) {
        let (window, x, y) = pooling(seed);
        let graph = graph(&[&x.shape], &mut |b, x| b.average_pool(x[0], &window, count_padding));
        let axes = window.kernel.len();
        let padded: Vec<_> = (0..axes).map(|axis| x.shape[axis + 2] + window.pads[axis] + window.pads[axis + axes]).collect();
        let unpadded = Window { pads: vec![0; 2 * axes], ..window.clone() };
        let mean = |output: &[usize]| {
            let cells = covered(&window, &x, output);
            let with_padding = indices(&window.kernel).iter().filter_map(|tap| under(&unpadded, &padded, &output[2..], tap)).count();
            cells.iter().map(|&at| x.values[at]).sum::<f64>() / if count_padding { with_padding } else { cells.len() } as f64
        };
        assert_gives(&graph, &[&x], &Tensor::from_fn(&y.shape, mean));
    }
}

#[test]
fn same_padding_puts_the_odd_cell_where_it_is_asked() {
    let window = Window { strides: vec![2, 1], dilations: vec![1, 3], ..Window::new(&[3, 2]) };
    assert_eq!(window.clone().same(&[8, 5], true).unwrap().pads, [0, 1, 1, 2]);
    assert_eq!(window.clone().same(&[8, 5], false).unwrap().pads, [1, 2, 0, 1]);
    assert_eq!(window.same(&[7, 5], true).unwrap().pads, [1, 1, 1, 2]);
    assert_eq!(
        Window { strides: vec![4], ..Window::new(&[2]) }.same(&[8], true).unwrap().pads,
        [0, 0]
    );
}

#[test]
fn values_that_tie_in_a_reduction_share_its_gradient() {
    let graph = graph(&[&[4]], &mut |b, x| b.reduce(Reduce::Max, x[0], &[0], false));
    assert_eq!(gradients(&graph, &[vec![2.0, 1.0, 2.0, 0.0]], &[1.0]), [[0.5, 0.0, 0.5, 0.0]]);
    let columns = super::graph(&[&[2, 2]], &mut |b, x| b.reduce(Reduce::Max, x[0], &[0], false));
    assert_eq!(
        gradients(&columns, &[vec![2.0, 1.0, 2.0, 0.0]], &[1.0, 3.0]),
        [[0.5, 3.0, 0.5, 0.0]]
    );
}

#[test]
fn a_maximum_does_not_hide_a_gap() {
    let pool = graph(&[&[1, 1, 3]], &mut |b, x| b.max_pool(x[0], &Window::new(&[3])));
    let reduction = graph(&[&[3]], &mut |b, x| b.reduce(Reduce::Max, x[0], &[0], false));
    for gap in 0..3 {
        let mut x = vec![1.0; 3];
        x[gap] = f32::NAN;
        assert!(
            [&pool, &reduction]
                .iter()
                .all(|graph| predict(graph, std::slice::from_ref(&x))[0].is_nan())
        );
    }
}
