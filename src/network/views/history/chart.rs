//! Any values of a history's items, on its timeline.

use bedside_codes::{Clock, History, Item};

use super::own;
use crate::network::AboutCase;
use crate::network::views::items::Shading;
use crate::network::views::shares;
use crate::network::visits::visit_name;
use crate::plot::{
    Axis, Chart, Drawing, MeasureCourse, Share, Stop, TIMELINE_ROWS, Table, Timeline,
};
use crate::stats::{by_size, extent};
use crate::words::{Number, Text, say};

const MOST_MENTIONED: usize = 3;
/// Of a long history's digest.
const MOST_DIGESTED: usize = 10;
const MOST_COURSES: usize = 12;

struct Teller<'a> {
    about: &'a AboutCase,
    look: &'a Shading,
    largest: f64,
}

/// `values` has one for each item.
pub fn shaded(about: &AboutCase, values: &[f64], look: &Shading) -> Chart {
    let (history, window) = (own(&about.case), &about.case.windows[about.window]);
    let teller = Teller { about, look, largest: shares::largest(values) };
    let mut is_owner = vec![false; values.len()];
    for &owner in window.owners.iter().flatten() {
        if let Some(known) = is_owner.get_mut(owner as usize) {
            *known = true;
        }
    }
    let mut stops = Vec::new();
    let mut first = 0;
    for (place, visit) in history.visits.iter().enumerate() {
        let when = visit_name(history, place);
        let items = first..first + visit.count();
        let entry = |item: usize| {
            let name = window.items[item].name.clone();
            let figure =
                if is_owner[item] { teller.figure(values[item]) } else { say!(timeline_unread) };
            let label = say!(plot_label_and_detail, label = &name, detail = &when);
            let tooltip = say!(plot_branch, label, figure = &figure);
            Share { name, value: values[item], figure, tooltip, is_rest: false }
        };
        let entries = items.clone().map(entry).collect();
        first = items.end;
        stops.push(Stop { total: teller.sum(when.capitalised(), &values[items], false), entries });
    }

    let entries: Vec<_> = stops.iter().flat_map(|stop| &stop.entries).collect();
    let order = by_size(values);
    let largest = order.iter().take(MOST_MENTIONED).map(|&item| entries[item].tooltip.clone());
    let is_long = stops.len() + entries.len() > TIMELINE_ROWS;
    let kept = &order[..order.len().min(MOST_DIGESTED)];
    let (axis, axis_label) = match history.clock {
        Clock::Dates => (Axis::Dates, Text::default()),
        clock => (Axis::Linear, say!(timeline_axis, in_days = clock == Clock::Days)),
    };
    Chart {
        title: look.title.clone(),
        summary: say!(timeline_summary, count = stops.len(), largest = Text::semicolons(largest)),
        caption: Text::default(),
        table: table(&stops, look),
        drawing: Drawing::Timeline(Box::new(Timeline {
            digest: if is_long { teller.digest(&stops, kept) } else { Vec::new() },
            stops,
            times: history.visits.iter().map(|visit| visit.time).collect(),
            axis,
            axis_label,
            heading: say!(timeline_totals, measure = &look.measure),
            courses: courses(history, about, values),
            key: look.key(about),
            page: 0,
        })),
    }
}

impl Teller<'_> {
    fn figure(&self, value: f64) -> Text {
        self.look.figure(value, self.largest, self.about)
    }

    fn sum(&self, name: Text, values: &[f64], is_rest: bool) -> Share {
        let value = values.iter().sum();
        let figure = self.figure(value);
        let tooltip = say!(plot_branch, label = &name, figure = &figure);
        Share { name, value, figure, tooltip, is_rest }
    }

    /// The `kept` items at their visits. All else is summed, so that the rows still add up.
    fn digest(&self, stops: &[Stop], kept: &[usize]) -> Vec<Stop> {
        let mut digest = Vec::new();
        let mut skipped = Vec::new();
        let mut items = 0..;
        for stop in stops {
            let (mut entries, mut rest) = (Vec::new(), Vec::new());
            for (entry, item) in stop.entries.iter().zip(&mut items) {
                if kept.contains(&item) {
                    entries.push(entry.clone())
                } else {
                    rest.push(entry.value)
                }
            }
            if entries.is_empty() {
                skipped.push(stop.total.value);
                continue;
            }
            if !rest.is_empty() {
                entries.push(self.sum(say!(timeline_other_items, count = rest.len()), &rest, true));
            }
            digest.extend(self.run(&std::mem::take(&mut skipped)));
            digest.push(Stop { total: stop.total.clone(), entries });
        }
        digest.extend(self.run(&skipped));
        digest
    }

    fn run(&self, totals: &[f64]) -> Option<Stop> {
        let name = say!(timeline_other_visits, count = totals.len());
        (!totals.is_empty())
            .then(|| Stop { total: self.sum(name, totals, true), entries: Vec::new() })
    }
}

fn table(stops: &[Stop], look: &Shading) -> Table {
    let mut rows = Vec::new();
    for Stop { total, entries } in stops {
        rows.push(vec![total.name.clone(), say!(timeline_whole_visit), total.figure.clone()]);
        rows.extend(
            entries.iter().map(|it| vec![total.name.clone(), it.name.clone(), it.figure.clone()]),
        );
    }
    Table::new([say!(timeline_visit), say!(timeline_item), look.measure.clone()], rows)
}

/// The measures that count most.
fn courses(history: &History, about: &AboutCase, values: &[f64]) -> Vec<MeasureCourse> {
    let named = &about.case.windows[about.window].items;
    let (mut measures, mut sizes, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for (place, item) in history.items().into_iter().enumerate() {
        let Item::Measure { visit, measure } = item else { continue };
        let at = measures.iter().position(|&known| known == measure).unwrap_or_else(|| {
            measures.push(measure);
            sizes.push(0.0);
            all.push((named[place].key.as_str(), Vec::new()));
            all.len() - 1
        });
        let own = &history.visits[visit];
        let among =
            own.measures.iter().position(|it| it.0 == measure).expect("it is the visit's item");
        all[at].1.push((visit, own.codes.len() + among, own.measures[among].1));
        sizes[at] += values[place].abs();
    }
    let course = |at: usize| {
        let (label, readings) = all[at].clone();
        let [low, high] = extent(readings.iter().map(|it| it.2)).map(|end| Number::rounded(end, 4));
        MeasureCourse { name: say!(timeline_course, label, low, high), readings }
    };
    by_size(&sizes).into_iter().take(MOST_COURSES).map(course).collect()
}
