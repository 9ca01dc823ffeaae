//! The open files, as captions and reports name them.

use super::{Request, Slot, Workspace};
use crate::present::{FileRole, NamedFile};

impl Workspace {
    /// A program's workspace has no files but those that its request names.
    pub(crate) fn named_files(&self, request: &Request) -> Vec<NamedFile> {
        let mut files = request.files.clone();
        for file in self.overview_of_files().into_iter().filter(|file| file.problem.is_none()) {
            // A program knows its files by better names than a workspace of its making does.
            let is_unnamed = |role: &FileRole| request.files.iter().all(|own| own.role != *role);
            let role = file.slot.role().filter(is_unnamed);
            // A recording's name may be its patient's.
            let is_of_cases = self.holds_network() && file.slot == Slot::Cohort;
            let name = if is_of_cases { String::new() } else { file.name };
            files.extend(role.map(|role| NamedFile { role, name, digest: file.digest }));
        }
        let is_named = files.iter().any(|file| file.role == FileRole::Model);
        if let Some(explainer) = self.explainer.as_ref().filter(|_| !is_named) {
            let digest = explainer.model().source.digest.clone();
            files.push(NamedFile { role: FileRole::Model, name: String::new(), digest });
        }
        files
    }
}

impl Slot {
    fn role(self) -> Option<FileRole> {
        Some(match self {
            Self::Record
            | Self::Dictionary
            | Self::Marks
            | Self::Encoder
            | Self::Decoder
            | Self::Vocabulary => return None,
            Self::Model => FileRole::Model,
            Self::Before => FileRole::Step,
            Self::Card => FileRole::Card,
            Self::Cohort => FileRole::Cohort,
            Self::SecondCohort => FileRole::SecondCohort,
            _ => FileRole::Compared,
        })
    }
}
