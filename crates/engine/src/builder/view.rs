//! A node's values, seen as a tensor whose axes may be stored in another order.

use crate::NodeId;
use crate::kernels::axis::Along;
use crate::kernels::strided::Strided;

#[derive(Clone, PartialEq, Eq)]
pub struct View {
    pub node: NodeId,
    pub shape: Vec<usize>,
    /// The axes as they are stored, outermost first.
    pub order: Vec<usize>,
}

pub fn in_order(rank: usize) -> Vec<usize> {
    (0..rank).collect()
}

/// The order that stores axis 1 innermost.
pub fn channels_last(rank: usize) -> Vec<usize> {
    [0].into_iter().chain(2..rank).chain([1]).collect()
}

pub fn picked(values: &[usize], places: &[usize]) -> Vec<usize> {
    places.iter().map(|&place| values[place]).collect()
}

impl View {
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// How far apart neighbours along each axis are stored.
    pub fn steps(&self) -> Vec<usize> {
        let mut steps = vec![0; self.shape.len()];
        let mut step = 1;
        for &axis in self.order.iter().rev() {
            steps[axis] = step;
            step *= self.shape[axis];
        }
        steps
    }

    pub fn along(&self, axis: usize) -> Along {
        Along { length: self.shape[axis], inner: self.steps()[axis] }
    }

    /// How to read it, broadcast to `shape` and stored in `order`.
    pub fn reading(&self, shape: &[usize], order: &[usize]) -> Strided {
        let steps = self.steps();
        let axis = |&axis: &usize| {
            (shape[axis], if self.shape[axis] == 1 { 0 } else { steps[axis] as isize })
        };
        Strided::new(0, &order.iter().map(axis).collect::<Vec<_>>())
    }

    /// With leading axes of length 1, up to `rank`.
    pub fn raised(&self, rank: usize) -> Self {
        let added = rank - self.shape.len();
        let order = (0..added).chain(self.order.iter().map(|axis| axis + added)).collect();
        Self { node: self.node, shape: [&vec![1; added], &self.shape[..]].concat(), order }
    }

    /// The same values in another shape of the same size, if none need move.
    pub fn reshaped(&self, shape: &[usize]) -> Option<Self> {
        // Stretches of axes that are stored as they are read, each with its length and its step.
        let mut stretches: Vec<(usize, usize)> = Vec::new();
        for (&length, step) in
            self.shape.iter().zip(self.steps()).filter(|(length, _)| **length > 1)
        {
            match stretches.last_mut() {
                Some(outer) if outer.1 == length * step => *outer = (outer.0 * length, step),
                _ => stretches.push((length, step)),
            }
        }
        let mut steps = vec![usize::MAX; shape.len()];
        for (axis, &length) in shape.iter().enumerate().rev().filter(|(_, length)| **length > 1) {
            let (left, step) = stretches.pop().filter(|(left, _)| left.is_multiple_of(length))?;
            steps[axis] = step;
            if left > length {
                stretches.push((left / length, step * length));
            }
        }
        let mut order = Vec::new();
        for axis in 0..shape.len() {
            order.insert(order.partition_point(|&outer: &usize| steps[outer] >= steps[axis]), axis);
        }
        Some(Self { node: self.node, shape: shape.into(), order })
    }
}
