//! The concepts that the reference cases' table names.

use std::collections::{BTreeMap, BTreeSet};

use crate::format::label::folded;
use crate::network::CasesContext;
use crate::records::{Records, is_unmeasured, yes_or_no};
use crate::words::{Text, say};
use crate::{Error, Result};

/// A column of this name has the name of each case's concept.
const CONCEPT: &str = "concept";
pub const PAIR: &str = "pair";
/// The test of so many needs all of its random sets.
pub const MOST_CONCEPTS: usize = 20;

pub struct Given {
    pub name: String,
    /// For each sound case, if that is known.
    pub has: Vec<Option<bool>>,
}

/// With a cell for each sound case.
pub struct Column<'a> {
    pub name: &'a str,
    pub cells: Vec<&'a str>,
}

/// All of the table's.
pub fn columns(context: &CasesContext) -> Vec<Column<'_>> {
    let Some(table) = &context.cases.table else { return Vec::new() };
    let column = |place: usize| {
        let cells = context.cases.sound().map(|(row, _)| table.rows[row][place].trim());
        Column { name: table.header[place].trim(), cells: cells.collect() }
    };
    (0..table.header.len()).map(column).collect()
}

pub fn find<'a>(context: &'a CasesContext, name: &str) -> Result<Column<'a>> {
    let mut all = columns(context);
    let exact = all.iter().position(|own| own.name == name);
    match exact.or_else(|| all.iter().position(|own| own.is_called(name))) {
        Some(place) => Ok(all.swap_remove(place)),
        None if all.is_empty() => Err(Error::Refused(say!(concepts_how))),
        None => {
            let names = Text::listed(all.iter().map(|own| own.name));
            Err(Error::Refused(say!(concepts_no_column, name = Text::quoted(name), names)))
        }
    }
}

/// Those that could give concepts: no outcome, and none that Bedside reads for something else.
pub fn candidates(context: &CasesContext) -> Vec<Column<'_>> {
    let schema = &context.network.schema;
    let mut taken = vec![PAIR, Records::INVENTED];
    taken.extend(schema.about.outcome.column.as_deref());
    taken.extend(schema.outputs.iter().filter_map(|own| own.label.as_deref()));
    taken.extend(context.outcome_columns.iter().flat_map(Text::untranslated));
    let mut all = columns(context);
    all.retain(|own| !taken.iter().any(|name| own.is_called(name)) && !own.concepts().is_empty());
    all
}

/// Those of the `named` columns and the `sets`, or else of every column that plainly has some. A column of other
/// words may hold the patients' names, so it must be asked for.
pub fn given(
    context: &CasesContext,
    named: &[String],
    sets: &BTreeMap<String, Vec<usize>>,
) -> Result<Vec<Given>> {
    let mut all: Vec<Given> = Vec::new();
    if named.is_empty() && sets.is_empty() {
        let is_plain = |own: &&Column| own.truths().is_some() || own.is_called(CONCEPT);
        all.extend(candidates(context).iter().filter(is_plain).flat_map(Column::concepts));
    }
    for name in named.iter().collect::<BTreeSet<_>>() {
        let own = find(context, name)?.concepts();
        if own.is_empty() {
            let (name, most) = (Text::quoted(name), MOST_CONCEPTS);
            return Err(Error::Refused(say!(concepts_unfit_column, name, most)));
        }
        all.extend(own);
    }
    for (name, rows) in sets {
        let count = context.cases.all.len();
        if let Some(row) = rows.iter().find(|&&row| row >= count) {
            return Err(Error::Argument(format!("There is no row {row}: there are {count}.")));
        }
        let has = context.cases.sound().map(|(row, _)| Some(rows.contains(&row))).collect();
        all.push(Given { name: name.clone(), has });
    }
    Ok(all)
}

impl Column<'_> {
    pub fn is_called(&self, name: &str) -> bool {
        folded(self.name) == folded(name)
    }

    /// If it is of yes and no. Where only the examples are marked, an empty cell is a no.
    fn truths(&self) -> Option<Vec<Option<bool>>> {
        let truth = |cell: &&str| match yes_or_no(cell).or_else(|| cell.parse().ok()) {
            _ if is_unmeasured(cell) => Some(None),
            None => cell.eq_ignore_ascii_case("x").then_some(Some(true)),
            Some(value) => (value == 0.0 || value == 1.0).then_some(Some(value == 1.0)),
        };
        let mut truths: Vec<_> = self.cells.iter().map(truth).collect::<Option<_>>()?;
        if !truths.contains(&Some(false)) {
            let empty = truths.iter_mut().zip(&self.cells).filter(|own| own.1.is_empty());
            empty.for_each(|own| *own.0 = Some(false));
        }
        Some(truths)
    }

    /// One if it is of yes and no, one for each word if it has a few, and otherwise none.
    fn concepts(&self) -> Vec<Given> {
        if let Some(has) = self.truths() {
            let is_used = has.contains(&Some(true));
            return Vec::from_iter(is_used.then(|| Given { name: self.name.to_owned(), has }));
        }
        let is_number = |cell: &&str| cell.replace(',', ".").parse::<f64>().is_ok();
        let mut words: Vec<(String, &str)> = Vec::new();
        for &cell in self.cells.iter().filter(|cell| !is_unmeasured(cell)) {
            if is_number(&cell) || words.len() > MOST_CONCEPTS {
                return Vec::new();
            }
            if words.iter().all(|own| own.0 != folded(cell)) {
                words.push((folded(cell), cell));
            }
        }
        let names_sets = self.is_called(CONCEPT);
        // The second would be the first, turned round.
        if words.len() == 2 && !names_sets {
            words.swap_remove(usize::from(words[0] < words[1]));
        }
        let concept = |(word, spelt): &(String, &str)| {
            let has =
                |cell: &&str| (names_sets || !is_unmeasured(cell)).then(|| folded(cell) == *word);
            let name =
                if names_sets { spelt.to_string() } else { format!("{}: {spelt}", self.name) };
            Given { name, has: self.cells.iter().map(has).collect() }
        };
        if words.len() > MOST_CONCEPTS { Vec::new() } else { words.iter().map(concept).collect() }
    }
}
