//! Signals in CSV files, as spreadsheets and devices write them.

use super::*;
use crate::records::raw_cells;

/// `row` is given the milliseconds, and each lead's microvolts.
fn table(heading: &str, row: &dyn Fn(usize, i16, i16) -> String) -> String {
    let [first, second] = leads(0, SAMPLES);
    let rows = (0..SAMPLES).map(|at| row(20 * at, first[at], second[at]) + "\n");
    format!("{heading}\n{}", rows.collect::<String>())
}

fn with_table(bytes: impl Into<Vec<u8>>) -> Workspace {
    opened("one.onnx", json!({}), vec![("ecg.csv".to_owned(), bytes.into())])
}

#[test]
fn a_title_does_not_hide_the_separator() {
    let heading = "Name: Roe, Jane\nWard 3\ntime (ms);I (uV);II (uV)";
    let table = table(heading, &|time, a, b| format!("{time};{a},0;{b},0"));
    assert_gives(&with_table(table), risk(score_at(0)));
}

#[test]
fn a_mark_for_thousands_is_never_taken_for_decimals() {
    let rows = raw_cells(b"I,II\n\"1,200\",0.5\n\"-2,000.5\",3\n").unwrap();
    assert_eq!(rows[1..], [["1200", "0.5"], ["-2000.5", "3"]]);
    assert_eq!(raw_cells(b"I;II\n1.200;0,5\n").unwrap()[1], ["1200", "0.5"]);

    let mut workspace = with_table(table("I,II", &|_, a, b| format!("{a},{b}")));
    let doubtful = table("I,II", &|time, a, _| format!("{a},\"1,{:03}\"", time % 1000));
    let refusal = workspace.open_files(Slot::Record, text("ecg.csv", &doubtful)).unwrap_err();
    assert!(refusal.to_string().contains("decimals or thousands"), "{refusal}");
}

#[test]
fn one_column_of_decimal_commas_is_not_two_channels() {
    let last = |text: String| raw_cells(text.as_bytes()).unwrap().pop().unwrap();
    assert_eq!(last(table("II", &|time, _, _| format!("7,{time:04}"))), ["7.3980"]);
    assert_eq!(last(table("Unit,uV", &|time, _, _| format!("-7,{time:04}"))), ["-7.3980"]);
    assert_eq!(last(table("I,II", &|time, _, _| format!("-7,{time}"))), ["-7", "3980"]);
    assert_eq!(last(table("label,file", &|time, _, _| format!("1,{time:04}"))), ["1", "3980"]);
}

#[test]
fn microvolts_are_read_in_windows_own_encoding() {
    let table = table("Zeit [ms];I [?V];II [?V]", &|time, a, b| format!("{time};{a};{b}"));
    let bytes: Vec<_> = table.bytes().map(|own| if own == b'?' { 0xb5 } else { own }).collect();
    assert_gives(&with_table(bytes), risk(score_at(0)));
}
