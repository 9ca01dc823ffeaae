//! The tree that ICD's and ATC's codes spell out, with ICD's chapters and blocks.

use std::collections::{BTreeMap, BTreeSet};

use crate::tree::Branches;
use crate::{Branch, System, Vocabulary};

// A line has a range, the categories that the range would not find, and a title. A block follows its chapter, after a
// tab. tests/reference/networks/icd.py writes them.
const ICD_9: &str = include_str!("9.txt");
const ICD_10: &str = include_str!("10.txt");

/// A category's block and its chapter, each as its range and its title.
fn sections(system: System, category: &str) -> Vec<(&'static str, &'static str)> {
    let table = if system == System::Icd9 { ICD_9 } else { ICD_10 };
    let lines: Vec<_> = table.lines().collect();
    let chapters: Vec<_> = lines.chunk_by(|_, next| next.starts_with('\t')).collect();
    let section = |line: &'static str| {
        let mut parts = line.trim_start().split('|');
        let (range, listed, title) = (parts.next()?, parts.next()?, parts.next()?);
        let (first, last) = range.split_once('-')?;
        let is_listed = listed.split(' ').any(|own| own == category);
        (is_listed || (first..=last).contains(&category)).then_some((is_listed, range, title))
    };
    let chapter = chapters.iter().filter_map(|own| Some((section(own[0])?, own)));
    let Some((chapter, lines)) = chapter.max_by_key(|own| own.0.0) else { return Vec::new() };
    let block = lines[1..].iter().filter_map(|own| section(own)).max_by_key(|own| own.0);
    let block = block.filter(|own| own.1 != chapter.1);
    block.into_iter().chain([chapter]).map(|own| (own.1, own.2)).collect()
}

/// The bare codes above one, from the nearest.
fn shorter(system: System, bare: &str) -> Vec<&str> {
    let lengths: &[usize] = match system {
        _ if !system.has_form(bare) => &[],
        System::Icd9 if bare.starts_with('E') => &[4],
        System::Icd9 | System::Icd10 => &[6, 5, 4, 3],
        System::Icd9Procedures => &[3, 2],
        System::Icd10Procedures => &[3, 2, 1],
        System::Atc => &[5, 4, 3, 1],
        _ => &[],
    };
    // ICD-10-CM fills a code up to its seventh character with X.
    let is_filled = |length: usize| {
        let rest = &bare[length - 1..];
        system == System::Icd10
            && length > 3
            && (rest.starts_with("XX") || length == 6 && rest.starts_with('X'))
    };
    let lengths = lengths.iter().filter(|&&length| length < bare.len() && !is_filled(length));
    lengths.map(|&length| &bare[..length]).collect()
}

/// What a vocabulary needs of the `given` branches, which may be only names. A code with no parent among them gets
/// those that its own characters spell out.
pub fn branches_for(vocabulary: &Vocabulary, given: &[Branch]) -> Vec<Branch> {
    let index = Branches::new(given);
    let tokens: BTreeMap<_, _> =
        vocabulary.codes().filter_map(|at| Some((vocabulary.code(at)?, at))).collect();
    let mut kept = Vec::new();
    let mut seen = BTreeSet::new();
    for (&(system, bare), &place) in &tokens {
        let mut way = Vec::new();
        let mut next = index.of_code(vocabulary, place).filter(|&at| !given[at].parent.is_empty());
        while let Some(branch) = next.map(|at| &given[at]).filter(|own| !way.contains(*own)) {
            way.push(branch.clone());
            next = index.named(&branch.parent).filter(|_| !branch.parent.is_empty());
        }
        if way.is_empty() {
            let coded = |bare: &str| {
                let own = tokens.get(&(system, bare));
                let code =
                    own.map_or_else(|| system.dotted(bare), |&at| vocabulary.token(at).to_owned());
                let named = own.map_or_else(
                    || index.of_bare(system, bare),
                    |&at| index.of_code(vocabulary, at),
                );
                (code, named.map(|at| given[at].name.clone()).unwrap_or_default())
            };
            let above = shorter(system, bare);
            let mut chain: Vec<_> = [bare].iter().chain(&above).map(|own| coded(own)).collect();
            if system.is_diagnoses() && system.has_form(bare) {
                for (range, title) in sections(system, above.last().unwrap_or(&bare)) {
                    let own = index
                        .named(range)
                        .map(|at| given[at].name.as_str())
                        .filter(|own| !own.is_empty());
                    chain.push((range.to_owned(), own.unwrap_or(title).to_owned()));
                }
            }
            let parents = chain.iter().skip(1).map(|own| own.0.clone()).chain([String::new()]);
            let branch = |((code, name), parent): (&(String, String), String)| Branch {
                code: code.clone(),
                parent,
                name: name.clone(),
            };
            way.extend(chain.iter().zip(parents).map(branch));
        }
        way.retain(|own| !own.parent.is_empty() || !own.name.is_empty());
        kept.extend(way.into_iter().rev().filter(|own| seen.insert(own.code.clone())));
    }
    kept
}

/// The system that nearly all of these codes have the form of. ICD-9's are the likeliest of those that are numbers.
pub fn system_of(codes: &[&str]) -> Option<System> {
    let likely = [System::Icd9, System::Icd10, System::Icd9Procedures];
    let count = |system: System| codes.iter().filter(|code| system.could_have(code)).count();
    let is_atc = |code: &&str| {
        code.len() > 3 && code.as_bytes()[3].is_ascii_alphabetic() && System::Atc.could_have(code)
    };
    if !codes.is_empty() && codes.iter().all(is_atc) {
        return Some(System::Atc);
    }
    let best = likely.into_iter().rev().max_by_key(|&system| count(system))?;
    (10 * count(best) > 9 * codes.len()).then_some(best)
}
