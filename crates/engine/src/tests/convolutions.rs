use proptest::prelude::*;

use super::plain::{Tensor, indices, slid, under};
use super::{Draw, assert_close, assert_gives, gradients, graph, predict, seeded};
use crate::kernels::Direction;
use crate::kernels::winograd::{LONG_TILES, TILES, Tiling};
use crate::{Binary, Graph, Kind, Window};

struct Conv {
    window: Window,
    groups: usize,
    weights: Tensor,
    x: Tensor,
    /// Shaped as the output.
    y: Tensor,
}

impl Conv {
    fn new(
        draw: &mut Draw,
        window: Window,
        spatial: &[usize],
        [batch, groups, inputs, outputs]: [usize; 4],
    ) -> Self {
        Self {
            weights: draw.tensor(&[&[groups * outputs, inputs], &window.kernel[..]].concat()),
            x: draw.tensor(&[&[batch, groups * inputs], spatial].concat()),
            y: draw.tensor(&[vec![batch, groups * outputs], slid(&window, spatial)].concat()),
            window,
            groups,
        }
    }

    fn any(draw: &mut Draw) -> Self {
        let (window, spatial) = draw.window();
        let batch = draw.whole(1, 2);
        let sizes = match draw.whole(0, 3) {
            0 => [batch, draw.whole(2, 45), 1, 1],
            1 => [batch, draw.whole(2, 3), draw.whole(1, 3), draw.whole(1, 9)],
            _ => [batch, 1, draw.whole(1, 10), draw.whole(1, 19)],
        };
        Self::new(draw, window, &spatial, sizes)
    }

    /// Wide enough that Winograd's convolution pays.
    fn wide(draw: &mut Draw) -> Self {
        let (kernel, spatial) = match draw.whole(0, 4) {
            0 | 1 => (vec![3, 3], vec![draw.whole(9, 20), draw.whole(9, 30)]),
            2 => (vec![draw.whole(3, 9), 1], vec![draw.whole(150, 200), 1]),
            _ => (vec![draw.whole(3, 17)], vec![draw.whole(150, 600)]),
        };
        let mut window = Window::new(&kernel);
        window.pads = (0..2 * kernel.len())
            .map(|side| draw.whole(0, kernel[side % kernel.len()] - 1))
            .collect();
        if kernel.len() == 1 && kernel[0] > 6 {
            window.strides[0] = draw.whole(1, 3);
        }
        let sizes = [draw.whole(1, 2), 1, draw.whole(56, 75), draw.whole(56, 75)];
        Self::new(draw, window, &spatial, sizes)
    }

    /// The convolution of `x`, and the transposed convolution of `y`.
    fn by_definition(&self) -> (Tensor, Tensor) {
        let Self { window, weights, x, y, .. } = self;
        let [mut forward, mut backward] =
            [y, x].map(|like| Tensor { values: vec![0.0; like.values.len()], ..like.clone() });
        let (inputs, outputs) = (weights.shape[1], y.shape[1]);
        let [cells, windows, taps] =
            [x, y, weights].map(|tensor| tensor.shape[2..].iter().product::<usize>());
        for (at, place) in indices(&y.shape[2..]).iter().enumerate() {
            for (tap, offset) in indices(&window.kernel).iter().enumerate() {
                let Some(cell) = under(window, &x.shape[2..], place, offset) else { continue };
                let cell = x.place(&[vec![0, 0], cell].concat());
                for filter in 0..y.shape[0] * outputs {
                    let group = filter / (outputs / self.groups);
                    for input in 0..inputs {
                        let (from, to) =
                            ((group * inputs + input) * cells + cell, filter * windows + at);
                        let weight =
                            weights.values[(filter % outputs * inputs + input) * taps + tap];
                        forward.values[to] += weight * x.values[from];
                        backward.values[from] += weight * y.values[to];
                    }
                }
            }
        }
        (forward, backward)
    }

    fn graph(&self) -> Graph {
        graph(&[&self.x.shape], &mut |b, x| {
            let weights = self.weights.constant(b)?;
            b.conv(x[0], weights, None, &self.window, self.groups)
        })
    }

    fn check(&self) -> Graph {
        let (graph, (forward, backward)) = (self.graph(), self.by_definition());
        assert_gives(&graph, &[&self.x], &forward);
        assert_close(
            &gradients(&graph, &[self.x.singles()], &self.y.singles())[0],
            &backward.values,
            5e-6,
        );
        graph
    }

    fn output_padding(&self) -> Vec<usize> {
        let Window { strides, pads, .. } = &self.window;
        let axes = strides.len();
        let padded = |axis: usize| self.x.shape[axis + 2] + pads[axis] + pads[axis + axes];
        (0..axes).map(|axis| (padded(axis) - self.window.span(axis)) % strides[axis]).collect()
    }
}

fn per_channel(values: &Tensor, like: &Tensor) -> Tensor {
    Tensor { shape: [&values.shape[..], &vec![1; like.shape.len() - 2]].concat(), ..values.clone() }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_convolution_and_its_gradient_are_as_defined(seed: u64) {
        Conv::any(&mut Draw::new(seed)).check();
    }

    #[test]
    fn a_transposed_convolution_is_a_convolutions_gradient(seed: u64) {
        let conv = Conv::any(&mut Draw::new(seed));
        let graph = graph(&[&conv.y.shape], &mut |b, y| {
            let weights = conv.weights.constant(b)?;
            b.conv_transpose(y[0], weights, None, &conv.window, conv.groups, &conv.output_padding())
        });
        let (forward, backward) = conv.by_definition();
        assert_gives(&graph, &[&conv.y], &backward);
        assert_close(&gradients(&graph, &[conv.y.singles()], &conv.x.singles())[0], &forward.values, 5e-6);
    }

    #[test]
    fn a_batch_norm_is_folded_into_the_layer_before_it(seed: u64, transposed: bool) {
        let mut draw = Draw::new(seed);
        let conv = Conv::any(&mut draw);
        let (forward, backward) = conv.by_definition();
        let (from, plain) = if transposed { (&conv.y, backward) } else { (&conv.x, forward) };
        let [bias, mean, scale, shift] = [(); 4].map(|()| per_channel(&draw.tensor(&plain.shape[1..2]), &plain));
        let graph = graph(&[&from.shape], &mut |b, x| {
            let (weights, bias) = (conv.weights.constant(b)?, Some(bias.constant(b)?));
            let mut y = match transposed {
                true => b.conv_transpose(x[0], weights, bias, &conv.window, conv.groups, &conv.output_padding())?,
                false => b.conv(x[0], weights, bias, &conv.window, conv.groups)?,
            };
            for (op, by) in [(Binary::Sub, &mean), (Binary::Mul, &scale), (Binary::Add, &shift)] {
                y = by.constant(b).and_then(|by| b.binary(op, y, by))?;
            }
            Ok(y)
        });
        let normed = |at: &[usize]| (plain.at(at) + bias.at(at) - mean.at(at)) * scale.at(at) + shift.at(at);
        assert_gives(&graph, &[from], &Tensor::from_fn(&plain.shape, normed));
        assert!(graph.nodes().iter().all(|node| node.kind() != Kind::Affine));
    }
}

#[test]
fn winograds_convolution_is_as_defined_for_every_tile() {
    let shapes = [(&[3, 3][..], &[36, 4][..]), (&[3], &[200]), (&[5], &[200]), (&[7], &[200])];
    let fixed = shapes.map(|(kernel, spatial)| {
        Conv::new(&mut Draw::new(0), Window::new(kernel), spatial, [1, 1, 96, 96])
    });
    let mut tiles = Vec::new();
    for conv in (0..40).map(|seed| Conv::wide(&mut Draw::new(seed))).chain(fixed) {
        let graph = conv.check();
        let layer = &graph.layers()[0];
        assert!(layer.may_tile);
        for direction in [Direction::Forward, Direction::Backward] {
            tiles.extend(Tiling::choose(&layer.shape, direction).map(|tiling| tiling.tile));
        }
    }
    for across in TILES.iter().chain(&LONG_TILES) {
        assert!(tiles.iter().any(|tile| tile[1] == *across), "{across:?}");
    }
    assert!([1, 2, 4].iter().all(|&height| tiles.iter().any(|tile| tile[0].0 == height)));
}

#[test]
fn a_flat_stretch_gives_exactly_equal_outputs() {
    let mut conv = Conv::new(&mut Draw::new(0), Window::new(&[7]), &[400], [1, 1, 64, 64]);
    for level in [0.0, 0.3] {
        conv.x.values.chunks_mut(400).for_each(|channel| channel[201..213].fill(level));
        let graph = conv.graph();
        assert!(Tiling::choose(&graph.layers()[0].shape, Direction::Forward).is_some());
        for channel in predict(&graph, &[conv.x.singles()]).chunks(394) {
            assert_eq!(channel[201..207], [if level == 0.0 { 0.0 } else { channel[201] }; 6]);
        }
    }
}

#[test]
fn a_layer_that_two_nodes_read_is_not_folded() {
    let graph = graph(&[&[1]], &mut |b, x| {
        let weights = b.constant(&[1, 1], vec![2.0])?;
        let first = b.dense(x[0], weights, None)?;
        let second = b.dense(first, weights, None)?;
        b.affine(second, 10.0, 1.0)
    });
    assert_eq!((graph.layers().len(), predict(&graph, &[vec![1.0]])), (1, vec![41.0]));
    let graph = super::graph(&[&[1]], &mut |b, x| {
        let dense =
            b.constant(&[1, 1], vec![2.0]).and_then(|weights| b.dense(x[0], weights, None))?;
        let scaled = b.affine(dense, 10.0, 1.0)?;
        b.binary(Binary::Add, dense, scaled)
    });
    assert_eq!(predict(&graph, &[vec![1.0]]), [23.0]);
}
