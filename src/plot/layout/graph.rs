//! Lines, dots and bars between two axes.

use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use super::{COOL, GAP, GRID, GUIDE, LINE, MUTED, SMALL, Sketch, Track, WARM, blend, colour};
use crate::plot::{Graph, Mark, Point, Region, Series, Style, Tone};

const HEIGHT: i32 = 220;
const ROW: i32 = 34;
const DENSITY: i32 = 26;
const DASH: f64 = 5.0;

impl Sketch<'_> {
    pub(super) fn graph(&mut self, graph: &Graph, top: i32) -> i32 {
        let (is_named, points) =
            (!graph.y.names.is_empty(), || graph.series.iter().flat_map(|series| &series.points));
        let spans = |along_x: bool| {
            points().filter_map(move |point| point.span.filter(|_| along_x == is_named)).flatten()
        };
        let mut top = self.legend(graph, top);
        if !graph.y.label.is_empty() {
            top = self.paragraph(
                (self.left, top + 9),
                &graph.y.label,
                SMALL,
                HPos::Left,
                MUTED,
                self.right - self.left,
            );
        }
        let rows = graph.y.names.len();
        let y = match is_named {
            true => {
                Track { range: [-0.5, rows as f64 - 0.5], from: top, to: top + ROW * rows as i32 }
            }
            false => Track::around(
                points().map(|point| point.y).chain(spans(false)).chain(graph.y.includes.clone()),
                top + HEIGHT,
                top,
            ),
        };
        let y_ticks = match is_named {
            true => (0..).map(f64::from).zip(graph.y.names.clone()).collect(),
            false => graph
                .y
                .axis
                .tick_sets(y.range[0], y.range[1])
                .into_iter()
                .next()
                .unwrap_or_default(),
        };
        let labels = y_ticks
            .iter()
            .map(|(_, label)| self.width(label, SMALL))
            .max()
            .unwrap_or(0)
            .min((self.right - self.left) * 9 / 20);
        let along = points()
            .map(|point| point.x)
            .chain(spans(true))
            .chain(graph.x.includes.clone())
            .chain(graph.x.missing_at);
        let x = Track::around(
            along,
            self.left + labels + 8,
            self.right - if graph.x.missing_at.is_some() { 22 } else { 6 },
        );
        let foot = y.from.max(y.to) + if graph.density.is_empty() { 0 } else { DENSITY };

        for (value, label) in y_ticks {
            self.row_name((self.left + labels, y.at(value)), &label);
            self.rectangle(
                (x.from, y.at(value)),
                (x.to, y.at(value) + 1),
                if value == 0.0 && !is_named { GUIDE } else { GRID },
            );
        }
        let last = graph.x.missing_at.map_or(i32::MAX, |value| {
            x.at(value)
                - self.text(
                    (x.at(value), foot + 14),
                    "missing",
                    SMALL,
                    HPos::Center,
                    MUTED,
                    i32::MAX,
                ) / 2
                - 8
        });
        for (value, at, label) in self.ticks(graph.x.axis, x) {
            if at + self.width(&label, SMALL) / 2 < last {
                self.rectangle(
                    (at, top),
                    (at + 1, foot),
                    if value == 0.0 && is_named { GUIDE } else { GRID },
                );
                self.text((at, foot + 14), &label, SMALL, HPos::Center, MUTED, i32::MAX);
            }
        }
        let most = graph.density.iter().map(|bin| bin[2]).fold(0.0, f64::max);
        for &[from, to, count] in graph.density.iter().filter(|bin| bin[2] > 0.0) {
            let height = (count / most * f64::from(DENSITY - 2)).ceil() as i32;
            self.rectangle(
                (x.at(from), foot - height),
                (x.at(to).max(x.at(from) + 3) - 1, foot),
                colour(Tone::Faint),
            );
        }
        for series in &graph.series {
            self.series(series, graph.shade.is_some(), (x, y), is_named);
        }
        self.axis_foot(&graph.x.label, x, foot)
    }

    fn legend(&mut self, graph: &Graph, top: i32) -> i32 {
        let named = graph
            .series
            .iter()
            .filter(|series| !series.name.is_empty())
            .map(|series| (series.name.clone(), series.style, colour(series.tone)));
        let shades = graph.shade.iter().flat_map(|name| {
            [
                (format!("{name}: low"), COOL),
                ("high".to_owned(), WARM),
                ("missing or a category".to_owned(), GUIDE),
            ]
        });
        let density = (!graph.density.is_empty()).then(|| {
            ("Where the cohort's patients are".to_owned(), Style::Bars, colour(Tone::Faint))
        });
        let (mut x, mut y) = (self.left, top + 9);
        for (name, style, colour) in
            named.chain(shades.map(|(name, colour)| (name, Style::Markers, colour))).chain(density)
        {
            if x > self.left && x + 22 + self.width(&name, SMALL) > self.right {
                (x, y) = (self.left, y + LINE + 2);
            }
            match style {
                Style::Line | Style::Dashed => {
                    self.line(vec![(x, y), (x + 16, y)], style, 2, colour)
                }
                Style::Bars => self.rectangle((x + 2, y - 5), (x + 14, y + 5), colour),
                Style::Dots | Style::Markers => {
                    self.marks.push(Mark::Dot { at: (x + 8, y), radius: 4, colour })
                }
            }
            x += 22
                + self.text((x + 22, y), &name, SMALL, HPos::Left, MUTED, self.right - x - 22)
                + GAP;
        }
        if x > self.left { y + 14 } else { top }
    }

    fn series(
        &mut self,
        Series { style, tone, points, .. }: &Series,
        is_shaded: bool,
        (x, y): (Track, Track),
        is_named: bool,
    ) {
        let (pixel, is_drawn) = (
            |point: &Point| (x.at(point.x), y.at(point.y)),
            |point: &Point| !(point.x + point.y).is_nan(),
        );
        if matches!(style, Style::Line | Style::Dashed) {
            for run in points.split(|point| !is_drawn(point)) {
                let mut corners: Vec<_> = run.iter().map(pixel).collect();
                corners.dedup();
                self.line(
                    corners,
                    *style,
                    if *tone == Tone::Faint { 1 } else { 2 },
                    if *tone == Tone::Faint && *style == Style::Dashed {
                        GUIDE
                    } else {
                        colour(*tone)
                    },
                );
            }
        }
        for point in points.iter().filter(|point| is_drawn(point)) {
            let (at, own) = (pixel(point), colour(*tone));
            match style {
                Style::Dots if is_shaded => self.marks.push(Mark::Dot {
                    at,
                    radius: 2,
                    colour: point.shade.map_or(GUIDE, |shade| blend(COOL, WARM, shade)),
                }),
                Style::Dots => self.marks.push(Mark::Dot { at, radius: 2, colour: own }),
                Style::Markers => {
                    self.marks.extend([(6, WHITE), (5, own)].map(|(radius, colour)| Mark::Dot {
                        at,
                        radius,
                        colour,
                    }))
                }
                Style::Bars => self.rectangle(
                    (x.at(0.0).min(at.0), at.1 - 8),
                    (x.at(0.0).max(at.0) + 1, at.1 + 8),
                    own,
                ),
                Style::Line | Style::Dashed => {}
            }
            let ink = if *style == Style::Bars { super::INK } else { own };
            match point.span.filter(|span| span.iter().all(|end| end.is_finite())) {
                Some([low, high]) if is_named => {
                    self.rectangle((x.at(low), at.1 - 1), (x.at(high) + 1, at.1 + 1), ink)
                }
                Some([low, high]) => {
                    self.rectangle((at.0 - 1, y.at(high)), (at.0 + 1, y.at(low)), ink)
                }
                None => {}
            }
            if *style == Style::Bars {
                self.band(at.1 - ROW / 2, ROW, &point.tooltip);
            } else if !point.tooltip.is_empty() {
                self.regions.push(Region {
                    left: at.0 - 8,
                    top: at.1 - 8,
                    width: 16,
                    height: 16,
                    tooltip: point.tooltip.clone(),
                    patient: point.patient,
                });
            }
        }
    }

    fn line(&mut self, points: Vec<(i32, i32)>, style: Style, width: u32, colour: RGBColor) {
        if style == Style::Line {
            return self.marks.push(Mark::Line { points, width, colour });
        }
        let mut travelled = 0.0;
        for (from, to) in points.iter().zip(points.iter().skip(1)) {
            let (dx, dy) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
            let length = dx.hypot(dy);
            let at = |along: f64| {
                let share = ((along - travelled) / length).clamp(0.0, 1.0);
                (from.0 + (share * dx).round() as i32, from.1 + (share * dy).round() as i32)
            };
            for dash in
                (travelled / (2.0 * DASH)) as i32..=((travelled + length) / (2.0 * DASH)) as i32
            {
                let start = f64::from(dash) * 2.0 * DASH;
                self.marks.push(Mark::Line {
                    points: vec![at(start), at(start + DASH)],
                    width,
                    colour,
                });
            }
            travelled += length;
        }
    }
}
