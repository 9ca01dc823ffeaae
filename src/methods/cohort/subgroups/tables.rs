//! The groups' figures and attributions, as tables and charts.

use std::cmp::Reverse;

use super::{Subgroup, Subgroups};
use crate::audit::performance::{FigureName, Standing};
use crate::narrate;
use crate::order::Order;
use crate::plot::{Axis, Chart, Ruler, Style, Table};
use crate::present::estimate::{places, with_interval};
use crate::present::{AboutCohort, MOST_RANKED, Panel, Ranked, ranking};
use crate::stats::proportion::Estimate;
use crate::stats::rounded_to;
use crate::words::{Number, Text, say};

const MOST_LISTED: usize = 250;
const LISTED_FIGURES: [FigureName; 9] = [
    FigureName::Auroc,
    FigureName::CIndex,
    FigureName::Mae,
    FigureName::R2,
    FigureName::Brier,
    FigureName::CalibrationSlope,
    FigureName::Bias,
    FigureName::Sensitivity,
    FigureName::Specificity,
];
/// Each with a value that its axis must show.
const DRAWN_FIGURES: [(FigureName, f64); 3] =
    [(FigureName::Bias, 0.0), (FigureName::Auroc, 0.5), (FigureName::CIndex, 0.5)];
const DRAWN_GAPS: [FigureName; 2] = [FigureName::Sensitivity, FigureName::Specificity];

pub fn present(found: &Subgroups, column: &Text, about: &AboutCohort, panel: &mut Panel) {
    let mut groups: Vec<_> = found.groups.iter().collect();
    if groups.len() > MOST_LISTED {
        groups.order_by_key(|group| (group.standing != Standing::Failing, Reverse(group.patients)));
        panel.guide(say!(groups_listed, count = groups.len(), most = MOST_LISTED));
    }
    panel.table(say!(groups_title), figures_table(&groups, column, found.has_outcomes, about));
    present_charts(groups.clone(), column, about, panel);

    panel.heading(say!(groups_attributions_heading));
    panel.table(
        say!(groups_attributions_table),
        attributions_table(&groups, column, &found.strongest, about),
    );
    let sample = about.sampled(found.explained_patients);
    panel.hint(say!(groups_attributions_note, margin = about.margin(), sample));
}

impl Subgroup {
    /// The fewest patients that one of its figures rests on.
    fn patients_behind(&self, figure: FigureName) -> usize {
        if figure.is_at_threshold() {
            self.rarer_outcome.min(self.smallest_cell)
        } else {
            self.rarer_outcome
        }
    }

    fn figure_cell(&self, figure: FigureName, about: &AboutCohort) -> Text {
        let Some(&estimate) = self.figures.get(&figure) else { return say!(figure_undefined) };
        let written = with_interval(estimate, &|value| places(value, 2));
        about.audience.resting_on(self.patients_behind(figure), written)
    }

    fn gap(&self, figure: FigureName) -> Option<Estimate> {
        self.gaps.iter().find(|gap| gap.figure == figure).map(|gap| gap.difference)
    }
}

fn figures_table(
    groups: &[&Subgroup],
    column: &Text,
    has_outcomes: bool,
    about: &AboutCohort,
) -> Table {
    let mut figures = LISTED_FIGURES.to_vec();
    figures.retain(|figure| groups.iter().any(|group| group.figures.contains_key(figure)));
    let mut columns = vec![column.clone()];
    columns.extend(has_outcomes.then(|| say!(groups_standing)));
    columns.extend([say!(cohort_patients), say!(cohort_average, noun = about.noun())]);
    columns.extend(figures.iter().map(|figure| figure.label()));

    let cells = |group: &&Subgroup| {
        let mut cells = vec![group.name.clone()];
        cells.extend(has_outcomes.then(|| match group.standing {
            Standing::Failing => say!(groups_standing_failing),
            Standing::Unchecked => say!(groups_standing_unchecked),
            Standing::Passed => say!(groups_standing_passed),
        }));
        cells.extend([about.audience.count(group.patients), about.figure(group.mean_prediction)]);
        cells.extend(figures.iter().map(|&figure| group.figure_cell(figure, about)));
        cells
    };
    Table::new(columns, groups.iter().take(MOST_LISTED).map(cells))
}

fn attributions_table(
    groups: &[&Subgroup],
    column: &Text,
    features: &[usize],
    about: &AboutCohort,
) -> Table {
    let labels = features.iter().map(|&feature| narrate::label(&about.schema.features[feature]));
    let cells = |group: &&Subgroup| {
        let mut cells = vec![group.name.clone()];
        cells.extend(features.iter().map(|&feature| match group.attributions.get(feature) {
            Some(&mean) => Number::rounded(rounded_to(mean, -3), 2).signed().into(),
            None => say!(figure_undefined),
        }));
        cells
    };
    Table::new(
        [column.clone()].into_iter().chain(labels),
        groups.iter().take(MOST_LISTED).map(cells),
    )
}

fn present_charts(
    mut groups: Vec<&Subgroup>,
    column: &Text,
    about: &AboutCohort,
    panel: &mut Panel,
) {
    if groups.len() > MOST_RANKED {
        groups.order_by_key(|group| group.standing);
    }
    let rows_of =
        |figure: FigureName, estimate: &dyn Fn(&Subgroup) -> Option<Estimate>| -> Vec<Ranked> {
            let shown =
                groups.iter().filter(|group| about.audience.allows(group.patients_behind(figure)));
            shown
                .filter_map(|group| {
                    Some(Ranked { name: group.name.clone(), estimate: estimate(group)? })
                })
                .collect()
        };
    let mut draw = |name: Text, axis: Ruler, rows: &[Ranked], note: Option<Text>| {
        if !rows.is_empty() {
            let title = say!(groups_chart_title, title = &name, column);
            let caption = say!(caption_groups).then(note);
            let chart = Chart { caption, ..ranking(title, axis, Style::Markers, rows) };
            panel.chart(name, about.titled_with_outcomes(chart));
        }
    };
    for (figure, included) in DRAWN_FIGURES {
        let rows = rows_of(figure, &|group| group.figures.get(&figure).copied());
        let axis = Ruler::new(
            say!(groups_figure_axis, figure = figure.label()),
            Axis::Linear,
            &[included],
        );
        draw(say!(groups_figure_title, figure = figure.label()), axis, &rows, None);
    }
    let mut has_gaps = false;
    for figure in DRAWN_GAPS {
        let rows = rows_of(figure, &|group| group.gap(figure));
        has_gaps |= !rows.is_empty();
        draw(
            say!(groups_gap_title, figure),
            Ruler::from_zero(say!(groups_gap_axis, figure)),
            &rows,
            Some(say!(caption_group_gaps, threshold = about.threshold_text())),
        );
    }
    if has_gaps {
        panel.hint(say!(groups_gap_note, threshold = about.threshold_text()));
    }
}
