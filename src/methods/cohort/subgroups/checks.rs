//! Each group's standing, figures and gaps.

use ndarray::Axis;

use super::Subgroup;
use crate::audit::division::{Division, Group};
use crate::audit::performance::{
    Checks, ENOUGH_PATIENTS, FigureName, Figures, Pairing, Resampled, Scored, Standing, Wanted,
    at_common_level,
};
use crate::audit::verdict::Level;
use crate::audit::{Explained, Study};
use crate::job::Progress;
use crate::stats::mean;
use crate::stats::proportion::Estimate;
use crate::words::say;
use crate::{Error, Result};

/// Patients that a group needs to be tested at all.
const FEWEST_TESTED: usize = 10;
/// Each costs a pass over the cohort.
const MOST_TESTED_GROUPS: usize = 500;
/// Everyone else is resampled anew only for a group that is more than this share of the cohort.
const LARGE_SHARE: f64 = 0.1;
const COMPARED: [FigureName; 7] = [
    FigureName::Bias,
    FigureName::CalibrationSlope,
    FigureName::Sensitivity,
    FigureName::Specificity,
    FigureName::Auroc,
    FigureName::CIndex,
    FigureName::Mae,
];

/// A group with enough outcomes to be tested.
struct Tested {
    scored: Scored,
    checks: Checks,
}

/// The patients outside each group in turn.
struct Others<'a, 'b> {
    study: Study<'a>,
    whole: &'b Scored,
    /// The whole cohort's resamples, which serve every small group.
    shared: Option<Resampled>,
}

pub fn refuse_if_many(division: &Division) -> Result<()> {
    let count = division.groups.iter().filter(|group| group.rows.len() >= FEWEST_TESTED).count();
    if count > MOST_TESTED_GROUPS {
        return Err(Error::Refused(say!(groups_too_many, count, most = MOST_TESTED_GROUPS)));
    }
    Ok(())
}

pub async fn judged(
    study: Study<'_>,
    explained: &Explained,
    division: &Division,
    progress: &Progress,
) -> Result<Vec<Subgroup>> {
    let groups = &division.groups;
    let subgroups: Vec<_> =
        groups.iter().map(|group| Subgroup::unchecked(study, explained, group)).collect();
    if study.outcomes.is_none() {
        return Ok(subgroups);
    }
    let key = groups.iter().fold(study.judging_key("groups"), |key, own| key.counts(&own.rows));
    let size = groups.len() * (study.schema().features.len() + 100);
    let checking = checked(study, groups, subgroups, progress);
    let mut subgroups = Result::clone(&*study.kept.get_or_run(key, size, checking).await)?;
    // Another audience may know them by other names.
    for (subgroup, group) in subgroups.iter_mut().zip(groups) {
        subgroup.name = group.name.clone();
    }
    Ok(subgroups)
}

/// There is one of `subgroups`, as yet unchecked, for each of `groups`.
async fn checked(
    study: Study<'_>,
    groups: &[Group],
    mut subgroups: Vec<Subgroup>,
    progress: &Progress,
) -> Result<Vec<Subgroup>> {
    let whole = Scored::of_cohort(study)?;
    let tested = tested(study, groups, &whole, &progress.part(0, 6)).await;
    let comparisons = tested.iter().flatten().map(|tested| tested.checks.count()).sum();
    let mut others = Others { study, whole: &whole, shared: None };
    for (place, tested) in tested.into_iter().enumerate() {
        let Some(Tested { scored, checks }) = tested else { continue };
        let subgroup = &mut subgroups[place];
        subgroup.judge(&checks, &scored, comparisons);
        if !scored.is_large_enough() {
            continue;
        }
        let progress = progress.rest(1, 6).part(place, groups.len());
        let own = scored.resampled(study.seed, Wanted::All, &progress.part(0, 2)).await;
        subgroup.figures = own.figures();
        if let Some(others) = others.outside(&groups[place], &progress.part(1, 2)).await {
            subgroup.gaps = own.less(&others, Pairing::Independent);
            subgroup.gaps.retain(|gap| COMPARED.contains(&gap.figure));
        }
    }
    Ok(subgroups)
}

async fn tested(
    study: Study<'_>,
    groups: &[Group],
    whole: &Scored,
    progress: &Progress,
) -> Vec<Option<Tested>> {
    let score = |group: &Group| {
        let scored = Scored::of(study, group.rows.iter().copied()).ok();
        scored.filter(|scored| scored.size() >= FEWEST_TESTED)
    };
    let scored: Vec<_> = groups.iter().map(score).collect();
    // A rebalanced model's scores are tested as the risks that they would be at the common level.
    let rebalancing = study.schema().rebalancing;
    let risks = rebalancing
        .and_then(|_| at_common_level(study.predictions, scored.iter().flatten().collect()));
    let as_risks = |rows: &[usize]| {
        let rows = rows.iter().copied();
        Scored::new(study.quantity(), risks.as_ref()?, study.outcomes?, rows, study.threshold).ok()
    };
    let whole_as_risks = as_risks(&Vec::from_iter(0..study.cohort.size()));
    let whole = whole_as_risks.as_ref().unwrap_or(whole);

    let mut tested = Vec::new();
    for (group, scored) in groups.iter().zip(scored) {
        progress.reach(tested.len(), groups.len()).await;
        tested.push(scored.map(|scored| {
            let own_as_risks = as_risks(&group.rows);
            let checks =
                Checks::new(own_as_risks.as_ref().unwrap_or(&scored), whole, &|row| group.has(row));
            Tested { scored, checks }
        }));
    }
    tested
}

impl Subgroup {
    fn unchecked(study: Study, explained: &Explained, group: &Group) -> Self {
        Self {
            name: group.name.clone(),
            patients: group.rows.len(),
            mean_prediction: mean(group.rows.iter().map(|&row| study.predictions[row])),
            standing: Standing::Unchecked,
            too_small: group.rows.len() < ENOUGH_PATIENTS || study.outcomes.is_some(),
            level: None,
            expected_concordance: None,
            figures: Figures::new(),
            gaps: Vec::new(),
            alarms: Vec::new(),
            attributions: mean_attributions(explained, group),
            rarer_outcome: 0,
            smallest_cell: 0,
            is_timid: false,
        }
    }

    fn judge(&mut self, checks: &Checks, scored: &Scored, comparisons: usize) {
        self.standing = checks.standing(comparisons);
        self.alarms = checks.alarms(comparisons);
        self.too_small = !scored.is_large_enough() && self.alarms.is_empty();
        self.level = checks.level;
        self.is_timid = checks.is_timid;
        self.expected_concordance = scored.events().map(|_| checks.expected);
        self.rarer_outcome = scored.rarer_outcome();
        self.smallest_cell = scored.smallest_cell();
        // Too few events for a bootstrap still have these.
        for &figure in &self.alarms {
            self.figures.extend(tested_estimate(checks, figure).map(|estimate| (figure, estimate)));
        }
    }
}

fn tested_estimate(checks: &Checks, figure: FigureName) -> Option<Estimate> {
    match figure {
        FigureName::Bias => checks.level.map(|Level { predicted, observed }| Estimate {
            value: observed.value - predicted,
            low: observed.low - predicted,
            high: observed.high - predicted,
        }),
        FigureName::Auroc | FigureName::CIndex => {
            Some(Estimate { low: checks.concordance.low.max(0.0), ..checks.concordance })
        }
        _ => None,
    }
}

fn mean_attributions(explained: &Explained, group: &Group) -> Vec<f64> {
    let places: Vec<_> =
        group.rows.iter().filter_map(|row| explained.rows.binary_search(row).ok()).collect();
    if places.len() < FEWEST_TESTED {
        return Vec::new();
    }
    let means = explained.values.select(Axis(0), &places).mean_axis(Axis(0));
    means.map(|means| means.to_vec()).unwrap_or_default()
}

impl Others<'_, '_> {
    /// `None` if they are too few.
    async fn outside(&mut self, group: &Group, progress: &Progress) -> Option<Resampled> {
        let rows = (0..self.study.cohort.size()).filter(|&row| !group.has(row));
        let others = Scored::of(self.study, rows).ok().filter(Scored::is_large_enough)?;
        let seed = self.study.seed + 1;
        let wanted = Wanted::WithoutCalibrationLine;
        let inside = self.whole.size() - others.size();
        if inside as f64 > LARGE_SHARE * self.whole.size() as f64 {
            return Some(others.resampled(seed, wanted, progress).await);
        }
        if self.shared.is_none() {
            self.shared = Some(self.whole.resampled(seed, wanted, progress).await);
        }
        self.shared.as_ref().map(|shared| others.resampled_as(shared))
    }
}
