//! A file that is split once, with its numbers read on the way, reads as it does cell by cell.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::sheet::Sheet;
use super::*;
use crate::records::notation::Reading as Read;
use crate::schema::{Doubt, Feature, Kind, Output, Quantity};
use crate::stats::{Random, seeded};

#[rustfmt::skip]
const ODD_CELLS: [&str; 56] = [
    "", "", " ", "NA", "-", "+", "0", "1", "-0", "007", "1.", ".5", "+2", " 3", "4 ", "999", "-9", "1,200",
    "1.200", "1,5", "2.5", "1.234,5", "1e3", "1E-2", "1e", "1e999", "4e38", "1,5e2", "--1", "−1", "inf",
    "yes", "No", "H", "M", "F", "m", "low", "high", "Low ", "Total", "Mean", "5 mg/dL", "<2", "５", "µ",
    "\"2.5\"", "\"1,5\"", "\"low\"", "\"\"", "\"a\"\"b\"", "\"a\r\nb\"", "5\"", " \"low\"", "\"a\"b", "\"open",
];
/// The last of those leave the text to the plain reader.
const UNTIDY_CELLS: usize = 3;

fn schema() -> Rc<Schema> {
    let category = |labels: &[&str]| Kind::Category {
        categories: labels.iter().map(|&label| label.to_owned()).collect(),
    };
    let mut features = vec![
        Feature::new("plain", Kind::Number),
        Feature {
            marker: Some(-9.0),
            domain: Some([0.0, 500.0]),
            pole: Some(0.0),
            required: true,
            ..Feature::new("bounded", Kind::Number)
        },
        Feature::new("carded", Kind::Number),
        Feature::new("flag", Kind::Flag),
        Feature::new("code", Kind::Code { codes: Some(vec![0.0, 1.0, 7.0]) }),
        Feature::new("sex", category(&["F", "M"])),
        Feature {
            doubt: Some(Doubt::Unlisted { code: 2 }),
            ..Feature::new("grade", category(&["low", "1", Doubt::REST]))
        },
    ];
    features[2].card.unit = Some("mg/dL".to_owned());
    features[2].card.possible = Some([-1.0, 5000.0]);
    features[2].card.missing_codes = vec![999.0];
    features[3].card.yes_or_no = true;
    Rc::new(Schema::new(features, vec![Output::new("y", Quantity::Value)], true).unwrap())
}

fn table(random: &mut Random) -> String {
    let separator = *[",", ";", "\t"].choose(random).unwrap();
    let mark = if separator == "," { "." } else { *[".", ","].choose(random).unwrap() };
    let carded = *["carded", "carded (mg/dL)", "carded (g/L)"].choose(random).unwrap();
    let last = *["outcome", "id", "plain_unit", "comment"].choose(random).unwrap();
    let oddness = *[0.0, 0.03, 0.4].choose(random).unwrap();
    let odd = &ODD_CELLS[..ODD_CELLS.len() - UNTIDY_CELLS * usize::from(random.random_bool(0.9))];
    let most_decimals = *[0, 3, 20].choose(random).unwrap();
    let mut text =
        ["plain", "bounded", carded, "flag", "code", "sex", "grade", last].join(separator);
    for _ in 0..random.random_range(1..30) {
        text += *["\n", "\n", "\r\n", "\r", "\n\n"].choose(random).unwrap();
        let width = if random.random_bool(oddness / 4.0) { random.random_range(1..10) } else { 8 };
        let cell = |column: usize| match column {
            _ if random.random_bool(oddness) => (*odd.choose(random).unwrap()).to_owned(),
            3 | 4 => random.random_range(0..2).to_string(),
            5 => (*["F", "M"].choose(random).unwrap()).to_owned(),
            6 => (*["low", "1", "2"].choose(random).unwrap()).to_owned(),
            7 if last == "plain_unit" || last == "comment" => String::new(),
            _ => {
                let value = random.random_range(-0.1..1.0) * 10f64.powi(random.random_range(0..4));
                format!("{value:.*}", random.random_range(0..=most_decimals)).replace('.', mark)
            }
        };
        text += &(0..width).map(cell).collect::<Vec<_>>().join(separator);
    }
    text + *["", "\n", "\r\n"].choose(random).unwrap()
}

fn told(read: Result<Records>) -> String {
    let Ok(own) = read else { return format!("{:?}", read.err()) };
    let extras: Vec<_> = own.extras.iter().map(|own| (&own.cells, own.notation)).collect();
    format!(
        "{:?}",
        (own.to_vec(), Vec::from_iter(&own.has_unit), &own.origins, &own.findings, extras)
    )
}

#[test]
fn a_split_file_gives_the_same_records_each_time_that_it_is_read() {
    let schema = schema();
    let mut random = seeded(0);
    for _ in 0..600 {
        let text = table(&mut random);
        let parsed = Parsed::default();
        for unchecked in [false, true] {
            let options = RecordOptions { unchecked, ..RecordOptions::default() };
            let [quick, plain] = [&parsed, &Parsed::plainly(&text)]
                .map(|parsed| told(read(&schema, text.as_bytes(), parsed, &options)));
            assert_eq!(quick, plain, "{text:?}");
        }
    }
}

#[test]
fn any_text_is_split_as_the_csv_crate_splits_it_and_its_numbers_are_read_alike() {
    #[rustfmt::skip]
    let pieces = [
        ",", ",", ";", ";", "\n", "\r", "\"", "\"\"", " ", ".", "-", "e", "0", "1", "37", "90071992", "é", "\u{feff}",
    ];
    let rows = |sheet: &Sheet| {
        let mut rows = Vec::new();
        let visited = sheet.each_row(0, |row| {
            for shown in ["0.5", "0,5"] {
                let mut notation = sheet.notation;
                notation.observe(shown);
                for (column, cell) in row.cells.iter().enumerate() {
                    let Some(number) = row.cells.numbers(notation).get(column) else { continue };
                    let (plain, quick) = (notation.read(cell), Read::Number(number));
                    assert_eq!(format!("{plain:?}"), format!("{quick:?}"), "{cell}");
                }
            }
            rows.push((row.line, row.cells.iter().map(str::to_owned).collect::<Vec<_>>()));
            Ok(())
        });
        visited.ok().map(|()| rows)
    };
    let mut random = seeded(0);
    for _ in 0..3000 {
        let length = random.random_range(0..14);
        let text: String = (0..length).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        for sheet in Sheet::under_each_separator(&text).into_iter().take(2) {
            assert_eq!(rows(&sheet), rows(&sheet.without_grid()), "{text:?}");
        }
    }
}

#[test]
fn a_kept_reading_of_json_serves_only_the_same_features_and_options() {
    let parsed = Parsed::default();
    let value = |schema: &Rc<Schema>, options: &RecordOptions| {
        let text = br#"{"plain": 1, "bounded": 2, "carded": 9000}"#;
        let records = read(schema, text, &parsed, options).unwrap();
        assert!(Rc::ptr_eq(&records.schema, schema));
        records.value(0, 2)
    };
    let (mut schema, options) = (schema(), RecordOptions::default());
    assert!(value(&schema, &options).is_nan());
    Rc::make_mut(&mut schema).about.title = Some("Another".to_owned());
    assert!(parsed.reading(&schema, &options).is_some() && value(&schema, &options).is_nan());
    assert_eq!(value(&schema, &RecordOptions { unchecked: true, ..options.clone() }), 9000.0);
    Rc::make_mut(&mut schema).features[2].card.possible = None;
    assert_eq!(value(&schema, &options), 9000.0);
}
