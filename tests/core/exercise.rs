//! What any bytes must survive, for the mutation tests and the fuzz targets.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::explain::{Algorithm, Attribution, Explainer, ShapOptions};
use crate::job::{Progress, finish};
use crate::model::read::ReadOptions;
use crate::model::{Model, Scale};
use ndarray::{Array2, Axis, s};

const ROWS: usize = 16;
/// Beyond this, huge terms may have cancelled inside the margin itself.
const LARGEST_CHECKED: f64 = 1e12;

/// Whether the bytes opened as a model. If so, it predicts, and its quick explanations add up.
pub fn model_file(bytes: &[u8]) -> bool {
    model_with(bytes, &ReadOptions::default())
}

/// The same, for the bytes of a file that goes before a model.
pub fn part_file(bytes: &[u8]) -> bool {
    crate::Slot::recognise("features", bytes);
    let before = vec![crate::model::PartFile::new(String::new(), bytes.to_vec())];
    let model = include_bytes!("../fixtures/parts/named-logistic.pkl");
    model_with(model, &ReadOptions { before, ..ReadOptions::default() })
}

/// Whether the bytes opened as histories. If so, each encodes or is withheld. They are also tried as a list of codes.
pub fn history_file(bytes: &[u8]) -> bool {
    use crate::network::{DeclaredInput, is_vocabulary, visits};
    let card = include_bytes!("../fixtures/networks/histories/card.json");
    let card =
        *crate::schema::Card::read(card).expect("it is a card").input.expect("it has an input");
    is_vocabulary(("", bytes));
    drop(visits::fold(&mut card.clone(), ("", bytes)));
    let declared = [("codes", &[1, 4, 3][..]), ("days", &[1, 4]), ("labs", &[1, 4, 2])].map(
        |(name, shape)| {
            let shape = shape.iter().copied().map(Some).collect();
            DeclaredInput { name: name.to_owned(), shape, is_whole: false, rows: None }
        },
    );
    let coder = visits::coder(&card, &declared, 0).expect("the card fits");
    let Ok(entries) = coder.read(&[("", bytes)], &Default::default()) else { return false };
    assert!(entries.table.is_none_or(|table| table.len() == entries.all.len() + 1));
    for entry in &entries.all {
        let encoded = coder.encode(&entry.content).expect("its codes are the model's");
        assert!(encoded.inputs.is_empty() || encoded.inputs[0].len() == 12);
    }
    true
}

/// Whether the bytes opened as a data dictionary. If so, a model accepts what it says of each feature.
pub fn dictionary_file(bytes: &[u8]) -> bool {
    crate::Slot::recognise("dictionary", bytes);
    let Ok(dictionary) = crate::records::dictionary::Dictionary::read(bytes) else { return false };
    let model = include_bytes!("../fixtures/parts/named-logistic.pkl");
    let schema = Model::read(model, &ReadOptions::default()).expect("it is a model").schema;
    let fitted = dictionary.fit(&schema).features.into_iter();
    let features = fitted.map(|(place, own)| (schema.features[place].name.clone(), own.entry));
    let card = crate::schema::Card { features: features.collect(), ..Default::default() };
    card.apply_to(&schema).expect("the entries fit the model");
    true
}

/// The graph of a Keras network on a signal or an image, if the bytes are one.
#[cfg(fuzzing)]
pub fn keras_network(bytes: &[u8]) -> Option<bedside_engine::Graph> {
    let source = crate::model::read::KerasSource::parse(bytes).ok()??;
    let shape =
        |input: &bedside_onnx::Input| input.shape.iter().map(|own| own.unwrap_or(16)).collect();
    source.lower(&source.inputs().iter().map(shape).collect::<Vec<_>>()).ok()
}

/// Whether the bytes could be unpacked.
pub fn compressed_file(bytes: &[u8]) -> bool {
    crate::format::archive::unpacked(bytes).is_ok()
}

fn model_with(bytes: &[u8], options: &ReadOptions) -> bool {
    let Ok(model) = Model::read(bytes, options) else { return false };
    let shape = (ROWS, model.schema.features.len());
    let rows = Array2::from_shape_fn(shape, |(row, feature)| ((row * 7 + feature) % 9) as f64);
    let margins = model.predict(rows.view(), Scale::Margin);
    let first = model.predict(rows.slice(s![..1, ..]), Scale::Response);
    assert_eq!(first.len(), model.schema.outputs.len());
    model.expected();
    model.intervals(rows.view(), Scale::Response);
    let shown = model.as_first_shown();
    drop(shown.risk_curves(rows.slice(s![..1, ..]), &shown.curve_times()));
    hand_over(&model, &shown, &rows);

    let explainer = Explainer::new(Rc::new(model));
    if explainer.algorithm() == Algorithm::Agnostic || rows.ncols() * margins.ncols() > 10_000 {
        return true;
    }
    if let Ok(reference) = explainer.reference(&BTreeMap::new()) {
        drop(explainer.against(rows.view(), &reference));
    }
    let progress = Progress::default();
    let path_dependent = finish(explainer.path_dependent(rows.view(), &progress));
    if !explainer.has_covers() {
        assert!(path_dependent.is_err());
    } else {
        check(path_dependent, &margins);
    }
    let options = ShapOptions::default();
    check(finish(explainer.interventional(rows.view(), rows.view(), options, &progress)), &margins);
    true
}

/// What is left of `model` on a hand-over page predicts as it does when `shown`.
fn hand_over(model: &Model, shown: &Model, rows: &Array2<f64>) {
    model.disclosures();
    let stored = model.pruned().and_then(|pruned| pruned.to_bytes()).expect("a model is stored");
    let handed = Model::from_bytes(&stored).expect("a stored model opens").as_first_shown();
    let [whole, left] = [shown, &handed].map(|model| model.predict(rows.view(), Scale::Margin));
    // A column that is never read may still have had no answer.
    assert!(whole.iter().zip(&left).all(|(whole, left)| whole == left || !whole.is_finite()));
}

/// Only margins that are huge, or no numbers at all, excuse a refusal.
fn check(result: crate::Result<Attribution>, margins: &Array2<f64>) {
    if !margins.iter().all(|margin| margin.abs() <= LARGEST_CHECKED) {
        return;
    }
    let Attribution { baseline, values, .. } = result.expect("a model that predicts is explained");
    let numbers = values.iter().chain(margins).chain(&baseline);
    let scale = numbers.fold(1.0, |largest, number| number.abs().max(largest));
    let gaps = values.sum_axis(Axis(2)) + baseline - margins;
    assert!(scale > LARGEST_CHECKED || gaps.iter().all(|gap| gap.abs() < 1e-6 * scale), "{gaps}");
}
