//! An additive model's shape functions: what each value of each feature adds to the margin.

use std::collections::BTreeSet;

use ndarray::{Array1, Array2, ArrayView1};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use crate::explain::{Provenance, copies};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::additive::{Additive, Reference};
use crate::model::{Scale, Structure};
use crate::narrate::{self, Effect};
use crate::plot::{Axis, Chart, Drawing, FeatureAxis, Ruler, Series, Style, Table, Tone};
use crate::present::{AboutPatient, Panel};
use crate::schema::Kind;
use crate::stats::{by_size, extent, spaced};
use crate::words::{Text, say};
use crate::workspace::context::PatientContext;
use crate::{Error, Result};

const MOST_SHAPES: usize = 30;
const EVEN_POINTS: usize = 60;
const MOST_KNOTS: usize = 100;
const MOST_LEVELS: usize = 30;
const TABLE_ROWS: usize = 20;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct ShapesOptions {
    /// Default: the 30 that matter most to this patient.
    pub features: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Shapes {
    pub shapes: Vec<Shape>,
    /// How many more features have one.
    pub others: usize,
    pub provenance: Provenance,
}

/// Its heights are on the margin scale, and 0 is the reference.
#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Shape {
    pub feature: String,
    #[tsify(type = "(number | string | null)[]")]
    pub values: Vec<Value>,
    /// The place of the patient's among them.
    pub own: usize,
    /// The terms that read only this feature. Null if they mean nothing without an interaction.
    pub alone: Option<Vec<f64>>,
    /// The features that share a term with it.
    pub partners: Vec<String>,
    /// With those terms too, at this patient's other values. Null if there are none.
    pub together: Option<Vec<f64>>,
    #[serde(skip)]
    grid: Vec<f64>,
}

impl Method for ShapesOptions {
    type Context = PatientContext;
    type Output = Shapes;

    fn place() -> Option<Place> {
        Place::folded(Section::Why, say!(shapes_title), Some(say!(shapes_hint)))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::when(context.has_reference())
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Shapes> {
        let Structure::Additive(additive) = context.explainer.alone().model().structure() else {
            return Err(Error::Refused(say!(shapes_need_additive)));
        };
        let reference = context.informed_reference()?;
        let by_feature = additive.by_feature(context.row().len());
        let attribution = context.explainer.against(copies(context.row(), 1).view(), &reference)?;
        let named = self.features.iter().map(|name| context.schema().feature(name));
        let mut features = named.collect::<Result<Vec<_>>>()?;
        let mut others = 0;
        if features.is_empty() {
            features =
                by_size(&attribution.values.slice(ndarray::s![0, context.output, ..]).to_vec());
            features.retain(|&feature| !by_feature[feature].is_empty());
            others = features.len().saturating_sub(MOST_SHAPES);
            features.truncate(MOST_SHAPES);
        }
        let mut shapes = Vec::new();
        for (place, &feature) in features.iter().enumerate() {
            progress.reach(place, features.len()).await;
            shapes.push(Shape::new(context, additive, &reference, feature, &by_feature[feature]));
        }
        let provenance = Provenance { method: say!(method_shapes), ..attribution.provenance };
        Ok(Shapes { shapes, others, provenance })
    }

    fn provenance(&self, found: &Shapes, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Shapes, about: &AboutPatient, panel: &mut Panel) {
        panel.guide(say!(shapes_guide));
        for shape in &found.shapes {
            let feature = narrate::label(about.feature(&shape.feature));
            let guide = say!(caption_shape, feature = &feature);
            panel.chart(feature, shape.chart(about).captioned(guide, [&found.provenance]));
        }
        let reference = found.provenance.reference.as_ref();
        let against = reference.map(|reference| say!(reference_compared, name = &reference.name));
        let others = (found.others > 0).then(|| say!(shapes_others, count = found.others));
        panel.hint(Text::sentences(against.into_iter().chain(others)));
    }
}

impl Shape {
    /// `terms` are those that read the feature.
    fn new(
        context: &PatientContext,
        additive: Additive,
        reference: &Reference,
        index: usize,
        terms: &[usize],
    ) -> Self {
        let grid = grid(context, index, &additive.landmarks(index, terms).knots, reference);
        let mut rows: Array2<f64> = copies(context.row(), grid.len());
        rows.column_mut(index).assign(&ArrayView1::from(&grid));
        let encoded = additive.encode(rows.view());
        let mut alone = Array1::<f64>::zeros(grid.len());
        let mut joint = alone.clone();
        let mut partners = BTreeSet::<usize>::new();
        let mut stands_alone = true;
        for &term in terms {
            let weight = additive.weights[(term, context.output)];
            let features = &additive.terms[term].features;
            if features.len() == 1 {
                alone.scaled_add(weight, &(&encoded.column(term) - reference.centres[term]));
                continue;
            }
            let others = features.iter().enumerate().filter(|&(_, &other)| other != index);
            let coalition = others.clone().map(|(place, _)| 1 << place).sum();
            let without = reference.partial(term, coalition, rows.view());
            joint.scaled_add(weight, &(&encoded.column(term) - &without));
            partners.extend(others.map(|(_, other)| other));
            stands_alone &= additive.terms[term].is_table();
        }
        let feature = &context.schema().features[index];
        let own = context.row()[index];
        Self {
            feature: feature.name.clone(),
            values: grid.iter().map(|&value| feature.json(value)).collect(),
            own: grid.iter().position(|&value| value == own).unwrap_or(grid.len() - 1),
            together: (!partners.is_empty()).then(|| (&alone + &joint).to_vec()),
            alone: stands_alone.then(|| alone.to_vec()),
            partners: partners.into_iter().map(|other| context.name_of(other)).collect(),
            grid,
        }
    }

    fn chart(&self, about: &AboutPatient) -> Chart {
        let feature = about.feature(&self.feature);
        let seen = about.schema.feature(&self.feature).ok().and_then(|index| about.seen(index));
        let along = FeatureAxis::new(feature, &self.grid, seen);
        let effect = about.effect(Scale::Margin);
        let partners =
            Text::all_of(self.partners.iter().map(|name| narrate::label(about.feature(name))));
        let alone = self.alone.as_ref().map(|heights| (say!(shapes_alone), heights, Tone::Total));
        let together = self.together.as_ref();
        let together =
            together.map(|heights| (say!(shapes_together, partners), heights, Tone::Accent));
        let curves: Vec<_> = alone.into_iter().chain(together).collect();

        let point = |place: usize, heights: &[f64]| {
            let value = narrate::plain_value(feature, self.grid[place]);
            let height =
                Some(heights[place]).filter(|height| height.is_finite()).unwrap_or(f64::NAN);
            let point = along.point(self.grid[place], height, 0.0);
            if height.is_nan() {
                return point;
            }
            point.saying(say!(
                plot_bar,
                label = feature.label(),
                detail = value,
                effect = effect.text(height)
            ))
        };
        let style = if along.is_named() { Style::Markers } else { Style::Line };
        let mut series = Vec::new();
        for (name, heights, tone) in &curves {
            let drawn =
                (0..self.grid.len()).filter(|&at| along.is_named() || !self.grid[at].is_nan());
            let name = if self.partners.is_empty() { Text::default() } else { name.clone() };
            series.push(Series::new(name, style, *tone, drawn.map(|place| point(place, heights))));
        }
        let heights = curves[curves.len() - 1].1;
        let own = [point(self.own, heights)];
        series.push(Series::new(say!(reasons_this_patient), Style::Markers, Tone::Warm, own));

        let ruler = match effect {
            Effect::Multiplies { noun, slope } => Ruler::new(
                say!(local_fit_axis_multiple, noun),
                Axis::Log { origin: 0.0, slope },
                &[0.0],
            ),
            Effect::Adds { noun } => Ruler::from_zero(say!(local_fit_axis_change, noun)),
            Effect::Points => {
                Ruler::new(say!(local_fit_axis_points, noun = about.noun()), Axis::Percent, &[0.0])
            }
        };
        let text = |height: f64| {
            if height.is_finite() { effect.text(height) } else { say!(figure_undefined) }
        };
        let cells = |place: usize| {
            let effects = curves.iter().map(|(_, heights, _)| text(heights[place]));
            [narrate::plain_value(feature, self.grid[place])].into_iter().chain(effects).collect()
        };
        let columns =
            [narrate::label(feature)].into_iter().chain(curves.iter().map(|curve| curve.0.clone()));
        let count = if along.is_named() { self.grid.len() } else { TABLE_ROWS };
        let listed: BTreeSet<_> =
            spaced(count, self.grid.len()).into_iter().chain([self.own]).collect();
        let extremes = along.extremes(heights, text);
        let mut graph = along.graph(ruler, series);
        if along.is_named() {
            graph.y.label = narrate::label(feature);
        }
        Chart {
            caption: Text::default(),
            title: say!(shapes_chart, feature = feature.label(), predicted = about.predicted()),
            summary: say!(shapes_summary, extremes, own = text(heights[self.own])),
            table: Table::new(columns, listed.into_iter().map(cells)),
            drawing: Drawing::graph(graph),
        }
    }
}

/// Ascending, with the patient's own, which is last if it is missing.
fn grid(context: &PatientContext, index: usize, knots: &[f64], reference: &Reference) -> Vec<f64> {
    let feature = &context.schema().features[index];
    let own = context.row()[index];
    let is_yes_or_no = context
        .seen(index)
        .is_some_and(|seen| seen.levels().map(|(level, _)| level).eq([0.0, 1.0]));
    let mut values = match feature.levels() {
        Some(levels) => levels.into_iter().take(MOST_LEVELS).collect(),
        None if is_yes_or_no => vec![0.0, 1.0],
        None => {
            let [low, high] = range(context, index, knots, reference.row[index]);
            let share = |step: usize| step as f64 / EVEN_POINTS as f64;
            let even = (0..=EVEN_POINTS).map(|step| low + (high - low) * share(step));
            // On both sides of each, so that a step is drawn upright.
            let knots = spaced(MOST_KNOTS, knots.len()).into_iter().map(|place| knots[place]);
            let sides = knots.flat_map(|knot| [knot.next_down(), knot]);
            even.chain(sides.filter(|value| (low..=high).contains(value))).collect::<Vec<_>>()
        }
    };
    values.extend(Some(own).filter(|own| !own.is_nan()));
    values.sort_by(f64::total_cmp);
    values.dedup();
    values.extend(Some(own).filter(|own| own.is_nan()));
    values
}

/// The cohort's, or else what the model or the card shows, with the patient and the reference.
fn range(context: &PatientContext, index: usize, knots: &[f64], start: f64) -> [f64; 2] {
    let feature = &context.schema().features[index];
    let known = (context.seen(index).map(|seen| seen.middle()))
        .or_else(|| {
            let [low, high] = extent(knots.iter().copied());
            let margin = (high - low) / 30.0;
            (low < high).then_some([low - margin, high + margin])
        })
        .or_else(|| context.model().expected().spans[index].map(|span| [span.low, span.high]))
        .or(feature.card.possible)
        .or((feature.kind == Kind::Flag).then_some([0.0, 1.0]));
    let [low, high] =
        extent([context.row()[index], start].into_iter().chain(known.into_iter().flatten()));
    if known.is_some() && low < high {
        return [low, high];
    }
    let margin = ((high - low) / 4.0).max(high.abs() / 4.0).max(if low < high { 0.0 } else { 1.0 });
    [if low >= 0.0 { (low - margin).max(low / 2.0) } else { low - margin }, high + margin]
}
