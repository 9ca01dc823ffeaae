//! Predictions beside outcomes: figures of discrimination, calibration and error, and tests of them.

mod amounts;
mod appraisal;
mod benefit;
mod checks;
mod curves;
mod figures;
mod fits;
mod horizon;
mod kind;
mod offset;
mod paired;
mod resampled;
mod scored;
mod slope;

pub use appraisal::Appraisal;
pub use benefit::NetBenefit;
pub use checks::{Checks, Standing};
pub use figures::{FigureName, Figures, Wanted};
pub use kind::rarer_outcome;
pub use offset::at_common_level;
pub use paired::paired_gaps;
pub use resampled::{Gap, Pairing, RESAMPLES, Resampled};
pub use scored::{ENOUGH_EVENTS, ENOUGH_PATIENTS, Scored};
