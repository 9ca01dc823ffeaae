//! The cohort view's answers. Each states its settings and how well it fits.

mod change;
mod effects;
mod groups;
mod performance;
mod reliance;
mod simple;

use serde::Deserialize;
use tsify::Tsify;

use super::{Panel, Workspace};
use crate::audit::division::Division;
use crate::audit::{Study, Subject};
use crate::format::number::grouped;
use crate::job::{Job, Progress};
use crate::model::Link;
use crate::narrate::{self, counted, decimal};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::records::{Outcomes, RecordOptions, Records};
use crate::schema::{Feature, Quantity, Schema};
use crate::stats::proportion::Estimate;
use crate::{Error, Result};

/// Rows of a plot with one for each feature.
const MOST_SHOWN: usize = 12;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Enquiry {
    pub output: usize,
    /// The cohort's columns for the outcome and its time.
    pub outcome: Option<String>,
    pub time: Option<String>,
    /// Null for the card's.
    pub threshold: Option<f64>,
    /// Whether single patients, and counts under ten, may be shown.
    pub marks: bool,
}

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub enum Topic {
    Reliance,
    Importance,
    Sensitivity,
    /// Null for the strongest feature.
    Effect(Option<String>),
    Contrary,
    Pairs,
    Surrogate,
    RuleList,
    Prototypes,
    Performance,
    AtThreshold,
    /// By a column.
    Groups(String),
    Periods(String),
    SecondCohort,
    SecondModel,
}

/// What every answer starts from.
#[derive(Clone, Copy)]
struct Audit<'a> {
    study: Study<'a>,
    records: &'a Records,
    marks: bool,
}

impl Enquiry {
    fn outcomes(&self, records: &Records, schema: &Schema) -> Result<Option<Outcomes>> {
        self.outcome
            .as_deref()
            .map(|column| records.outcomes(schema, self.output, column, self.time.as_deref()))
            .transpose()
    }
}

impl Workspace {
    pub fn audit(&self, enquiry: Enquiry, topic: Topic) -> Result<Job<Result<Panel>>> {
        let (open, reference) = (
            self.clone(),
            self.reference
                .clone()
                .ok_or_else(|| Error::Argument("Choose a reference cohort first.".to_owned()))?,
        );
        Ok(Job::new(|progress| async move {
            let (explainer, records, output) =
                (open.explainer()?, &reference.cohort.records, enquiry.output);
            let schema = &crate::explain::Target::new(explainer.model(), output)?.model.schema;
            let compared = reference.compare(output, &progress.part(0, 10)).await?;
            let (outcomes, average) = (
                enquiry.outcomes(records, schema)?,
                crate::stats::mean(compared.predictions.iter().copied()),
            );
            let threshold = enquiry
                .threshold
                .unwrap_or_else(|| schema.usual_threshold(output, average, average));
            let study = Study {
                explainer: &explainer,
                output,
                cohort: reference.population()?,
                predictions: &compared.predictions,
                outcomes: outcomes.as_ref(),
                threshold,
                seed: 0,
                explained: &compared.explained,
            };
            let (audit, mut answer, progress) = (
                Audit { study, records, marks: enquiry.marks },
                Panel::default(),
                &progress.rest(1, 10),
            );
            let panel = &mut answer;
            match topic {
                Topic::Reliance => audit.reliance(panel, progress).await?,
                Topic::Importance => audit.importance(panel, progress).await?,
                Topic::Sensitivity => audit.sensitivity(panel, progress).await?,
                Topic::Effect(feature) => audit.effect(panel, feature.as_deref(), progress).await?,
                Topic::Contrary => audit.contrary(panel, progress).await?,
                Topic::Pairs => audit.pairs(panel, progress).await?,
                Topic::Surrogate => audit.surrogate(panel, progress).await?,
                Topic::RuleList => audit.rule_list(panel, progress).await?,
                Topic::Prototypes => audit.prototypes(panel, progress).await?,
                Topic::Performance => audit.performance(panel, progress).await?,
                Topic::AtThreshold => audit.at_threshold(panel, progress).await?,
                Topic::Groups(column) => audit.groups(panel, &column, progress).await?,
                Topic::Periods(_) | Topic::SecondCohort | Topic::SecondModel => {
                    open.compare(audit, &enquiry, &topic, panel, progress).await?
                }
            }
            Ok(answer)
        }))
    }

    async fn compare(
        &self,
        audit: Audit<'_>,
        enquiry: &Enquiry,
        topic: &Topic,
        panel: &mut Panel,
        progress: &Progress,
    ) -> Result<()> {
        let (own, records, absent) = (self.explainer()?, audit.records, |what: &str| {
            Error::Argument(format!("Choose a second {what} first."))
        });
        let (explainers, names, sides) = match topic {
            Topic::Periods(column) => {
                let [(first_name, first), (second_name, second)] =
                    Division::new(records, audit.study.schema(), column)?.halves()?;
                (
                    [own.clone(), own],
                    [first_name, second_name].map(|name| {
                        format!(
                            "{} {name}",
                            audit
                                .study
                                .schema()
                                .feature(column)
                                .map_or(column.clone(), |_| audit.label(column))
                        )
                    }),
                    [records.select(&first)?, records.select(&second)?],
                )
            }
            Topic::SecondCohort => {
                let second = self.second_cohort.as_ref().ok_or_else(|| absent("cohort"))?;
                second.problems.first().inspect(|first| {
                    panel.warn(format!(
                        "The second cohort leaves out {}. {}",
                        counted(second.left_out, "row"),
                        if audit.marks { first } else { "" }
                    ))
                });
                (
                    [own.clone(), own],
                    ["Reference cohort", "Second cohort"].map(str::to_owned),
                    [records.clone(), second.records.clone()],
                )
            }
            _ => {
                let second = self.second_model.clone().ok_or_else(|| absent("model"))?;
                let theirs = Records::read(
                    second.model(),
                    &self.files[&super::Slot::Cohort].bytes,
                    &RecordOptions::default(),
                )?;
                let shared: Vec<_> = (0..records.len())
                    .filter(|&row| theirs.blocker(records.number(row) - 1).is_none())
                    .collect();
                if let Some(reason) =
                    (0..records.len()).find_map(|row| theirs.blocker(records.number(row) - 1))
                {
                    if shared.is_empty() {
                        return Err(Error::Records(format!(
                            "The second model cannot read this cohort. {reason}"
                        )));
                    }
                    panel.warn(format!(
                        "{} that the second model cannot take are left out of both.",
                        counted(records.len() - shared.len(), "row")
                    ));
                }
                let sides = [
                    records.select(&shared)?,
                    theirs.select(
                        &shared.iter().map(|&row| records.number(row) - 1).collect::<Vec<_>>(),
                    )?,
                ];
                // Before any horizon, which the second model has no baseline for.
                let first = std::rc::Rc::new(crate::explain::Explainer::new(
                    self.described()?.clone().into(),
                ));
                ([first, second], ["First model", "Second model"].map(str::to_owned), sides)
            }
        };
        let (mut subjects, is_of_models) = (Vec::new(), matches!(topic, Topic::SecondModel));
        for (explainer, side) in explainers.iter().zip(&sides) {
            let labelled = if is_of_models { &sides[0] } else { side };
            let has_outcomes =
                enquiry.outcome.as_ref().is_some_and(|column| labelled.has_column(column));
            let outcomes =
                if has_outcomes { enquiry.outcomes(labelled, audit.study.schema())? } else { None };
            subjects.push(
                Subject::new(explainer, enquiry.output, side, outcomes, &progress.still()).await?,
            );
        }
        let threshold = (subjects[0].study(None, 0).quantity() == audit.study.quantity())
            .then_some(audit.study.threshold);
        change::changes(
            panel,
            [0, 1].map(|side| subjects[side].study(threshold, 0)),
            names,
            is_of_models,
            progress,
        )
        .await
    }
}

impl<'a> Audit<'a> {
    fn feature(self, name: &str) -> &'a Feature {
        let schema = self.study.schema();
        &schema.features[schema.feature(name).expect("the name came from the schema")]
    }

    fn label(self, name: &str) -> String {
        self.feature(name).label().to_owned()
    }

    fn noun(self) -> &'static str {
        narrate::noun(self.study.schema(), self.study.output)
    }

    fn figure(self, prediction: f64) -> String {
        narrate::prediction(self.study.quantity(), prediction)
    }

    fn threshold(self) -> String {
        narrate::level_text(self.study.quantity(), self.study.threshold)
    }

    /// "a sample of 2,000 of the 9,105 patients"
    fn sampled(self, rows: usize) -> String {
        let all = counted(self.study.cohort.size(), "patient");
        if rows < self.study.cohort.size() {
            format!("a sample of {} of the {all}", grouped(rows))
        } else {
            format!("all {all}")
        }
    }

    /// What the margin is in.
    fn margin(self) -> &'static str {
        match (self.study.explainer.model().pipeline.link, self.study.quantity()) {
            (Link::Logistic { .. }, _) => "log-odds",
            (Link::Survival { .. }, _) | (Link::Exp, Quantity::HazardRatio) => "log hazard",
            (Link::Exp, _) => "log scale",
            (Link::Identity, Quantity::Probability) => "probability",
            _ => "the model's score",
        }
    }

    fn count(self, count: usize) -> String {
        if count < crate::share::FEWEST_PATIENTS && !self.marks {
            "under 10".to_owned()
        } else {
            grouped(count)
        }
    }
}

fn amount(value: f64) -> String {
    if value.is_finite() { decimal(value, 3) } else { "–".to_owned() }
}

fn to_places(value: f64, places: usize) -> String {
    format!("{:.places$}", crate::stats::rounded_to(value, -(places as i32))).replace('-', "−")
}

/// "0.78 (0.75 to 0.81)"
fn with_interval(Estimate { value, low, high }: Estimate, shown: &dyn Fn(f64) -> String) -> String {
    match (value.is_finite(), low.is_finite()) {
        (true, true) => format!("{} ({} to {})", shown(value), shown(low), shown(high)),
        (true, false) => shown(value),
        _ => "–".to_owned(),
    }
}

/// A row for each of the first few names, and a table of them all. A low of NaN draws no interval.
fn ranking(title: &str, axis: Ruler, style: Style, rows: Vec<(String, Estimate)>) -> Chart {
    let shown: &dyn Fn(f64) -> String = if axis.axis == Axis::Percent {
        &|value| narrate::decimal(100.0 * value, 3) + "%"
    } else {
        &amount
    };
    let said =
        |(name, estimate): &(String, Estimate)| vec![name.clone(), with_interval(*estimate, shown)];
    let point = |(row, entry): (usize, &(String, Estimate))| Point {
        span: Some([entry.1.low, entry.1.high]),
        ..Point::at(entry.1.value, row as f64).saying(said(entry).join(": "))
    };
    let top = &rows[..rows.len().min(MOST_SHOWN)];
    Chart {
        title: title.to_owned(),
        summary: format!(
            "{title}. {}.",
            top.iter().take(4).map(|entry| said(entry).join(" ")).collect::<Vec<_>>().join("; ")
        ),
        table: Table::new(&["Name", title], rows.iter().map(said)),
        drawing: Drawing::graph(Graph::new(
            axis,
            Ruler::named(top.iter().map(|(name, _)| name.clone())),
            vec![Series::new("", style, Tone::Accent, top.iter().enumerate().map(point))],
        )),
    }
}

fn plain(value: f64) -> Estimate {
    Estimate::around(value, f64::NAN)
}

fn from_zero(label: impl Into<String>) -> Ruler {
    Ruler::new(label, Axis::Linear, &[0.0])
}

/// From −½ to ½, evenly spread however many are taken.
fn jitter(index: usize) -> f64 {
    (index as f64 * 0.618_033_988_749_895).fract() - 0.5
}
