//! Linear interpolation from a coarse grid to a fine one, as PyTorch's without `align_corners`.

use crate::values::Values;
use crate::{Attribution, Error, Layout, Result};

pub(crate) struct Enlargement {
    coarse: [usize; 2],
    /// For each fine row, and each fine column: two coarse ones, and their weights.
    taps: [Vec<[(usize, f32); 2]>; 2],
}

impl Enlargement {
    pub fn new(coarse: [usize; 2], fine: [usize; 2]) -> Self {
        let taps = |axis: usize| {
            let tap = |place: usize| {
                let centre = (place as f64 + 0.5) * coarse[axis] as f64 / fine[axis] as f64;
                let source = (centre - 0.5).max(0.0);
                let share = source.fract() as f32;
                let next = (source as usize + 1).min(coarse[axis] - 1);
                [(source as usize, 1.0 - share), (next, share)]
            };
            (0..fine[axis]).map(tap).collect()
        };
        Self { coarse, taps: [taps(0), taps(1)] }
    }

    pub fn apply(&self, coarse: &[f32]) -> Vec<f32> {
        let mut fine = vec![0.0; self.taps[0].len() * self.taps[1].len()];
        self.each_tap(|from, to, weight| fine[to] += weight * coarse[from]);
        fine
    }

    /// The transpose, which carries a gradient back.
    pub fn pull(&self, fine: &[f32]) -> Vec<f32> {
        let mut coarse = vec![0.0; self.coarse[0] * self.coarse[1]];
        self.each_tap(|from, to, weight| coarse[from] += weight * fine[to]);
        coarse
    }

    fn each_tap(&self, mut visit: impl FnMut(usize, usize, f32)) {
        let [rows, columns] = &self.taps;
        for (fine_row, taps) in rows.iter().enumerate() {
            for &(row, weight) in taps {
                for (fine_column, taps) in columns.iter().enumerate() {
                    for &(column, share) in taps {
                        let to = fine_row * columns.len() + fine_column;
                        visit(row * self.coarse[1] + column, to, weight * share);
                    }
                }
            }
        }
    }
}

/// A map over a layer's `[time]` or `[height, width]`, in the layout of an input.
pub fn upsampled(map: &[f32], shape: &[usize], layout: &Layout) -> Result<Vec<f32>> {
    let fits = !map.is_empty() && map.len() == shape.iter().product::<usize>();
    crate::error::require(fits, "the map does not have that shape")?;
    let coarse = match (shape, layout.extent.len()) {
        // A signal that was read as a picture, with its channels along one side.
        (&[height, width], 1) => {
            let fine = [layout.channels, layout.positions()];
            let fine = if layout.channels_last { [fine[1], fine[0]] } else { fine };
            // One that has been turned on its way through the network cannot be placed.
            if height > fine[0] || width > fine[1] {
                return Err(Error::NoFeatureMap);
            }
            return Ok(Enlargement::new([height, width], fine).apply(map));
        }
        (&[length], 1) => [1, length],
        (&[height, width], 2) => [height, width],
        _ => return Err(Error::NoPositions),
    };
    let fine = Enlargement::new(coarse, layout.height_and_width()).apply(map);
    Ok(layout.fill(&|_, position| fine[position]))
}

impl Attribution {
    /// Any method's values in the inputs' own layouts. A coarse map is enlarged over its own input.
    pub fn on_inputs(&self, layouts: &[Layout]) -> Result<Values> {
        if self.layer.is_none() {
            return Ok(self.values.clone());
        }
        let own = |(input, layout): (usize, &Layout)| {
            if input == self.layer_input {
                upsampled(&self.values[0], &self.shape, layout)
            } else {
                Ok(vec![0.0; layout.size()])
            }
        };
        layouts.iter().enumerate().map(own).collect()
    }
}
