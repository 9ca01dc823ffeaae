//! What may stand around a record's text, and the kinds of file that are no record.

const FENCE: &str = "```";

/// What a file is, if it is a kind that is not read.
pub fn unread_kind(bytes: &[u8], text: &str) -> Option<&'static str> {
    let is_markup = text.strip_prefix('<').is_some_and(|rest| {
        rest.starts_with(|c: char| c.is_ascii_alphabetic() || "?!".contains(c))
    }) && (text.contains("</") || text.contains("/>"));
    Some(match bytes {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an old or encrypted Excel workbook",
        [0x1f, 0x8b, ..] => "compressed with gzip",
        [b'%', b'P', b'D', b'F', ..] => "a PDF",
        [b'P', b'A', b'R', b'1', 0x15, ..] => "a Parquet table",
        _ if text.contains('\0') => "not text, or has a NUL character in it",
        _ if is_markup => "XML or HTML",
        _ if text.starts_with("MSH|^") => "an HL7 version 2 message",
        _ => return None,
    })
}

/// The text inside a lone Markdown code fence, and that text with all that comes before it.
/// A table is read from the second, in which its lines keep their numbers.
pub fn unfenced(text: &str) -> (&str, &str) {
    let starts_line = |&at: &usize| at == 0 || text[..at].ends_with(['\n', '\r']);
    let fences: Vec<_> =
        memchr::memmem::find_iter(text.as_bytes(), FENCE).filter(starts_line).take(3).collect();
    let [open, close] = fences[..] else { return (text, text) };
    let start = text[open..close].find(['\n', '\r']).map_or(close, |end| open + end);
    (&text[start..close], &text[..close])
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
