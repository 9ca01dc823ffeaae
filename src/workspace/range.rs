//! What is given in place of a prediction when the model never learned what a gap means.

use ndarray::Array1;
use serde::Serialize;
use tsify::Tsify;

use super::assessment::GroupName;
use super::{Request, Workspace, defaults};
use crate::Result;
use crate::assess::gaps::{Gap, likely_values, most_telling, range};
use crate::explain::Target;
use crate::narrate::{self, Glance, Headline};
use crate::present::Subject;
use crate::records::Records;
use crate::schema::Schema;
use crate::stats::extent;
use crate::words::{Number, Text, say};

/// The lowest and the highest prediction over the likely values of what is missing.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct PredictionRange {
    pub output: usize,
    pub ends: [f64; 2],
    /// The features that it ranges over.
    pub gaps: Vec<usize>,
    /// The one of them that moves the prediction most by itself.
    pub most_telling: usize,
    pub headline: Headline,
    pub glance: Glance,
    /// Whom the patient is compared with.
    pub group: Option<GroupName>,
    /// The cohort has yet to be scored, so the average is still to come.
    pub awaits_cohort: bool,
}

impl Workspace {
    /// `None` unless such gaps are all that withholds the patient's result.
    pub(super) fn range(
        &self,
        patient: &Records,
        request: &Request,
    ) -> Result<Option<PredictionRange>> {
        let Some(incomplete) = patient.incomplete(0) else { return Ok(None) };
        let explainer = self.explainer()?;
        let model = explainer.model();
        let gap = |&feature: &usize| {
            let seen =
                self.scored.as_ref().and_then(|cohort| cohort.patients.population().seen(feature));
            let span = model.expected().spans[feature];
            let mut values = likely_values(&model.schema.features[feature], seen, span);
            let mut row: Array1<_> = patient.to_vec().into();
            values.retain(|&value| {
                row[feature] = value;
                !model.relations().breaks_a_rule(row.view())
            });
            Gap { feature, values }
        };
        let gaps: Vec<_> = incomplete.gaps().iter().map(gap).collect();
        let middles: Vec<_> = gaps.iter().map(Gap::middle).collect();
        let Some(filled) = incomplete.filled(&middles) else { return Ok(None) };

        let output = defaults::output(model, request.output, Some(filled.view()))?;
        let group = self.reference_group(&request.filters)?.map(|group| group.about(output));
        let group = group.as_ref();
        let target = Target::new(model, output)?;
        let found =
            range(target, filled.view(), &gaps).zip(most_telling(target, filled.view(), &gaps));
        Ok(found.map(|(ends, most_telling)| PredictionRange {
            most_telling,
            output,
            ends,
            gaps: incomplete.gaps().to_vec(),
            headline: headline(&model.schema, output, ends, &gaps, most_telling),
            glance: Subject::new(model, output, None).glance(ends, group, request.threshold),
            group: group.map(GroupName::of),
            awaits_cohort: group.is_some_and(|group| group.average.is_none()),
        }))
    }
}

fn headline(
    schema: &Schema,
    output: usize,
    ends: [f64; 2],
    gaps: &[Gap],
    most_telling: usize,
) -> Headline {
    let most_telling = schema.features[most_telling].label().in_sentence();
    let tried = Text::semicolons(gaps.iter().map(|gap| tried(schema, gap)));
    Headline {
        title: narrate::predicted(schema, output).capitalised(),
        figure: narrate::range(ends.map(|end| narrate::figure(schema, output, end, &[]))),
        sentence: say!(range_sentence, tried, count = gaps.len(), most_telling),
        threshold: None,
    }
}

/// "cholesterol from 160 to 310 mg/dL"
fn tried(schema: &Schema, gap: &Gap) -> Text {
    let feature = &schema.features[gap.feature];
    let name = feature.label().in_sentence();
    if !feature.is_numeric() || feature.is_yes_or_no() {
        return say!(range_any_answer, feature = name);
    }
    let [low, high] = extent(gap.values.iter().copied()).map(|end| Number::rounded(end, 3));
    say!(range_of_values, feature = name, low, high = feature.amount(high))
}
