//! Each format gives what its own library reads.

use bedside_recording::prepare::{ImageSteps, Levels, picture, stack};
use bedside_recording::{Error, Image, Recording};
use serde_json::{Value, json};

use crate::{Files, distance, files, fixture, open};

pub fn cases() -> Vec<(Files, Value)> {
    let cases: Vec<Value> = serde_json::from_slice(&fixture("recordings/expected.json")).unwrap();
    let load = |case: Value| {
        let names: Vec<_> = list(&case["files"]).iter().map(|it| it.as_str().unwrap()).collect();
        (files(&names), case)
    };
    cases.into_iter().map(load).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn numbers(value: &Value) -> Vec<f32> {
    list(value).iter().map(|it| it.as_f64().unwrap_or(f64::NAN) as f32).collect()
}

fn compare(found: &Recording, expected: &Value, tolerance: f32) -> Result<(), String> {
    let same = |found: Value, expected: &Value| {
        if found == *expected { Ok(()) } else { Err(format!("{found} is not {expected}")) }
    };
    let near = |found: &[f32], expected: &Value, tolerance: f32| {
        let off = distance(found, &numbers(expected));
        if off <= tolerance + 1e-6 { Ok(()) } else { Err(format!("{off} off")) }
    };
    match found {
        Recording::Prepared(array) => {
            same(json!(array.shape), &expected["shape"])?;
            near(&array.values, &expected["values"], 0.0)
        }
        Recording::Image(image) => {
            same(json!([image.height, image.width, image.channels]), &expected["image"])?;
            near(&image.values, &expected["values"], tolerance)?;
            let shown = &expected["shown"];
            if shown.is_null() { Ok(()) } else { near(&image.shown(), shown, tolerance / 255.0) }
        }
        Recording::Signal(signal) => {
            same(json!(signal.channels.len()), &json!(list(&expected["channels"]).len()))?;
            for (it, want) in signal.channels.iter().zip(list(&expected["channels"])) {
                let described = json!([want["name"], want["unit"], want["hz"]]);
                same(json!([it.name, it.unit, it.hz]), &described)?;
                near(&it.samples, &want["samples"], 0.0)?;
            }
            let found =
                signal.marks.iter().map(|it| json!([it.channel, it.start, it.end, it.label]));
            let mark = |it: &Value| json!([it[0], it[1].as_f64(), it[2].as_f64(), it[3]]);
            same(found.collect(), &list(&expected["marks"]).iter().map(mark).collect())
        }
    }
}

#[test]
fn every_format_gives_what_its_library_reads() {
    let mut failures = Vec::new();
    for (files, case) in cases() {
        let tolerance = case["tolerance"].as_f64().unwrap() as f32;
        let expected = list(&case["recordings"]);
        let outcome = open(&files).map_err(|it| it.to_string()).and_then(|found| {
            assert_eq!(found.len(), expected.len(), "{}", files[0].0);
            found.iter().zip(expected).try_for_each(|(a, b)| compare(&a.recording, b, tolerance))
        });
        failures.extend(outcome.err().map(|why| format!("{}: {why}", files[0].0)));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

fn refusal(files: &Files) -> Error {
    open(files).unwrap_err().error
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let edited = |names: &[&str], from: &str, to: &str| {
        let mut files = files(names);
        let at = files[0].1.windows(from.len()).position(|it| it == from.as_bytes()).unwrap();
        files[0].1.splice(at..at + from.len(), to.bytes());
        files
    };
    for (files, name) in [
        (files(&["refused-pickle.npy"]), "pickled"),
        (files(&["refused-cmyk.jpg"]), "CMYK"),
        (files(&["refused.tif"]), "TIFF"),
        (edited(&["j2k.dcm"], "1.2.4.90", "1.2.4.80"), "JPEG-LS"),
        (edited(&["matlab.hea", "matlab.mat"], "16x1", "516"), "FLAC"),
        (edited(&["matlab.hea", "matlab.mat"], "matlab 2", "matlab/3 2"), "segments"),
    ] {
        let error = refusal(&files);
        assert!(matches!(&error, Error::Unsupported(what) if what.contains(name)), "{error}");
    }
}

#[test]
fn a_record_names_the_file_that_it_lacks() {
    for (names, extension) in [
        (&["matlab.hea"][..], "mat"),
        (&["format16.dat"], "hea"),
        (&["mixed.hea", "mixed.dat"], "xyz"),
        (&["format16.hea", "format61.dat"], "dat"),
    ] {
        assert_eq!(refusal(&files(names)), Error::MissingFile { extension });
    }
}

#[test]
fn a_renamed_or_unnamed_record_is_the_same() {
    let original = files(&["marked.hea", "marked.dat"]);
    let renamed = |names: [&str; 2]| -> Files {
        names.iter().zip(&original).map(|(&name, file)| (name.into(), file.1.clone())).collect()
    };
    let expected = open(&original).unwrap().remove(0).recording;
    for names in [["a (1).HEA", "a (1).DAT"], ["", ""], ["in/marked.hea", "in/marked.dat"]] {
        assert_eq!(open(&renamed(names)).unwrap()[0].recording, expected);
    }
    let mut mixed_up = renamed(["a.hea", "a.dat"]);
    mixed_up[1].1[0] ^= 1;
    assert!(matches!(refusal(&mixed_up), Error::Damaged(_)));
}

#[test]
fn unnamed_samples_must_be_their_headers() {
    let original = files(&["marked.hea", "marked.dat"]);
    let text = String::from_utf8(original[0].1.clone()).unwrap();
    let pair = |header: &str, samples: &[u8]| -> Files {
        vec![(String::new(), header.into()), (String::new(), samples.into())]
    };
    let own = &original[1].1;
    let another: Vec<u8> = own.iter().map(|byte| byte / 2).collect();
    assert!(matches!(refusal(&pair(&text, &another)), Error::Damaged(_)));
    let sums = |sum| text.replace("-3181", sum).replace("27340", sum);
    assert!(open(&pair(&sums("7"), own)).is_ok(), "stale checksums");
    assert!(open(&pair(&sums("0"), &another)).is_ok(), "no checksums");
    let mut headers_first = files(&["marked.hea", "format16.hea", "marked.dat", "format16.dat"]);
    headers_first.iter_mut().for_each(|file| file.0.clear());
    assert_eq!(open(&headers_first).unwrap()[0].recording, open(&original).unwrap()[0].recording);
    let mut lacking = files(&["mixed.hea", "mixed.dat"]);
    lacking.iter_mut().for_each(|file| file.0.clear());
    assert_eq!(refusal(&lacking), Error::MissingFile { extension: "xyz" });
}

fn image(name: &str) -> Image {
    let Recording::Image(image) = open(&files(&[name])).unwrap().remove(0).recording else {
        panic!()
    };
    image
}

#[test]
fn an_image_whose_shades_are_in_doubt_is_refused() {
    let steps = ImageSteps { width: 7, height: 5, channels: 1, ..ImageSteps::default() };
    assert_eq!(picture(&image("transparent.png"), &steps), Err(Error::Transparent));
    assert_eq!(picture(&image("rle.dcm"), &steps), Err(Error::NoLevels));
    let wrong = Error::WrongSize { found: [18, 12], expected: [7, 5] };
    assert_eq!(picture(&image("colour.jpg"), &steps), Err(wrong));
}

#[test]
fn several_files_or_windows_are_an_images_channels() {
    let (first, second) = (image("bits16.png"), image("inverted.dcm"));
    let stacked = stack(&[&first, &second], &Levels::Shown).unwrap();
    let steps = ImageSteps { width: 7, height: 5, channels: 2, ..ImageSteps::default() };
    assert_eq!(picture(&stacked, &steps).unwrap().values, [first.shown(), second.shown()].concat());

    let scan = image("implicit.dcm");
    let levels = Levels::Windows(vec![[40.0, 400.0], [-600.0, 1500.0]]);
    let window = |low: f32, width: f32| {
        scan.values.iter().map(move |it| ((it - low) / width).clamp(0.0, 1.0))
    };
    let expected: Vec<_> = window(-160.0, 400.0).chain(window(-1350.0, 1500.0)).collect();
    assert_eq!(picture(&scan, &ImageSteps { levels, ..steps }).unwrap().values, expected);
}
