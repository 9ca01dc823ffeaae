//! A patient's lines, as visits in order.

use std::collections::{BTreeMap, HashMap};

use bedside_codes::{Clock, History, Visit};

use super::codes::Resolver;
use super::columns::counted;
use super::ledger::{Account, Ledger, Line, note};
use super::{Histories, Patient, facts};
use crate::order::Order;
use crate::records::read::asker::SKIP;
use crate::records::{Finding, Question, Severity};
use crate::words::{Text, say};
use crate::{Error, Result};

const LAST: &str = "last";
const AS_LISTED: &str = "listed";
const BY_ID: &str = "id";
const ONE: &str = "one";
/// More than any stay has. Work on one visit grows with the square of it.
const MOST_CODES: usize = 5_000;

/// The lines of one visit.
#[derive(Default)]
pub struct Group<'l> {
    time: Option<f64>,
    pub lines: Vec<&'l Line>,
}

impl Group<'_> {
    fn has_items(&self) -> bool {
        self.lines.iter().any(|line| line.has_items())
    }
}

pub fn histories(ledger: &Ledger) -> Result<Histories> {
    if ledger.accounts.is_empty() {
        return Err(Error::Refused(say!(record_only_header)));
    }
    let mut resolver = Resolver::new(ledger);
    let mut histories = Histories { patients: Vec::new(), table: vec![facts::header(ledger)] };
    for account in &ledger.accounts {
        let mut findings = account.findings.clone();
        let (groups, clock) = in_order(grouped(account), ledger, &mut findings)?;
        let mut history = History { visits: Vec::new(), clock, born: account.born };
        let is_kept = |own: &&Group| own.has_items() || ledger.wanted.card.keep_empty_visits;
        for group in groups.iter().filter(is_kept) {
            let mut lines = group.lines.clone();
            lines
                .order_by(|a, b| a.rank.unwrap_or(f64::MAX).total_cmp(&b.rank.unwrap_or(f64::MAX)));
            let written: Vec<_> = lines.iter().flat_map(|line| &line.codes).collect();
            if written.len() > MOST_CODES {
                return Err(Error::Refused(say!(history_too_many_codes, most = MOST_CODES)));
            }
            let codes = resolver.visit(&written, &mut findings)?;
            let time = group.time.unwrap_or(1.0);
            let time = if clock == Clock::Dates { time.floor() } else { time };
            history.visits.push(Visit {
                time,
                codes,
                measures: measures(group, ledger, &mut findings),
            });
        }
        resolver.report(&mut findings);
        let is_known = |visit: &Visit| {
            !visit.measures.is_empty()
                || visit.codes.iter().any(|&own| ledger.wanted.vocabulary.is_code(own))
        };
        let is_withheld = findings.iter().any(|own| own.severity == Severity::Blocking);
        if !is_withheld && !history.visits.iter().any(is_known) {
            let why = Text::sentences(findings.drain(..).map(|own| own.message));
            findings.push(Finding::withholding(say!(history_nothing_known).then(why)));
        }
        histories.table.push(facts::row(account, &groups, &history, ledger, &mut findings));
        histories.patients.push(Patient { label: account.label.clone(), history, findings });
    }
    Ok(histories)
}

/// By a visit's id. A line with none joins the visit that was under way on its day, or else the others of that day.
fn grouped(account: &Account) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut by_id = HashMap::new();
    for line in account.lines.iter().filter(|line| !line.visit.is_empty()) {
        let place = *by_id.entry(&line.visit).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Group::default);
        groups[place].lines.push(line);
    }
    // By its first day, each with its last.
    let mut by_day = BTreeMap::new();
    for (place, group) in groups.iter_mut().enumerate() {
        // A visit's own line says when it began, and a test may have been taken before that.
        let earliest = |has_items: bool| {
            let lines = group.lines.iter().filter(|line| line.has_items() == has_items);
            lines.filter_map(|line| line.time).reduce(f64::min)
        };
        group.time = earliest(false).or_else(|| earliest(true));
        if let Some(time) = group.time {
            let stays = group.lines.iter().filter(|line| !line.has_items());
            let end = stays.filter_map(|line| line.end).fold(time, f64::max);
            by_day.entry(time.floor() as i64).or_insert((place, end.floor() as i64));
        }
    }
    for line in account.lines.iter().filter(|line| line.visit.is_empty()) {
        let day = line.time.map(|time| time.floor() as i64);
        let open =
            day.and_then(|day| by_day.range(..=day).next_back().filter(|own| own.1.1 >= day));
        match open {
            Some((_, &(place, _))) => groups[place].lines.push(line),
            None if day.is_none() && !line.has_items() => {}
            None => {
                by_day.extend(day.map(|day| (day, (groups.len(), day))));
                groups.push(Group { time: line.time, lines: vec![line] });
            }
        }
    }
    groups
}

/// The oldest first, each with a time.
fn in_order<'l>(
    mut groups: Vec<Group<'l>>,
    ledger: &Ledger,
    findings: &mut Vec<Finding>,
) -> Result<(Vec<Group<'l>>, Clock)> {
    let is_timed = |groups: &[Group]| groups.iter().any(|own| own.time.is_some());
    let clock = ledger.clock.filter(|_| is_timed(&groups)).unwrap_or(Clock::Numbers);
    if clock == Clock::Numbers {
        for group in &mut groups {
            group.time = group.lines.iter().find_map(|line| line.number);
        }
    }
    if !is_timed(&groups) {
        groups.retain(Group::has_items);
        groups = numbered(groups, ledger, findings)?;
    }
    let (mut groups, mut undated): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|own| own.time.is_some());
    groups.order_by(|a, b| a.time.unwrap_or(0.0).total_cmp(&b.time.unwrap_or(0.0)));
    undated.retain(Group::has_items);
    let lines: Vec<_> = undated.into_iter().flat_map(|own| own.lines).collect();
    if let Some(last) = groups.last_mut().filter(|_| !lines.is_empty()) {
        let count = lines.iter().map(|line| line.codes.len() + line.measures.len()).sum::<usize>();
        let choices = [(LAST, say!(history_at_last_visit)), (SKIP, say!(history_leave_out))];
        let question =
            Question::new("undated".to_owned(), say!(history_ask_undated, count), choices);
        let answer =
            if ledger.wanted.is_bag() { Some(LAST) } else { ledger.ask(findings, question)? };
        match answer {
            Some(SKIP) => note(findings, Finding::notice(say!(history_undated_left_out, count))),
            _ => last.lines.extend(lines),
        }
    }
    Ok((groups, clock))
}

/// For visits with neither times nor numbers. Ids show the order only if they count from 0 or 1.
fn numbered<'l>(
    mut groups: Vec<Group<'l>>,
    ledger: &Ledger,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Group<'l>>> {
    let id = |group: &Group| counted(&group.lines[0].visit);
    let ids: Option<Vec<_>> = groups.iter().map(id).collect();
    let counts = |ids: &Vec<f64>| ids.iter().all(|id| (0.0..=ids.len() as f64).contains(id));
    let has_ids = groups.iter().all(|own| !own.lines[0].visit.is_empty());
    let answer = if ids.as_ref().is_some_and(counts) {
        Some(BY_ID)
    } else if groups.len() < 2 || ledger.wanted.is_bag() && has_ids {
        Some(AS_LISTED)
    } else if ledger.wanted.is_bag() && ledger.wanted.card.counts != Some(true) {
        Some(ONE)
    } else {
        let by_id = ids.is_some().then(|| (BY_ID, say!(history_by_id)));
        let one = (!has_ids).then(|| (ONE, say!(history_one_visit)));
        let choices = [(AS_LISTED, say!(history_as_listed))].into_iter().chain(by_id).chain(one);
        let id = if has_ids { "order" } else { "rows" };
        ledger.ask(
            findings,
            Question::new(id.to_owned(), say!(history_ask_order, has_ids), choices),
        )?
    };
    match answer {
        Some(BY_ID) => {
            groups.order_by(|a, b| id(a).unwrap_or(0.0).total_cmp(&id(b).unwrap_or(0.0)))
        }
        Some(ONE) => {
            groups = vec![Group {
                time: None,
                lines: groups.into_iter().flat_map(|own| own.lines).collect(),
            }];
        }
        _ => {}
    }
    for (place, group) in groups.iter_mut().enumerate() {
        group.time = Some((place + 1) as f64);
    }
    Ok(groups)
}

/// The last value of each. Two values of one time are no choice to make for the user.
fn measures(group: &Group, ledger: &Ledger, findings: &mut Vec<Finding>) -> Vec<(usize, f64)> {
    let mut all: Vec<_> = group
        .lines
        .iter()
        .flat_map(|line| line.measures.iter().map(|own| (own.0, line.time, own.1)))
        .collect();
    all.order_by(|a, b| a.0.cmp(&b.0).then(a.1.unwrap_or(0.0).total_cmp(&b.1.unwrap_or(0.0))));
    let last = |values: &[(usize, Option<f64>, f64)]| {
        let &(measure, time, value) = values.last()?;
        if let Some(other) = values.iter().rfind(|own| own.2 != value) {
            let name = Text::verbatim(ledger.wanted.card.measures[measure].shown());
            let finding = match other.1 == time {
                true => Finding::withholding(say!(history_two_values, name)),
                false => Finding::notice(say!(history_last_value, name)),
            };
            note(findings, finding);
        }
        Some((measure, value))
    };
    all.chunk_by(|a, b| a.0 == b.0).filter_map(last).collect()
}
