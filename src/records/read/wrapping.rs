//! What may stand around a record's text, and the kinds of file that are no record.

use super::json::is_json;
use crate::words::Argument;

const FENCE: &str = "```";
const TILDES: &str = "~~~";

/// A kind of file that is not read.
pub enum Unread {
    OldWorkbook,
    Gzip,
    Pdf,
    Parquet,
    Binary,
    Markup,
    Hl7,
}

impl Unread {
    pub fn of(bytes: &[u8], text: &str) -> Option<Self> {
        Some(match bytes {
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::OldWorkbook,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'%', b'P', b'D', b'F', ..] => Self::Pdf,
            [b'P', b'A', b'R', b'1', 0x15, ..] => Self::Parquet,
            _ if memchr::memchr(0, text.as_bytes()).is_some() => Self::Binary,
            _ if is_markup(text) => Self::Markup,
            _ if text.starts_with("MSH|^") => Self::Hl7,
            _ => return None,
        })
    }
}

impl From<Unread> for Argument {
    fn from(kind: Unread) -> Self {
        Self::from(match kind {
            Unread::OldWorkbook => "old_workbook",
            Unread::Gzip => "gzip",
            Unread::Pdf => "pdf",
            Unread::Parquet => "parquet",
            Unread::Binary => "binary",
            Unread::Markup => "markup",
            Unread::Hl7 => "hl7",
        })
    }
}

fn is_markup(text: &str) -> bool {
    let starts_tag = |c: char| c.is_ascii_alphabetic() || "?!".contains(c);
    let opens = text.strip_prefix('<').is_some_and(|rest| rest.starts_with(starts_tag));
    opens && (text.contains("</") || text.contains("/>"))
}

/// A text that may be in a lone Markdown code fence. Without one, both parts are all of it.
pub struct Unfenced<'a> {
    pub inside: &'a str,
    /// With all that comes before, so that a table's lines keep their numbers.
    pub to_end: &'a str,
}

impl<'a> Unfenced<'a> {
    pub fn of(text: &'a str) -> Self {
        let starts_line = |&at: &usize| at == 0 || text[..at].ends_with(['\n', '\r']);
        let fences: Vec<_> =
            memchr::memmem::find_iter(text.as_bytes(), FENCE).filter(starts_line).take(3).collect();
        let [open, close] = fences[..] else {
            return Self { inside: loosely_fenced_json(text).unwrap_or(text), to_end: text };
        };
        let start = text[open..close].find(['\n', '\r']).map_or(close, |end| open + end);
        Self { inside: &text[start..close], to_end: &text[..close] }
    }
}

/// JSON whose fence is indented, of tildes, on the same line or never closed. It runs to the last
/// fence, so that a second block is an error and is not passed over.
fn loosely_fenced_json(text: &str) -> Option<&str> {
    [FENCE, TILDES].into_iter().find_map(|fence| {
        let start = memchr::memmem::find(text.as_bytes(), fence.as_bytes())?;
        let (before, rest) = (&text[..start], &text[start + fence.len()..]);
        let before = before.trim_end_matches([' ', '\t']);
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).trim_start();
        let opens = (before.is_empty() || before.ends_with(['\n', '\r'])) && is_json(rest);
        opens.then(|| rest.rsplit_once(fence).map_or(rest, |(inside, _)| inside))
    })
}

/// JSON, without its fence and its comments.
pub fn bare(text: &str) -> &str {
    uncommented(Unfenced::of(text).inside)
}

/// Without the comments that people put before and after JSON.
pub fn uncommented(text: &str) -> &str {
    let is_comment = |line: &str| line.starts_with("//") || line.starts_with('#');
    let mut text = text.trim();
    loop {
        let rest = if text.starts_with("/*") {
            text.split_once("*/").map(|(_, rest)| rest)
        } else if is_comment(text) {
            text.split_once(['\n', '\r']).map(|(_, rest)| rest)
        } else {
            break;
        };
        let Some(rest) = rest else { break };
        text = rest.trim_start();
    }
    while let Some((rest, last)) = text.rsplit_once(['\n', '\r'])
        && is_comment(last.trim_start())
    {
        text = rest.trim_end();
    }
    text
}
