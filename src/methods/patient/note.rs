//! A few lines of plain text for the patient's chart.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::reasons::{Reasons, ReasonsOptions};
use super::scenarios::{Scenario, differences};
use super::summary::{PatientSummary, SummaryOptions, day, edits};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place};
use crate::model::Model;
use crate::narrate::{self, Headline};
use crate::plot::Arrangement;
use crate::present::{AboutPatient, Panel};
use crate::words::{self, Text, say};
use crate::workspace::Edits;
use crate::workspace::context::PatientContext;

/// Enough of a digest to tell one model from another.
const DIGEST_DIGITS: usize = 12;

/// What the note holds beside the prediction and its reasons.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct NoteOptions {
    /// Each is some values, as they would be typed. Default: none.
    pub scenarios: Vec<Edits>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ChartNote {
    pub summary: PatientSummary,
    /// Null for a model that needs a cohort and has none.
    pub reasons: Option<Reasons>,
    pub scenarios: Vec<Scenario>,
    /// Its name, version and digest.
    pub model: Text,
}

impl Method for NoteOptions {
    type Context = PatientContext;
    type Output = ChartNote;

    fn place() -> Option<Place> {
        None
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<ChartNote> {
        let summary = SummaryOptions {}.run(context, &progress.still()).await?;
        let reasons = match ReasonsOptions::applies(context) {
            Applies::Yes => Some(ReasonsOptions::default().run(context, progress).await?),
            Applies::Needs(_) | Applies::No => None,
        };
        let scenarios = Scenario::each(&self.scenarios, context)?;
        Ok(ChartNote { summary, reasons, scenarios, model: identity(context.model()) })
    }

    fn provenance(&self, found: &ChartNote, _: &PatientContext) -> Vec<Provenance> {
        found.reasons.iter().map(|reasons| reasons.provenance.clone()).collect()
    }

    /// Each block is a line of text.
    fn present(&self, found: &ChartNote, about: &AboutPatient, panel: &mut Panel) {
        let as_of = about.patient.as_of().map(|date| say!(note_as_of, date = day(date)));
        let mut lines = vec![Text::commas(about.origin.name.clone().into_iter().chain(as_of))];

        let Headline { title, figure, sentence, threshold } = found.summary.headline.clone();
        lines.push(say!(note_headline, title, figure).then(sentence).then(threshold));
        lines.extend(found.summary.confidence.clone());
        lines.extend(edits(about));
        lines.extend(found.summary.track_record.clone());
        lines.extend(about.patient.findings().map(|finding| finding.message));

        if let Some(reasons) = &found.reasons {
            lines.extend(reasons.warnings(about));
            lines.push(say!(note_why));
            let bars = reasons.waterfall(about, Text::default()).step_bars(Arrangement::BySize);
            lines.extend(bars.iter().map(|bar| say!(note_reason, reason = bar.mention())));
            lines.push(reasons.small_print(about));
        }
        for scenario in &found.scenarios {
            let changes = differences(about, scenario.row.view());
            lines.push(say!(note_scenario, changes, figure = about.figure(scenario.prediction)));
        }
        lines.push(say!(note_model, model = &found.model).then(narrate::caution()));
        lines.extend(words::translation_notice());

        for line in lines.into_iter().filter(|line| !line.is_empty()) {
            panel.text(line);
        }
    }
}

fn identity(model: &Model) -> Text {
    let card = &model.schema.about;
    let name = model.schema.title().unwrap_or_else(|| model.summary());
    let version = card.facts.version.as_ref().map(|version| say!(note_version, version));
    let name = Text::commas([name].into_iter().chain(version));
    say!(note_identity, name, digest = &model.source.digest[..DIGEST_DIGITS])
}
