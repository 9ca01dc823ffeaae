//! A set of files as cases for one network.

use std::collections::BTreeMap;
use std::rc::Rc;

use bedside_recording::prepare::stack;
use bedside_recording::{Prepared, Recording};

use super::fault::{notice, unread};
use super::files::{Contents, Held, Named};
use super::prepare::Preparation;
use super::table::{Table, stem};
use super::{Case, Content, Entries, Network};
use crate::kept::{Kept, Key};
use crate::records::{Answers, Question, RecordOptions, Records};
use crate::words::{Text, say};
use crate::{Error, Result, format, limits};

pub struct Cases {
    pub all: Vec<Rc<Case>>,
    /// Each one's file, or a history's patient. It may be a patient's name, so it is only ever shown on the screen.
    pub files: Vec<String>,
    pub table: Option<Table>,
    /// Cases with values typed over their own.
    edited: Kept,
}

/// The cases so far.
pub(super) struct Reader<'a> {
    pub network: &'a Network,
    answers: &'a Answers,
    cases: Vec<Case>,
    files: Vec<String>,
    values: usize,
}

impl Cases {
    /// Files that cannot be cases for this network are an error. A bad case has findings.
    pub fn read(network: &Network, contents: &Contents, answers: &Answers) -> Result<Self> {
        Self::first(usize::MAX, network, contents, answers)
    }

    /// The same, of no more than `count` cases.
    pub fn first(
        count: usize,
        network: &Network,
        contents: &Contents,
        answers: &Answers,
    ) -> Result<Self> {
        let recordings = &contents.recordings;
        let are_apart = recordings.iter().all(|own| own.array().is_none())
            && !network.card().has_stacked_channels();
        let (wanted, rest) = recordings.split_at(if are_apart {
            count.min(recordings.len())
        } else {
            recordings.len()
        });
        let mut reader =
            Reader { network, answers, cases: Vec::new(), files: Vec::new(), values: 0 };
        let mut own_table = None;
        if recordings.is_empty() && network.has_items() {
            own_table = reader.read_entries(count, &contents.held())?;
        } else {
            reader.read(wanted)?;
        }
        let Reader { mut cases, files, .. } = reader;
        cases.truncate(count);
        let names: Vec<_> =
            files.iter().chain(rest.iter().map(|own| &own.file)).map(String::as_str).collect();
        let table =
            contents.table.as_ref().map(|cells| Table::matched(cells, &names)).transpose()?;
        let table = own_table.or(table);
        if let Some(others) = &network.others {
            let options = RecordOptions { answers: answers.clone(), ..RecordOptions::default() };
            for (place, case) in cases.iter_mut().enumerate() {
                if case
                    .windows
                    .first()
                    .is_some_and(|own| own.inputs.iter().all(|own| !own.is_empty()))
                    && case.is_prepared
                {
                    continue;
                }
                let has_row = |table: &&Table| table.rows[place].iter().any(|own| !own.is_empty());
                let values = match table.as_ref().filter(has_row) {
                    Some(table) => {
                        Records::read(&others.model, table.written(place).as_bytes(), &options)?
                    }
                    None => Records::typed(&others.model, &BTreeMap::new(), answers, None)?,
                };
                *case = case.with_values(network, values)?;
            }
        }
        Ok(Self {
            all: cases.into_iter().map(Rc::new).collect(),
            files,
            table,
            edited: Kept::default(),
        })
    }

    /// Those at `places`, which must all be there. Each keeps its name.
    pub fn select(&self, places: &[usize]) -> Self {
        let table = self.table.as_ref().map(|table| Table {
            header: table.header.clone(),
            rows: places.iter().map(|&place| table.rows[place].clone()).collect(),
        });
        Self {
            all: places.iter().map(|&place| Rc::clone(&self.all[place])).collect(),
            files: places.iter().map(|&place| self.files[place].clone()).collect(),
            table,
            edited: Kept::default(),
        }
    }

    /// Those that pass the input check, each with its place.
    pub fn sound(&self) -> impl Iterator<Item = (usize, &Rc<Case>)> {
        self.all.iter().enumerate().filter(|own| own.1.blocker().is_none())
    }

    /// One of them, with its further inputs as they have been typed.
    pub fn case(
        &self,
        network: &Network,
        place: usize,
        edits: &BTreeMap<String, String>,
    ) -> Result<Rc<Case>> {
        let count = self.all.len();
        let beyond = || Error::Argument(format!("There is no row {place}: there are {count}."));
        let case = self.all.get(place).ok_or_else(beyond)?;
        let Some(name) = edits.keys().next() else { return Ok(Rc::clone(case)) };
        let Some(values) = &case.values else {
            return Err(Error::Argument(format!(
                "The model has no feature {}.",
                crate::error::quoted(name)
            )));
        };
        let key = Key::new("edited").counts(&[place]).text(&format::json::write(edits));
        if let Some(known) = self.edited.get(&key) {
            return Ok(known);
        }
        let edited = case.with_values(network, values.edited(0, edits)?)?;
        Ok(self.edited.keep(key, network.size_of(case), edited))
    }

    /// The open questions, each once.
    pub fn questions(&self) -> Vec<Question> {
        let mut questions: Vec<Question> = Vec::new();
        for question in
            self.all.iter().flat_map(|case| &case.findings).flat_map(|own| &own.question)
        {
            if questions.iter().all(|earlier| earlier.id != question.id) {
                questions.push(question.clone());
            }
        }
        questions
    }

    /// For the screen alone: "Case 3", with its patient's id, or with its file's name if that tells it from the others.
    pub fn label(&self, place: usize) -> Text {
        let (name, file) = (self.all[place].name.clone(), &self.files[place]);
        let case = &self.all[place];
        let is_id =
            !case.is_prepared && matches!(case.content.as_deref(), Some(Content::History(_)));
        if is_id && !file.is_empty() {
            say!(case_of_file, name, file = Text::verbatim(file))
        } else if is_id || self.files.first() == self.files.last() {
            name
        } else {
            say!(case_of_file, name, file = stem(file))
        }
    }
}

impl Reader<'_> {
    /// The first `count` histories, texts or sequences. It gives their table.
    fn read_entries(&mut self, count: usize, files: &[Held]) -> Result<Option<Table>> {
        let Entries { all, table } = self.network.whole_coder()?.read(files, self.answers)?;
        limits::CASES.check(all.len().min(count))?;
        for mut entry in all.into_iter().take(count) {
            let label = std::mem::take(&mut entry.label);
            self.add(&label, Case::of_entry(self.network, entry)?)?;
        }
        if self.cases.is_empty() {
            return Err(Error::Empty);
        }
        let mut rows = table.into_iter().flatten();
        let header = rows.next().filter(|header| !header.is_empty());
        Ok(header.map(|header| Table { header, rows: rows.take(count).collect() }))
    }

    fn read(&mut self, recordings: &[Named]) -> Result<()> {
        let arrays: Vec<_> =
            recordings.iter().filter_map(|own| Some((own, own.array()?))).collect();
        let has_others = self.network.shapes().len() > 1;
        let described = self.network.others.iter().flat_map(|own| &own.inputs);
        let mut all = Vec::from_iter(0..self.network.shapes().len());
        let mut undescribed = all.clone();
        undescribed.retain(|&input| described.clone().all(|own| own.0 != input));
        let lacks_others = undescribed.len() > 1;
        if recordings.is_empty() {
            return Err(Error::Refused(say!(cases_only_table)));
        }
        if lacks_others || has_others && arrays.len() == self.network.shapes().len() {
            let whole = self.for_each_input(&all, &arrays);
            if lacks_others {
                all = undescribed;
            }
            match whole.or_else(|| self.for_each_input(&all, &arrays)) {
                Some(arrays) => return self.add_prepared(&recordings[0].file, &arrays),
                None if lacks_others => {
                    let declared = &self.network.lowered.declared;
                    let names = Text::listed(all.iter().map(|&input| &declared[input].name));
                    return Err(Error::Refused(say!(cases_need_each_input, names)));
                }
                None => {}
            }
        }
        if arrays.is_empty() && recordings.len() > 1 && self.network.card().has_stacked_channels() {
            return self.add_recording("", &Rc::new(self.stacked(recordings)?));
        }
        // An archive may hold labels beside the one array that is the input.
        let fitting: Vec<_> = arrays
            .iter()
            .filter(|own| {
                own.0.part.is_some() && self.cases_in(own.1, self.network.input).is_some()
            })
            .collect();
        let is_beside = |own: &Named| matches!(fitting[..], [(only, _)] if only.file == own.file && only.part != own.part);
        for own in recordings.iter().filter(|own| !is_beside(own)) {
            match own.array() {
                Some(array) => self.add_prepared(&own.file, &[(self.network.input, array)])?,
                None => self.add_recording(&own.file, &own.recording)?,
            }
        }
        Ok(())
    }

    pub fn add(&mut self, file: &str, case: Case) -> Result<()> {
        let size = self.network.size_of(&case);
        self.values = limits::PREPARED_VALUES.check(self.values + size)?;
        limits::CASES.check(self.cases.len() + 1)?;
        self.cases.push(Case { name: say!(case_name, number = self.cases.len() + 1), ..case });
        self.files.push(file.to_owned());
        Ok(())
    }

    fn add_recording(&mut self, file: &str, recording: &Rc<Recording>) -> Result<()> {
        let mut preparation = Preparation::new(self.network, self.answers);
        let windows = preparation.windows(recording)?;
        let mut findings = preparation.findings;
        if self.network.is_free && !windows.is_empty() {
            findings.push(notice(say!(case_free_length, takes = self.network.takes())));
        }
        let recording = Some(Rc::clone(recording));
        self.add(file, Case { recording, windows, findings, ..Case::default() })
    }

    /// One image from a file for each of the card's channels, which has that channel among its name's words.
    fn stacked(&self, recordings: &[Named]) -> Result<Recording> {
        let card = self.network.card();
        let image_of = |channel: &String| {
            let is_named = |own: &&Named| {
                let mut words = stem(&own.file).split(|letter: char| !letter.is_alphanumeric());
                words.any(|word| word.eq_ignore_ascii_case(channel))
            };
            match &recordings.iter().filter(is_named).map(|own| &*own.recording).collect::<Vec<_>>()
                [..]
            {
                [Recording::Image(image)] => Some(image),
                _ => None,
            }
        };
        let images: Option<Vec<_>> = card.channels.iter().map(image_of).collect();
        let images = images.filter(|own| own.len() == recordings.len());
        let unnamed = || Error::Refused(say!(cases_stack, names = Text::listed(&card.channels)));
        let image = stack(&images.ok_or_else(unnamed)?, &card.levels.clone().unwrap_or_default());
        Ok(Recording::Image(image.map_err(|error| unread(&error))?))
    }
}

impl Named {
    pub(super) fn array(&self) -> Option<&Prepared> {
        if let Recording::Prepared(array) = &*self.recording { Some(array) } else { None }
    }

    pub(super) fn name(&self) -> &str {
        self.part.as_deref().unwrap_or(stem(&self.file))
    }
}
