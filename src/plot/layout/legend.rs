//! What a graph's lines, dots and shades stand for.

use plotters::style::RGBColor;

use super::Sketch;
use super::style::{COOL, FAINT, GAP, GUIDE, NOTE, SMALL, WARM, colour};
use crate::plot::{Graph, Style};
use crate::words::{Text, say};

const LINE: i32 = 18;
/// The room for an entry's sample, before its name.
const SAMPLE: i32 = 22;

struct Entry {
    name: Text,
    style: Style,
    colour: RGBColor,
}

impl Sketch<'_> {
    pub(super) fn legend(&mut self, graph: &Graph, top: i32) -> i32 {
        let mut x = self.left;
        let mut y = top + 9;
        for Entry { name, style, colour } in entries(graph) {
            let name = name.to_string();
            if x > self.left && x + SAMPLE + self.width(&name, SMALL) > self.right {
                x = self.left;
                y += LINE;
            }
            match style {
                Style::Line | Style::Dashed | Style::Banded => {
                    self.line(vec![(x, y), (x + 16, y)], style, 2, colour)
                }
                Style::Bars => self.rectangle((x + 2, y - 5), (x + 14, y + 5), colour),
                Style::Dots | Style::Markers => self.dot((x + 8, y), 4, colour),
            }
            x += SAMPLE;
            x += self.text_within((x, y), &name, NOTE, self.right - x) + GAP;
        }
        if x > self.left { y + 14 } else { top }
    }
}

fn entries(graph: &Graph) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |name, style, colour| entries.push(Entry { name, style, colour });
    for series in graph.series.iter().filter(|series| !series.name.is_empty()) {
        add(series.name.clone(), series.style, colour(series.tone));
    }
    if let Some(name) = &graph.shade {
        add(say!(plot_shade_low, name), Style::Markers, COOL);
        add(say!(plot_shade_high), Style::Markers, WARM);
        add(say!(plot_shade_none), Style::Markers, GUIDE);
    }
    if !graph.density.is_empty() {
        add(say!(plot_density), Style::Bars, FAINT);
    }
    entries
}
