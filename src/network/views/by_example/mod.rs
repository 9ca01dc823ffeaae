//! A case explained by the reference cases: patterns in their traces, and those that the network finds most like it.

pub mod patterns;
mod shown;
pub mod similar;

use std::rc::Rc;

use crate::Result;
use crate::job::Progress;
use crate::methods::Applies;
use crate::network::{Case, CaseContext, Standing, Window};
use crate::stats::extent;
use crate::words::say;

/// Of a recording's range. One that was saved in two formats differs by their rounding.
const ROUNDING: f64 = 1e-3;

/// A reference case that has passed the input check, in the window that its prediction is of.
struct Peer<'a> {
    /// Among all such.
    row: usize,
    case: &'a Rc<Case>,
    standing: Standing,
    prediction: f64,
    /// It is the patient's own recording.
    is_own: bool,
}

impl Peer<'_> {
    fn window(&self) -> &Window {
        &self.case.windows[self.standing.window]
    }

    fn context(&self, of: &CaseContext) -> Result<CaseContext> {
        CaseContext::alone(&of.network, self.case, self.standing.clone(), of.subject.clone())
    }
}

fn with_reference(context: &CaseContext) -> Applies {
    match context.reference {
        _ if context.is_handed_over => Applies::No,
        Some(_) => Applies::Yes,
        None => Applies::Needs(say!(peers_need_cohort)),
    }
}

async fn peers<'a>(context: &'a CaseContext, progress: &Progress) -> Result<Vec<Peer<'a>>> {
    let network = &context.network;
    let Some(cases) = &context.reference else {
        return Err(crate::Error::Refused(say!(peers_need_cohort)));
    };
    // Each of the patient's windows, before any what-if too, with how far a copy of it may differ.
    let mut own = Vec::new();
    for case in context.original.iter().chain([&context.case]) {
        for (_, window) in case.sound_windows() {
            let values = &window.inputs[network.input];
            let [low, high] = extent(values.iter().map(|&value| value.into()));
            own.push((values, if network.has_items() { 0.0 } else { ROUNDING * (high - low) }));
        }
    }
    let is_copy = |window: &Window| {
        let theirs = &window.inputs[network.input];
        own.iter().any(|(values, slack)| {
            values.len() == theirs.len()
                && values.iter().zip(theirs).all(|(a, b)| f64::from(a - b).abs() <= *slack)
        })
    };
    let mut all = Vec::new();
    for (row, (place, case)) in cases.sound().enumerate() {
        let progress = progress.part(place, cases.all.len());
        let standing = case.standing(network, None, Some(context.output), &progress).await?;
        let prediction = standing.predictions[standing.window].expect("the case is sound");
        let is_own = case.sound_windows().any(|own| is_copy(own.1));
        all.push(Peer { row, case, standing, prediction, is_own });
    }
    Ok(all)
}

/// Of all their inputs, for work to be kept by.
fn digest(peers: &[&Peer]) -> String {
    let each = peers.iter().flat_map(|peer| peer.window().digest().to_le_bytes());
    crate::format::digest(&each.collect::<Vec<_>>())
}
