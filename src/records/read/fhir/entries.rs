//! A file's resources, with those of any bundle or report inside it, and whether they are all there.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::doubt::Doubt;
use super::resource::{Bundle, Entry, Extension, Head, Link, Outcome, Reference};
use super::versions::{self, Version};
use crate::format::json;
use crate::records::read::json::{in_record, items};
use crate::schema::plain_name;
use crate::words::{Text, say};
use crate::{Error, Result};

/// A batch's response holds the bundles of its searches, and those may hold documents.
const DEEPEST: usize = 3;
/// The types whose absence would change a value.
const NEEDED: [&str; 3] = ["Patient", "Observation", "Condition"];
const HELPFUL: [&str; 2] = ["Specimen", "Encounter"];
/// The types that a server answers with.
const WRAPPERS: [&str; 2] = ["Bundle", "OperationOutcome"];

#[derive(Default)]
pub struct Resource {
    pub kind: String,
    pub id: Option<String>,
    /// Its `fullUrl` or, if it is contained, what [`Resource::resolved`] makes of `#id`.
    pub address: Option<String>,
    pub version: Version,
    /// Those of its own modifier elements, and of what holds it.
    pub doubts: Vec<Doubt>,
    pub is_contained: bool,
    /// The place in the file of the outermost resource, within which `#id` is unique.
    scope: usize,
    /// Of the resource that contains it.
    holder_subject: Option<Reference>,
    /// `None` for a deletion.
    text: Option<Box<RawValue>>,
}

pub struct Entries {
    pub resources: Vec<Resource>,
    /// The first sign that the file is not the whole record.
    pub incomplete: Option<Doubt>,
}

#[derive(Default)]
struct Walk<'a> {
    /// The types that are needed besides the usual.
    more: &'a [&'a str],
    resources: Vec<Resource>,
    incomplete: Option<Doubt>,
    /// Each bundle's links.
    pages: Vec<Vec<Link>>,
    /// What withdrawn reports and panels refer to.
    withdrawn: HashSet<String>,
    entries_seen: usize,
}

impl Entries {
    /// A bundle, or resources and bundles in an array or one after another. `more` are further types to keep.
    pub fn read(text: &str, more: &[&str]) -> Result<Self> {
        let items: Vec<Box<RawValue>> = items(text)?;
        let is_alone = items.len() == 1;
        let mut walk = Walk { more, ..Walk::default() };
        for item in items {
            walk.entry(as_entry(item, is_alone)?, None, &[], 0)?;
        }
        walk.check_pages()?;
        let mut resources = versions::current(walk.resources);
        resources.retain(|resource| resource.text.is_some());
        for resource in &mut resources {
            if resource.names().any(|name| walk.withdrawn.contains(&name)) {
                resource.doubts.push(Doubt::WithdrawnReport);
            }
        }
        Ok(Self { resources, incomplete: walk.incomplete })
    }

    pub fn of_type(&self, kind: &str) -> impl Iterator<Item = &Resource> {
        self.resources.iter().filter(move |resource| resource.kind == kind)
    }
}

/// An item at the top of a file: a bundle, a resource, or an entry without its bundle.
fn as_entry(item: Box<RawValue>, is_alone: bool) -> Result<Entry> {
    let kind = parsed::<Head>(&item)?.resource_type;
    if kind.is_empty() {
        let entry: Entry = parsed(&item)?;
        if entry.resource.is_none() && entry.request.method.is_empty() {
            return Err(Error::Refused(say!(fhir_not_a_resource)));
        }
        return Ok(entry);
    }
    if is_alone && !WRAPPERS.contains(&kind.as_str()) {
        return Err(Error::Refused(say!(fhir_one_resource)));
    }
    Ok(Entry { resource: Some(item), ..Entry::default() })
}

impl Walk<'_> {
    fn bundle(&mut self, bundle: Bundle, doubts: &[Doubt], depth: usize) -> Result<()> {
        if depth > DEEPEST {
            return Err(Error::Refused(say!(fhir_too_deep, depth = DEEPEST)));
        }
        let entries = bundle.entry.len();
        let is_paged = bundle.link.iter().any(|link| is_next(link) || is_previous(link));
        if let Some(total) = bundle.total.filter(|&total| total > entries && !is_paged) {
            self.incomplete.get_or_insert(Doubt::FewerThanTotal { entries, total });
        }
        self.pages.push(bundle.link);
        let history = (bundle.kind == "history").then_some(self.pages.len());
        bundle.entry.into_iter().try_for_each(|entry| self.entry(entry, history, doubts, depth))
    }

    /// `history` tells apart the bundles that list versions from the newest.
    fn entry(
        &mut self,
        entry: Entry,
        history: Option<usize>,
        doubts: &[Doubt],
        depth: usize,
    ) -> Result<()> {
        let target = entry.request.url.split("/_history").next().unwrap_or_default();
        let is_deletion = entry.request.method.eq_ignore_ascii_case("DELETE");
        let url = entry.full_url.as_deref().filter(|url| !url.is_empty());
        let address = url.map(|url| unversioned(url).to_owned());
        let status = scalar(&entry.response.status).unwrap_or_default();
        let has_failed = status.starts_with(['4', '5']) && !(is_deletion && history.is_some());
        let is_needed =
            || may_be_needed(target) || self.more.iter().any(|kind| target.contains(kind));
        if has_failed && is_needed() {
            self.incomplete.get_or_insert(Doubt::FailedRequest(status));
        } else if !has_failed {
            self.outcome(&entry.response.outcome);
        }
        let Some(text) = entry.resource.filter(|_| !has_failed && !is_deletion) else {
            // A history shows a deletion as a version with no resource.
            if !has_failed && (is_deletion || history.is_some()) {
                self.resources.push(Resource::deletion(target, address, history));
            }
            return Ok(());
        };
        let doubts = doubts.iter().cloned().chain(modifiers(&entry.modifier_extension)).collect();
        self.entries_seen += 1;
        let scope = self.entries_seen;
        let place = Resource { address, doubts, scope, ..Resource::default() };
        self.resource(text, place, history, depth)
    }

    /// `place` has what is known of it from outside.
    fn resource(
        &mut self,
        text: Box<RawValue>,
        mut place: Resource,
        history: Option<usize>,
        depth: usize,
    ) -> Result<()> {
        let mut head: Head = parsed(&text)?;
        head.resource_type = type_named(&head.resource_type, self.more)?;
        place.doubts.extend(modifiers(&head.modifier_extension));
        place.doubts.extend(head.implicit_rules.clone().map(Doubt::ImplicitRules));
        match head.resource_type.as_str() {
            "Bundle" => return self.bundle(parsed(&text)?, &place.doubts, depth + 1),
            "OperationOutcome" => self.outcome(&parsed(&text)?),
            _ => {}
        }
        place.id = scalar(&head.id);
        place.version = Version::of(&head, history);
        let is_withdrawn = head.status.as_str().is_some_and(is_withdrawn);
        if is_withdrawn {
            self.withdrawn.extend(members(&head).map(|address| place.resolved(address)));
        }
        if place.is_contained {
            place.address = place.id.take().map(|id| place.resolved(&format!("#{id}")));
        }
        // A contained resource may contain no others.
        for inner in head.contained.into_iter().filter(|_| !place.is_contained) {
            self.resource(inner, place.within(&head.subject, is_withdrawn), None, depth)?;
        }
        let mut labels = head.meta.tag.iter().chain(&head.meta.security);
        if labels.any(|label| ["SUBSETTED", "REDACTED"].contains(&label.code.as_str())) {
            place.doubts.push(Doubt::Subsetted);
        }
        if NEEDED.iter().chain(&HELPFUL).chain(self.more).any(|kind| *kind == head.resource_type) {
            self.resources.push(Resource { kind: head.resource_type, text: Some(text), ..place });
        }
        Ok(())
    }

    /// Real pages carry warnings, such as "no results" or "may not be the entire record".
    fn outcome(&mut self, outcome: &Outcome) {
        let mut issues = outcome.issue.iter();
        if let Some(issue) = issues.find(|issue| ["error", "fatal"].contains(&&*issue.severity)) {
            let text = issue.details.shown().or(issue.diagnostics.as_ref()).unwrap_or(&issue.code);
            self.incomplete.get_or_insert_with(|| Doubt::ServerError(text.clone()));
        }
    }

    /// A page's neighbours must be in the file too.
    fn check_pages(&self) -> Result<()> {
        let urls = |is_wanted: fn(&Link) -> bool| -> HashSet<_> {
            let links = self.pages.iter().flatten().filter(|link| is_wanted(link));
            links.map(|link| &link.url).filter(|url| !url.is_empty()).collect()
        };
        let present = urls(|link| link.relation == "self");
        let followed = urls(is_next);
        for links in &self.pages {
            // A server may give the first page another address when it links back to it.
            let is_followed =
                links.iter().any(|link| link.relation == "self" && followed.contains(&link.url));
            let leads_away = |link: &Link| is_next(link) || (is_previous(link) && !is_followed);
            if links.iter().any(|link| leads_away(link) && !present.contains(&link.url)) {
                return Err(Error::Refused(say!(fhir_one_page)));
            }
        }
        Ok(())
    }
}

impl Resource {
    /// `target` is the request's address, such as `Observation/7`.
    fn deletion(target: &str, address: Option<String>, history: Option<usize>) -> Self {
        let mut path = target.rsplit('/').map(str::to_owned);
        let id = path.next();
        let kind = path.next().unwrap_or_default();
        Self { id, kind, address, version: Version::deletion(history), ..Self::default() }
    }

    /// What is known of a resource that this one contains. The arguments are of this one.
    fn within(&self, subject: &Value, is_withdrawn: bool) -> Self {
        let mut doubts = self.doubts.clone();
        doubts.extend(is_withdrawn.then_some(Doubt::WithdrawnReport));
        Self {
            doubts,
            is_contained: true,
            scope: self.scope,
            holder_subject: serde_json::from_value(subject.clone()).ok(),
            ..Self::default()
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        parsed(self.text.as_ref().expect("deletions are gone")).map_err(|error| {
            let has_id = self.id.is_some();
            let id = self.id.as_deref().map(Text::quoted).unwrap_or_default();
            let reason = error.text();
            Error::Refused(say!(fhir_in_resource, kind = &self.kind, has_id, id, reason))
        })
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.text.as_ref().is_some_and(|text| text.get().contains(word))
    }

    /// `Observation/7`
    pub fn relative_address(&self) -> Option<String> {
        self.id.as_ref().map(|id| format!("{}/{id}", self.kind))
    }

    /// What a reference to it may say.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.address.clone().into_iter().chain(self.relative_address())
    }

    /// An address that it refers to, with no version, and unique in the file.
    pub fn resolved(&self, address: &str) -> String {
        if address.starts_with('#') {
            format!("{}{address}", self.scope)
        } else {
            unversioned(address).to_owned()
        }
    }

    /// Whom it is about. A contained resource that does not say is about its holder's subject.
    pub fn subject(&self, own: &Reference) -> Reference {
        let is_silent =
            own.reference.is_none() && own.identifier.is_none() && own.display.is_none();
        let subject = self.holder_subject.as_ref().filter(|_| is_silent).unwrap_or(own);
        let reference = subject.reference.as_deref().map(|address| self.resolved(address));
        Reference { reference, ..subject.clone() }
    }
}

pub fn is_withdrawn(status: &str) -> bool {
    ["cancelled", "entered-in-error"].iter().any(|known| known.eq_ignore_ascii_case(status))
}

/// The specification forbids ignoring them.
pub fn modifiers(extensions: &[Extension]) -> impl Iterator<Item = Doubt> {
    extensions.iter().map(|extension| Doubt::ModifierExtension(extension.url.clone()))
}

/// Text, or a number where text belongs.
pub fn scalar(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
}

/// A resource of a type that is not read is passed over, so a damaged name must not pass for one.
fn type_named(written: &str, more: &[&str]) -> Result<String> {
    let plain = plain_name(written);
    let mut known = NEEDED.iter().chain(&HELPFUL).chain(&WRAPPERS).chain(more);
    match known.find(|kind| kind.eq_ignore_ascii_case(&plain)) {
        Some(kind) => Ok((*kind).to_owned()),
        None if !plain.is_empty() && plain.is_ascii() => Ok(plain),
        None => Err(Error::Refused(say!(fhir_unknown_type, kind = Text::quoted(written)))),
    }
}

/// The addresses of a report's results, or of a panel's members.
fn members(head: &Head) -> impl Iterator<Item = &str> {
    let members =
        [&head.result, &head.has_member].into_iter().filter_map(Value::as_array).flatten();
    members.filter_map(|member| member["reference"].as_str())
}

fn unversioned(address: &str) -> &str {
    address.split("/_history/").next().unwrap_or(address)
}

fn is_next(link: &Link) -> bool {
    link.relation == "next"
}

fn is_previous(link: &Link) -> bool {
    ["previous", "prev"].contains(&link.relation.as_str())
}

/// Unless a request's address shows that it asked for another type of resource.
fn may_be_needed(request: &str) -> bool {
    let path = request.split('?').next().unwrap_or_default();
    let kind = path.rsplit('/').find(|part| part.starts_with(char::is_uppercase));
    kind.is_none() || path.split('/').any(|part| NEEDED.contains(&part) || part == "Bundle")
}

/// FHIR has no nulls, but programs write them for absent elements.
fn parsed<T: DeserializeOwned>(text: &RawValue) -> Result<T> {
    let without_nulls = |_| {
        let mut value = json::read(text.get())?;
        drop_nulls(&mut value);
        json::read(&value.to_string())
    };
    json::read(text.get()).or_else(without_nulls).map_err(in_record)
}

pub fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(elements) => {
            elements.retain(|_, element| !element.is_null());
            elements.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => {
            items.retain(|item| !item.is_null());
            items.iter_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}
