//! A LOINC code implies its specimen, but laboratories do file urine under the code for blood.

use std::collections::HashMap;

use super::doubt::Doubt;
use super::entries::{Entries, Resource};
use super::resource::{Concept, Reference, Specimen};
use crate::schema::Feature;
use crate::schema::measure::Analyte;
use crate::words::{Text, say};

/// How a record may name a fluid.
struct Terms {
    /// The starts or ends of words.
    words: &'static [&'static str],
    /// SNOMED CT's and HL7 v2's.
    codes: &'static [&'static str],
}

/// One that the model may not mean.
struct Fluid {
    /// In a question's id.
    key: &'static str,
    name: fn() -> Text,
    terms: Terms,
}

#[rustfmt::skip]
const BLOOD: Terms = Terms {
    words: &["blood", "serum", "plasma", "sérum", "suero", "sang", "blut", "bloed", "venous", "arterial", "capillary"],
    codes: &["119297000", "119364003", "119361006", "122555007", "122552005", "122554006", "258580003",
        "bld", "blda", "bldv", "bldc", "ser", "plas", "wb"],
};
const ARTERIAL: Terms = Terms { words: &["arterial"], codes: &[] };
const VENOUS_BLOOD: Fluid = Fluid {
    key: "venous blood",
    name: || say!(fhir_venous_blood),
    terms: Terms { words: &["venous"], codes: &["122555007", "bldv"] },
};
const OTHER_FLUIDS: [Fluid; 8] = [
    Fluid {
        key: "urine",
        name: || say!(fhir_urine),
        terms: Terms {
            words: &["urine", "urin", "orina"],
            codes: &["122575003", "276833005", "278020009", "ur"],
        },
    },
    Fluid {
        key: "cerebrospinal fluid",
        name: || say!(fhir_cerebrospinal_fluid),
        terms: Terms { words: &["spinal", "csf", "liquor"], codes: &["258450006"] },
    },
    Fluid {
        key: "pleural fluid",
        name: || say!(fhir_pleural_fluid),
        terms: Terms { words: &["pleura"], codes: &["418564007", "plr"] },
    },
    Fluid {
        key: "peritoneal fluid",
        name: || say!(fhir_peritoneal_fluid),
        terms: Terms { words: &["periton", "ascit"], codes: &["168139001"] },
    },
    Fluid {
        key: "dialysis fluid",
        name: || say!(fhir_dialysis_fluid),
        terms: Terms { words: &["dialys"], codes: &["diaf"] },
    },
    Fluid {
        key: "stool",
        name: || say!(fhir_stool),
        terms: Terms { words: &["stool", "feces", "faeces"], codes: &["119339001", "stl"] },
    },
    Fluid {
        key: "saliva",
        name: || say!(fhir_saliva),
        terms: Terms { words: &["saliva"], codes: &["119342007", "sal"] },
    },
    Fluid {
        key: "body fluid",
        name: || say!(fhir_body_fluid),
        terms: Terms { words: &["fluid"], codes: &["309051001"] },
    },
];

impl Terms {
    fn are_among(&self, terms: &[String]) -> bool {
        let is_own = |found: &str| {
            self.words.iter().any(|word| found.starts_with(word) || found.ends_with(word))
        };
        terms.iter().any(|term| {
            self.codes.contains(&term.as_str())
                || term.split(|c: char| !c.is_alphanumeric()).any(is_own)
        })
    }
}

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
        unfit.cloned().map(Doubt::SpecimenStatus).into_iter().chain(self.other_than_wanted(feature))
    }

    fn other_than_wanted(&self, feature: &Feature) -> Option<Doubt> {
        let doubt = |key: &str, name: Text| Doubt::Specimen {
            loinc: self.loinc.to_owned(),
            key: key.to_owned(),
            name,
        };
        let of_fluid = |fluid: &Fluid| doubt(fluid.key, say!(quoted, text = (fluid.name)()));
        let other_among = |terms| OTHER_FLUIDS.iter().find(|fluid| fluid.terms.are_among(terms));

        let kind = self.specimen.map(|specimen| &specimen.kind);
        let shown = self.reference.display.as_ref().map(|display| display.to_lowercase());
        let given: Vec<_> = kind.into_iter().flat_map(Concept::terms).chain(shown).collect();
        let is_of_blood = Analyte::is_of_blood(self.loinc);
        let mut wanted: Vec<_> = self.test.terms().collect();
        if given.is_empty() {
            // The laboratory's own name for the test may say more than its code.
            return is_of_blood.then(|| other_among(&wanted))?.map(of_fluid);
        }
        wanted.extend([&feature.name, feature.own_label()].map(str::to_lowercase));
        if let Some(fluid) = other_among(&given) {
            return (is_of_blood || !fluid.terms.are_among(&wanted)).then(|| of_fluid(fluid));
        }
        let venous = &VENOUS_BLOOD.terms;
        if venous.are_among(&given) && !venous.are_among(&wanted) && ARTERIAL.are_among(&wanted) {
            return Some(of_fluid(&VENOUS_BLOOD));
        }
        // A reference's display is often only an accession number, so it is not judged here.
        let name = kind.filter(|_| is_of_blood && !BLOOD.are_among(&given))?.shown_or_code()?;
        Some(doubt(name, Text::quoted(name)))
    }
}
