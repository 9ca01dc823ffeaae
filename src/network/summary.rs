//! How a case's report opens: the headline, and how the recording was prepared.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{AboutCase, Case, CaseContext, period};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::narrate::{self, Headline};
use crate::present::Panel;
use crate::words::{Text, say};

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct CaseSummaryOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CaseSummary {
    pub prediction: f64,
    pub headline: Headline,
    /// Which part of a long recording it is of.
    pub window: Option<Text>,
    /// What the network takes, and how the recording was prepared for it.
    pub takes: Text,
    pub steps: Vec<Text>,
    /// Its further inputs, each with its value.
    pub values: Vec<Text>,
}

impl Case {
    /// What the headline is of, if the recording has several windows. Each has its prediction, unless it is withheld.
    pub fn window_sentence(&self, shown: usize, predictions: &[Option<f64>]) -> Option<Text> {
        let count = self.windows.len();
        let period = period(self.windows.get(shown)?.seconds.as_ref().filter(|_| count > 1)?);
        let own = predictions[shown];
        let is_highest = own.is_some() && predictions.iter().all(|&other| other <= own);
        let withheld = count - predictions.iter().flatten().count();
        let sentence = if is_highest {
            say!(case_window_highest, period, count = count - withheld)
        } else {
            say!(case_window_chosen, period, count)
        };
        Some(sentence.then((withheld > 0).then(|| say!(case_windows_withheld, count = withheld))))
    }
}

impl Method for CaseSummaryOptions {
    type Context = CaseContext;
    type Output = CaseSummary;

    fn place() -> Option<Place> {
        Place::within(Section::Opening, say!(network_input_heading))
    }

    async fn run(&self, context: &CaseContext, _: &Progress) -> Result<CaseSummary> {
        let (network, case) = (&context.network, &context.case);
        let mut values = Vec::new();
        if let Some((others, row)) = network.others.as_ref().zip(case.values.as_ref()) {
            for (place, feature) in others.model.schema.features.iter().enumerate() {
                let value = narrate::value(feature, row.value(0, place));
                values.push(say!(network_value, label = narrate::label(feature), value));
            }
        }
        Ok(CaseSummary {
            prediction: context.prediction,
            headline: context.headline.clone(),
            window: case.window_sentence(context.window, &context.window_predictions),
            takes: network.takes(),
            steps: if case.is_prepared { vec![say!(step_none)] } else { network.steps() },
            values,
        })
    }

    fn provenance(&self, _: &CaseSummary, _: &CaseContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &CaseSummary, about: &AboutCase, panel: &mut Panel) {
        let Headline { title, figure, sentence, threshold } = &found.headline;
        panel.heading(say!(summary_heading, title, figure));
        for sentence in [sentence].into_iter().chain(threshold).chain(&found.window) {
            panel.text(sentence.clone());
        }
        panel.heading(say!(network_input_heading));
        for finding in about.case.findings.iter().chain(&about.case.windows[about.window].findings)
        {
            panel.warn(finding.message.clone());
        }
        let items = found.steps.iter().chain(&found.values).cloned().collect();
        panel.list(say!(network_takes, takes = &found.takes), items);
    }
}
