//! The files and the outcome that an answer rests on, for its captions and its report.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Subject;
use crate::words::{Text, say};

/// Of a digest in a caption. A report has it whole.
const SHORT_DIGEST: usize = 8;

/// What a file is for. A patient's record has no role here, since its name may be the patient's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FileRole {
    Model,
    /// Saved beside the model.
    Step,
    Card,
    Cohort,
    /// A model that is compared with the first, or its card or one of its steps.
    Compared,
    SecondCohort,
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct NamedFile {
    pub role: FileRole,
    /// Empty if it is not known.
    pub name: String,
    /// XXH3-128, as `xxhsum -H2` prints it.
    pub digest: String,
}

impl FileRole {
    pub const ALL: [Self; 6] =
        [Self::Model, Self::Step, Self::Card, Self::Cohort, Self::Compared, Self::SecondCohort];

    pub fn label(self) -> Text {
        match self {
            Self::Model => say!(rests_on_model),
            Self::Step => say!(rests_on_step),
            Self::Card => say!(rests_on_card),
            Self::Cohort => say!(rests_on_cohort),
            Self::Compared => say!(rests_on_compared),
            Self::SecondCohort => say!(rests_on_second_cohort),
        }
    }

    pub fn is_for_comparing(self) -> bool {
        matches!(self, Self::Compared | Self::SecondCohort)
    }
}

impl NamedFile {
    fn mention(&self) -> Text {
        let digest: String = self.digest.chars().take(SHORT_DIGEST).collect();
        if self.name.is_empty() {
            return Text::verbatim(digest);
        }
        say!(rests_on_file, name = &self.name, digest)
    }
}

/// "Model: fit.rds (3fa9c2d1). Cohort: ward.csv (77b0e4aa). Made with Bedside 0.1.0."
pub fn file_sentences(files: &[NamedFile]) -> Text {
    let sentence = |role: FileRole| {
        let own =
            Text::commas(files.iter().filter(|file| file.role == role).map(NamedFile::mention));
        (!own.is_empty()).then(|| say!(rests_on_files, role = role.label(), files = own))
    };
    Text::sentences(FileRole::ALL.into_iter().filter_map(sentence))
        .then(say!(rests_on_version, version = env!("CARGO_PKG_VERSION")))
}

/// What is predicted, as which of the model's classes, and where the cohort's outcomes are.
pub fn outcome_sentences(subject: &Subject, columns: Option<Text>) -> Text {
    let classes = subject.schema.classes();
    let class = if subject.schema.outputs.len() == 1 {
        classes.last()
    } else {
        classes.get(subject.output)
    };
    let predicted = subject.predicted();
    // Without the card's name for the outcome, the class is what is said to be predicted.
    let is_named =
        subject.schema.outcome(subject.output).is_some_and(|outcome| outcome.label.is_some());
    match class.filter(|_| is_named) {
        Some(class) => say!(rests_on_class, predicted, class = Text::quoted(class)),
        None => say!(rests_on_predicted, predicted),
    }
    .then(columns.map(|columns| say!(subject_outcomes, columns)))
}
