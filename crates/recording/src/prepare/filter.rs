//! Butterworth and notch filters, as second-order sections.

use std::f64::consts::PI;

use super::Filter;
use super::fourier::{Complex, turn};
use crate::{Error, Result};

const HIGHEST_ORDER: usize = 20;

pub struct Design {
    sections: Vec<Section>,
    poles: usize,
    causal: bool,
}

/// The coefficients of the numerator and of the denominator, whose first is 1.
struct Section {
    b: [f64; 3],
    a: [f64; 3],
}

impl Design {
    pub fn new(filter: &Filter, hz: f64) -> Result<Self> {
        let mut corners = [filter.low, filter.high, filter.notch].into_iter().flatten();
        if !corners.all(|corner| corner > 0.0 && corner < hz / 2.0) {
            return Err(Error::BadStep("a filter's frequency must be under half the rate"));
        }
        let warp = |corner: f64| libm::tan(PI * corner / hz);
        let (low, high) = (filter.low.map(warp), filter.high.map(warp));
        let (sections, poles) = match (filter.notch, filter.quality, filter.order, low, high) {
            (Some(at), Some(quality), None, None, None) if quality > 2.0 * at / hz => {
                (vec![notch(2.0 * PI * at / hz, quality)], 2)
            }
            (None, None, Some(order @ 1..=HIGHEST_ORDER), Some(low), Some(high)) if low < high => {
                (band(order, low, high), 2 * order)
            }
            (None, None, Some(order @ 1..=HIGHEST_ORDER), Some(corner), None) => {
                (one_sided(order, corner, -1.0), order)
            }
            (None, None, Some(order @ 1..=HIGHEST_ORDER), None, Some(corner)) => {
                (one_sided(order, corner, 1.0), order)
            }
            _ => {
                return Err(Error::BadStep(
                    "a filter has an order from 1 to 20 and rising corners, or a notch and a quality",
                ));
            }
        };
        Ok(Self { sections, poles, causal: filter.causal })
    }

    pub fn apply(&self, samples: &mut [f64]) -> Result<()> {
        if self.causal {
            self.run(samples, 0.0);
            return Ok(());
        }
        // SciPy mirrors each end through its last point, and starts from the steady state.
        let edge = 3 * (self.poles + 1);
        let count = samples.len();
        if count <= edge {
            return Err(Error::WrongLength { found: count, expected: edge + 1 });
        }
        let mut padded: Vec<f64> =
            (1..=edge).rev().map(|i| 2.0 * samples[0] - samples[i]).collect();
        padded.extend_from_slice(samples);
        padded.extend((1..=edge).map(|i| 2.0 * samples[count - 1] - samples[count - 1 - i]));
        for _ in 0..2 {
            let level = padded[0];
            self.run(&mut padded, level);
            padded.reverse();
        }
        samples.copy_from_slice(&padded[edge..edge + count]);
        Ok(())
    }

    /// As if the signal had always been at `level`.
    fn run(&self, samples: &mut [f64], mut level: f64) {
        for Section { b, a } in &self.sections {
            let settled = level * (b[0] + b[1] + b[2]) / (a[0] + a[1] + a[2]);
            let mut state = [settled - b[0] * level, b[2] * level - a[2] * settled];
            for sample in samples.iter_mut() {
                let x = *sample;
                let y = b[0] * x + state[0];
                state = [b[1] * x - a[1] * y + state[1], b[2] * x - a[2] * y];
                *sample = y;
            }
            level = settled;
        }
    }
}

impl Section {
    /// With these analogue poles, and a gain of 1 at the point `pass` of the unit circle.
    fn new(b: [f64; 3], first: Complex, second: Option<Complex>, pass: Complex) -> Self {
        let digital = |pole: Complex| (1.0 + pole) / (1.0 - pole);
        let (first, second) = (digital(first), second.map_or(Complex::ZERO, digital));
        let a = [1.0, -(first + second).re, (first * second).re];
        let size = |it: [f64; 3]| ((pass * it[0] + it[1]) * pass + it[2]).norm_sqr().sqrt();
        let gain = size(a) / size(b);
        Self { b: b.map(|it| it * gain), a }
    }
}

/// One of each conjugate pair of the prototype's poles. An odd order also has -1.
fn prototype(order: usize) -> impl Iterator<Item = Complex> {
    (0..order / 2).map(move |k| turn(PI * (2 * k + 1 + order) as f64 / (2 * order) as f64))
}

/// `pass` is 1 for a low-pass filter and -1 for a high-pass one, whose poles are the same.
fn one_sided(order: usize, corner: f64, pass: f64) -> Vec<Section> {
    let pair = |it: Complex| Section::new([1.0, 2.0 * pass, 1.0], it, Some(it.conj()), pass.into());
    let mut sections: Vec<_> = prototype(order).map(|pole| pair(pole * corner)).collect();
    if order % 2 == 1 {
        sections.push(Section::new([1.0, pass, 0.0], (-corner).into(), None, pass.into()));
    }
    sections
}

fn band(order: usize, low: f64, high: f64) -> Vec<Section> {
    let pass = turn(2.0 * libm::atan((low * high).sqrt()));
    let section = |first, second| Section::new([1.0, 0.0, -1.0], first, Some(second), pass);
    let split = |pole: Complex| {
        let middle = pole * (high - low) / 2.0;
        let spread = root(middle * middle - low * high);
        [middle + spread, middle - spread]
    };
    let mut sections: Vec<_> =
        prototype(order).flat_map(split).map(|pole| section(pole, pole.conj())).collect();
    if order % 2 == 1 {
        let [first, second] = split(-Complex::ONE);
        sections.push(section(first, second));
    }
    sections
}

fn root(square: Complex) -> Complex {
    turn(libm::atan2(square.im, square.re) / 2.0) * square.norm_sqr().sqrt().sqrt()
}

fn notch(angle: f64, quality: f64) -> Section {
    let gain = 1.0 / (1.0 + libm::tan(angle / quality / 2.0));
    let middle = -2.0 * gain * libm::cos(angle);
    Section { b: [gain, middle, gain], a: [1.0, middle, 2.0 * gain - 1.0] }
}
