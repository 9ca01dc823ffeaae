//! A table gives the same signal however it is laid out.

use bedside_recording::{Error, Signal};

const ROWS: usize = 30;

fn read(lines: &[String], is_turned: bool) -> Result<Signal, Error> {
    let cells: Vec<Vec<&str>> = lines.iter().map(|line| line.split(';').collect()).collect();
    let cell = |row: usize, column: usize| cells[row].get(column).copied().unwrap_or_default();
    if is_turned {
        Signal::from_cells(cells[0].len(), cells.len(), &|row, column| cell(column, row))
    } else {
        Signal::from_cells(cells.len(), cells[0].len(), &cell)
    }
}

fn value(row: usize, lead: usize) -> f32 {
    ((row * row * (lead + 2)) % 17) as f32 / 8.0 - 1.0
}

fn table(headings: &[&str], first: fn(usize) -> String) -> Vec<String> {
    let line = |row| format!("{}{};{};{}", first(row), value(row, 0), value(row, 1), value(row, 2));
    headings.iter().map(|&line| line.into()).chain((0..ROWS).map(line)).collect()
}

#[test]
fn every_layout_gives_the_same_samples() {
    let none = |_| String::new();
    let seconds = |row| format!("{:.3};", row as f64 / 250.0);
    let count = |row| format!("{row};");
    let clock = |row| format!("'1:00.{:03}';", row * 4);
    let dated = |row| match row * 4 {
        early @ ..20 => format!("2024-03-01 23:59:59.{}+01:00;", 980 + early),
        late => format!("2024-03-02T00:00:00.{:03}+01:00;", late - 20),
    };
    let (mv, hz) = (Some("mV"), Some(250.0));
    for (lines, name, unit, hz) in [
        (table(&[], none), "", None, None),
        (table(&[], seconds), "", None, hz),
        (table(&["0;1;2"], none), "", None, None),
        (table(&[";0;1;2"], count), "", None, None),
        (table(&["\u{feff}I; II ;III;"], none), "I", None, None),
        (table(&["# I_mV;II_mV;III_mV"], none), "I", mv, None),
        (table(&["'sample #';'I';'II';'III'"], count), "I", None, None),
        (table(&["time;I;II;III"], count), "I", None, None),
        (table(&["Time;I (mV);II [mV];III (mV)"], seconds), "I", mv, hz),
        (table(&["time_ms;I;II;III"], |row| format!("{};", row * 4)), "I", None, hz),
        (table(&["timestamp;I;II;III"], dated), "I", None, hz),
        (table(&["'Elapsed time';I;II;III", "'hh:mm:ss.mmm';mV;mV;mV"], clock), "I", mv, hz),
    ] {
        let commas: Vec<_> = (lines.iter())
            .map(|it| if it.contains("mmm") { it.clone() } else { it.replace('.', ",") })
            .collect();
        for signal in [read(&lines, false), read(&lines, true), read(&commas, false)] {
            let channels = signal.unwrap().channels;
            let first = (channels[0].name.as_str(), channels[0].unit.as_deref(), channels[0].hz);
            assert_eq!((channels.len(), first), (3, (name, unit, hz)), "{}", lines[0]);
            for (lead, channel) in channels.iter().enumerate() {
                assert!(channel.samples.iter().copied().eq((0..ROWS).map(|row| value(row, lead))));
            }
        }
    }
}

#[test]
fn a_bad_cell_or_a_skipped_row_is_pointed_at() {
    let mut lines = table(&["t;I;II;III"], |row| format!("{};", row as f64 / 100.0));
    lines[3] = "0.02;NA;;1".into();
    assert!(read(&lines, false).unwrap().channels[1].samples[2].is_nan());
    lines[3] = "0.02;1;off;1".into();
    assert_eq!(read(&lines, false), Err(Error::NotANumber { row: 4, column: 3 }));
    assert_eq!(read(&lines, true), Err(Error::NotANumber { row: 3, column: 4 }));
    lines.remove(3);
    assert_eq!(read(&lines, false), Err(Error::UnevenTimes { row: 4 }));
}

#[test]
fn titles_and_a_column_of_labels_are_skipped() {
    let plain = read(&table(&["I;II;III"], |_| String::new()), false);
    let titled =
        table(&["Resting ECG;;", "Name;Zzyzx", "Gain;10", "", "I;II;III"], |_| String::new());
    assert_eq!(read(&titled, false), plain);
    let labelled = table(&["label;I;II;III"], |row| ["beat;", ";", ";"][row % 3].into());
    assert_eq!(read(&labelled, false), plain);
    let unnamed = table(&["Name;;", "Zzyzx"], |_| String::new());
    assert!(read(&unnamed, false).unwrap().is_unnamed());

    let mut spoilt = table(&["I;II;III"], |_| String::new());
    spoilt[1] = "off;1;2".into();
    assert_eq!(read(&spoilt, false), Err(Error::NotANumber { row: 2, column: 1 }));
}

#[test]
fn a_header_that_skips_the_rows_names_heads_the_other_columns() {
    let plain = read(&table(&["I;II;III"], |_| String::new()), false);
    let uneven = |heading, first| {
        let lines = table(&[heading], first);
        let cells: Vec<Vec<_>> = lines.iter().map(|line| line.split(';').collect()).collect();
        let cell = |row: usize, column: usize| cells[row].get(column).copied().unwrap_or_default();
        Signal::from_cells(cells.len(), cells[1].len(), &cell)
    };
    assert_eq!(uneven("I;II;III", |row| format!("\"{}\";", row + 1)), plain);
    assert_eq!(uneven("I;II;III", |row| format!("row{row};")), plain);
    assert!(uneven("I;II;III", |_| ";".into()).is_ok());
    let timed = uneven("time;I;II;III", |row| format!("{row};{};", row as f64 / 100.0)).unwrap();
    assert_eq!(
        (timed.channels[0].hz, &timed.channels[0].samples),
        (Some(100.0), &plain.unwrap().channels[0].samples)
    );
}

#[test]
fn a_watch_gives_its_rate_lead_and_unit_in_notes_and_the_rest_is_dropped() {
    let watch = |notes: &[&str]| {
        let samples = (0..200).map(|row| value(row, 0).to_string());
        let lines: Vec<_> = notes.iter().map(|&line| line.to_owned()).chain(samples).collect();
        let [channel] = read(&lines, false).unwrap().channels.try_into().unwrap();
        assert!(channel.samples.iter().copied().eq((0..200).map(|row| value(row, 0))));
        (channel.name, channel.unit, channel.hz)
    };
    let notes = ["Name;Zzyzx", "Version;1.90", "Sample Rate;512 hertz", "Lead;Lead I", "Unit;µV"];
    assert_eq!(watch(&notes), ("I".into(), Some("µV".into()), Some(512.0)));
    assert_eq!(watch(&["Zzyzx;Zzyzx"]), (String::new(), None, None));
}

#[test]
fn vital_signs_are_timed_by_their_hours_or_dates() {
    let hz = |heading: &str, first: fn(usize) -> String| {
        read(&table(&[heading], first), false).unwrap().channels[0].hz
    };
    let count = |row| format!("{row};");
    let (hourly, daily) = (Some(1.0 / 3600.0), Some(1.0 / 86_400.0));
    assert_eq!(hz("hour;HR;Temp;SBP", count), hourly);
    assert_eq!(hz("time (h);HR;Temp;SBP", count), hourly);
    assert_eq!(hz("Day;HR;Temp;SBP", count), daily);
    assert_eq!(hz("HR;RR;Temp;SBP", count), None);
    assert_eq!(hz("hour;HR;Temp;SBP", |row| format!("{};", row % 24)), None);
    let leap = |row| match row {
        ..24 => format!("2024-02-29 {row:02}:00:00;"),
        _ => format!("2024-03-01 {:02}:00:00;", row - 24),
    };
    let new_year = |row| match row {
        ..24 => format!("2023-12-31 {row:02}:00;"),
        _ => format!("2024-01-01 {:02}:00;", row - 24),
    };
    assert_eq!(hz("time;HR;Temp;SBP", leap), hourly);
    assert_eq!(hz("time;HR;Temp;SBP", new_year), hourly);
}
