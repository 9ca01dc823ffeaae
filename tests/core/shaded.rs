//! Traces and pictures, measured on the marks that are drawn.

use super::plot::{assert_legible, measure};
use crate::plot::*;
use crate::words::Text;

const HZ: f64 = 500.0;
const LEADS: [&str; 12] =
    ["I", "II", "III", "aVR", "aVL", "aVF", "V1", "V2", "V3", "V4", "V5", "V6"];

fn chart(drawing: Drawing) -> Chart {
    let blank = Text::default;
    Chart { title: blank(), summary: blank(), caption: blank(), table: Table::default(), drawing }
}

fn key() -> ShadeKey {
    let named = |tone, name| (tone, Text::verbatim(name));
    ShadeKey {
        positive: named(Tone::Warm, "Raises risk"),
        negative: Some(named(Tone::Cool, "Lowers risk")),
        is_marks: false,
    }
}

/// `value` takes the lane and the time.
fn trace(sheet: Sheet, lanes: usize, seconds: f64, value: impl Fn(usize, f64) -> f32) -> Trace {
    let lane = |index: usize| Lane {
        name: Text::verbatim(LEADS[index]),
        unit: Text::verbatim("mV"),
        samples: (0..(seconds * HZ) as usize).map(|at| value(index, at as f64 / HZ)).collect(),
        shades: vec![0.0; (seconds / 0.04) as usize],
        tooltips: Vec::new(),
    };
    let (lanes, stretches, key) = ((0..lanes).map(lane).collect(), Vec::new(), Some(key()));
    Trace {
        sheet,
        hz: HZ,
        start: 0.0,
        lanes,
        shade_seconds: 0.04,
        stretches,
        key,
        is_shaded: true,
        page: 0,
    }
}

fn of_trace(trace: Trace) -> Chart {
    chart(Drawing::Trace(Box::new(trace)))
}

fn picture() -> Picture {
    Picture {
        size: [4, 2],
        levels: (0..8).map(|step| step * (u16::MAX / 7)).collect(),
        range: [0.0, 700.0],
        window: GreyWindow { level: 350.0, width: 700.0 },
        is_inverted: false,
        crop: [0.25, 0.0, 0.75, 1.0],
        overlay: Some(Overlay {
            size: [2, 1],
            shades: vec![1.0, -1.0],
            key: key(),
            blocks: None,
            is_in_blocks: false,
        }),
        is_shaded: false,
        tooltips: Vec::new(),
    }
}

fn lines(figure: &Figure, colour: Colour) -> impl Iterator<Item = (&[Place], f64)> {
    figure.marks.iter().filter_map(move |mark| match mark {
        Mark::Line { points, stroke } if stroke.colour == colour => {
            Some((&points[..], stroke.width))
        }
        _ => None,
    })
}

fn waves(figure: &Figure) -> Vec<&[Place]> {
    lines(figure, Colour::Ink).filter(|it| it.1 > 1.0).map(|it| it.0).collect()
}

/// Between the paper's fine rules: across, and down.
fn small_square(figure: &Figure) -> [f64; 2] {
    let rules: Vec<_> = lines(figure, Colour::SmallSquare).map(|it| it.0).collect();
    let level: Vec<_> = rules.iter().filter(|rule| rule[0].1 == rule[1].1).collect();
    [rules[1][0].0 - rules[0][0].0, level[1][0].1 - level[0][0].1]
}

/// Where the top of the only pulse starts, how long it is, and how high.
fn pulse(wave: &[Place]) -> Option<[f64; 3]> {
    let [top, base] = crate::stats::extent(wave.iter().map(|point| point.1));
    let [from, to] =
        crate::stats::extent(wave.iter().filter(|it| it.1 < top + 1e-6).map(|it| it.0));
    (base > top + 1.0).then_some([from, to - from, base - top])
}

fn rasters(figure: &Figure) -> Vec<&Raster> {
    figure
        .marks
        .iter()
        .filter_map(|mark| if let Mark::Raster(own) = mark { Some(own) } else { None })
        .collect()
}

#[test]
fn a_millivolt_for_a_fifth_of_a_second_is_ten_squares_by_five_at_any_width() {
    // Each lead has its pulse one second into the quarter that the grid shows of it.
    let value = |lead: usize, time: f64| {
        f32::from((1.0..=1.2001).contains(&(time - 2.5 * (lead / 3) as f64)))
    };
    let chart = of_trace(trace(Sheet::TwelveLeads, 12, 10.0, value));
    for width in [300, 358, 700, 1200] {
        let figure = chart.layout(width, &measure);
        let [across, down] = small_square(&figure);
        assert!((across - down).abs() < 1e-9 && across > 2.1, "{across} by {down} at {width}");
        let pulses: Vec<_> =
            waves(&figure).into_iter().filter_map(|wave| Some((wave[0].0, pulse(wave)?))).collect();
        assert_eq!(pulses.len(), 13, "twelve leads and the rhythm strip");
        for (start, [from, length, height]) in pulses {
            let squares = [from - start, length, height].map(|pixels| pixels / across);
            let is_near =
                squares.iter().zip([25.0, 5.0, 10.0]).all(|(own, due)| (own - due).abs() < 0.35);
            assert!(is_near, "{squares:?} at {width}");
        }
        let calibration = lines(&figure, Colour::Ink).find(|it| it.1 == 1.0).unwrap().0;
        let [_, length, height] = pulse(calibration).unwrap();
        assert!((length / across - 5.0).abs() < 1e-9 && (height / across - 10.0).abs() < 1e-9);
    }
}

#[test]
fn a_wide_enough_print_has_true_millimetres() {
    let print = Print { width: 280.0, ..Print::default() };
    let figure = of_trace(trace(Sheet::TwelveLeads, 12, 10.0, |_, _| 0.0)).printed(&print).unwrap();
    assert!((small_square(&figure)[0] * 280.0 / f64::from(figure.width) - 1.0).abs() < 1e-9);
}

#[test]
fn what_the_grid_leaves_out_is_on_another_page() {
    for (lead, time) in [(0, 9.0), (11, 0.5), (5, 10.1)] {
        let value = |lane, now: f64| f32::from(lane == lead && (time..time + 0.1).contains(&now));
        let chart = of_trace(trace(Sheet::TwelveLeads, 12, 10.24, value));
        let look = chart.look().unwrap();
        for width in [358, 800] {
            let pulses = |page| {
                let figure =
                    chart.clone().with_look(&Look { page, ..look.clone() }).layout(width, &measure);
                waves(&figure).into_iter().filter_map(pulse).count()
            };
            let counts: Vec<_> = (0..look.pages.len()).map(pulses).collect();
            assert_eq!(counts, if time < 10.0 { [0, 1, 0] } else { [0, 0, 1] });
        }
    }
}

#[test]
fn shading_lies_behind_its_own_moment_and_can_be_switched_off() {
    let mut own = trace(Sheet::TwelveLeads, 12, 10.0, |lead, time| {
        f32::from(lead == 7 && (6.0..6.04).contains(&time))
    });
    own.lanes[7].shades[150] = -1.0;
    let chart = of_trace(own);
    let first_shade = |figure: &Figure| {
        figure.marks.iter().find_map(|mark| match mark {
            Mark::Polygon { corners, colour, .. } => Some((corners.clone(), *colour)),
            _ => None,
        })
    };
    let figure = chart.layout(900, &measure);
    let (corners, colour) = first_shade(&figure).unwrap();
    let wave = waves(&figure).into_iter().find(|wave| pulse(wave).is_some()).unwrap();
    assert_eq!(colour, Colour::Cool);
    assert!((corners[0].0 - pulse(wave).unwrap()[0]).abs() < 0.5);
    assert!((corners[0].1..corners[2].1).contains(&wave[0].1));
    assert!(first_shade(&chart.with_look(&Look::default()).layout(900, &measure)).is_none());
}

#[test]
fn the_grid_says_when_it_hides_the_strongest_shading() {
    for (lane, is_hidden) in [(0, true), (1, false), (9, false)] {
        let mut own = trace(Sheet::TwelveLeads, 12, 10.0, |_, _| 0.0);
        own.lanes[lane].shades[225] = 1.0;
        let svg = of_trace(own).svg(&Print { width: 400.0, ..Print::default() }).unwrap();
        assert_eq!(svg.contains("it is in lead I, at 9.0 s"), is_hidden);
        assert_eq!(svg.contains("strongest"), is_hidden);
    }
}

#[test]
fn a_long_trace_has_few_points_and_keeps_one_samples_spike_and_its_gap() {
    let value = |_, time: f64| match time {
        100.0 => 5.0,
        300.0..301.0 => f32::NAN,
        _ => (time * 50.0).sin() as f32,
    };
    let figure = of_trace(trace(Sheet::Channels, 1, 600.0, value)).layout(600, &measure);
    let runs = waves(&figure);
    assert_eq!(runs.len(), 2);
    assert!(runs.concat().len() < 4000);
    let heights = |run: &[Place]| pulse(run).unwrap()[2];
    assert!((heights(runs[0]) / heights(runs[1]) - 3.0).abs() < 0.01);
}

#[test]
fn a_picture_is_untouched_until_its_window_or_overlay_is_set() {
    let chart = chart(Drawing::Picture(Box::new(picture())));
    let greys =
        |figure: &Figure| Vec::from_iter(rasters(figure)[0].rgba.iter().step_by(4).copied());
    let figure = chart.layout(402, &measure);
    assert_eq!(rasters(&figure).len(), 1);
    assert_eq!(greys(&figure), [0, 36, 73, 109, 146, 182, 219, 255]);

    let window = Some(GreyWindow { level: 250.0, width: 300.0 });
    let figure =
        chart.with_look(&Look { overlay: true, window, ..Look::default() }).layout(402, &measure);
    assert_eq!(greys(&figure), [0, 0, 85, 170, 255, 255, 255, 255]);
    let [whole, overlay, ..] = rasters(&figure)[..] else { panic!("no overlay") };
    assert_eq!((overlay.size, overlay.is_smooth), ([2, 1], false));
    assert_eq!([overlay.edges[0], overlay.edges[2]].map(|x| x - whole.edges[0]), [100.0, 300.0]);
}

#[test]
fn no_name_or_note_is_clipped_or_overlaps() {
    let sheets = [
        (Sheet::TwelveLeads, 12, 10.0),
        (Sheet::Leads, 2, 4.0),
        (Sheet::Beat, 12, 0.8),
        (Sheet::Channels, 3, 30.0),
    ];
    let drawn = |(sheet, lanes, seconds)| {
        of_trace(trace(sheet, lanes, seconds, |_, time| time.sin() as f32))
    };
    let mut charts = Vec::from(sheets.map(drawn));
    charts.push(chart(Drawing::Picture(Box::new(Picture { is_shaded: true, ..picture() }))));
    assert_legible(&charts);
}
