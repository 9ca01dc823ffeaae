//! A survival model's risk over time.

use ndarray::{ArrayView2, Axis as Dimension};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate;
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::{AboutPatient, Panel};
use crate::schema::unit;
use crate::stats::mean;
use crate::words::{Text, say};
use crate::workspace::context::PatientContext;
use crate::{Error, Result};

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct SurvivalOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct RiskCurves {
    /// Those that a card lists, or else round ones through follow-up.
    pub times: Vec<f64>,
    /// The risk by each time.
    pub patient: Vec<f64>,
    /// The reference group's average.
    pub group: Option<Vec<f64>>,
}

impl Method for SurvivalOptions {
    type Context = PatientContext;
    type Output = RiskCurves;

    fn place() -> Option<Place> {
        Place::headed(Section::OverTime, say!(section_over_time))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::when(context.model().horizon().is_some())
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<RiskCurves> {
        if context.model().horizon().is_none() {
            return Err(Error::Argument(
                "Risk over time needs a survival model at a horizon. See atHorizon.".to_owned(),
            ));
        }
        let times = context.model().curve_times();
        let mean_curve = |rows: ArrayView2<f64>| -> Result<Vec<f64>> {
            let curves = context.model().risk_curves(rows, &times)?;
            Ok(curves.columns().into_iter().map(|risks| mean(risks.iter().copied())).collect())
        };
        let group = match context.group {
            Some(_) => Some(mean_curve(context.background(progress).await?.rows.view())?),
            None => None,
        };
        let patient = mean_curve(context.row().insert_axis(Dimension(0)))?;
        Ok(RiskCurves { times, patient, group })
    }

    fn provenance(&self, _: &RiskCurves, _: &PatientContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &RiskCurves, about: &AboutPatient, panel: &mut Panel) {
        let last = found.times.len() - 1;
        let predicted = narrate::predicted_at_any_time(&about.schema, about.output).capitalised();
        let chart = Chart {
            caption: say!(caption_survival),
            title: say!(survival_chart, predicted),
            summary: say!(
                survival_summary,
                noun = about.noun(),
                figure = about.figure(found.patient[last]),
                time = about.schema.duration(found.times[last]),
            ),
            table: table(found, about),
            drawing: Drawing::graph(graph(found, about)),
        };
        panel.chart(say!(section_over_time), chart);
    }
}

fn table(found: &RiskCurves, about: &AboutPatient) -> Table {
    let cells = |(place, &time): (usize, &f64)| {
        let group = match &found.group {
            Some(risks) => about.figure(risks[place]),
            None => say!(figure_undefined),
        };
        vec![about.schema.duration(time), about.figure(found.patient[place]), group]
    };
    let columns = [say!(survival_by), say!(survival_patient), say!(survival_group)];
    Table::new(columns, found.times.iter().enumerate().map(cells))
}

fn graph(found: &RiskCurves, about: &AboutPatient) -> Graph {
    let line = |name: Text, style, tone, risks: &[f64]| {
        let mut points = vec![Point::at(0.0, 0.0)];
        for (&time, &risk) in found.times.iter().zip(risks) {
            let by = about.schema.duration(time);
            let tooltip =
                say!(survival_point, name = &name, time = by, figure = about.figure(risk));
            points.push(Point::at(time, risk).saying(tooltip));
        }
        Series::new(name, style, tone, points)
    };
    let mut series = Vec::new();
    if let Some(risks) = &found.group {
        series.push(line(say!(survival_group), Style::Dashed, Tone::Cool, risks));
    }
    series.push(line(say!(survival_patient), Style::Line, Tone::Total, &found.patient));
    let headline = about.horizon.map(|horizon| (horizon, about.prediction));
    series.push(Series::through(Text::default(), Style::Markers, Tone::Total, headline));

    let unit = about.schema.time_unit().map_or_else(|| say!(survival_time), unit::name);
    let times = Ruler::new(unit.capitalised(), Axis::Linear, &[]);
    Graph::new(times, Ruler::predicted(&about.schema, about.output), series)
}
