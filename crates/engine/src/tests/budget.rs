use super::{Build, try_graph};
use crate::{Binary, Error, Limit, Padding, Reduce, Unary, Window};

fn refusal(shape: &[usize], build: &mut Build) -> Error {
    try_graph(&[shape], build).err().expect("it is refused")
}

#[test]
fn each_limit_is_named() {
    let large = |limit| Error::TooLarge(limit);
    assert_eq!(refusal(&[1 << 30, 1 << 30, 1 << 30], &mut |_, x| Ok(x[0])), large(Limit::Tensor));
    assert_eq!(refusal(&[8000, 8000], &mut |b, x| b.matmul(x[0], x[0])), large(Limit::Work));
    let many = |count: usize, shape| {
        refusal(shape, &mut |b, x| (0..count).try_fold(x[0], |x, _| b.unary(Unary::Abs, x)))
    };
    assert_eq!(many(30, &[10_000_000]), large(Limit::Activations));
    assert_eq!(many(2_000_000, &[1]), large(Limit::Nodes));
    let narrow = refusal(&[20_000_000], &mut |b, x| {
        b.constant(&[1, 20_000_000], vec![0.0; 20_000_000])
            .and_then(|weights| b.dense(x[0], weights, None))
    });
    assert_eq!(narrow, large(Limit::Weights));
    let reflected = refusal(&[2], &mut |b, x| b.pad(x[0], &[(0, 100_000_000)], Padding::Reflect));
    assert_eq!(
        reflected.to_string(),
        "The network is too large: it needs more than 150 million weights."
    );
}

#[test]
fn absurd_settings_are_refused_before_anything_is_allocated() {
    const HUGE: usize = usize::MAX;
    let shape = [1, 2, 8];
    for padding in [Padding::Constant(0.0), Padding::Edge] {
        refusal(&shape, &mut |b, x| b.pad(x[0], &[(0, 0), (0, 0), (HUGE, HUGE)], padding));
    }
    refusal(&shape, &mut |b, _| b.scalar(1.0).and_then(|one| b.expand(one, &[1 << 20, 1 << 20])));
    refusal(&shape, &mut |b, _| {
        let (column, row) = (
            b.constant(&[1 << 16, 1], vec![0.0; 1 << 16])?,
            b.constant(&[1 << 16], vec![0.0; 1 << 16])?,
        );
        b.binary(Binary::Add, column, row)
    });
    refusal(&shape, &mut |b, x| b.slice(x[0], 2, 1, HUGE, isize::MIN));
    refusal(&shape, &mut |b, x| b.take(x[0], 2, &[0, HUGE]));
    refusal(&shape, &mut |b, x| b.transpose(x[0], &[0, 1, 1]));
    refusal(&shape, &mut |b, x| b.reshape(x[0], &[0, 16]));
    refusal(&shape, &mut |b, x| b.reduce(Reduce::Sum, x[0], &[3], true));
    refusal(&shape, &mut |b, _| b.constant(&[3], vec![1.0]));
    refusal(&shape, &mut |b, _| b.concat(&[], 0));
    for wrong in [0, HUGE] {
        let plain = Window::new(&[3]);
        for window in [
            Window::new(&[wrong]),
            Window::new(&[3, 3]),
            Window { strides: vec![wrong], ..plain.clone() },
            Window { dilations: vec![wrong], ..plain.clone() },
            Window { pads: vec![HUGE, wrong], ..plain.clone() },
        ] {
            refusal(&shape, &mut |b, x| b.max_pool(x[0], &window));
            refusal(&shape, &mut |b, x| b.average_pool(x[0], &window, true));
            let weights = |b: &mut crate::Builder| b.constant(&[2, 2, 3], vec![0.0; 12]);
            refusal(&shape, &mut |b, x| weights(b).and_then(|w| b.conv(x[0], w, None, &window, 1)));
            refusal(&shape, &mut |b, x| {
                weights(b).and_then(|w| b.conv(x[0], w, None, &plain, wrong))
            });
            refusal(&shape, &mut |b, x| {
                weights(b).and_then(|w| b.conv_transpose(x[0], w, None, &window, 1, &[0]))
            });
            refusal(&shape, &mut |b, x| {
                weights(b).and_then(|w| b.conv_transpose(x[0], w, None, &plain, wrong, &[0]))
            });
        }
    }
}

#[test]
fn what_the_engine_cannot_do_is_named() {
    let cube = refusal(&[1, 1, 2, 2, 2], &mut |b, x| b.max_pool(x[0], &Window::new(&[2, 2, 2])));
    assert_eq!(
        cube.to_string(),
        "a convolution or pooling over other than one or two axes is not supported"
    );
    let variable = refusal(&[1, 1, 2], &mut |b, x| b.conv(x[0], x[0], None, &Window::new(&[2]), 1));
    assert_eq!(
        variable.to_string(),
        "a layer whose weights or bias depend on the input is not supported"
    );
}
