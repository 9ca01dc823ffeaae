//! A measure that is not listed was not measured, unless a line all but names it.

use std::collections::{BTreeSet, HashSet};

use super::contents::{Contents, Doubtful};
use crate::Result;
use crate::records::finding::{Cause, RawFinding};
use crate::records::read::Context;
use crate::records::read::measures::Patient;
use crate::records::read::names::ask_of_doubtful;
use crate::schema::{Feature, plain_name};

const MOST_COMPARED: usize = 1000;

/// About the features that no patient has a line for. `spare` are the names on the other lines.
pub fn of_file(
    patients: &[Patient],
    spare: &BTreeSet<String>,
    context: Context,
) -> Result<Vec<RawFinding>> {
    let measures = patients.iter().flat_map(|patient| &patient.measures);
    let listed: HashSet<_> = measures.map(|measure| measure.feature).collect();
    let unlisted: Vec<_> =
        context.schema.entered().filter(|index| !listed.contains(index)).collect();
    if spare.is_empty() || unlisted.is_empty() {
        return Ok(Vec::new());
    }
    let mut findings = Vec::new();
    let mut others = Vec::new();
    for name in spare {
        match context.names.doubtful(name) {
            Some(named) if !listed.contains(&named.feature) => {
                let cause = ask_of_doubtful(name, context.asker)?;
                findings.extend(cause.map(|cause| RawFinding::of_file(Some(named.feature), cause)));
            }
            _ => others.push(name.as_str()),
        }
    }
    others.truncate(MOST_COMPARED);
    for &index in unlisted.iter().take(MOST_COMPARED) {
        let feature = &context.schema.features[index];
        if let Some(&name) = others.iter().find(|name| is_close(name, feature)) {
            let cause = Cause::Absent { lookalike: Some(name.into()), question: None };
            findings.push(RawFinding::of_file(Some(index), cause));
        }
    }
    let measures = spare.iter().take(MOST_COMPARED).cloned().collect();
    findings.push(RawFinding::of_file(None, Cause::Unread { measures, features: unlisted.into() }));
    Ok(findings)
}

/// A feature may be under its own name for one patient, and under a doubtful one for the next.
pub fn flag_each(
    patients: &mut [Patient],
    contents: &Contents,
    of_file: &[RawFinding],
    context: Context,
) -> Result<()> {
    for (name, &Doubtful { feature, patients: ref holders }) in &contents.doubtful {
        if of_file.iter().any(|finding| finding.feature == Some(feature)) {
            continue;
        }
        for &place in holders.iter().filter_map(|ids| contents.places.get(ids)) {
            let patient = &mut patients[place];
            if patient.measures.iter().all(|measure| measure.feature != feature)
                && let Some(cause) = ask_of_doubtful(name, context.asker)?
            {
                patient.flag(Some(feature), cause);
            }
        }
    }
    Ok(())
}

fn is_close(name: &str, feature: &Feature) -> bool {
    const LONGEST: usize = 63;
    const LEAST_SIMILARITY: f64 = 0.9;
    let is_like =
        |own: &str| strsim::jaro_winkler(&plain_name(name), &plain_name(own)) > LEAST_SIMILARITY;
    name.len() <= LONGEST && (is_like(&feature.name) || is_like(feature.own_label()))
}
