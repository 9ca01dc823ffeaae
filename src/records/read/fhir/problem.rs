//! What can be wrong with a FHIR record, and its words.

#[derive(Debug, Clone, PartialEq)]
pub enum FhirProblem {
    NoDateForAge,
    BeforeBirth,
}

impl FhirProblem {
    pub fn is_blocking(&self) -> bool {
        true
    }

    pub fn sentence(&self) -> String {
        let cause = match self {
            Self::NoDateForAge => "the record has no dated entry",
            Self::BeforeBirth => "the date is before the birth",
        };
        format!("The patient's age cannot be worked out: {cause}. Choose the date to read up to.")
    }
}
