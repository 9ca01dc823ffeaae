//! Tells the formats apart, and finds the files that belong together.

mod aecg;
mod bytes;
mod dicom;
mod edf;
mod groups;
mod npy;
mod raster;
mod table;
mod wfdb;

use crate::{Error, Failure, Mark, Named, Recording, Result, Signal, limits};

/// A name, and the contents.
type File<'a> = (&'a str, &'a [u8]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    WfdbHeader,
    /// Known only by its name, and read with its header.
    WfdbSamples,
    /// Known only by its name. Beside a header, any other file of its name is tried as one.
    WfdbAnnotations,
    Edf,
    Aecg,
    Dicom,
    Png,
    Jpeg,
    Npy,
    Npz,
}

/// None for anything else, a CSV included: its cells go to [`Signal::from_cells`].
pub fn recognise(name: &str, bytes: &[u8]) -> Option<Format> {
    let head = &bytes[..bytes.len().min(4096)];
    let holds = |word: &[u8]| head.windows(word.len()).any(|it| it == word);
    let extension = extension(name);
    Some(match head {
        _ if head.starts_with(npy::MAGIC) => Format::Npy,
        _ if head.get(128..132) == Some(b"DICM") => Format::Dicom,
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [b'P', b'K', 3, 4, ..] if holds(b".npy") && extension != "keras" => Format::Npz,
        _ if edf::is_edf(head) => Format::Edf,
        // Samples can begin with any bytes, so the name comes before the shorter signatures.
        _ if ["dat", "mat", "xyz"].contains(&&*extension) => Format::WfdbSamples,
        _ if ["atr", "qrs", "ann"].contains(&&*extension) => Format::WfdbAnnotations,
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        _ if holds(b"AnnotatedECG") => Format::Aecg,
        _ if ["dcm", "dicom"].contains(&&*extension) => Format::Dicom,
        _ if extension == "hea" => Format::WfdbHeader,
        _ if extension.is_empty() && is_header(bytes) => Format::WfdbHeader,
        _ => return None,
    })
}

fn is_header(bytes: &[u8]) -> bool {
    let is_text = bytes.len() < 1_000_000 && !bytes[..bytes.len().min(4096)].contains(&0);
    is_text && wfdb::header::parse(bytes).is_ok_and(|header| !header.signals.is_empty())
}

/// Every recording in the files, in their order. A file that is part of none is an error.
///
/// Names may be empty: then a WFDB header's files of samples are those that follow it.
pub fn read(files: &[(&str, &[u8])]) -> Result<Vec<Named>, Failure> {
    let failure = |at: usize, error| Failure { file: files[at].0.into(), error };
    let formats: Vec<_> = files.iter().map(|file| recognise(file.0, file.1)).collect();
    let mut used = vec![false; files.len()];
    let mut found = Vec::new();
    let mut total = 0;
    for (at, &format) in formats.iter().enumerate() {
        let parts = match format {
            None | Some(Format::WfdbSamples | Format::WfdbAnnotations) => continue,
            _ if used[at] => continue,
            Some(Format::WfdbHeader) => {
                let signal = wfdb_record(files, &formats, at, &mut used)?;
                vec![(None, Recording::Signal(signal))]
            }
            Some(format) => read_alone(format, files[at].1).map_err(|it| failure(at, it))?,
        };
        used[at] = true;
        if parts.is_empty() || parts.iter().any(|part| part.1.size() == 0) {
            return Err(failure(at, Error::Empty));
        }
        for (part, recording) in parts {
            total = limits::VALUES.check(total + recording.size()).map_err(|it| failure(at, it))?;
            found.push(Named { file: files[at].0.into(), part, recording });
        }
    }
    match used.iter().position(|used| !used) {
        None => Ok(found),
        Some(at) if formats[at].is_some() => {
            Err(failure(at, Error::MissingFile { extension: "hea" }))
        }
        Some(at) => Err(failure(at, stranger(files[at].1))),
    }
}

/// The files that a WFDB header names, as it spells them.
pub fn sample_files(header: &[u8]) -> Vec<String> {
    let lines = wfdb::header::parse(header).map(|header| header.signals).unwrap_or_default();
    lines.chunk_by(|a, b| a.file == b.file).map(|lines| lines[0].file.clone()).collect()
}

/// The marks in a WFDB annotation file that was opened apart from its record.
pub fn marks(name: &str, bytes: &[u8], signal: &Signal) -> Result<Vec<Mark>> {
    let slowest = signal.channels.iter().filter_map(|channel| channel.hz).reduce(f64::min);
    annotations((name, bytes), signal, slowest.ok_or(Error::NoRate)?)
}

/// A file whose extension is a channel's name marks that channel alone.
fn annotations((name, bytes): File, signal: &Signal, hz: f64) -> Result<Vec<Mark>> {
    let extension = extension(name);
    let lead = extension.trim_start_matches("atr_");
    let channel = signal.channels.iter().position(|it| it.name.eq_ignore_ascii_case(lead));
    wfdb::annotations::read(bytes, hz, signal.seconds().unwrap_or_default(), channel)
}

fn wfdb_record(
    files: &[File],
    formats: &[Option<Format>],
    at: usize,
    used: &mut [bool],
) -> Result<Signal, Failure> {
    let failure = |at: usize, error| Failure { file: files[at].0.into(), error };
    let (mut signal, hz) = wfdb::read(files, at, used).map_err(|error| failure(at, error))?;
    let record = stem(files[at].0);
    for (index, &file) in files.iter().enumerate() {
        let may_annotate = matches!(formats[index], None | Some(Format::WfdbAnnotations));
        if may_annotate && !used[index] && !record.is_empty() && stem(file.0) == record {
            let marks = annotations(file, &signal, hz).map_err(|error| {
                failure(index, if formats[index].is_some() { error } else { stranger(file.1) })
            })?;
            signal.marks.extend(marks);
            used[index] = true;
        }
    }
    Ok(signal)
}

fn read_alone(format: Format, bytes: &[u8]) -> Result<Vec<(Option<String>, Recording)>> {
    let recordings = match format {
        Format::Npz => {
            let arrays = npy::read_zip(bytes)?.into_iter();
            return Ok(arrays.map(|(name, it)| (Some(name), Recording::Prepared(it))).collect());
        }
        Format::Npy => vec![Recording::Prepared(npy::read(bytes)?)],
        Format::Edf => vec![Recording::Signal(edf::read(bytes)?)],
        Format::Aecg => aecg::read(bytes)?.into_iter().map(Recording::Signal).collect(),
        Format::Dicom => dicom::read(bytes)?,
        Format::Png => vec![Recording::Image(raster::png(bytes)?)],
        Format::Jpeg => vec![Recording::Image(raster::jpeg(bytes)?)],
        Format::WfdbHeader | Format::WfdbSamples | Format::WfdbAnnotations => Vec::new(),
    };
    let several = recordings.len() > 1;
    Ok((1..).map(|number: usize| several.then(|| number.to_string())).zip(recordings).collect())
}

/// Names a format that people may well try.
fn stranger(bytes: &[u8]) -> Error {
    const SIGNATURES: [(usize, &[u8], &str); 13] = [
        (0, b"II*\0", "TIFF"),
        (0, b"MM\0*", "TIFF"),
        (0, b"GIF8", "GIF"),
        (0, b"BM", "BMP"),
        (8, b"WEBP", "WebP"),
        (8, b"WAVE", "WAV"),
        (4, b"ftyp", "HEIC, AVIF or video"),
        (4, b"jP  ", "JPEG 2000 outside DICOM"),
        (0, b"%PDF", "PDF"),
        (344, b"n+1", "NIfTI"),
        (16, b"SCPECG", "SCP-ECG"),
        (0, b"\x1f\x8b", "a file compressed with gzip"),
        (0, b"<?xml", "XML other than HL7 aECG"),
    ];
    let has = |at: usize, signature| bytes.get(at..).is_some_and(|it| it.starts_with(signature));
    match SIGNATURES.iter().find(|it| has(it.0, it.1)) {
        Some(known) => Error::unsupported(known.2),
        None if bytes.is_empty() => Error::Empty,
        None => Error::Unrecognised,
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|it| !it.1.contains(['/', '\\'])).map_or(name, |it| it.0)
}

/// In lower case.
fn extension(name: &str) -> String {
    name[stem(name).len()..].trim_start_matches('.').to_ascii_lowercase()
}
