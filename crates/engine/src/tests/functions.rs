use super::gradients::variants;
use super::{graph, predict};
use crate::kernels::activation;
use crate::{Binary, Compare, Unary};

/// Each function, with its values at -1.7 and 0.6 from Python's `math` module.
pub const FUNCTIONS: &[(Unary, [f32; 2])] = &[
    (Unary::Relu, [0.0, 0.6]),
    (Unary::LeakyRelu(0.1), [-0.17, 0.6]),
    (Unary::Clip { min: -1.0, max: 0.5 }, [-1.0, 0.5]),
    (Unary::Sigmoid, [0.1544653, 0.6456563]),
    (Unary::Tanh, [-0.9354091, 0.5370496]),
    (Unary::Gelu, [-0.07576129, 0.4354481]),
    (Unary::GeluTanh, [-0.0758941, 0.4354152]),
    (Unary::Erf, [-0.9837905, 0.6038561]),
    (Unary::Exp, [0.1826835, 1.822119]),
    (Unary::Log, [f32::NAN, -0.5108256]),
    (Unary::Sqrt, [f32::NAN, 0.7745967]),
    (Unary::Reciprocal, [-0.5882353, 1.666667]),
    (Unary::Abs, [1.7, 0.6]),
    (Unary::Elu(0.7), [-0.5721215, 0.6]),
    (Unary::Selu { alpha: 1.5, gamma: 1.1 }, [-1.348572, 0.66]),
    (Unary::Softplus, [0.167786, 1.037488]),
    (Unary::Softsign, [-0.6296296, 0.375]),
    (Unary::HardSigmoid { alpha: 0.25, beta: 0.5 }, [0.075, 0.65]),
    (Unary::HardSwish, [-0.3683333, 0.36]),
    (Unary::Silu, [-0.262591, 0.3873938]),
    (Unary::Mish, [-0.2825894, 0.4661365]),
    (Unary::Pow(2.0), [2.89, 0.36]),
    (Unary::Pow(3.0), [-4.913, 0.216]),
    (Unary::Pow(-0.5), [f32::NAN, 1.290994]),
    (Unary::Sin, [-0.9916648, 0.5646425]),
    (Unary::Cos, [-0.1288445, 0.8253356]),
    (Unary::Floor, [-2.0, 0.0]),
    (Unary::Ceil, [-1.0, 1.0]),
    (Unary::Round, [-2.0, 1.0]),
    (Unary::Trunc, [-1.0, 0.0]),
    (Unary::Sign, [-1.0, 1.0]),
];

fn is_close(found: f32, expected: f32, absolute: f32) -> bool {
    found == expected
        || found.is_nan() && expected.is_nan()
        || (found - expected).abs() <= 1e-6 * expected.abs() + absolute
}

#[test]
fn every_function_has_its_known_values() {
    let listed: std::collections::BTreeSet<_> =
        FUNCTIONS.iter().map(|each| postcard::to_allocvec(&each.0).unwrap()[0]).collect();
    assert_eq!(listed.len(), variants::<Unary>());
    for &(function, expected) in FUNCTIONS {
        let found =
            predict(&graph(&[&[2]], &mut |b, x| b.unary(function, x[0])), &[vec![-1.7, 0.6]]);
        assert!(
            (0..2).all(|at| is_close(found[at], expected[at], 3e-7)),
            "{function:?}: {found:?}"
        );
    }
}

#[test]
fn the_fast_functions_and_slopes_are_the_plain_ones() {
    let mut x: Vec<_> = (-4000..=4000).map(|step| step as f32 / 400.0).collect();
    x.extend(
        [1e-20, 1e-6, 30.0, 84.0, 88.5, 89.5, 200.0, 1e9].iter().flat_map(|&size| [size, -size]),
    );
    for &(function, _) in FUNCTIONS {
        // A gate's error near zero is absolute.
        let absolute = if matches!(function, Unary::Gelu | Unary::GeluTanh) { 5e-7 } else { 1e-34 };
        let (mut y, mut slopes) = (x.clone(), vec![1.0; x.len()]);
        activation::apply(function, &mut y);
        activation::pull(function, &x, &y, &mut slopes);
        for ((&x, y), slope) in x.iter().zip(y).zip(slopes) {
            assert!(is_close(y, function.at(x), absolute), "{function:?} of {x} is {y}");
            assert!(
                is_close(slope, function.slope(x, y), 2e-6),
                "{function:?}'s slope at {x} is {slope}"
            );
        }
    }
}

#[test]
fn no_function_hides_a_gap() {
    for &(function, _) in FUNCTIONS {
        let mut values = [f32::NAN; 5];
        activation::apply(function, &mut values);
        assert!(values.iter().all(|value| value.is_nan()), "{function:?}");
    }
}

#[test]
fn a_masked_score_has_no_share_of_a_softmax() {
    let graph = graph(&[&[3]], &mut |b, x| {
        let mask = b.constant(&[3], vec![0.0, f32::NEG_INFINITY, 0.0])?;
        b.binary(Binary::Add, x[0], mask).and_then(|masked| b.softmax(masked, 0))
    });
    assert_eq!(predict(&graph, &[vec![500.0; 3]]), [0.5, 0.0, 0.5]);
    assert_eq!(super::gradients(&graph, &[vec![500.0; 3]], &[1.0, 0.0, 0.0]), [[0.25, 0.0, -0.25]]);
}

#[test]
fn comparisons_are_as_named() {
    use Compare::*;
    let truths =
        [(Equal, [0, 1, 0]), (NotEqual, [1, 0, 1]), (Less, [1, 0, 0]), (LessOrEqual, [1, 1, 0])];
    for (compare, truth) in
        truths.into_iter().chain([(Greater, [0, 0, 1]), (GreaterOrEqual, [0, 1, 1])])
    {
        let graph = graph(&[&[3], &[]], &mut |b, x| b.compare(compare, x[0], x[1]));
        assert_eq!(
            predict(&graph, &[vec![1.0, 2.0, 3.0], vec![2.0]]),
            truth.map(|truth| truth as f32)
        );
    }
}
