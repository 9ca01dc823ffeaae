//! One patient of the list, in the words of their own view.

use serde::Serialize;
use tsify::Tsify;

use super::WardPatient;
use crate::Result;
use crate::explain::MOST_ENUMERATED;
use crate::job::{Job, Progress};
use crate::methods::{MainReasons, Method, ReasonsOptions};
use crate::narrate;
use crate::present::AboutPatient;
use crate::records::{Finding, Severity};
use crate::words::{Text, say};
use crate::workspace::context::{Context, PatientContext};
use crate::workspace::{Request, Workspace};

#[derive(Debug, Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct WardRow {
    /// In the file, counting from 0.
    pub row: usize,
    pub name: Text,
    /// Their name and bed, where other columns have them.
    pub particulars: Vec<String>,
    /// Another row has their identifier, and is as likely to be their latest.
    pub is_repeated: bool,
    pub is_edited: bool,
    /// What is predicted. Null when the result is withheld.
    pub title: Option<Text>,
    /// The headline's: "81%", or "12% to 30%" for a range. Null when the result is withheld.
    pub figure: Option<Text>,
    /// Null unless there is a single figure.
    pub prediction: Option<f64>,
    /// Null unless there is a range.
    pub range: Option<[f64; 2]>,
    pub threshold: Option<WardThreshold>,
    /// Why there is no single figure.
    pub withheld: Option<Text>,
    /// What the input check notes of this row, beside a figure.
    pub notices: Vec<Text>,
    /// Why the figure can have no reason, if so.
    pub unexplained: Option<Text>,
}

/// The threshold that the headline names.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WardThreshold {
    pub level: f64,
    pub is_reached: bool,
    /// "At or above 50%"
    pub text: Text,
}

impl Workspace {
    pub(super) async fn ward_row(&self, request: &Request, progress: &Progress) -> Result<WardRow> {
        let file = self.ward_file()?;
        let unknown = WardRow {
            row: request.row,
            name: file.dated_name(request.row),
            particulars: file.particulars(request.row),
            is_repeated: file.visit(request.row).is_rivalled,
            is_edited: !request.edits.is_empty(),
            ..WardRow::default()
        };
        let Ok(context) = PatientContext::new(self, request) else {
            return Ok(self.withheld_row(unknown, request));
        };
        // The cohort's average can set a threshold, which bears on the rounding.
        let about = context.about(progress).await?;
        let headline = about.headline();
        let notices = about.patient.findings().filter(|finding| finding.row.is_some());
        Ok(WardRow {
            title: Some(headline.title),
            figure: Some(headline.figure),
            prediction: Some(about.prediction),
            threshold: threshold(&about),
            notices: notices.map(|finding| finding.message).collect(),
            unexplained: context.why_unexplained(),
            ..unknown
        })
    }

    fn withheld_row(&self, unknown: WardRow, request: &Request) -> WardRow {
        let assessment = match self.assess_own_date(request) {
            Ok(assessment) => assessment,
            Err(error) => return WardRow { withheld: Some(error.text()), ..unknown },
        };
        let Some(range) = assessment.range else {
            let brief = self.patient(request).ok().and_then(|patient| patient.brief_blocker());
            return WardRow {
                withheld: Some(first_problem(assessment.findings, brief)),
                ..unknown
            };
        };
        let features = self.schema().map_or(&[][..], |schema| &schema.features);
        let measures = Text::commas(range.gaps.iter().map(|&gap| narrate::label(&features[gap])));
        WardRow {
            title: Some(range.headline.title),
            figure: Some(range.headline.figure),
            range: Some(range.ends),
            withheld: Some(say!(ward_range, measures, count = range.gaps.len())),
            ..unknown
        }
    }

    /// The first of those under the figure in the patient's own view. A rough estimate often settles it.
    pub(crate) fn main_reasons(
        &self,
        shared: &Request,
        patient: &WardPatient,
    ) -> Result<Job<Result<MainReasons>>> {
        let request = self.ward_request(shared, patient.row, Some(patient));
        let context = PatientContext::new(self, &request)?;
        let rough = PatientContext::new(self, &Request { rough: true, ..request })?;
        Ok(Job::new(|progress| async move {
            let options = ReasonsOptions::default();
            // With few features their own view is exact, and the list says no less.
            let is_estimated = context.model().features_read().len() > MOST_ENUMERATED;
            let first = if is_estimated { &rough } else { &context };
            let mut found = options.run(first, &progress.still()).await?;
            if found.provenance.rough && !found.main.has_clear_lead {
                found = options.run(&context, &progress).await?;
            }
            found.main.reasons.truncate(1);
            Ok(found.main)
        }))
    }
}

fn threshold(about: &AboutPatient) -> Option<WardThreshold> {
    let cards = || Some(about.schema.threshold_for(about.output, about.prediction)?.0);
    let level = about.threshold.filter(|_| about.is_threshold_chosen).or_else(cards)?;
    let is_reached = about.prediction >= level;
    let text = say!(ward_threshold, is_reached, level = about.level(level));
    Some(WardThreshold { level, is_reached, text })
}

/// `brief` is the first without its row and column, if the input check found it.
fn first_problem(findings: Vec<Finding>, brief: Option<Text>) -> Text {
    let mut blocking = findings.into_iter().filter(|own| own.severity == Severity::Blocking);
    let whole = blocking.next().map(|finding| finding.message);
    let first = brief.or(whole).unwrap_or_default();
    let count = blocking.count();
    first.then((count > 0).then(|| say!(ward_other_problems, count)))
}
