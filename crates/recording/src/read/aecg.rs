//! HL7's annotated ECG. Only the rhythm's sequences are read: no subject, and no median beat.

use roxmltree::{Document, Node, ParsingOptions};

use super::bytes::{finite, rate, text};
use super::groups::Groups;
use crate::prepare::{conversion, lead};
use crate::{Channel, Error, Result, Signal, limits};

const BAD_SEQUENCE: Error = Error::Damaged("a sequence of samples");

pub fn read(bytes: &[u8]) -> Result<Vec<Signal>> {
    let text = text(bytes);
    check_shape(&text)?;
    let nodes_limit = limits::ELEMENTS.most as u32;
    let options = ParsingOptions { nodes_limit, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => limits::ELEMENTS.exceeded(),
        roxmltree::Error::DtdDetected => Error::unsupported("XML with a DOCTYPE"),
        _ if !text.ends_with("AnnotatedECG>") => Error::Truncated,
        _ => Error::Damaged("it is not sound XML"),
    })?;
    let mut groups = Groups::default();
    for series in components(document.root_element(), "series") {
        if code(series) != "REPRESENTATIVE_BEAT" {
            for set in components(series, "sequenceSet") {
                let (start, channels) = sequences(set)?;
                groups.add(start.into(), channels)?;
            }
        }
    }
    Ok(groups.finish())
}

/// Bounds what would make the parser slow.
fn check_shape(text: &str) -> Result<()> {
    let mut prefixes = Vec::new();
    for prefix in text.split("xmlns:").skip(1).map(|after| after.split('=').next()) {
        if !prefixes.contains(&prefix) {
            prefixes.push(prefix);
            limits::XML_PREFIXES.check(prefixes.len())?;
        }
    }
    Ok(())
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.tag_name().name() == name)
}

fn components<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    let components = node.children().filter(|it| it.tag_name().name() == "component");
    components.filter_map(move |component| child(component, name))
}

fn code<'a>(node: Node<'a, 'a>) -> &'a str {
    child(node, "code").and_then(|code| code.attribute("code")).unwrap_or_default()
}

fn quantity<'a>(value: Node<'a, 'a>, name: &str) -> Option<(f64, Option<&'a str>)> {
    let node = child(value, name)?;
    Some((finite(node.attribute("value")?)?, node.attribute("unit")))
}

/// When a set starts, and its channels.
fn sequences<'a>(set: Node<'a, 'a>) -> Result<(&'a str, Vec<Channel>)> {
    let (mut start, mut hz) = ("", None);
    let mut channels = Vec::new();
    for sequence in components(set, "sequence") {
        let value = child(sequence, "value").ok_or(BAD_SEQUENCE)?;
        if !code(sequence).starts_with("TIME_") {
            limits::CHANNELS.check(channels.len() + 1)?;
            channels.push(channel(code(sequence), value)?);
            continue;
        }
        start = child(value, "head").and_then(|head| head.attribute("value")).unwrap_or_default();
        hz = Some(rate(match quantity(value, "increment") {
            Some((step, Some("s"))) => 1.0 / step,
            Some((step, Some("ms"))) => 1e3 / step,
            Some((step, Some("us"))) => 1e6 / step,
            _ => return Err(Error::unsupported("an aECG whose times are not even steps")),
        })?);
    }
    channels.iter_mut().for_each(|channel| channel.hz = hz);
    Ok((start, channels))
}

fn channel(code: &str, value: Node) -> Result<Channel> {
    let digits = child(value, "digits").ok_or(BAD_SEQUENCE)?;
    if digits.attributes().next().is_some() || digits.children().any(|it| it.is_element()) {
        return Err(Error::unsupported("an aECG whose samples are encoded, or in another file"));
    }
    let (scale, unit) = quantity(value, "scale").ok_or(BAD_SEQUENCE)?;
    let (mut origin, origin_unit) = quantity(value, "origin").ok_or(BAD_SEQUENCE)?;
    if let (Some(from), Some(to)) = (origin_unit, unit) {
        origin *= conversion(from, to).ok_or(BAD_SEQUENCE)?;
    }
    let mut samples = Vec::new();
    for text in digits.children().filter(Node::is_text).filter_map(|it| it.text()) {
        for digit in text.split_ascii_whitespace() {
            limits::VALUES.check(samples.len() + 1)?;
            samples.push((origin + scale * finite(digit).ok_or(BAD_SEQUENCE)?) as f32);
        }
    }
    let name = lead(code).unwrap_or(code.trim_start_matches("MDC_ECG_LEAD_")).into();
    Ok(Channel { name, unit: unit.map(Into::into), samples, ..Channel::default() })
}
