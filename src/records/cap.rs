//! A bad file can have millions of findings. These caps bound what is kept and what is listed.

use super::Records;
use super::finding::{Cause, Finding, RawFinding};
use crate::words::{Text, say};

/// Once there are this many findings, each further row keeps only its first few.
const MOST_KEPT: usize = 200_000;
const KEPT_OF_ROW: usize = 2;
/// Of each severity.
const MOST_LISTED: usize = 1_000;

/// Findings that are counted and not told.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct More {
    pub count: usize,
    /// Such a row stays withheld, whatever else is put right in it.
    pub is_blocking: bool,
    /// They go when the input check is done again.
    pub is_of_check: bool,
}

/// The findings of one severity.
#[derive(Default)]
struct Tally {
    listed: usize,
    unlisted: usize,
}

impl More {
    pub fn sentence(self, is_of_row: bool) -> Text {
        let Self { count, is_blocking, .. } = self;
        if is_of_row {
            say!(finding_more_not_kept, count, is_blocking)
        } else {
            say!(finding_more_not_listed, count, is_blocking)
        }
    }
}

/// Thins the last row's findings, which begin at `start`, if there are too many in all.
pub fn thin_row(findings: &mut Vec<RawFinding>, start: usize) {
    if start < MOST_KEPT || findings.len() - start <= KEPT_OF_ROW + 1 {
        return;
    }
    // Questions first, since an answer may clear the others.
    findings[start..]
        .sort_by_key(|finding| (!finding.is_blocking(), finding.cause.asked().is_none()));
    let first_dropped = &findings[start + KEPT_OF_ROW];
    let more = More {
        count: findings.len() - start - KEPT_OF_ROW,
        is_blocking: first_dropped.is_blocking(),
        is_of_check: first_dropped.is_of_check(),
    };
    let summary = RawFinding { row: first_dropped.row, feature: None, cause: Cause::More(more) };
    findings.truncate(start + KEPT_OF_ROW);
    findings.push(summary);
}

impl RawFinding {
    pub fn is_of_check(&self) -> bool {
        matches!(self.cause, Cause::Check(_) | Cause::More(More { is_of_check: true, .. }))
    }

    /// How many findings it stands for.
    pub fn count(&self) -> usize {
        if let Cause::More(more) = self.cause { more.count } else { 1 }
    }
}

impl Records {
    /// The first of each severity, and then how many more there are. A selection lists its own.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.listed(RawFinding::describe).into_iter()
    }

    /// The same, each with how a form tells it.
    pub fn findings_in_form(&self) -> Vec<Finding> {
        self.listed(RawFinding::describe_in_form)
    }

    /// The same, of a row that Bedside has put together. Its number would point to no line of the user's file.
    pub fn findings_without_row(&self) -> Vec<Finding> {
        self.listed(|raw, records| {
            let finding = raw.describe_in_form(records);
            let is_of_row = raw.row.is_some() && !raw.is_typed(records);
            if is_of_row { Finding { message: raw.brief(records), ..finding } } else { finding }
        })
    }

    fn listed(&self, describe: fn(&RawFinding, &Self) -> Finding) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut blocking = Tally::default();
        let mut notices = Tally::default();
        for finding in &self.findings {
            let tally = if finding.is_blocking() { &mut blocking } else { &mut notices };
            if tally.listed < MOST_LISTED {
                tally.listed += 1;
                findings.push(describe(finding, self));
            } else {
                tally.unlisted += finding.count();
            }
        }
        for (count, is_blocking) in [(blocking.unlisted, true), (notices.unlisted, false)] {
            if count > 0 {
                let more = Cause::More(More { count, is_blocking, is_of_check: false });
                findings.push(RawFinding::of_file(None, more).describe(self));
            }
        }
        findings
    }
}
