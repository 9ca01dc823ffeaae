//! For whom does it fail?

use super::{Audit, from_zero, ranking, to_places, with_interval};
use crate::Result;
use crate::audit::division::Division;
use crate::audit::groups::{Subgroup, Subgroups, subgroups};
use crate::audit::performance::label;
use crate::job::Progress;
use crate::narrate::{self, share};
use crate::plot::{Style, Table};
use crate::schema::Quantity;
use crate::share::FEWEST_PATIENTS;
use crate::stats::by_size;
use crate::workspace::Panel;

const FIGURES: [&str; 8] =
    ["auroc", "cIndex", "mae", "brier", "calibrationSlope", "bias", "sensitivity", "specificity"];

impl Audit<'_> {
    pub(super) async fn groups(
        self,
        panel: &mut Panel,
        column: &str,
        progress: &Progress,
    ) -> Result<()> {
        let mut division = Division::new(self.records, self.study.schema(), column)?;
        // Such a group's name could be a patient's.
        division.groups.retain(|(_, rows)| self.marks || rows.len() >= FEWEST_PATIENTS);
        let (found, name) = (
            subgroups(self.study, &division, progress).await?,
            if division.feature.is_some() { self.label(column) } else { column.to_owned() },
        );
        let judged = || found.groups.iter().filter(|group| !group.gaps.is_empty());
        for figure in FIGURES {
            let side = |word: &str, sign: f64| {
                let differs = |group: &&Subgroup| {
                    group.gaps.iter().any(|gap| {
                        gap.figure == figure
                            && group.alarms.contains(&gap.figure)
                            && sign * gap.difference.value > 0.0
                    })
                };
                let names: Vec<_> =
                    judged().filter(differs).map(|group| group.name.as_str()).collect();
                (!names.is_empty())
                    .then(|| format!(" {word} than in everyone else: {}.", names.join("; ")))
            };
            let sides: String =
                [side("Lower", -1.0), side("Higher", 1.0)].into_iter().flatten().collect();
            let subject = if figure == "bias" {
                "The outcome, against what the model predicts,"
            } else {
                label(figure)
            };
            if !sides.is_empty() {
                panel.warn(format!("{subject} differs by {name}.{sides}"));
            }
        }
        match self.study.outcomes {
            None => panel.guide(
                "With an outcome column, this also shows each group's errors and calibration.",
            ),
            Some(_)
                if judged().next().is_some() && judged().all(|group| group.alarms.is_empty()) =>
            {
                panel.verdict(
                    true,
                    ["No gap between groups is beyond chance"; 2],
                    "That allows for the number of comparisons. A small gap could still be missed."
                        .to_owned(),
                )
            }
            Some(_) => {}
        }
        let shown: Vec<_> = FIGURES
            .into_iter()
            .filter(|figure| found.groups.iter().any(|group| group.figures.contains_key(*figure)))
            .collect();
        let row = |group: &Subgroup| {
            let figures = shown.iter().map(|&figure| {
                group.figures.get(figure).map_or("–".to_owned(), |&estimate| {
                    with_interval(estimate, &|value| to_places(value, 2))
                })
            });
            [
                group.name.clone() + if group.too_small { " (too small to judge)" } else { "" },
                self.count(group.patients),
                self.figure(group.mean_prediction),
            ]
            .into_iter()
            .chain(figures)
            .collect()
        };
        let average = format!("Average {}", self.noun());
        panel.table(
            "Groups",
            Table::new(
                &[name.as_str(), "Patients", average.as_str()]
                    .into_iter()
                    .chain(shown.iter().map(|figure| label(figure)))
                    .collect::<Vec<_>>(),
                found.groups.iter().map(row),
            ),
        );
        for figure in ["bias", "sensitivity", "specificity", "cIndex"] {
            let gap = |group: &Subgroup| {
                Some((
                    group.name.clone(),
                    group.gaps.iter().find(|gap| gap.figure == figure)?.difference,
                ))
            };
            let (gaps, title): (Vec<_>, _) = (
                judged().filter_map(gap).collect(),
                format!("{}: the gap from everyone else", label(figure)),
            );
            if !gaps.is_empty() {
                panel.chart(
                    &format!("Gap in {}", label(figure)),
                    ranking(
                        &title,
                        from_zero(format!("{title}, with 95% intervals")),
                        Style::Markers,
                        gaps,
                    ),
                );
            }
        }
        if self.study.outcomes.is_some_and(|outcomes| outcomes.times.is_some())
            && self.study.explainer.model().horizon().is_none()
        {
            panel.warn("Only the ranking within each group is checked. With a baseline curve in the card, so would its level of risk be.");
        }
        if judged().next().is_some()
            && self.study.quantity() == Quantity::Probability
            && self.study.explainer.model().horizon().is_none()
        {
            panel.hint(format!("Error rates are at a threshold of {}. They differ between groups whose risks differ, even for a right model; calibration should not.", self.threshold()));
        }
        self.reasons_by_group(panel, &name, &found, progress).await?;
        if !found.switched.is_empty() {
            panel.heading(format!("If only {name} were switched"));
            let rows = found.switched.iter().map(|switched| {
                vec![
                    switched.value.clone(),
                    self.figure(switched.mean_prediction),
                    share(switched.crossed),
                ]
            });
            panel.table(
                "Switched",
                Table::new(
                    &["Everyone set to", &average, &format!("Cross {}", self.threshold())],
                    rows,
                ),
            );
            panel.hint(format!(
                "Over {}.",
                self.sampled(found.provenance[0].settings["mostSwitched"] as usize)
            ));
        }
        panel.provenance.extend(found.provenance);
        Ok(())
    }

    async fn reasons_by_group(
        self,
        panel: &mut Panel,
        name: &str,
        found: &Subgroups,
        progress: &Progress,
    ) -> Result<()> {
        let (explained, features) =
            (self.study.explained(progress).await?, &self.study.schema().features);
        let top: Vec<_> = by_size(&explained.sizes()).into_iter().take(5).collect();
        let row = |group: &Subgroup| {
            [group.name.clone()]
                .into_iter()
                .chain(top.iter().map(|&feature| {
                    group.attributions.get(feature).map_or("–".to_owned(), |&mean| {
                        narrate::signed(crate::stats::rounded_to(mean, -3), 2)
                    })
                }))
                .collect()
        };
        panel.heading("What drives each group's predictions");
        panel.table(
            "Attributions by group",
            Table::new(
                &[name]
                    .into_iter()
                    .chain(top.iter().map(|&feature| features[feature].label()))
                    .collect::<Vec<_>>(),
                found.groups.iter().map(row),
            ),
        );
        panel.hint(format!(
            "Mean SHAP values of the five strongest features, in {}, over {}.",
            self.margin(),
            self.sampled(explained.rows.len())
        ));
        Ok(())
    }
}
