//! The part of a line that is inside a rectangle.

use crate::plot::figure::Place;

/// A point nearer than this to the one before it changes nothing that can be seen.
const FINEST_STEP: f64 = 0.15;

/// By Liang and Barsky's method. The edges are left, top, right and bottom.
pub fn segment(from: Place, to: Place, [left, top, right, bottom]: [f64; 4]) -> Option<[Place; 2]> {
    // So that a line along an edge is inside it.
    const SLACK: f64 = 1e-6;
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let sides = [
        (-across, from.0 - left),
        (across, right - from.0),
        (-down, from.1 - top),
        (down, bottom - from.1),
    ];
    let (mut enters, mut leaves) = (0f64, 1f64);
    for (outward, room) in sides.map(|(outward, room)| (outward, room + SLACK)) {
        if outward < 0.0 {
            enters = enters.max(room / outward);
        } else if outward > 0.0 {
            leaves = leaves.min(room / outward);
        } else if room < 0.0 {
            return None;
        }
    }
    let at = |share: f64| (from.0 + share * across, from.1 + share * down);
    (enters <= leaves).then(|| [at(enters), at(leaves)])
}

/// A line's unbroken runs inside the edges, without points that are too close to tell apart.
pub fn runs(points: &[Place], edges: [f64; 4]) -> Vec<Vec<Place>> {
    let is_near = |a: Place, b: Place| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < FINEST_STEP;
    let mut runs: Vec<Vec<Place>> = Vec::new();
    for pair in points.windows(2) {
        let Some([from, to]) = segment(pair[0], pair[1], edges) else { continue };
        match runs.last_mut().filter(|run| is_near(run[run.len() - 1], from)) {
            Some(run) if is_near(run[run.len() - 1], to) => {}
            Some(run) => run.push(to),
            None => runs.push(vec![from, to]),
        }
    }
    runs
}
