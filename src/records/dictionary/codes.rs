//! Codes as people write them: `0=No, 1=Yes`, `1: male; 0: female`, `1, Male | 2, Female`.

use super::Code;
use super::bounds::{after, leading_number};
use super::wording::{bare_words, has, masked, pieces, trimmed};
use crate::records::text::{is_unmeasured, yes_or_no};

const SEPARATORS: [&str; 7] = ["|", "\n", ";", ",", "/", " or ", " o "];
/// They may come before a code: "Value 1: typical angina".
const INTRODUCTIONS: [&str; 5] = ["value ", "code ", "level ", "valor ", "codigo "];
/// Beside those that records use for a gap, and each as one word.
const MISSING: &str = "missing unknown refused declined dontknow donotknow notreported notstated \
    notassessed notevaluated notspecified notdocumented notcollected notanswered unspecified \
    unavailable unrecorded unmeasured nodata noanswer noresponse prefernottosay prefernottoanswer \
    desconocido desconocida perdido perdidos faltante faltantes nosabe noconsta nocontesta nsnc \
    sindato sindatos nodisponible noaplica nomedido nomedida noregistrado norealizado ignorado";
/// They join a code to the words for a gap: "coded as 999 if missing".
const JOINERS: &str = "if when means indicates denotes coded code codes as is are value values \
    data for use enter or and si codificado codificados como valor valores indica o y";

/// Codes that end a text.
pub struct Found<'a> {
    pub before: &'a str,
    pub codes: Vec<Code>,
}

/// Two or more with their labels, or one whose value is a number.
pub fn labelled(text: &str) -> Option<Found<'_>> {
    let whole = |codes| Found { before: "", codes };
    let is_piped = text.contains(['|', '\n']);
    is_piped
        .then(|| choices(text))
        .flatten()
        .map(whole)
        .or_else(|| marked(text, '='))
        .or_else(|| marked(text, '→'))
        .or_else(|| marked(text, ':'))
        .or_else(|| SEPARATORS[..5].iter().find_map(|own| each_lone(text, own)).map(whole))
}

/// REDCap's, whose labels may hold any sign but the bar.
pub fn choices(text: &str) -> Option<Vec<Code>> {
    let choice = |piece: &str| {
        let (value, label) = piece.split_once(',')?;
        let is_value = |c: char| c.is_alphanumeric() || "-._".contains(c);
        value.trim().chars().all(is_value).then(|| Code::new(value.trim(), label.trim()))
    };
    let separator = if text.contains('|') { '|' } else { '\n' };
    text.split(separator).filter(|piece| !piece.trim().is_empty()).map(choice).collect()
}

/// A code before each `link`, whatever parts them.
fn marked(text: &str, link: char) -> Option<Found<'_>> {
    let outside = masked(text);
    // For each code: where it starts, its value, and where its label starts.
    let mut marks: Vec<(usize, &str, usize)> = Vec::new();
    let mut from = 0;
    for (at, _) in outside.match_indices(link) {
        let since = std::mem::replace(&mut from, at + link.len_utf8());
        let span = outside[since..at].trim_end();
        let after_last = |signs: &[char]| since + span.rfind(signs).map_or(0, |own| own + 1);
        let [phrase, word] =
            [&[',', ';', '|', '\n', '/', ':'][..], &[',', ';', '|', '\n', '/', ':', ' ']]
                .map(after_last);
        let end = since + span.len();
        let is_short = end - word <= 2 && text[word..end].chars().all(char::is_uppercase);
        let is_parted = phrase > since || marks.is_empty();
        let follows_number = marks.last().is_some_and(|last| is_number(last.1));
        let words = text[phrase..end].split_whitespace().count();
        let is_clock = link == ':' && ["00", "59"].iter().any(|own| text[from..].starts_with(own));
        if word == end || is_clock || span.ends_with(['<', '>', '!']) {
            continue;
        } else if is_number(&text[word..end]) || is_short {
            let introduces =
                |own: &&str| text[phrase..word].trim().eq_ignore_ascii_case(own.trim());
            let dash = text[phrase..word].to_ascii_lowercase().rfind("- value ");
            let start = if INTRODUCTIONS.iter().any(introduces) {
                phrase
            } else {
                dash.map_or(word, |own| phrase + own)
            };
            marks.push((start, &text[word..end], from));
        } else if is_parted && words <= if follows_number { 1 } else { 3 } {
            marks.push((phrase, text[phrase..end].trim(), from));
        }
    }
    // In "Sex: 1: male", the first colon follows no code.
    if marks.len() > 2 && !is_number(marks[0].1) && marks[1..].iter().all(|own| is_number(own.1)) {
        marks.remove(0);
    }
    let ends = marks.iter().skip(1).map(|mark| mark.0).chain([text.len()]);
    let code = |(&(_, value, start), end): (&(usize, &str, usize), usize)| {
        let label = &text[start..end];
        let label = trimmed(
            trimmed(
                label
                    .strip_prefix("> ")
                    .filter(|own| own.starts_with(char::is_alphabetic))
                    .unwrap_or(label),
            )
            .trim_end_matches('/'),
        );
        let label = label.strip_suffix(" and").or(label.strip_suffix(" or")).unwrap_or(label);
        (!label.is_empty()).then(|| Code::new(value, trimmed(label).trim_matches('"')))
    };
    let mut codes: Vec<_> = marks.iter().zip(ends).map(code).collect::<Option<_>>()?;
    // "Male = 1, Female = 0"
    if codes.iter().all(|code| is_number(&code.label) && !is_number(&code.value)) {
        codes.iter_mut().for_each(|code| std::mem::swap(&mut code.value, &mut code.label));
    }
    let before = &text[..marks.first()?.0];
    (codes.len() > 1 || is_number(&codes[0].value)).then_some(Found { before, codes })
}

fn each_lone(text: &str, separator: &str) -> Option<Vec<Code>> {
    let trailing = |piece: &str| {
        let (label, value) = piece.strip_suffix(')')?.rsplit_once('(')?;
        is_number(value).then(|| Code::new(value, label.trim()))
    };
    let pieces = Some(pieces(text, separator)).filter(|pieces| pieces.len() > 1)?;
    pieces.into_iter().map(|piece| lone(piece).or_else(|| trailing(piece))).collect()
}

/// A number and then its label: `1 - Male`, `1. Male`, `1 (Male)`, `Value 1: male`.
pub fn lone(text: &str) -> Option<Code> {
    let text = INTRODUCTIONS.iter().find_map(|word| after(text, word)).unwrap_or(text).trim();
    let (value, rest) = leading_number(text)?;
    let inside = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let stated = inside.or_else(|| rest.strip_prefix(['=', ':', ')']));
    let is_apart = !text[value.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_');
    let loose = rest.trim_start_matches(['-', '–', '.', ',', ' ']);
    let is_words = loose.starts_with(|c: char| c.is_alphabetic() || "<>≤≥".contains(c));
    let label = trimmed(stated.or((is_apart && is_words).then_some(loose))?);
    (is_number(value) && !label.is_empty()).then(|| Code::new(value, label))
}

/// Whether a text is one code and its label, and no list of them.
pub fn is_one(text: &str) -> bool {
    lone(text).is_some() && labelled(text).is_none_or(|found| found.codes.len() < 2)
}

/// Levels with no labels: `I, II, III`.
pub fn bare(text: &str) -> Option<Vec<Code>> {
    let levels = SEPARATORS.iter().map(|own| pieces(text, own)).find(|own| own.len() > 1)?;
    let level = |level: &str| {
        let level = after(level, "or ").unwrap_or(level).trim_matches(['"', '\'', '.']);
        let is_level = !level.is_empty() && level.split(' ').count() <= 5 && !level.contains('=');
        is_level.then(|| Code::new(level, level))
    };
    levels.into_iter().map(level).collect()
}

pub fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok_and(f64::is_finite)
}

/// A number that is often chosen to stand for a gap.
pub fn is_marker(text: &str) -> bool {
    let is_made_of = |digits: &str| text.chars().all(|digit| digits.contains(digit));
    is_number(text)
        && (text.starts_with('-') || (is_made_of("789") && (text.len() > 1 || text == "9")))
}

/// 1 for yes and 0 for no.
pub fn truth(label: &str) -> Option<f64> {
    yes_or_no(label).or_else(|| (bare_words(label) == ["si"]).then_some(1.0))
}

/// "Unknown / not reported" does, and "Unknown primary" does not.
pub fn means_missing(label: &str) -> bool {
    let is_gap = |part: &str| {
        let mut words = bare_words(part);
        words.retain(|word| !has("value values data valor valores", word));
        has(MISSING, &words.concat())
            || (part.len() > 1 && !part.eq_ignore_ascii_case("none") && is_unmeasured(part))
    };
    let first = label.split(['/', ',', '(']).next().unwrap_or_default();
    is_gap(label) || is_gap(first.split(" or ").next().unwrap_or_default().trim())
}

/// The numbers of "999 if unknown" or "missing values are coded as -9".
pub fn missing_in(text: &str) -> Option<Vec<Code>> {
    let tokens = text.split([' ', '=', ':', ',', '/', '"', '\'']).filter(|own| !own.is_empty());
    let (numbers, words): (Vec<_>, Vec<_>) = tokens.partition(|token| is_number(token));
    let words = words.into_iter().filter(|word| !has(JOINERS, &word.to_lowercase()));
    let label = words.collect::<Vec<_>>().join(" ");
    let codes = numbers.iter().map(|value| Code::new(value, &label));
    (!numbers.is_empty() && !label.contains(char::is_numeric) && means_missing(&label))
        .then(|| codes.collect())
}

/// The same in any sentence, for numbers that look chosen for it.
pub fn missing_mentioned(text: &str) -> Vec<Code> {
    let words = bare_words(text);
    let pairs = words.windows(2).map(<[String]>::concat);
    let Some(label) = words.iter().cloned().chain(pairs).find(|word| has(MISSING, word)) else {
        return Vec::new();
    };
    let tokens =
        text.split([' ', '=', ':', ',', ';', '(', ')']).map(|own| own.trim_end_matches('.'));
    let label = if words.contains(&label) { &label } else { "missing" };
    tokens.filter(|token| is_marker(token)).map(|value| Code::new(value, label)).collect()
}
