//! A nomogram: named lines, one above another, on one width.

use super::style::{GAP, GRID, GUIDE, INK, Pen, SMALL};
use super::{Sketch, Track};
use crate::order::Order;
use crate::plot::{Notch, Rule, Spacing};

const LINE: i32 = 15;
const NOTCH: i32 = 5;
/// Between two labels.
const CLEARANCE: i32 = 7;
const LABEL: Pen = Pen::centred(SMALL, INK);

/// A notch's label, and where it would stand.
struct Label {
    lines: Vec<String>,
    pixel: i32,
    centre: i32,
    half: i32,
    rank: u8,
}

impl Label {
    fn clears(&self, other: &Self) -> bool {
        (self.centre - other.centre).abs() >= self.half + other.half + CLEARANCE
    }
}

impl Sketch<'_> {
    pub(super) fn rules(&mut self, rules: &[Rule], mut top: i32) -> i32 {
        let names: Vec<_> = rules.iter().map(|rule| rule.name.to_string()).collect();
        let names_width = self.names_width(&names).min(self.room() * 3 / 10);
        let start = self.left + names_width + GAP;
        let track = Track { low: 0.0, high: 1.0, from: start + GAP, to: self.right - GAP };
        for (rule, name) in rules.iter().zip(&names) {
            if rule.is_apart {
                self.rectangle((self.left, top + 4), (self.right, top + 5), GRID);
                top += GAP;
            }
            let name = self.lines(name, SMALL, names_width);
            let labels = rule.notches.iter().map(|notch| self.label(notch, track, start)).collect();
            let tiers = tiers(labels, rule.spacing);
            let above: i32 = tiers.iter().skip(1).step_by(2).map(|tier| height(tier)).sum();
            let half_name = LINE * name.len() as i32 / 2;
            let y = top + (above + NOTCH).max(half_name);
            for (line, text) in (0..).zip(&name) {
                let middle = y - half_name + LINE * line + LINE / 2;
                self.text((self.left, middle), text, Pen::left(SMALL, INK));
            }
            self.notches(rule, track, y);
            top = self.tiers(&tiers, y).max(y + half_name) + 10;
        }
        top
    }

    /// It stays between `start` and the margin.
    fn label(&self, notch: &Notch, track: Track, start: i32) -> Label {
        let room = (self.right - start) / 2;
        let lines = self.lines(&notch.label.to_string(), SMALL, room);
        let half = lines.iter().map(|line| self.width(line, SMALL) / 2 + 1).max().unwrap_or(0);
        let pixel = track.at(notch.at);
        let centre = pixel.min(self.right - half).max(start - GAP / 2 + half);
        Label { lines, pixel, centre, half, rank: notch.rank }
    }

    /// The line, with the short notches of a scale.
    fn notches(&mut self, rule: &Rule, track: Track, y: i32) {
        let pixels: Vec<_> = rule.notches.iter().map(|notch| track.at(notch.at)).collect();
        let Some((&low, &high)) = pixels.iter().min().zip(pixels.iter().max()) else { return };
        self.rectangle((low, y), (high + 1, y + 1), INK);
        // Between uneven marks, one with no label could not be read.
        if rule.spacing == Spacing::Scale
            && pixels.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= 3)
        {
            for pixel in pixels {
                self.rectangle((pixel, y), (pixel + 1, y + NOTCH - 2), INK);
            }
        }
    }

    /// Below and above the line at `y`, by turns. Returns the height below them.
    fn tiers(&mut self, tiers: &[Vec<Label>], y: i32) -> i32 {
        let mut reach = [NOTCH + 1; 2];
        for (place, tier) in tiers.iter().enumerate() {
            let is_above = place % 2 == 1;
            let near = reach[place % 2];
            let colour = if place < 2 { INK } else { GUIDE };
            for label in tier {
                let [from, to] = if is_above { [y - near + 1, y] } else { [y, y + near] };
                self.rectangle((label.pixel, from), (label.pixel + 1, to), colour);
                let first = if is_above {
                    y - near - LINE * label.lines.len() as i32 + 1
                } else {
                    y + near
                };
                for (line, text) in (0..).zip(&label.lines) {
                    self.text((label.centre, first + LINE * line + LINE / 2 + 1), text, LABEL);
                }
            }
            reach[place % 2] += height(tier);
        }
        y + reach[0]
    }
}

fn height(tier: &[Label]) -> i32 {
    LINE * tier.iter().map(|label| label.lines.len()).max().unwrap_or(0) as i32
}

/// The labels that are drawn, on lines in which none overlap. The ends of a scale are always drawn.
fn tiers(mut labels: Vec<Label>, spacing: Spacing) -> Vec<Vec<Label>> {
    if spacing == Spacing::Scale {
        let widest = 2 * labels.iter().map(|label| label.half).max().unwrap_or(0);
        let has_room = |place: usize| {
            let own = &labels[place];
            let is_peer = |other: &&Label| (1..=own.rank).contains(&other.rank);
            let neighbours =
                [labels[..place].iter().rfind(is_peer), labels[place + 1..].iter().find(is_peer)];
            own.rank == 0
                || neighbours
                    .into_iter()
                    .flatten()
                    .all(|other| (own.pixel - other.pixel).abs() >= widest + CLEARANCE)
        };
        let mut kept = (0..labels.len()).map(has_room).collect::<Vec<_>>().into_iter();
        labels.retain(|_| kept.next() == Some(true));
    }
    labels.order_by_key(|label| label.rank);
    let mut tiers: Vec<Vec<Label>> = Vec::new();
    for label in labels {
        let is_optional = label.rank > 0;
        let open = tiers.iter().position(|tier| tier.iter().all(|other| label.clears(other)));
        match open {
            Some(place) if place == 0 || !is_optional => tiers[place].push(label),
            None if !is_optional => tiers.push(vec![label]),
            _ => {}
        }
    }
    tiers
}
