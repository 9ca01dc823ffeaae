//! What people see of a history of visits.

mod chart;
pub mod course;
pub mod peers;
pub mod timeline;
pub mod what_if;

use bedside_codes::History;
pub use chart::shaded;

use crate::methods::Applies;
use crate::network::visits::VisitsCoder;
use crate::network::{Case, CaseContext, Content};
use crate::words::say;
use crate::{Error, Result};

pub(super) fn history_of(case: &Case) -> Option<&History> {
    match case.content.as_deref() {
        Some(Content::History(history)) => Some(history),
        _ => None,
    }
}

fn applies(context: &CaseContext) -> Applies {
    Applies::when(history_of(&context.case).is_some())
}

/// A program may ask for a view that does not apply.
fn required(context: &CaseContext) -> Result<&History> {
    history_of(&context.case).ok_or_else(|| Error::Refused(say!(history_view_needs_visits)))
}

/// For a view that has run.
fn own(case: &Case) -> &History {
    history_of(case).expect("the view required a history")
}

fn coder(context: &CaseContext) -> &VisitsCoder {
    context.network.coder_as().expect("a history was read by its coder")
}
