//! Notes in plain text, or in FHIR's DocumentReference.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::format::{self, json};
use crate::network::Held;
use crate::words::{Text, say};
use crate::{Error, Result};

/// How files start whose markup a model would read as words.
const MARKED_UP: [(&str, &str); 10] = [
    ("%pdf", "PDF"),
    ("{\\rtf", "RTF"),
    ("pk\u{3}\u{4}", "Word"),
    ("<?xml", "XML"),
    ("<!doctype", "HTML"),
    ("<html", "HTML"),
    ("<body", "HTML"),
    ("<div", "HTML"),
    ("<p>", "HTML"),
    ("msh|", "HL7"),
];

/// A note's label, and its text or why it is withheld.
pub(super) type Written = (String, std::result::Result<String, Text>);

pub(super) fn notes((name, bytes): Held) -> Result<Vec<Written>> {
    let text = plain(bytes).map_err(Error::Refused)?;
    let top = text.trim_start();
    if !is_json(top) {
        return Ok(vec![(name.to_owned(), Ok(text))]);
    }
    let mut found = Vec::new();
    for resource in json::read_each::<Value>(top)? {
        documents(&resource, &mut found);
    }
    if found.is_empty() {
        return Err(Error::Refused(say!(text_no_document)));
    }
    Ok(found)
}

/// A note may start with a bracket too, as in "{Template}" or "[**2151-7-16**]".
fn is_json(top: &str) -> bool {
    let inner = top.trim_start_matches(['[', '{', ' ', '\r', '\n', '\t']);
    inner.len() < top.len()
        && inner.starts_with('"')
        && (top.contains("\":") || json::read::<Value>(top).is_ok())
}

fn plain(bytes: &[u8]) -> std::result::Result<String, Text> {
    let text = format::text(bytes);
    let top = String::from_iter(text.trim_start().chars().take(16)).to_ascii_lowercase();
    if let Some(&(_, format)) = MARKED_UP.iter().find(|own| top.starts_with(own.0)) {
        return Err(say!(text_marked_up, format));
    }
    if text.contains('\0') {
        return Err(say!(text_not_text));
    }
    Ok(text.into_owned())
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn documents(resource: &Value, found: &mut Vec<Written>) {
    if resource["resourceType"] == "DocumentReference" {
        found.push((resource["id"].as_str().unwrap_or("").to_owned(), document(resource)));
    }
    let entries = listed(&resource["entry"]).iter().map(|entry| &entry["resource"]);
    entries.chain(listed(resource)).for_each(|inner| documents(inner, found));
}

fn document(resource: &Value) -> std::result::Result<String, Text> {
    let status = resource["status"].as_str().filter(|&status| status != "current");
    let is_withdrawn =
        |status: &&str| ["entered-in-error", "cancelled", "deprecated"].contains(status);
    let modifiers = ["modifierExtension", "implicitRules"];
    let modifier = modifiers.into_iter().find(|key| resource.get(key).is_some());
    if let Some(mark) = status.or(resource["docStatus"].as_str().filter(is_withdrawn)).or(modifier)
    {
        return Err(say!(text_document_marked, mark = Text::quoted(mark)));
    }
    let attachments = listed(&resource["content"]).iter().map(|content| &content["attachment"]);
    let is_plain =
        |own: &&Value| own["contentType"].as_str().is_some_and(|own| own.starts_with("text/plain"));
    let data: Vec<_> = attachments.filter(is_plain).map(|own| own["data"].as_str()).collect();
    let [Some(data)] = data[..] else { return Err(say!(text_document_not_plain)) };
    let bytes = STANDARD.decode(String::from_iter(data.split_whitespace()));
    plain(&bytes.map_err(|_| say!(text_document_not_plain))?)
}
