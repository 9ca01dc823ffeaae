//! One patient over time: the prediction on each date of their record, and why it changed.

mod change;
mod plot;

use std::collections::BTreeSet;

use chrono::NaiveDate;
use ndarray::Array1;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::error::quoted;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::check_finite;
use crate::narrate;
use crate::present::{AboutPatient, Panel};
use crate::records::{Checked, Timeline};
use crate::stats::spaced;
use crate::words::{Text, say};
use crate::workspace::context::{DatedContext, PatientContext};
use crate::{Error, Result};
use change::CourseChange;

/// More than a plot has room for.
const MOST_DATES: usize = 200;
const FEWEST_DATES: usize = 20;
/// Read over all the dates. A file of many patients gets fewer dates.
const MOST_CELLS: usize = 200_000;
/// Of the stretches with no result, whose reasons stand under the plot.
const MOST_GAPS_TOLD: usize = 3;

/// The two dates to compare. Each is one of the result's `dates`.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct CourseOptions {
    /// Default: the latest date before `to` with another result.
    #[tsify(optional)]
    pub from: Option<String>,
    /// Default: the last date with a result.
    #[tsify(optional)]
    pub to: Option<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Course {
    /// Every date of the record, in order, as 2024-03-31.
    pub dates: Vec<String>,
    /// One for each date, unless there are too many.
    pub points: Vec<CoursePoint>,
    /// The two that are compared, the earlier first. Null if only one date has a result.
    pub compared: Option<(String, String)>,
    /// Null unless those are two dates, and both have a result.
    pub change: Option<CourseChange>,
    /// The features whose values have no date, and so count on every date.
    pub undated: Vec<String>,
    /// Those whose typed values correct the record.
    #[serde(skip)]
    corrected: Vec<String>,
    /// The date of the patient on screen.
    #[serde(skip)]
    own: Option<NaiveDate>,
    /// For a table of visits: its column of dates, and how many of the patient's rows have no part.
    #[serde(skip)]
    visits: Option<(String, usize)>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct CoursePoint {
    pub date: String,
    /// Null where it is withheld.
    pub prediction: Option<f64>,
    /// Why, if it is.
    pub withheld: Option<Text>,
    /// The features whose values may be stale by then.
    pub stale: Vec<String>,
    /// What the input check says of a result that it lets through.
    pub notices: Vec<Text>,
    #[serde(skip)]
    day: NaiveDate,
    /// Empty where the result is withheld.
    #[serde(skip)]
    row: Array1<f64>,
}

impl Method for CourseOptions {
    type Context = DatedContext;
    type Output = Course;

    fn place() -> Option<Place> {
        Place::within(Section::Course, say!(section_course))
    }

    fn applies(DatedContext(context): &DatedContext) -> Applies {
        match context.timeline() {
            Ok(timeline) => Applies::when(timeline.is_some()),
            Err(error) => Applies::Needs(error.text()),
        }
    }

    async fn run(&self, context: &DatedContext, progress: &Progress) -> Result<Course> {
        let DatedContext(context) = context;
        let timeline =
            context.timeline()?.ok_or_else(|| Error::Refused(say!(course_needs_dates)))?;
        let from = among(&timeline, "from", self.from.as_deref())?;
        let to = among(&timeline, "to", self.to.as_deref())?;
        let own = timeline.own_date();
        let mut days = thinned(&timeline);
        days.extend([from, to, own].into_iter().flatten());
        let mut points = Vec::new();
        for (place, &day) in days.iter().enumerate() {
            progress.part(0, 2).reach(place, days.len()).await;
            points.push(CoursePoint::on(day, &timeline, context));
        }
        let pair = pair(&points, from, to);
        let change = match pair {
            Some(pair) => CourseChange::between(pair, context, &progress.part(1, 2)).await?,
            None => None,
        };
        let names = |all: Vec<usize>| all.into_iter().map(|own| context.name_of(own)).collect();
        Ok(Course {
            undated: names(timeline.undated()),
            corrected: names(timeline.corrected()),
            dates: timeline.dates.iter().map(NaiveDate::to_string).collect(),
            compared: pair.map(|[earlier, later]| (earlier.date.clone(), later.date.clone())),
            visits: timeline.visits().map(|(column, left_out)| (column.to_owned(), left_out)),
            points,
            change,
            own,
        })
    }

    fn provenance(&self, found: &Course, _: &DatedContext) -> Vec<Provenance> {
        found.change.iter().map(|change| change.provenance.clone()).collect()
    }

    fn present(&self, found: &Course, about: &AboutPatient, panel: &mut Panel) {
        let basis = found.basis(about);
        if let Some(chart) = plot::chart(found, about, basis.clone()) {
            panel.chart(say!(course_chart), chart);
        }
        for gap in found.gaps() {
            panel.warn(gap);
        }
        panel.hint(basis);
        panel.heading(say!(course_change_heading));
        let Some(pair) = found.pair() else { return panel.text(say!(course_one_result)) };
        if let Some(change) = &found.change {
            return change.present(pair, about, panel);
        }
        if pair[0].day == pair[1].day {
            return panel.text(say!(course_same_date));
        }
        for point in pair {
            if let Some(reason) = &point.withheld {
                panel.warn(say!(course_not_compared, date = point.day).then(reason.clone()));
            }
        }
    }
}

fn labels<'a>(features: impl IntoIterator<Item = &'a String>, about: &AboutPatient) -> Text {
    Text::all_of(features.into_iter().map(|name| narrate::label(about.feature(name))))
}

/// The date that an option names.
fn among(timeline: &Timeline, option: &str, text: Option<&str>) -> Result<Option<NaiveDate>> {
    let Some(text) = text else { return Ok(None) };
    let dates = &timeline.dates;
    text.parse().ok().filter(|date| dates.contains(date)).map(Some).ok_or_else(|| {
        Error::Argument(format!(
            "{option}, {}, must be one of the record's dates, which run from {} to {}.",
            quoted(text),
            dates[0],
            dates[dates.len() - 1]
        ))
    })
}

/// Where there are too many: the first, the latest few, and others evenly among the rest.
fn thinned(timeline: &Timeline) -> BTreeSet<NaiveDate> {
    let most = (MOST_CELLS / timeline.cost().max(1)).clamp(FEWEST_DATES, MOST_DATES);
    let dates = &timeline.dates;
    let (earlier, latest) = dates[1..].split_at((dates.len() - 1).saturating_sub(most / 4));
    let spread = spaced(most - 1 - latest.len(), earlier.len()).into_iter();
    let mut days = BTreeSet::from([dates[0]]);
    days.extend(spread.map(|place| earlier[place]).chain(latest.iter().copied()));
    days
}

/// The two points to compare, the earlier first.
fn pair(
    points: &[CoursePoint],
    from: Option<NaiveDate>,
    to: Option<NaiveDate>,
) -> Option<[&CoursePoint; 2]> {
    let on = |day: Option<NaiveDate>| points.iter().find(|point| Some(point.day) == day);
    let results = || points.iter().filter(|point| point.prediction.is_some());
    let to = on(to).or_else(|| results().next_back())?;
    let differs = |point: &&CoursePoint| point.day < to.day && point.prediction != to.prediction;
    let from = on(from)
        .or_else(|| results().rfind(differs))
        .or_else(|| results().find(|point| point.day != to.day))?;
    Some(if from.day <= to.day { [from, to] } else { [to, from] })
}

impl CoursePoint {
    fn on(day: NaiveDate, timeline: &Timeline, context: &PatientContext) -> Self {
        let mut point = Self {
            date: day.to_string(),
            prediction: None,
            withheld: None,
            stale: Vec::new(),
            notices: Vec::new(),
            day,
            row: Array1::zeros(0),
        };
        if let Err(error) = point.predict(timeline, context) {
            point.withheld = Some(error.text());
        }
        point
    }

    fn predict(&mut self, timeline: &Timeline, context: &PatientContext) -> Result<()> {
        let patient = timeline.on(self.day, context.model())?;
        if let Some(reason) = patient.brief_blocker() {
            return Err(Error::Refused(reason));
        }
        let patient = Checked::new(patient, context.schema())?;
        let prediction = context.target().of(patient.row(0));
        check_finite([&prediction])?;
        self.prediction = Some(prediction);
        self.stale = patient.stale_features().map(|feature| context.name_of(feature)).collect();
        self.notices = patient.brief_notices().collect();
        self.row = patient.row(0).to_owned();
        Ok(())
    }

    /// Which values may be stale, if any.
    fn staleness(&self, about: &AboutPatient) -> Option<Text> {
        let values = labels(&self.stale, about);
        (!values.is_empty()).then(|| say!(course_stale, values, count = self.stale.len()))
    }

    /// All that a reader should know of its result.
    fn remarks(&self, about: &AboutPatient) -> Text {
        let first = self.withheld.clone().into_iter().chain(self.staleness(about));
        Text::sentences(first.chain(self.notices.iter().cloned()))
    }
}

impl Course {
    fn pair(&self) -> Option<[&CoursePoint; 2]> {
        let (from, to) = self.compared.as_ref()?;
        let on = |date: &String| self.points.iter().find(|point| point.date == *date);
        Some([on(from)?, on(to)?])
    }

    /// The latest stretches with no result, each with the reason on its last date.
    fn gaps(&self) -> Vec<Text> {
        let stretches = self.points.split(|point| point.withheld.is_none());
        let told = |stretch: &[CoursePoint]| {
            let last = stretch.last()?;
            let reason = last.withheld.clone()?;
            Some(match stretch {
                [first, _, ..] => {
                    let is_same = stretch.iter().all(|point| point.withheld == last.withheld);
                    say!(course_gaps, from = first.day, to = last.day, is_same, reason)
                }
                _ => say!(course_gap, date = last.day, reason),
            })
        };
        let mut gaps: Vec<_> = stretches.filter_map(told).collect();
        let count = gaps.len().saturating_sub(MOST_GAPS_TOLD);
        if count > 0 {
            gaps.splice(..count, [say!(course_earlier_gaps, count)]);
        }
        gaps
    }

    /// What the points are made from.
    fn basis(&self, about: &AboutPatient) -> Text {
        let mut sentences = match &self.visits {
            None => vec![say!(course_basis_measures)],
            Some((column, 0)) => vec![say!(course_basis_visits, column = Text::quoted(column))],
            Some((column, count)) => vec![
                say!(course_basis_visits, column = Text::quoted(column)),
                say!(course_rows_left_out, count = *count),
            ],
        };
        if self.points.len() < self.dates.len() {
            sentences.push(say!(
                course_thinned,
                shown = self.points.len(),
                count = self.dates.len()
            ));
        }
        if !self.undated.is_empty() {
            sentences.push(say!(course_undated, values = labels(&self.undated, about)));
        }
        let typed = self.corrected.iter().filter(|&own| about.origin.record_had.contains_key(own));
        let values = labels(typed, about);
        if !values.is_empty() {
            sentences.push(say!(course_edits, values, is_of_visits = self.visits.is_some()));
        }
        Text::sentences(sentences)
    }
}
