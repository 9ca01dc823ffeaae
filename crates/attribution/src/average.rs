//! The mean of several maps, such as a class's or several models', and their spread.

use crate::Result;
use crate::error::require;

/// It holds two numbers for each value, however many maps are added.
#[derive(Clone, Default)]
pub struct Average {
    count: usize,
    means: Vec<f64>,
    /// Sums of squares about the means, by Welford's updates.
    squares: Vec<f64>,
}

impl Average {
    pub fn add(&mut self, map: &[f32]) -> Result<()> {
        if self.count == 0 {
            self.means = vec![0.0; map.len()];
            self.squares = vec![0.0; map.len()];
        }
        require(map.len() == self.means.len(), "maps of different sizes cannot be averaged")?;
        self.count += 1;
        for ((mean, squares), &value) in self.means.iter_mut().zip(&mut self.squares).zip(map) {
            let offset = f64::from(value) - *mean;
            *mean += offset / self.count as f64;
            *squares += offset * (f64::from(value) - *mean);
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn mean(&self) -> Vec<f32> {
        self.means.iter().map(|&mean| mean as f32).collect()
    }

    /// Each value's sample standard deviation, which takes two maps.
    pub fn deviation(&self) -> Option<Vec<f32>> {
        let deviation = |squares: &f64| (squares / (self.count - 1) as f64).sqrt() as f32;
        (self.count > 1).then(|| self.squares.iter().map(deviation).collect())
    }
}
