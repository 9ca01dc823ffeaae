//! The discrete Fourier transform, of any length.

use std::f64::consts::PI;

pub type Complex = num_complex::Complex<f64>;

/// The point on the unit circle at this angle.
pub fn turn(angle: f64) -> Complex {
    Complex::new(libm::cos(angle), libm::sin(angle))
}

/// Bluestein's method, which makes it a convolution whose length is a power of two.
pub struct Transform {
    chirp: Vec<Complex>,
    twiddles: Vec<Complex>,
    kernel: Vec<Complex>,
}

impl Transform {
    pub fn new(length: usize) -> Self {
        let size = (2 * length).next_power_of_two();
        let count = length as u64;
        let chirp: Vec<_> =
            (0..count).map(|k| turn(-PI * (k * k % (2 * count)) as f64 / count as f64)).collect();
        let twiddles: Vec<_> =
            (0..size / 2).map(|k| turn(-2.0 * PI * k as f64 / size as f64)).collect();
        let mut kernel = vec![Complex::ZERO; size];
        for (k, point) in chirp.iter().enumerate() {
            kernel[k] = point.conj();
            kernel[(size - k) % size] = point.conj();
        }
        butterflies(&mut kernel, &twiddles);
        Self { chirp, twiddles, kernel }
    }

    pub fn of(&self, mut values: Vec<Complex>) -> Vec<Complex> {
        let size = self.kernel.len();
        values.iter_mut().zip(&self.chirp).for_each(|(value, chirp)| *value *= chirp);
        values.resize(size, Complex::ZERO);
        butterflies(&mut values, &self.twiddles);
        values.iter_mut().zip(&self.kernel).for_each(|(it, kernel)| *it = (*it * kernel).conj());
        butterflies(&mut values, &self.twiddles);
        values.iter().zip(&self.chirp).map(|(it, chirp)| it.conj() * chirp / size as f64).collect()
    }
}

fn butterflies(values: &mut [Complex], twiddles: &[Complex]) {
    let size = values.len();
    for index in 0..size {
        let mirror = index.reverse_bits() >> (usize::BITS - size.ilog2());
        if index < mirror {
            values.swap(index, mirror);
        }
    }
    for half in (0..size.ilog2()).map(|level| 1 << level) {
        for block in values.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            let twiddles = twiddles.iter().step_by(size / (2 * half));
            for ((low, high), twiddle) in low.iter_mut().zip(high).zip(twiddles) {
                let turned = *high * twiddle;
                (*low, *high) = (*low + turned, *low - turned);
            }
        }
    }
}
