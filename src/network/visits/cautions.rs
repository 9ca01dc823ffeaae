//! What an audit must say of its histories' notices, without any patient's codes or dates.

use crate::network::{Case, Cases};
use crate::present::Audience;
use crate::words::{Text, say};

const UNKNOWN: &[&str] =
    &["history_unknown", "history_unknown_token", "history_other_system", "history_unknown_system"];
const CUT: &[&str] = &["history_visits_cut", "history_codes_cut"];
/// These name only a column.
const OF_COLUMNS: &[&str] = &["history_varies", "history_unread_codes"];
const MOST_COLUMNS: usize = 5;

fn notices(case: &Case) -> impl Iterator<Item = &Text> {
    let of_windows = case.windows.iter().flat_map(|own| &own.findings);
    case.findings.iter().chain(of_windows).map(|own| &own.message)
}

pub fn cautions(cases: &Cases, audience: Audience) -> Vec<Text> {
    let having = |ids: &[&str]| {
        let count = cases.sound().filter(|own| notices(own.1).any(|it| it.is_among(ids))).count();
        (count > 0).then(|| audience.patients(count))
    };
    let mut all = Vec::new();
    for notice in cases.sound().flat_map(|own| notices(own.1)) {
        if all.len() < MOST_COLUMNS && notice.is_among(OF_COLUMNS) && !all.contains(notice) {
            all.push(notice.clone());
        }
    }
    all.extend(having(UNKNOWN).map(|patients| say!(history_cohort_unknown, patients)));
    all.extend(having(CUT).map(|patients| say!(history_cohort_cut, patients)));
    all
}
