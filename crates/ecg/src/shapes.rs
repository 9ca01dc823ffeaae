//! Sorts the complexes by shape, and lines up those of each shape.

use crate::leads::{Leads, highest, likeness, ms};
use crate::{Beat, Unsure};

/// Beats of one shape that follow each other, by their places among all beats.
pub type Group = Vec<usize>;

/// A long recording's waves change with the heart's rate, so no more beats than this are averaged.
const LARGEST_GROUP: usize = 24;
/// A complex is compared with this many of the commonest shapes.
const COMPARED: usize = 8;
const LEAST_LIKENESS: f32 = 0.85;
const HALF_WIDTH: usize = ms(80);
const SHIFT: usize = ms(32);

struct Shape {
    mean: Vec<f32>,
    members: Vec<usize>,
}

/// The beats, with only their centres known, and their groups.
pub fn sort(leads: &Leads, peaks: &[usize]) -> Result<(Vec<Beat>, Vec<Group>), Unsure> {
    let mut shapes: Vec<Shape> = Vec::new();
    let mut beats = Vec::with_capacity(peaks.len());
    for (place, &peak) in peaks.iter().enumerate() {
        let around = leads.mean_around(&[peak], HALF_WIDTH + SHIFT, HALF_WIDTH + SHIFT);
        let shifted: Vec<_> =
            (0..=2 * SHIFT).map(|shift| around.shape(shift..shift + 2 * HALF_WIDTH)).collect();
        let matched = shapes.iter().take(COMPARED).enumerate().find_map(|(rank, shape)| {
            let shift = highest(0..shifted.len(), &|shift| likeness(&shifted[shift], &shape.mean));
            (likeness(&shifted[shift], &shape.mean) > LEAST_LIKENESS).then_some((rank, shift))
        });
        let (rank, shift) = matched.unwrap_or_else(|| {
            // Ahead of the other lone beats, so that it is among those compared.
            let rank = shapes.partition_point(|shape| shape.members.len() > 1).min(COMPARED - 1);
            shapes.insert(rank, Shape { mean: shifted[SHIFT].clone(), members: Vec::new() });
            (rank, SHIFT)
        });
        shapes[rank].add(place, &shifted[shift]);
        let count = shapes[rank].members.len();
        let ahead = shapes[..rank].iter().take_while(|shape| shape.members.len() >= count).count();
        shapes[ahead..=rank].rotate_right(1);
        let centre = (peak + shift).saturating_sub(SHIFT).min(leads.length() - 1);
        beats.push(Beat { p: None, qrs: centre..centre, t: None, centre, dominant: false });
    }

    // Noise does not repeat itself.
    let repeated: usize =
        shapes.iter().map(|shape| shape.members.len()).filter(|&count| count > 1).sum();
    if 2 * repeated <= peaks.len() {
        return Err(Unsure::Unclear);
    }
    shapes[0].members.iter().for_each(|&place| beats[place].dominant = true);
    let groups = shapes.iter().flat_map(|Shape { members, .. }| {
        members
            .chunks(members.len().div_ceil(members.len().div_ceil(LARGEST_GROUP)))
            .map(<[usize]>::to_vec)
    });
    Ok((beats, groups.collect()))
}

impl Shape {
    fn add(&mut self, place: usize, shape: &[f32]) {
        self.members.push(place);
        let weight = 1.0 / self.members.len().min(LARGEST_GROUP) as f32;
        self.mean.iter_mut().zip(shape).for_each(|(mean, value)| *mean += weight * (value - *mean));
    }
}
