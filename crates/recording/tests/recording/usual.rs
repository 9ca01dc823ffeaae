//! Input that is unlike the reference cases is told from input that is like them.

use bedside_recording::usual::{Aspect, Oddity, Summary, Usual};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SIDE: usize = 16;

/// A bright patch near the left, on a slightly noisy ground.
fn film(rng: &mut ChaCha8Rng) -> Vec<f32> {
    let [left, top] = [rng.random_range(4.0..5.0), rng.random_range(7.0..9.0)];
    let contrast: f32 = rng.random_range(0.5..0.7);
    let pixel = |at: usize| {
        let away = ((at % SIDE) as f32 - left).hypot((at / SIDE) as f32 - top);
        0.2 + contrast * (-away * away / 20.0).exp() + rng.random_range(-0.01..0.01)
    };
    (0..SIDE * SIDE).map(pixel).collect()
}

#[test]
fn each_way_of_differing_is_named() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let summary = |values: &[f32]| Summary::new(values, &[SIDE, SIDE]);
    let cases: Vec<_> = (0..30).map(|_| summary(&film(&mut rng))).collect();
    assert!(Usual::new(&cases[..9]).is_none());
    let usual = Usual::new(&cases).unwrap();
    assert!((0..200).all(|_| usual.oddity(&summary(&film(&mut rng))).is_none()));

    let case = film(&mut rng);
    let changed = |change: &dyn Fn(usize) -> f32| {
        let Oddity { aspect, is_higher } =
            usual.oddity(&summary(&Vec::from_iter((0..case.len()).map(change))))?;
        Some((aspect, is_higher))
    };
    assert_eq!(changed(&|at| case[at] + 0.5), Some((Aspect::Level, true)));
    assert_eq!(changed(&|at| case[at] / 10.0 + 0.3), Some((Aspect::Spread, false)));
    assert_eq!(changed(&|at| case[at] + (at % 2) as f32 / 6.0), Some((Aspect::Roughness, true)));
    assert_eq!(changed(&|at| case[at ^ (SIDE - 1)]), Some((Aspect::Pattern, false)));
}
