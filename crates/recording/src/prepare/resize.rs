//! Resizes a plane along each axis in turn, with the weights that each library uses.

use super::resample::sinc;
use super::{ImageSteps, Interpolation, Library};
use crate::{Error, Result};

/// The old pixels that make a new one, with their weights.
type Taps = Vec<(usize, f64)>;

pub struct Resizer {
    width: usize,
    across: Vec<Taps>,
    down: Vec<Taps>,
    rounding: Rounding,
}

#[derive(Clone, Copy, PartialEq)]
enum Rounding {
    None,
    /// To 8 bits after each axis.
    Pillow,
    /// Fixed point, which drops bits before it adds two rows.
    OpencvLinear,
    /// To 8 bits at the end.
    Opencv,
}

impl Resizer {
    /// `rounds` is for an 8-bit image that stays one.
    pub fn new(from: [usize; 2], to: [usize; 2], steps: &ImageSteps, rounds: bool) -> Result<Self> {
        let shrinks = from[0] >= to[0] && from[1] >= to[1];
        let rounding = match (steps.library, steps.interpolation) {
            _ if !rounds || from == to => Rounding::None,
            (Library::Pillow, _) => Rounding::Pillow,
            (_, Interpolation::Area) if shrinks && from != to.map(|it| 2 * it) => Rounding::Opencv,
            (_, Interpolation::Bilinear | Interpolation::Area) => Rounding::OpencvLinear,
            _ => Rounding::Opencv,
        };
        let unit = match rounding {
            Rounding::Pillow => Some(f64::from(1 << 22)),
            Rounding::OpencvLinear => Some(2048.0),
            Rounding::Opencv if steps.interpolation == Interpolation::Lanczos => Some(2048.0),
            _ => None,
        };
        let axis = |from: usize, to: usize| -> Result<Vec<Taps>> {
            let mut all = Vec::with_capacity(to);
            for index in 0..to {
                let mut taps = taps(Place { index, from, to }, steps, shrinks)?;
                if let Some(unit) = unit {
                    taps.iter_mut().for_each(|tap| tap.1 = (tap.1 * unit).round() / unit);
                }
                all.push(taps);
            }
            Ok(all)
        };
        let (across, down) = (axis(from[0], to[0])?, axis(from[1], to[1])?);
        Ok(Self { width: from[0], across, down, rounding })
    }

    pub fn apply(&self, plane: &[f32]) -> Vec<f32> {
        let byte = |value: f64| (value + 0.5).floor().clamp(0.0, 255.0);
        let width = self.across.len();
        let mut narrowed = Vec::with_capacity(plane.len() / self.width * width);
        for row in plane.chunks(self.width) {
            narrowed.extend(self.across.iter().map(|taps| {
                let sum = taps.iter().map(|&(x, weight)| weight * f64::from(row[x])).sum();
                (match self.rounding {
                    Rounding::Pillow => byte(sum),
                    Rounding::OpencvLinear => (sum * 128.0).floor() / 128.0,
                    _ => sum,
                }) as f32
            }));
        }
        let mut resized = Vec::with_capacity(width * self.down.len());
        for taps in &self.down {
            resized.extend((0..width).map(|x| {
                let terms = taps.iter().map(|&(y, it)| it * f64::from(narrowed[y * width + x]));
                (match self.rounding {
                    Rounding::None => terms.sum(),
                    Rounding::Pillow => byte(terms.sum()),
                    Rounding::OpencvLinear => byte(terms.map(|it| (it * 4.0).floor() / 4.0).sum()),
                    Rounding::Opencv => byte(terms.sum::<f64>().round_ties_even()),
                }) as f32
            }));
        }
        resized
    }
}

/// A new pixel, along an axis whose length goes `from` one `to` another.
#[derive(Clone, Copy)]
struct Place {
    index: usize,
    from: usize,
    to: usize,
}

fn taps(place: Place, steps: &ImageSteps, shrinks: bool) -> Result<Taps> {
    use {Interpolation::*, Library::*};
    let Place { index, from, to } = place;
    let one = |at: f64| vec![((at as usize).min(from - 1), 1.0)];
    if from == to {
        return Ok(one(index as f64));
    }
    let antialias = match steps.library {
        Pillow => true,
        Opencv => false,
        Pytorch => steps.antialias.unwrap_or(true),
        Tensorflow => steps.antialias.unwrap_or(false),
    };
    let scale = place.scale();
    let stretch = if antialias { scale.max(1.0) } else { 1.0 };
    // Nearest pixels differ by how each library rounds a tie, so its arithmetic is followed.
    let single = from as f32 / to as f32;
    Ok(match (steps.library, steps.interpolation) {
        (Pillow, Nearest) => one((0..index).fold(scale / 2.0, |at, _| at + scale)),
        (Opencv, Nearest) => one(index as f64 * (1.0 / (to as f64 / from as f64))),
        (Pytorch, Nearest) => one((index as f32 * single).into()),
        (Tensorflow, Nearest) => one(((index as f32 + 0.5) * single).into()),
        (_, Bilinear) if antialias => place.inside(&triangle, 1.0, stretch),
        (_, Bilinear) => place.clamped(&triangle, 1),
        (Opencv | Pytorch, Bicubic) if !antialias => place.clamped(&|x| cubic(x, -0.75), 2),
        (Tensorflow, Bicubic) if !antialias => {
            // Its weights come from a table of 1,024 steps.
            let shift = (place.centre() * 1024.0).round() / 1024.0 - place.centre();
            place.inside(&|x| cubic(x - shift, -0.5), 2.0, 1.0)
        }
        (_, Bicubic) => place.inside(&|x| cubic(x, -0.5), 2.0, stretch),
        (Opencv, Lanczos) => place.clamped(&|x| lanczos(x, 4.0), 4),
        (Pytorch, Lanczos) => return Err(Error::BadStep("PyTorch's Lanczos is not supported")),
        (_, Lanczos) => place.inside(&|x| lanczos(x, 3.0), 3.0, stretch),
        (Pillow, Area) => place.inside(&|x| f64::from(x > -0.5 && x <= 0.5), 0.5, stretch),
        (Pytorch, Area) => {
            normalised((index * from / to..((index + 1) * from).div_ceil(to)).map(|x| (x, 1.0)))
        }
        (Opencv, Area) if !shrinks => {
            let before = index * from / to;
            let share = (((index + 1) * from).saturating_sub((before + 1) * to) % from) as f64;
            let share = share / from as f64;
            vec![(before, 1.0 - share), ((before + 1).min(from - 1), share)]
        }
        (_, Area) => {
            let (start, end) = (index * from, (index + 1) * from);
            let overlap = |x: usize| (x, (end.min((x + 1) * to) - start.max(x * to)) as f64);
            normalised((start / to..end.div_ceil(to)).map(overlap))
        }
    })
}

impl Place {
    fn scale(self) -> f64 {
        self.from as f64 / self.to as f64
    }

    fn centre(self) -> f64 {
        (self.index as f64 + 0.5) * self.scale()
    }

    /// The kernel, widened by `stretch`, over the pixels that exist.
    fn inside(self, kernel: &dyn Fn(f64) -> f64, support: f64, stretch: f64) -> Taps {
        let centre = self.centre();
        let first = (centre - support * stretch + 0.5) as usize;
        let end = ((centre + support * stretch + 0.5) as usize).min(self.from);
        normalised((first..end).map(|x| (x, kernel((x as f64 - centre + 0.5) * (1.0 / stretch)))))
    }

    /// The kernel, with the edge's pixel repeated beyond it.
    fn clamped(self, kernel: &dyn Fn(f64) -> f64, support: isize) -> Taps {
        let centre = self.centre() - 0.5;
        let near = (1 - support..=support).map(|offset| centre.floor() + offset as f64);
        normalised(near.map(|x| ((x as usize).min(self.from - 1), kernel(x - centre))))
    }
}

fn normalised(taps: impl Iterator<Item = (usize, f64)>) -> Taps {
    let mut taps: Taps = taps.collect();
    let sum: f64 = taps.iter().map(|tap| tap.1).sum();
    taps.iter_mut().for_each(|tap| tap.1 /= if sum == 0.0 { 1.0 } else { sum });
    taps
}

fn triangle(x: f64) -> f64 {
    (1.0 - x.abs()).max(0.0)
}

/// Keys' kernel.
fn cubic(x: f64, a: f64) -> f64 {
    match x.abs() {
        x if x < 1.0 => ((a + 2.0) * x - (a + 3.0)) * x * x + 1.0,
        x if x < 2.0 => (((x - 5.0) * x + 8.0) * x - 4.0) * a,
        _ => 0.0,
    }
}

fn lanczos(x: f64, lobes: f64) -> f64 {
    if x.abs() < lobes { sinc(x) * sinc(x / lobes) } else { 0.0 }
}
