//! A bundle's current resources, with those of any bundle or report inside it.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::resource::{Bundle, Typed};
use crate::format::json;
use crate::records::read::json::in_record;
use crate::{Error, Result};

/// A batch's response holds the bundles of its searches, and those may hold documents.
const DEEPEST: usize = 3;

#[derive(Default)]
pub struct Entries(Vec<(String, Option<String>, Box<RawValue>)>);

impl Entries {
    pub fn add(&mut self, bundle: Bundle, depth: usize) -> Result<()> {
        if bundle.link.iter().any(|link| link.relation == "next") {
            return Err(Error::Records("This bundle is one page of several, so the latest values may not be in it. Export the whole record.".to_owned()));
        }
        let mut seen = HashSet::new();
        for entry in bundle.entry {
            let typed = entry
                .resource
                .as_ref()
                .map(|resource| json::read::<Typed>(resource.get()))
                .transpose()
                .map_err(in_record)?;
            // A history has the newest version first. A deletion has no resource.
            let identity = entry.full_url.clone().or_else(|| {
                typed.as_ref().and_then(|typed| {
                    Some(format!("{}/{}", typed.resource_type, typed.id.as_ref()?))
                })
            });
            let is_outdated =
                bundle.kind == "history" && identity.is_some_and(|identity| !seen.insert(identity));
            let Some((typed, resource)) = typed.zip(entry.resource).filter(|_| !is_outdated) else {
                continue;
            };
            if typed.resource_type == "Bundle" {
                if depth == DEEPEST {
                    return Err(Error::Records(format!(
                        "This file has bundles within bundles, more than {DEEPEST} deep. Export the record as one."
                    )));
                }
                self.add(json::read(resource.get()).map_err(in_record)?, depth + 1)?;
            }
            for inner in typed.contained {
                let kind = json::read::<Typed>(inner.get()).map_err(in_record)?.resource_type;
                self.0.extend((kind == "Observation").then_some((kind, None, inner)));
            }
            self.0.push((typed.resource_type, entry.full_url, resource));
        }
        Ok(())
    }

    /// Each with its address.
    pub fn of_type<T: DeserializeOwned>(
        &self,
        wanted: &str,
    ) -> impl Iterator<Item = Result<(Option<&str>, T)>> {
        let found = self.0.iter().filter(move |(kind, ..)| kind == wanted);
        found.map(|(_, address, resource)| {
            Ok((address.as_deref(), json::read(resource.get()).map_err(in_record)?))
        })
    }
}
