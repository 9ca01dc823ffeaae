//! A file of codes, as part of a card: the vocabulary, the codes' names, or their tree.

use std::collections::{BTreeMap, HashMap};

use bedside_codes::{Branch, Steps, System, Vocabulary, branches_for, special_name, system_of};
use serde_json::Value;

use super::steps;
use crate::format::{self, archive, json};
use crate::network::Held;
use crate::records::{among, is_workbook, words, written_cells};
use crate::schema::{self, InputCard};
use crate::words::{Text, say};
use crate::{Error, Result, limits};

// The words that a column's name may end in.
const CODES: &str = "code codes icd token concept codigo código cd";
const PARENTS: &str = "parent padre group category";
const NAMES: &str = "name title description desc label nombre descripción descripcion display text";
const INDICES: &str = "index idx ix id position índice indice";

#[derive(Default)]
struct Listing {
    /// In the model's order, if the file gives that.
    vocabulary: Option<schema::Vocabulary>,
    branches: Vec<Branch>,
}

/// The places of a table's columns.
#[derive(Default)]
struct Columns {
    code: usize,
    parent: Option<usize>,
    name: Option<usize>,
    index: Option<usize>,
}

impl Columns {
    fn named(header: &[String]) -> Option<Self> {
        let all: Vec<_> = header.iter().map(|name| words(name)).collect();
        let has = |at: &usize, list| all[*at].iter().any(|word| among(list, word));
        let is_other = |at: &usize| has(at, "row version") || has(at, PARENTS) || has(at, NAMES);
        let columns = || 0..header.len();
        Some(Self {
            code: columns().find(|at| has(at, CODES) && !is_other(at) && !has(at, INDICES))?,
            parent: columns().find(|at| has(at, PARENTS) && !has(at, NAMES)),
            // MIMIC's long title follows its short one.
            name: columns().rfind(|at| has(at, NAMES) && !has(at, PARENTS)),
            index: columns().find(|at| has(at, INDICES) && !is_other(at)),
        })
    }
}

/// A line of a list with no header: a code alone, or before its name or its index.
fn parted(line: &str) -> [&str; 2] {
    let (code, rest) = line.split_once(['\t', ',', ';', '|', ' ']).unwrap_or((line, ""));
    let is_code = code.contains(char::is_numeric) || rest.trim().parse::<usize>().is_ok();
    let parts = if is_code { [code, rest.trim_start_matches(['-', ':', ' '])] } else { [line, ""] };
    parts.map(|own| own.trim().trim_matches('"'))
}

fn unreadable(why: impl Into<String>) -> Error {
    Error::Refused(say!(history_listing_unread, why = Text::english(why.into())))
}

impl Listing {
    fn read(bytes: &[u8]) -> Result<Self> {
        limits::CARD_BYTES.check(bytes.len())?;
        let bytes = archive::unpacked(bytes)?;
        let text = format::text(&bytes);
        let top = text.trim_start();
        if top.starts_with('{')
            || top.strip_prefix('[').is_some_and(|own| own.trim_start().starts_with('"'))
        {
            return Self::of_json(json::read(top)?);
        }
        // "4280 Code blue" is no header.
        let is_header = |row: &Vec<String>| !row[0].chars().take(2).any(char::is_numeric);
        let cells = written_cells(&bytes)?;
        if let Some(columns) =
            cells.first().filter(|own| is_header(own)).and_then(|own| Columns::named(own))
        {
            return Self::of_rows(&cells[1..], &columns);
        }
        let rows: Vec<Vec<String>> = match is_workbook(&bytes) {
            true => cells,
            false => {
                text.trim_end().lines().map(|line| parted(line).map(str::to_owned).into()).collect()
            }
        };
        let seconds = || rows.iter().filter_map(|row| row.get(1)).filter(|own| !own.is_empty());
        let second = seconds().next().map(|_| 1);
        let are_indices = seconds().all(|own| own.parse::<usize>().is_ok());
        let [index, name] = [true, false].map(|own| second.filter(|_| are_indices == own));
        Self::of_rows(&rows, &Columns { index, name, ..Columns::default() })
    }

    /// A list, or an index or a name for each code.
    fn of_json(given: Value) -> Result<Self> {
        match given.as_object().filter(|own| own.values().all(Value::is_string)) {
            Some(names)
                if names.keys().enumerate().all(|(at, _)| names.contains_key(&at.to_string())) =>
            {
                let entries = (0..names.len()).map(|at| names[&at.to_string()].clone());
                Self::of_json(entries.collect())
            }
            Some(names) => {
                let branch = |(code, name): (&String, &Value)| Branch {
                    code: code.clone(),
                    name: name.as_str().unwrap_or_default().to_owned(),
                    ..Branch::default()
                };
                Ok(Self { vocabulary: None, branches: names.iter().map(branch).collect() })
            }
            None => Ok(Self {
                vocabulary: Some(given.try_into().map_err(unreadable)?),
                ..Self::default()
            }),
        }
    }

    fn of_rows(rows: &[Vec<String>], columns: &Columns) -> Result<Self> {
        let cell = |row: &Vec<String>, at: Option<usize>| {
            at.and_then(|at| row.get(at)).cloned().unwrap_or_default()
        };
        let branch = |row| Branch {
            code: cell(row, Some(columns.code)),
            parent: cell(row, columns.parent),
            name: cell(row, columns.name),
        };
        let branches: Vec<_> = rows.iter().map(branch).collect();
        let is_bare = columns.parent.is_none() && columns.name.is_none();
        let vocabulary = if columns.index.is_some() {
            let mut indices = serde_json::Map::new();
            // A group in a tree has no index.
            for row in rows.iter().filter(|row| !cell(row, columns.index).is_empty()) {
                let index = cell(row, columns.index).parse::<u64>().ok();
                if indices.insert(cell(row, Some(columns.code)), index.into()).is_some() {
                    return Err(unreadable("a code has two indices"));
                }
            }
            Some(Value::Object(indices).try_into().map_err(unreadable)?)
        } else {
            is_bare.then(|| Vec::from_iter(branches.iter().map(|own| own.code.clone())).into())
        };
        Ok(Self { vocabulary, branches: if is_bare { Vec::new() } else { branches } })
    }
}

/// The system of a vocabulary's codes by their form, for each prefix such as `D_`. Codes with none have an empty one.
pub fn systems_shown(vocabulary: &[String]) -> Vec<(&str, System)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for token in vocabulary.iter().filter(|own| special_name(own).is_none()) {
        let end = token.rfind(['_', ':', '/']).filter(|_| token.starts_with(char::is_alphabetic));
        let (prefix, code) = token.split_at(end.map_or(0, |at| at + 1));
        groups.entry(prefix).or_default().push(code);
    }
    let system = |prefix: &str, codes: &[&str]| {
        let is_procedure = among("p pr px proc procedure procedures", &words(prefix).concat());
        match crate::records::coded::system_named(prefix).or_else(|| system_of(codes)) {
            Some(System::Icd9) if is_procedure => System::Icd9Procedures,
            Some(System::Icd10) | None
                if is_procedure && codes.iter().all(|own| own.len() == 7) =>
            {
                System::Icd10Procedures
            }
            Some(System::Icd9) if among("rx drug med m lab l", &words(prefix).concat()) => {
                System::Other
            }
            system => system.unwrap_or(System::Other),
        }
    };
    // Words that are joined by underscores are no prefixes.
    if groups.len() > 8 {
        return vec![("", System::Other)];
    }
    groups.iter().map(|(&prefix, codes)| (prefix, system(prefix, codes))).collect()
}

/// What the card's vocabulary needs of the `given` branches, with all that its codes spell out. Where the card does
/// not name their system, their form does: a tree changes no prediction.
pub fn tree_for(card: &InputCard, given: &[Branch]) -> Result<Vec<Branch>> {
    let mut steps: Steps = steps(card);
    if steps.history.system.is_none() && steps.history.prefixes.is_empty() {
        let shown = systems_shown(&card.vocabulary).into_iter();
        steps.history.prefixes =
            shown.map(|(prefix, system)| (prefix.to_owned(), system)).collect();
    }
    steps.history.system.get_or_insert(System::Other);
    Ok(branches_for(&Vocabulary::new(&steps)?, given))
}

/// Codes alone, or with indices, are the vocabulary. Names and parents join the tree.
pub fn fold(card: &mut InputCard, (_, bytes): Held) -> Result<()> {
    let Listing { vocabulary, mut branches } = Listing::read(bytes)?;
    if let Some(vocabulary) = vocabulary {
        card.vocabulary = vocabulary;
    }
    let mut earlier = std::mem::take(&mut card.history.tree);
    let has_vocabulary = !card.vocabulary.is_empty();
    // The first of two branches for one code counts, and names alone leave a tree as it is.
    if branches.iter().any(|own| !own.parent.is_empty()) || earlier.is_empty() || !has_vocabulary {
        branches.append(&mut earlier);
    } else {
        let named = tree_for(card, &branches)?;
        let names: HashMap<_, _> = named.iter().map(|own| (&own.code, &own.name)).collect();
        for branch in earlier.iter_mut().filter(|own| own.name.is_empty()) {
            branch.name = names.get(&branch.code).map(|&own| own.clone()).unwrap_or_default();
        }
        branches.splice(..0, earlier);
    }
    card.history.tree = if has_vocabulary { tree_for(card, &branches)? } else { branches };
    Ok(())
}

/// A table whose columns are all those of a list of codes, and so has no patients or dates.
pub fn is_vocabulary((_, bytes): Held) -> bool {
    const TOP_BYTES: usize = 200;
    let top = format::text(&bytes[..bytes.len().min(TOP_BYTES)]);
    let header: Vec<_> =
        top.lines().next().unwrap_or_default().split([',', ';', '\t']).map(str::to_owned).collect();
    let is_listed = |name: &String| {
        let fits = |word: &String| {
            [CODES, PARENTS, NAMES, "index idx row id short long version"]
                .iter()
                .any(|list| among(list, word))
        };
        words(name).iter().all(fits) && words(name) != ["id"] && words(name) != ["text"]
    };
    let describes = |own: Columns| own.parent.or(own.name).or(own.index).is_some();
    header.iter().all(is_listed) && Columns::named(&header).is_some_and(describes)
}
