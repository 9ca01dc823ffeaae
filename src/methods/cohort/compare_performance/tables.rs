//! The models' figures side by side, and their gaps from the first.

use super::{ComparedModel, plotted};
use crate::audit::performance::{FigureName, RESAMPLES};
use crate::methods::cohort::evaluate::charts::highest_threshold;
use crate::methods::cohort::evaluate::horizon_text;
use crate::narrate::level_text;
use crate::plot::Table;
use crate::present::estimate::{in_full, p_value};
use crate::present::{AboutCohort, Panel};
use crate::schema::Quantity;
use crate::stats::proportion::Estimate;
use crate::stats::spaced;
use crate::words::{Text, say};

/// Those of which more, or less, is plainly better.
const DIFFERENCED: [FigureName; 7] = [
    FigureName::Auroc,
    FigureName::CIndex,
    FigureName::AveragePrecision,
    FigureName::Brier,
    FigureName::Mae,
    FigureName::Rmse,
    FigureName::R2,
];
const LISTED_THRESHOLDS: [f64; 8] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5];

pub fn present(models: &[ComparedModel], about: &AboutCohort, panel: &mut Panel) {
    let [first, others @ ..] = models else { return };
    let name = &first.name;
    let time = horizon_text(&first.appraisal, about);
    panel.table(say!(compare_performance_title), figures(models, time.as_ref()));

    panel.heading(say!(compare_differences, name));
    let mut table = gaps(others, time.as_ref());
    let thresholds = listed_thresholds(models, about);
    for &threshold in &thresholds {
        let gap = |model: &ComparedModel| {
            let mut gaps = model.net_benefit_gaps.iter();
            cell(gaps.find(|(level, _)| *level == threshold).map(|&(_, gap)| gap))
        };
        let threshold = level_text(Quantity::Probability, threshold);
        table.rows.push(row(say!(compare_net_benefit, threshold), others, &gap));
    }
    panel.table(say!(compare_differences_table), table);
    let is_delong = time.is_none() && first.appraisal.figures.contains_key(&FigureName::Auroc);
    let note = say!(compare_differences_note, name, is_delong, resamples = RESAMPLES);
    panel.hint(note.then((!thresholds.is_empty()).then(|| say!(compare_net_benefit_note))));
}

fn figures(models: &[ComparedModel], time: Option<&Text>) -> Table {
    // The table's order is the figures' own.
    let mut all = models[0].appraisal.figures.clone();
    for model in models {
        all.extend(&model.appraisal.figures);
    }
    let cells = |&figure: &FigureName| {
        row(figure.label_at(time), models, &|own| cell(own.appraisal.figures.get(&figure).copied()))
    };
    Table::new(row(say!(compare_figure), models, &|own| own.name.clone()), all.keys().map(cells))
}

fn gaps(others: &[ComparedModel], time: Option<&Text>) -> Table {
    let mut table = Table::new(row(say!(compare_difference), others, &|own| own.name.clone()), []);
    for figure in DIFFERENCED {
        let gap =
            |model: &ComparedModel| model.gaps.iter().find(|gap| gap.figure == figure).cloned();
        let written = |model: &ComparedModel| match gap(model) {
            Some(gap) if gap.difference.low.is_finite() => {
                say!(compare_gap, value = cell(Some(gap.difference)), p = p_value(gap.p))
            }
            gap => cell(gap.map(|gap| gap.difference)),
        };
        if others.iter().any(|model| gap(model).is_some()) {
            table.rows.push(row(figure.label_at(time), others, &written));
        }
    }
    table
}

/// Round ones, and the one in use. The public's are too few to choose among.
fn listed_thresholds(models: &[ComparedModel], about: &AboutCohort) -> Vec<f64> {
    let highest = highest_threshold(&plotted(models));
    let is_in_use = |level: f64| Some(level) == about.threshold;
    let gaps = models.iter().flat_map(|model| &model.net_benefit_gaps);
    // Where the models treat the very same patients, there is nothing to tell.
    let gaps = gaps.filter(|(level, gap)| gap.low != gap.high || is_in_use(*level));
    let mut all: Vec<_> = gaps.map(|&(level, _)| level).collect();
    all.retain(|&level| level <= highest || is_in_use(level));
    all.sort_by(f64::total_cmp);
    all.dedup();
    if about.audience.sees_patients() {
        all.retain(|&level| LISTED_THRESHOLDS.contains(&level) || is_in_use(level));
        return all;
    }
    spaced(LISTED_THRESHOLDS.len(), all.len()).into_iter().map(|place| all[place]).collect()
}

fn row(name: Text, models: &[ComparedModel], cell: &dyn Fn(&ComparedModel) -> Text) -> Vec<Text> {
    [name].into_iter().chain(models.iter().map(cell)).collect()
}

fn cell(estimate: Option<Estimate>) -> Text {
    estimate.map_or_else(|| say!(figure_undefined), in_full)
}
