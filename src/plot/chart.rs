//! What a plot says, with no sizes in it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Axis;
use crate::explain::Provenance;
use crate::narrate;
use crate::schema::{Quantity, Schema};
use crate::words::{Text, say};

/// Of the bars that a summary names.
const MOST_MENTIONED: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct Chart {
    /// Drawn on exports, which must stand alone.
    pub title: Text,
    /// The picture in words.
    pub summary: Text,
    /// How it was made, in whole sentences, to go under it in a paper. A presenter may leave it empty:
    /// the method's provenance then stands in. The files and the outcome are added in either case.
    pub caption: Text,
    pub table: Table,
    /// For the layouts alone. It crosses to the page's thread and back as one string, in which its
    /// texts have been worded.
    #[serde(with = "as_text")]
    #[tsify(type = "string")]
    pub drawing: Drawing,
}

impl Chart {
    /// Whether a dot, a line or a row of it is one patient of the cohort.
    pub fn shows_patients(&self) -> bool {
        let is_drawn = match &self.drawing {
            Drawing::Graph(graph) => graph.series.iter().any(Series::is_of_patients),
            Drawing::Gallery(shelves) => shelves.iter().any(super::Shelf::is_of_patients),
            _ => false,
        };
        is_drawn || !self.table.patients.is_empty()
    }

    /// With a caption that says how to read it, and then how it was made.
    pub fn captioned<'a>(
        self,
        guide: Text,
        used: impl IntoIterator<Item = &'a Provenance>,
    ) -> Self {
        Self { caption: guide.then(Provenance::caption(used)), ..self }
    }
}

mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de, ser};

    use super::Drawing;

    pub fn serialize<S: Serializer>(drawing: &Drawing, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .serialize_str(&crate::format::compact::to_text(drawing).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Drawing, D::Error> {
        crate::format::compact::from_text(&String::deserialize(deserializer)?)
            .map_err(de::Error::custom)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
pub struct Table {
    pub columns: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
    /// For each row, if they are patients of the cohort, which one.
    pub patients: Vec<usize>,
    /// For each row, if they are rules, its conditions. Any are shown as a list, in place of its first cell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Vec<Text>>,
}

impl Table {
    pub fn new(
        columns: impl IntoIterator<Item = Text>,
        rows: impl IntoIterator<Item = Vec<Text>>,
    ) -> Self {
        Self {
            columns: columns.into_iter().collect(),
            rows: rows.into_iter().collect(),
            patients: Vec::new(),
            conditions: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Drawing {
    Bars(Bars),
    /// The same steps, pushing on the result from either side.
    Force(Bars),
    Graph(Box<Graph>),
    Gallery(Vec<super::Shelf>),
    Heat(Heat),
    /// A nomogram.
    Rules(Vec<super::Rule>),
    /// Each parent before its children.
    Tree(Vec<Branch>),
    Trace(Box<super::Trace>),
    Picture(Box<super::Picture>),
    Matrix(super::Matrix),
    Timeline(Box<super::Timeline>),
    Bases(Box<super::Bases>),
}

impl Drawing {
    pub fn graph(graph: Graph) -> Self {
        Self::Graph(Box::new(graph))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bars {
    pub bars: Vec<Bar>,
    /// Each bar starts where the one above it ends. Otherwise all start from zero.
    pub chained: bool,
    pub axis: Axis,
    pub axis_label: Text,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bar {
    pub label: Text,
    pub detail: Text,
    pub from: f64,
    pub to: f64,
    pub effect: Text,
    pub tone: Tone,
    pub tooltip: Text,
}

impl Bar {
    /// Its label, with the patient's value or bin, as a sentence mentions it.
    pub fn mention(&self) -> Text {
        say!(plot_bar, label = &self.label, detail = &self.detail, effect = &self.effect)
    }

    pub fn first_few(bars: &[Self]) -> Text {
        Text::semicolons(bars.iter().take(MOST_MENTIONED).map(Self::mention))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Warm,
    Cool,
    /// A point on the axis rather than a change, or the main line of a graph.
    Total,
    Accent,
    Faint,
    /// One of several models or categories, from 0. Each has its own colour, and also its own dashes
    /// as a line and its own shape as a dot, so that they differ without colour. The first is solid and round.
    Nth(usize),
}

impl Tone {
    /// Warm is more, unless the card says that more is good. While it has yet to say which class is its
    /// outcome, there is one colour, since two would be read as bad and good.
    pub fn of(change: f64, schema: &Schema, output: usize) -> Self {
        if schema.needs_class() {
            Self::Accent
        } else if (change > 0.0) != (schema.is_adverse(output) == Some(false)) {
            Self::Warm
        } else {
            Self::Cool
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Graph {
    pub x: Ruler,
    pub y: Ruler,
    pub series: Vec<Series>,
    /// Where the cohort's patients are along x.
    pub density: Vec<Density>,
    /// What the shade of a dot stands for, from low to high.
    /// Series whose tone is `Nth` keep their own colour.
    pub shade: Option<Text>,
    /// The area between the axes is as high as it is wide.
    pub is_square: bool,
    /// Lines of text on the plot, such as an area and its interval. They go in its emptiest corner, or
    /// under it if they would hide something.
    pub notes: Vec<Text>,
}

/// How many patients are in a stretch of x.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Density {
    pub from: f64,
    pub to: f64,
    pub count: usize,
}

impl Graph {
    pub fn new(x: Ruler, y: Ruler, series: Vec<Series>) -> Self {
        Self { x, y, series, density: Vec::new(), shade: None, is_square: false, notes: Vec::new() }
    }

    pub fn square(x: Ruler, y: Ruler, series: Vec<Series>) -> Self {
        Self { is_square: true, ..Self::new(x, y, series) }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ruler {
    pub label: Text,
    pub axis: Axis,
    /// It spans these as well as the points.
    pub includes: Vec<f64>,
    /// It runs exactly from one to the other, whatever the points. What lies beyond them is cut off.
    pub limits: Option<[f64; 2]>,
    /// On y only: the name of each row, at 0, 1, 2 from the top, in place of numbers.
    pub names: Vec<Text>,
    /// On x only: where missing values are drawn.
    pub missing_at: Option<f64>,
}

impl Ruler {
    pub fn new(label: impl Into<Text>, axis: Axis, includes: &[f64]) -> Self {
        Self {
            label: label.into(),
            axis,
            includes: includes.to_vec(),
            limits: None,
            names: Vec::new(),
            missing_at: None,
        }
    }

    pub fn between(label: impl Into<Text>, axis: Axis, low: f64, high: f64) -> Self {
        Self { limits: Some([low, high]), ..Self::new(label, axis, &[low, high]) }
    }

    pub fn from_zero(label: Text) -> Self {
        Self::new(label, Axis::Linear, &[0.0])
    }

    pub fn named(names: impl IntoIterator<Item = Text>) -> Self {
        Self { names: names.into_iter().collect(), ..Self::new(Text::default(), Axis::Linear, &[]) }
    }

    /// For a prediction. A risk starts from zero.
    pub fn predicted(schema: &Schema, output: usize) -> Self {
        let noun = narrate::noun(schema, output).heading();
        if schema.shown_quantity(output) == Quantity::Probability {
            Self::new(noun, Axis::Percent, &[0.0])
        } else {
            Self::new(noun, Axis::Linear, &[])
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Series {
    /// In the legend, unless it is empty. It wraps, so it may be long and hold figures.
    pub name: Text,
    pub style: Style,
    pub tone: Tone,
    pub points: Vec<Point>,
}

impl Series {
    pub fn new(
        name: impl Into<Text>,
        style: Style,
        tone: Tone,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        Self { name: name.into(), style, tone, points: points.into_iter().collect() }
    }

    pub fn is_of_patients(&self) -> bool {
        self.points.iter().any(|point| point.patient.is_some())
    }

    pub fn through(
        name: impl Into<Text>,
        style: Style,
        tone: Tone,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self::new(name, style, tone, points.into_iter().map(|(x, y)| Point::at(x, y)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// A point that is NaN breaks it.
    Line,
    Dashed,
    /// A line, with its points' spans as a pale band around it.
    Banded,
    Dots,
    Markers,
    /// From zero, along x.
    Bars,
}

impl Style {
    pub fn is_line(self) -> bool {
        matches!(self, Self::Line | Self::Dashed | Self::Banded)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// An interval: along x if y is named, and else along y.
    pub span: Option<[f64; 2]>,
    /// From 0 to 1.
    pub shade: Option<f64>,
    pub tooltip: Text,
    /// A row of the cohort.
    pub patient: Option<usize>,
}

impl Point {
    pub fn at(x: f64, y: f64) -> Self {
        Self { x, y, ..Self::default() }
    }

    /// False if it is off an axis.
    pub fn is_drawn(&self) -> bool {
        !(self.x + self.y).is_nan()
    }

    pub fn saying(self, tooltip: Text) -> Self {
        Self { tooltip, ..self }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Heat {
    pub names: Vec<Text>,
    pub cells: Vec<HeatCell>,
    /// The figure that a strength of 1 stands for.
    pub greatest: Text,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HeatCell {
    pub row: usize,
    pub column: usize,
    /// From 0 to 1.
    pub strength: f64,
    pub tooltip: Text,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Branch {
    pub depth: usize,
    pub label: Text,
    pub figure: Text,
    /// For a leaf, from 0 to 1.
    pub strength: Option<f64>,
}
