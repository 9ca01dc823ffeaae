//! The files that are saved beside a model: pickles, NumPy's arrays, JSON, and names or means as text.

use super::contents::{Content, Contents, DEVIATIONS, MEANS, Origin, Piece, SURELY_OF_COLUMNS};
use crate::format::python::{self, Heap, npy};
use crate::format::{archive, json};
use crate::model::read::file::File;
use crate::model::read::formats;
use crate::model::read::sklearn::apart;
use crate::model::read::sklearn::beside::{has_only_words, has_word};
use crate::{Error, Result, limits};

/// A larger file is taken for a model without a look inside, which would double the time to open it.
const MOST_RECOGNISED_BYTES: usize = 32_000_000;
const MOST_TEXT_BYTES: usize = 2_000_000;
/// pandas and R write one of these over a column of names.
const HEADINGS: [&str; 10] =
    ["0", "x", "feature", "features", "feature_name", "name", "column", "columns", "variable", ""];

pub fn objects<'a>(file: &File<'a>) -> Result<Heap<'a>> {
    if let Some(heap) = formats::objects(file)? {
        return Ok(heap);
    }
    if npy::is_array(file.bytes) {
        return npy::read(file.bytes);
    }
    if is_npz(file) {
        return npy::read_archive(file.zip()?);
    }
    let text = file.text().trim_end();
    if text.is_empty() {
        return Err(Error::Empty);
    }
    if formats::looks_like_model(file.bytes) || text.contains('\0') {
        return Err(not_a_step());
    }
    if text.starts_with('{') {
        return python::json::read(text);
    }
    if let Some(scaler) = scaler_in(text) {
        return python::json::read(&scaler);
    }
    python::json::read(text).or_else(|_| python::json::read(&json::write(&names_in(text)?)))
}

fn is_npz(file: &File) -> bool {
    archive::is_zip(file.bytes) && file.zip().is_ok_and(|zip| npy::is_archive(&zip))
}

/// A table with a name, a mean and a deviation on each line, as JSON in the same order.
fn scaler_in(text: &str) -> Option<String> {
    fn cells(line: &str) -> Option<[&str; 3]> {
        let mut cells = line.rsplitn(3, [',', '\t']).map(|cell| cell.trim().trim_matches('"'));
        let [third, second, name] = [cells.next()?, cells.next()?, cells.next()?];
        Some([name, second, third])
    }
    let mut lines = text.lines();
    let [_, mean, deviation] = cells(lines.next()?)?;
    let is_scaler = has_only_words(mean, MEANS) && has_only_words(deviation, DEVIATIONS);
    if !is_scaler || mean.is_empty() || deviation.is_empty() || text.len() > MOST_TEXT_BYTES {
        return None;
    }
    let entry = |line| {
        let [name, mean, deviation] = cells(line)?;
        let [mean, deviation] = [mean.parse::<f64>().ok()?, deviation.parse().ok()?];
        Some(format!(r#"{}:{{"mean":{mean:e},"std":{deviation:e}}}"#, json::write(&name)))
    };
    Some(format!("{{{}}}", lines.map(entry).collect::<Option<Vec<_>>>()?.join(",")))
}

pub fn not_a_step() -> Error {
    Error::Unsupported(
        "This file holds data, not a model or a step before one. Beside a model, Bedside takes \
         scikit-learn's steps, label encoders, medians, means and deviations, and lists of feature names."
            .to_owned(),
    )
}

/// One a line, or on one line as Python prints a list.
fn names_in(text: &str) -> Result<Vec<&str>> {
    limits::FEATURES.check(memchr::memchr3_iter(b'\n', b',', b'\t', text.as_bytes()).count())?;
    let is_listed = text.starts_with('[') && text.ends_with(']');
    let text = if is_listed { &text[1..text.len() - 1] } else { text };
    let has_lines = !is_listed && text.contains('\n');
    let items = text.split(if has_lines { &['\n'][..] } else { &[',', '\t'][..] });
    let mut names: Vec<_> = items.map(|name| name.trim().trim_matches(['"', '\''])).collect();
    if has_lines && HEADINGS.contains(&names[0].to_lowercase().as_str()) {
        names.remove(0);
    }
    names.retain(|name| !name.is_empty());
    let is_table = has_lines && names.iter().all(|name| name.contains([',', '\t', ';']));
    if is_table || names.iter().any(|name| name.parse::<f64>().is_ok()) {
        return Err(not_a_step());
    }
    Ok(names)
}

/// Fails unless the file holds something that goes before a model.
// Hand-over pages are cut here: see scripts/wasm/parts.js.
#[inline(never)]
pub fn check_part(name: &str, bytes: &[u8]) -> Result<()> {
    let unpacked = archive::unpacked(bytes)?;
    let heap = objects(&File::new(&unpacked))?;
    let mut contents = Contents::default();
    contents.add(heap.root(), Some(Origin { place: 0, name }))?;
    if contents.pieces.iter().any(|piece| piece.is_model()) {
        return Err(holds_model());
    }
    if contents.pieces.is_empty() { Err(not_a_step()) } else { Ok(()) }
}

pub fn holds_model() -> Error {
    Error::Unsupported("This file holds a model, where a step before one belongs.".to_owned())
}

/// Whether a dropped file is meant to go beside a model, and not to be a model or a table.
pub fn looks_like_part(name: &str, bytes: &[u8]) -> bool {
    let Ok(unpacked) = archive::unpacked(bytes) else { return false };
    let file = File::new(&unpacked);
    let is_part = if unpacked.len() > MOST_RECOGNISED_BYTES {
        Ok(false)
    } else if formats::looks_like_model(&unpacked) {
        lacks_model(name, &file)
    } else {
        is_no_table(name, &file)
    };
    is_part.unwrap_or(false)
}

fn lacks_model(name: &str, file: &File) -> Result<bool> {
    let heap = objects(file)?;
    let mut contents = Contents::default();
    contents.add(heap.root(), Some(Origin { place: 0, name }))?;
    let is_model = |piece: &Piece| {
        piece.is_model()
            || (piece.object().is_some_and(apart::can_predict) && !has_word(name, "select* rfe*"))
    };
    Ok(!contents.pieces.iter().any(is_model))
}

/// One patient's JSON has the shape of medians, and a header that of a list. So the name counts too.
fn is_no_table(name: &str, file: &File) -> Result<bool> {
    let is_data = file.text().starts_with(['{', '['])
        || npy::is_array(file.bytes)
        || is_npz(file)
        || scaler_in(file.text().trim_end()).is_some();
    if file.bytes.len() > MOST_TEXT_BYTES || !(is_data || has_word(name, SURELY_OF_COLUMNS)) {
        return Ok(false);
    }
    let heap = objects(file)?;
    let is_of_step = has_word(name, "median imput* fillna encod* mapping scal* mean std");
    let mut contents = Contents::default();
    contents.add(heap.root(), is_of_step.then_some(Origin { place: 0, name }))?;
    let is_list = |piece: &Piece| {
        let is_of_columns = piece.key.is_empty() || has_word(piece.key, SURELY_OF_COLUMNS);
        matches!(piece.content, Content::Names(_)) && piece.group.is_empty() && is_of_columns
    };
    let has_rows = heap.root().find("data")?.is_some();
    Ok(!has_rows && contents.pieces.iter().any(|piece| is_of_step || is_list(piece)))
}
