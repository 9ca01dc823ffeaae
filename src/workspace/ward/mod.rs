//! The ward list: the record file's patients in order, a page at a time.
//!
//! Every row is predicted once, for the order. Only the rows of a page are put into words, each from the
//! context that the patient's own view has.

mod names;
mod row;
mod standings;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use row::WardRow;
pub(super) use standings::Standings;

use super::{Edits, Filter, Request, Workspace, defaults};
use crate::job::{Job, Progress};
use crate::methods::Scope;
use crate::narrate;
use crate::order::Order;
use crate::records::Records;
use crate::schema::{Quantity, Schema};
use crate::words::{Text, say};
use crate::{Error, Result};
use standings::Standing;

/// Which part of the list is wanted, and in what order.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct WardOptions {
    /// Default "risk".
    pub sort: WardSort,
    /// Only the patients who have no single figure.
    pub withheld_only: bool,
    /// Also the rows of patients who have a later one.
    pub all_visits: bool,
    /// The first place in the list, counting from 0.
    pub start: usize,
    /// Default: all the rest.
    pub count: Option<usize>,
    /// Those for whom something was typed or chosen.
    pub patients: Vec<WardPatient>,
}

/// Ties keep the file's order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum WardSort {
    /// The worst first. A range stands at its worse end, and the withheld come last.
    #[default]
    Risk,
    Name,
    File,
}

/// What one patient has in place of the request's own.
#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct WardPatient {
    pub row: usize,
    pub edits: Edits,
    pub filters: Vec<Filter>,
}

/// One page of the list.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Ward {
    /// "Risk of death within 6 months". Null where the patients' figures are of different classes.
    pub title: Option<Text>,
    /// "Risk"
    pub noun: Text,
    /// The file's rows, less the earlier visits unless those are asked for.
    pub patients: usize,
    /// How many of the file's rows are of a patient who has a later one.
    pub earlier_visits: usize,
    /// Those of them who have no single figure: they have a range, or nothing.
    pub withheld: usize,
    /// How many the list has, over all its pages.
    pub listed: usize,
    /// Whether the file names any of its patients.
    pub has_names: bool,
    pub rows: Vec<WardRow>,
}

impl Workspace {
    /// A page of the list, without its reasons. The request's row and edits have no part in it.
    pub(crate) fn ward(
        &self,
        request: &Request,
        options: WardOptions,
    ) -> Result<Job<Result<Ward>>> {
        request.audience.check_scope(Scope::Patient)?;
        if !request.audience.sees_patients() {
            return Err(Error::Argument("The ward list is only for the holder.".to_owned()));
        }
        let explainer = self.explainer()?;
        let output = defaults::output(explainer.model(), request.output, None)?;
        defaults::check_threshold(&explainer.model().schema, output, request.threshold)?;
        self.reference_group(&request.filters)?;
        // Before the copy is made, so that the next page finds what this one has computed.
        let standings = self.standings(request.output)?;
        let workspace = self.clone();
        let request = request.clone();
        Ok(Job::new(|progress| async move {
            workspace.ward_page(&standings, &request, &options, &progress).await
        }))
    }

    async fn ward_page(
        &self,
        standings: &Standings,
        shared: &Request,
        options: &WardOptions,
        progress: &Progress,
    ) -> Result<Ward> {
        let explainer = self.explainer()?;
        let schema = &explainer.model().schema;
        let file = self.ward_file()?;
        let by_row: BTreeMap<_, _> = options.patients.iter().map(|own| (own.row, own)).collect();
        let request_for = |row: usize| self.ward_request(shared, row, by_row.get(&row).copied());

        let mut all = standings.complete(self, &progress.part(0, 2)).await?;
        for (&row, _) in by_row.range(..file.len()) {
            progress.rest(1, 2).still().reach(0, 1).await;
            all[row] = self.standing_alone(&request_for(row));
        }

        let mut order = match options.sort {
            WardSort::Name => standings.by_name(&file).to_vec(),
            WardSort::Risk | WardSort::File => (0..file.len()).collect(),
        };
        order.retain(|&row| options.all_visits || file.visit(row).later.is_none());
        let patients: Vec<_> = order.iter().map(|&row| all[row]).collect();
        order.retain(|&row| !options.withheld_only || !all[row].has_figure());
        if options.sort == WardSort::Risk {
            let outputs = 0..schema.outputs.len();
            let rising: Vec<_> = outputs.map(|output| is_lower_worse(schema, output)).collect();
            let keys: Vec<_> = all.iter().map(|standing| risk_key(standing, &rising)).collect();
            order
                .order_by(|&a, &b| keys[a].0.cmp(&keys[b].0).then(keys[a].1.total_cmp(&keys[b].1)));
        }

        let page = order.iter().skip(options.start).take(options.count.unwrap_or(usize::MAX));
        let count = page.len();
        let mut rows = Vec::with_capacity(count);
        for (place, &row) in page.enumerate() {
            let progress = progress.rest(1, 2).part(place, count);
            progress.reach(0, 1).await;
            rows.push(self.ward_row(&request_for(row), &progress).await?);
        }

        let mut outputs = patients.iter().filter_map(Standing::output);
        let usual = defaults::output(explainer.model(), shared.output, None)?;
        let output = outputs.next().unwrap_or(usual);
        let is_shared = outputs.all(|other| other == output);
        Ok(Ward {
            title: is_shared.then(|| narrate::predicted(schema, output).capitalised()),
            noun: narrate::noun(schema, output).heading(),
            patients: patients.len(),
            earlier_visits: file.earlier_visits(),
            withheld: patients.iter().filter(|standing| !standing.has_figure()).count(),
            listed: order.len(),
            has_names: (0..file.len()).any(|row| file.id(row).is_some()),
            rows,
        })
    }

    /// What the patient's own view asks. As there, a group that can no longer be made gives way.
    fn ward_request(&self, shared: &Request, row: usize, own: Option<&WardPatient>) -> Request {
        let filters = own.map(|own| &own.filters).filter(|filters| !filters.is_empty());
        let filters = filters.filter(|filters| self.reference_group(filters).is_ok());
        Request {
            row,
            in_cohort: false,
            edits: own.map(|own| own.edits.clone()).unwrap_or_default(),
            filters: filters.unwrap_or(&shared.filters).clone(),
            ..shared.clone()
        }
    }

    fn ward_file(&self) -> Result<Rc<Records>> {
        self.record.clone().ok_or_else(|| Error::Refused(say!(needs_record_first)))
    }
}

/// The least comes first. Figures of different classes cannot be compared, so each class stands together.
fn risk_key(standing: &Standing, rising: &[bool]) -> (usize, f64) {
    let (output, [low, high]) = match *standing {
        Standing::Figure { output, value } => (output, [value; 2]),
        Standing::Range { output, ends } => (output, ends),
        Standing::Withheld => return (usize::MAX, 0.0),
    };
    (output, if rising[output] { low } else { -high })
}

/// True of the chance of something good, and of the time until anything else.
fn is_lower_worse(schema: &Schema, output: usize) -> bool {
    let is_time = matches!(schema.outputs[output].quantity, Quantity::Time | Quantity::LogTime);
    is_time != (schema.is_adverse(output) == Some(false))
}
