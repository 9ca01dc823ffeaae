//! For whom does it fail? Each group's own checks, its figures, and its gaps from everyone else.

mod checks;
mod standings;
mod switched;
mod tables;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::periods::divide;
use crate::Result;
use crate::audit::division::{Division, Numbers};
use crate::audit::performance::{FigureName, Figures, Gap, RESAMPLES, Standing};
use crate::audit::verdict::Level;
use crate::audit::{ALPHA, Study};
use crate::explain::Provenance;
use crate::explain::Setting;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::present::{AboutCohort, Panel};
use crate::words::{Text, say};
use crate::workspace::Cells;
use crate::workspace::context::CohortContext;
use switched::{MOST_SWITCHED, Switched};

/// So many features' attributions are shown.
const SHOWN_FEATURES: usize = 5;

/// How to divide the patients.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct SubgroupsOptions {
    /// Required: a feature, any other column, or each row's group.
    #[tsify(type = "string | ArrayLike<string | number | boolean | null>")]
    pub by: Option<Cells>,
    /// Whether many numbers are cut at their quartiles, or are each a group. Default: judged by the column.
    pub numbers: Option<Numbers>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Subgroups {
    pub groups: Vec<Subgroup>,
    /// How many more were too small for the audience.
    pub withheld: usize,
    /// How a column of many numbers was taken.
    pub numbers: Option<Numbers>,
    /// Without outcomes, no group is checked.
    pub has_outcomes: bool,
    /// Why the outcomes that were chosen are not in use.
    pub outcome_problem: Option<Text>,
    /// The few features that matter most, by their places in `attributions`.
    pub strongest: Vec<usize>,
    /// How many were explained for the attributions.
    pub explained_patients: usize,
    /// Empty unless the model uses the column. Of many groups, the largest.
    pub switched: Vec<Switched>,
    pub switched_patients: usize,
    pub provenance: Vec<Provenance>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Subgroup {
    pub name: Text,
    pub patients: usize,
    pub mean_prediction: f64,
    pub standing: Standing,
    /// Under 30 patients, or ten of either outcome, and no alarm. It then has no figures.
    pub too_small: bool,
    /// Over those whose outcome is known. Null if the model only ranks. A rebalanced model's scores are first
    /// moved to the level that most groups share.
    pub level: Option<Level>,
    /// The AUROC or C-index that its own was tested against.
    pub expected_concordance: Option<f64>,
    #[tsify(type = "Record<string, Estimate>")]
    pub figures: Figures,
    /// This group less everyone else. They raise no alarm.
    pub gaps: Vec<Gap>,
    /// The figures on which it fails, beyond chance and allowing for the number of groups.
    pub alarms: Vec<FigureName>,
    /// Each feature's mean Shapley value, on the margin scale. Empty if too few of the group were explained.
    pub attributions: Vec<f64>,
    /// The fewest patients behind its figures.
    #[serde(skip)]
    rarer_outcome: usize,
    /// The same, for those at the threshold.
    #[serde(skip)]
    smallest_cell: usize,
    /// Whether its calibration slope is far above 1.
    #[serde(skip)]
    is_timid: bool,
}

impl Method for SubgroupsOptions {
    type Context = CohortContext;
    type Output = Subgroups;

    fn place() -> Option<Place> {
        Place::within(Section::Groups, say!(groups_title))
    }

    fn is_reported(&self) -> bool {
        self.by.is_some()
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Subgroups> {
        let mut division = divide(context, self.by.as_ref(), self.numbers)?;
        let withheld = suppress(&mut division, context);
        checks::refuse_if_many(&division)?;
        let study = context.study(progress).await?;
        let explained = &*study.explained(&progress.part(0, 4)).await?;
        let sample = study.sample(study.affordable(MOST_SWITCHED, switched::count(&division)));
        Ok(Subgroups {
            groups: checks::judged(study, explained, &division, &progress.rest(1, 4)).await?,
            withheld,
            numbers: division.numbers,
            has_outcomes: study.outcomes.is_some(),
            outcome_problem: context.outcomes.check().err().map(|problem| problem.text()),
            strongest: explained.ranked().into_iter().take(SHOWN_FEATURES).collect(),
            explained_patients: explained.rows.len(),
            switched: switched::switched(study, &sample, &division, &progress.rest(1, 1)).await,
            switched_patients: sample.rows.len(),
            provenance: vec![provenance(study), explained.provenance.clone()],
        })
    }

    fn provenance(&self, found: &Subgroups, _: &CohortContext) -> Vec<Provenance> {
        found.provenance.clone()
    }

    fn present(&self, found: &Subgroups, about: &AboutCohort, panel: &mut Panel) {
        panel.error = say!(accuracy_intervals);
        if found.has_outcomes {
            standings::present(found, about, panel);
        } else {
            panel.guide(say!(groups_need_outcomes));
        }
        if found.withheld > 0 {
            panel.guide(say!(groups_withheld));
        }
        if found.groups.is_empty() {
            return;
        }
        let name = self.by.as_ref().and_then(Cells::name);
        let column = name.map_or_else(|| say!(groups_column), |name| about.column_label(name));
        tables::present(found, &column, about, panel);
        if !found.switched.is_empty() {
            switched::present(found, &column, about, panel);
        }
    }
}

/// Conceals names that could identify a patient, drops the groups that are too small, and counts those.
fn suppress(division: &mut Division, context: &CohortContext) -> usize {
    let suppression = context.suppression();
    if suppression.shows_patients() {
        return 0;
    }
    division.conceal(suppression);
    let all = division.groups.len();
    division
        .groups
        .retain(|group| suppression.allows(context.patients().count_patients(&group.rows)));
    all - division.groups.len()
}

fn provenance(study: Study) -> Provenance {
    let settings = [
        (Setting::Resamples, RESAMPLES as f64),
        (Setting::Threshold, study.threshold),
        (Setting::Alpha, ALPHA),
        (Setting::MostSwitched, MOST_SWITCHED as f64),
    ];
    study.provenance(say!(method_groups), study.cohort.size(), &settings)
}
