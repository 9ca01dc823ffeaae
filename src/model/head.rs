//! What turns an estimator's margins into predictions.

use serde::{Deserialize, Serialize};

use super::Link;
use super::correction::Correction;
use super::survival::Course;
use crate::format::compact::as_json;
use crate::schema::Timing;

#[derive(Clone, Serialize, Deserialize)]
pub struct Head {
    #[serde(with = "as_json")]
    pub(super) link: Link,
    /// What a survival model knows of risk over time.
    pub(super) course: Option<Course>,
    /// The time by which it predicts the risk. Until one is chosen it predicts as its library does.
    pub(super) horizon: Option<f64>,
    /// Of a survival model's risk by any time.
    pub(super) correction: Option<Correction>,
}

impl Head {
    /// The function that it applies to each row's margins.
    pub fn link(&self) -> Link {
        self.link
    }

    /// For the link that its course has at some time.
    pub(super) fn corrected(&self, link: Link) -> Link {
        self.correction.and_then(|correction| correction.after(link)).unwrap_or(link)
    }

    pub(super) fn reads_columns(&self) -> bool {
        matches!(self.course, Some(Course::Accelerated(_) | Course::Forest(_)))
    }

    pub(super) fn timing(&self) -> Timing {
        match (&self.course, self.horizon) {
            (None, _) => Timing::Untimed,
            (Some(Course::Ranking(_)), _) => Timing::Ranking,
            (Some(_), None) => Timing::Curve,
            (Some(_), Some(time)) => Timing::Horizon(time),
        }
    }
}

impl From<Link> for Head {
    fn from(link: Link) -> Self {
        Self { link, course: None, horizon: None, correction: None }
    }
}
