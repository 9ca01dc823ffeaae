//! A dictionary that is typed as a list: `name: description (unit)`, with codes on any further lines.

use super::codes;
use super::table::Line;
use super::wording::{masked, plain, unnumbered};

/// What may stand between a name and its description.
const LINKS: [&str; 7] = [":", " -- ", " - ", " – ", " — ", " = ", "  "];
const MOST_NAME_WORDS: usize = 6;

/// Each line has a name, a description, or both.
pub fn lines(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n");
    let mut lines: Vec<Line> = Vec::new();
    for (place, written) in text.split(['\n', '\r']).enumerate() {
        let text = written.trim_start_matches(|c: char| c.is_whitespace() || "-*•–".contains(c));
        // A negative code keeps its sign.
        let is_negative = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
        let signed = written.trim_start();
        let text = if signed.strip_prefix('-').is_some_and(is_negative) { signed } else { text };
        let text = text.trim_end().replace("**", "");
        let cells = match entry(unnumbered(&text)) {
            _ if text.is_empty() => continue,
            Some((name, about)) if codes::lone(&text).is_none() || unnumbered(&text) != text => {
                vec![plain(name), plain(&about)]
            }
            _ if codes::lone(&text).is_some() && !lines.is_empty() => {
                vec![String::new(), plain(&text)]
            }
            _ => vec![plain(&text)],
        };
        lines.push(Line { number: place + 1, cells });
    }
    lines
}

/// Whether it may be an equation, whose categories are declared as a list's entries are.
pub fn has_assignment(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c))
    };
    text.lines().any(|line| {
        line.split_once('=').or(line.split_once("<-")).is_some_and(|own| is_name(own.0.trim()))
    })
}

/// Brackets after the name go to the description: `crea (mg/dL): creatinine`.
fn entry(text: &str) -> Option<(&str, String)> {
    let outside = masked(text);
    let link = LINKS.iter().filter_map(|link| Some((outside.find(link)?, link.len()))).min();
    let (name, about) = link.map_or((text, ""), |(at, size)| (&text[..at], &text[at + size..]));
    let about = about.trim_start_matches([' ', ':', '-', '–', '—']);
    let (name, aside) = name.split_at(name.find(" (").or(name.find(" [")).unwrap_or(name.len()));
    let words = name.split_whitespace().count();
    let is_name = name.contains(char::is_alphabetic)
        && !name.contains([',', ';', '\t', '|', '#'])
        && words <= MOST_NAME_WORDS
        && (link.is_some() || (words == 1 && !aside.is_empty()));
    is_name.then(|| (name, format!("{about}{aside}")))
}
