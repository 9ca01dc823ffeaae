//! A LOINC code implies its specimen, but laboratories do file urine under the code for blood.

use std::collections::HashMap;

use super::entries::{Entries, Resource};
use super::problem::Doubt;
use super::resource::{Concept, Reference, Specimen};
use crate::schema::Feature;
use crate::schema::unit::Analyte;

/// Parts of words, then SNOMED CT's and HL7 v2's codes. The first is the specimen's name.
type Fluid = (&'static [&'static str], &'static [&'static str]);

#[rustfmt::skip]
const BLOOD: Fluid = (
    &["blood", "serum", "plasma", "sérum", "suero", "sang", "blut", "bloed", "venous", "arterial", "capillary"],
    &["119297000", "119364003", "119361006", "122555007", "122552005", "122554006", "258580003", "bld", "blda", "bldv", "bldc", "ser", "plas", "wb"],
);
const OTHER_FLUIDS: [Fluid; 8] = [
    (&["urine", "urin", "orina"], &["122575003", "276833005", "278020009", "ur"]),
    (&["cerebrospinal fluid", "spinal", "csf", "liquor"], &["258450006"]),
    (&["pleural fluid", "pleura"], &["418564007", "plr"]),
    (&["peritoneal fluid", "periton", "ascit"], &["168139001"]),
    (&["dialysis fluid", "dialys"], &["diaf"]),
    (&["stool", "feces", "faeces"], &["119339001", "stl"]),
    (&["saliva"], &["119342007", "sal"]),
    (&["body fluid", "fluid"], &["309051001"]),
];

#[derive(Default)]
pub struct Specimens {
    all: Vec<Specimen>,
    places: HashMap<String, usize>,
}

impl Specimens {
    pub fn new(entries: &Entries) -> crate::Result<Self> {
        let mut specimens = Self::default();
        for resource in entries.of_type("Specimen") {
            specimens.places.extend(resource.names().map(|name| (name, specimens.all.len())));
            specimens.all.push(resource.parse()?);
        }
        Ok(specimens)
    }

    pub fn of(&self, observation: &Resource, specimen: &Reference) -> Option<&Specimen> {
        let address = observation.resolved(specimen.reference.as_ref()?);
        let relative = || self.places.get(&address[address.rfind("/Specimen/")? + 1..]);
        self.places.get(&address).or_else(relative).map(|&place| &self.all[place])
    }
}

/// One result, and what the record says that it was measured in.
pub struct Sample<'a> {
    pub loinc: &'a str,
    pub test: &'a Concept,
    pub reference: &'a Reference,
    pub specimen: Option<&'a Specimen>,
}

impl Sample<'_> {
    pub fn doubts(&self, feature: &Feature) -> impl Iterator<Item = Doubt> + use<> {
        let status = self.specimen.map(|specimen| &specimen.status);
        let unfit = status
            .filter(|status| ["unsatisfactory", "entered-in-error"].contains(&status.as_str()));
        let other = self.other_than_wanted(feature);
        let other =
            other.map(|specimen| Doubt::Specimen { loinc: self.loinc.to_owned(), specimen });
        unfit.cloned().map(Doubt::SpecimenStatus).into_iter().chain(other)
    }

    fn other_than_wanted(&self, feature: &Feature) -> Option<String> {
        let kind = self.specimen.map(|specimen| &specimen.kind);
        let shown = self.reference.display.as_ref().map(|display| display.to_lowercase());
        let terms: Vec<_> = kind.into_iter().flat_map(Concept::terms).chain(shown).collect();
        let is_of_blood = Analyte::coded(self.loinc).is_some();
        if terms.is_empty() {
            // The laboratory's own name for the test may say more than its code.
            let own: Vec<_> = self.test.terms().filter(|_| is_of_blood).collect();
            let fluid = OTHER_FLUIDS.iter().find(|fluid| is_named(fluid, &own))?;
            return Some(fluid.0[0].to_owned());
        }
        let names = [&feature.name, feature.label()].map(str::to_lowercase);
        let wanted: Vec<_> = self.test.terms().chain(names).collect();
        if let Some(fluid) = OTHER_FLUIDS.iter().find(|fluid| is_named(fluid, &terms)) {
            return (is_of_blood || !is_named(fluid, &wanted)).then(|| fluid.0[0].to_owned());
        }
        let venous: Fluid = (&["venous"], &["122555007", "bldv"]);
        if is_named(&venous, &terms)
            && !is_named(&venous, &wanted)
            && is_named(&(&["arterial"], &[]), &wanted)
        {
            return Some("venous blood".to_owned());
        }
        // A reference's display is often only an accession number, so it is not judged here.
        let kind = kind.filter(|_| is_of_blood && !is_named(&BLOOD, &terms))?;
        kind.shown().or(kind.coding.first().map(|coding| &coding.code)).cloned()
    }
}

fn is_named((words, codes): &Fluid, terms: &[String]) -> bool {
    terms.iter().any(|term| {
        let mut own = term.split(|c: char| !c.is_alphanumeric());
        codes.contains(&term.as_str())
            || own.any(|own| words.iter().any(|word| own.starts_with(word) || own.ends_with(word)))
    })
}
