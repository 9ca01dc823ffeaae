//! Each step gives what the library that authors call gives.

use bedside_recording::prepare::{Fit, ImageSteps, Layout, Resize, Scaling, SignalSteps, picture};
use bedside_recording::{Channel, Image, Prepared, Recording, Signal};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{distance, fixture, open};

fn get<T: DeserializeOwned + Default>(case: &Value, key: &str) -> T {
    case.get(key).map(|value| serde_json::from_value(value.clone()).unwrap()).unwrap_or_default()
}

fn scaling(case: &Value) -> Scaling {
    Scaling { normalise: get(case, "normalise"), mean: get(case, "mean"), std: get(case, "std") }
}

fn prepare_signal(source: &Prepared, case: &Value, samples: usize) -> Vec<f32> {
    let names = ["a", "b"].map(String::from);
    let channel = |(name, samples): (&String, &[f32])| Channel {
        name: name.clone(),
        hz: get(case, "from"),
        samples: samples[..get(case, "count")].into(),
        ..Channel::default()
    };
    let channels = names.iter().zip(source.values.chunks(source.shape[1])).map(channel).collect();
    let signal = Signal { channels, marks: Vec::new() };
    let steps = SignalSteps {
        channels: names.into(),
        hz: get(case, "hz"),
        samples,
        resampling: get(case, "resampling"),
        filters: get(case, "filters"),
        filter_first: get(case, "filterFirst"),
        pad: get(case, "pad"),
        crop: get(case, "crop"),
        context: get(case, "context"),
        scaling: scaling(case),
        ..SignalSteps::default()
    };
    Fit::new(&signal, &steps).unwrap().window(&signal, get(case, "window")).unwrap().values
}

/// A `deep` case is of the red channel alone, in 16 bits.
fn prepare_image(source: &Prepared, case: &Value, shape: &[usize]) -> Vec<f32> {
    let (width, height) = (source.shape[1], source.shape[0]);
    let image = if get(case, "deep") {
        let red = source.values.iter().step_by(3).map(|value| value * 257.0).collect();
        Image::new(width, height, 1, red, 65_535.0)
    } else {
        Image::new(width, height, 3, source.values.clone(), 255.0)
    };
    let steps = ImageSteps {
        height: shape[0],
        width: shape[1],
        channels: shape[2],
        bgr: get(case, "bgr"),
        resize: get(case, "resize"),
        interpolation: get(case, "interpolation"),
        library: get(case, "library"),
        antialias: get(case, "antialias"),
        scaling: scaling(case),
        layout: Layout::ChannelsLast,
        ..ImageSteps::default()
    };
    picture(&image, &steps).unwrap().values
}

#[test]
fn every_step_gives_what_its_library_does() {
    let mut failures = Vec::new();
    for name in ["steps", "tensorflow"] {
        let arrays = open(&vec![(name.into(), fixture(&format!("preparing/{name}.npz")))]).unwrap();
        let array = |part: &str| match &arrays
            .iter()
            .find(|it| it.part.as_deref() == Some(part))
            .unwrap()
            .recording
        {
            Recording::Prepared(array) => array,
            _ => panic!("an archive holds arrays"),
        };
        let lines = String::from_utf8(fixture(&format!("preparing/{name}.jsonl"))).unwrap();
        for (index, line) in lines.lines().enumerate() {
            let case: Value = serde_json::from_str(line).unwrap();
            let Prepared { shape, values: expected } = array(&index.to_string());
            let mut found = match shape[..] {
                [_, samples] => prepare_signal(array("signal"), &case, samples),
                _ => prepare_image(array("image"), &case, shape),
            };
            let are_bytes = shape.len() == 3 && expected.iter().all(|it| it.fract() == 0.0);
            if are_bytes {
                found.iter_mut().for_each(|value| *value *= 255.0);
            }
            let off = distance(&found, expected);
            if off > 1e-5 {
                failures.push(format!("{line} {shape:?}: {off}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_picture_knows_what_it_covers_of_the_image() {
    let image = Image::new(400, 200, 1, vec![0.0; 80_000], 255.0);
    for (resize, region) in [
        (Resize::Stretch, [0.0, 0.0, 400.0, 200.0]),
        (Resize::Shorter(50), [120.0, 20.0, 160.0, 160.0]),
        (Resize::Centre, [100.0, 0.0, 200.0, 200.0]),
        (Resize::Pad, [0.0, -100.0, 400.0, 400.0]),
    ] {
        let resize = Some(resize);
        let steps = ImageSteps { width: 40, height: 40, channels: 1, resize, ..Default::default() };
        assert_eq!(picture(&image, &steps).unwrap().region, region);
    }
}
