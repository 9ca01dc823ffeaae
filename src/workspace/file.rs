//! An open file. What the user has said of how to read it is kept here, and so goes when it does.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::saved::SavedResult;
use crate::format::is_data;
use crate::model::Model;
use crate::records::{Parsed, Question, RecordOptions, Records};
use crate::words::say;
use crate::{Error, Result, format};

/// For some features, the column that holds each.
pub type Matches = BTreeMap<String, String>;

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Rc<Vec<u8>>,
    pub digest: String,
    /// The files that were opened with it: a network's weights, or more recordings. The digest is of them all.
    beside: Vec<Self>,
    /// What readings of it as a table share.
    pub parsed: Rc<Parsed>,
    /// What it holds, if it is a saved result.
    pub saved: Option<Rc<SavedResult>>,
    pub matches: Matches,
    /// The date to read up to. `None` is its latest entry.
    pub as_of: Option<String>,
    /// Which of its signals or images a program has chosen. `None` is all.
    pub chosen: Option<Rc<[usize]>>,
    /// Why it does not fit the open model.
    pub problem: Option<Error>,
    /// What withholds some of its rows, and has no answer yet.
    pub questions: Vec<Question>,
}

impl File {
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        Self {
            name,
            digest: format::digest(&bytes),
            bytes: Rc::new(bytes),
            beside: Vec::new(),
            parsed: Rc::default(),
            saved: None,
            matches: Matches::new(),
            as_of: None,
            chosen: None,
            problem: None,
            questions: Vec::new(),
        }
    }

    /// The first, with the rest beside it. The weights that a model keeps apart never come first.
    pub fn of_all(mut files: Vec<Self>) -> Option<Self> {
        files.iter_mut().for_each(|file| *file = file.alone());
        let first = files.iter().position(|file| !is_data(&file.name)).unwrap_or(0);
        let mut file = (!files.is_empty()).then(|| files.remove(first))?;
        if !files.is_empty() {
            let digests: String =
                [&file].into_iter().chain(&files).map(|own| &*own.digest).collect();
            file.digest = format::digest(digests.as_bytes());
        }
        Some(Self { beside: files, ..file })
    }

    fn alone(&self) -> Self {
        let digest =
            if self.beside.is_empty() { self.digest.clone() } else { format::digest(&self.bytes) };
        Self { digest, beside: Vec::new(), problem: None, ..self.clone() }
    }

    /// Itself, and those beside it.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.beside)
    }

    /// The name and the contents of each.
    pub fn held(&self) -> Vec<(&str, &[u8])> {
        self.all().map(|file| (file.name.as_str(), file.bytes.as_slice())).collect()
    }

    /// It forgets any match that it does not need, so that none beats a column that has the right name.
    pub fn read_table(
        &mut self,
        model: &Model,
        options: RecordOptions,
        cohort: Option<&Records>,
    ) -> Result<Records> {
        if !self.beside.is_empty() {
            return Err(Error::Refused(say!(files_one_table)));
        }
        let mut options = RecordOptions { as_of: self.as_of.clone(), ..options };
        let read = |options: &RecordOptions| match &self.saved {
            Some(saved) => saved.record(model, options, cohort),
            None => Records::read_again(model, &self.bytes, &self.parsed, options, cohort),
        };
        let unmatched = read(&options);
        self.matches.retain(|name, column| {
            let Ok(feature) = model.schema.feature(name) else { return false };
            unmatched.as_ref().ok().is_none_or(|records| needs_match(records, feature, column))
        });
        if self.matches.is_empty() {
            return unmatched;
        }
        options.columns.clone_from(&self.matches);
        read(&options)
    }
}

fn needs_match(records: &Records, feature: usize, column: &String) -> bool {
    records.absent_features().contains_key(&feature) && records.spare_columns().contains(column)
}
