//! Where each method stands on the page and in a report.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::run::Contexts;
use super::{Applies, MethodName};
use crate::Result;
use crate::words::{Text, say};
use crate::workspace::{Request, Workspace};

/// What a method is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Scope {
    /// One patient.
    Patient,
    /// The model's behaviour over the reference cohort.
    Cohort,
}

/// A question that one or more methods answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Section {
    /// Only a report has it.
    Opening,
    Why,
    Where,
    Replaced,
    Substitution,
    Attention,
    Similar,
    Patterns,
    Generated,
    OtherMaps,
    OverTime,
    NotMeasured,
    WhatIf,
    Course,
    Peers,
    Rules,
    CodeRule,
    Firmness,
    Subject,
    Reliance,
    Effects,
    Simplicity,
    Performance,
    Comparison,
    Groups,
    Change,
    ClassMaps,
    Concepts,
}

/// How the page sets a section off. A closed fold computes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Frame {
    None,
    Card,
    Fold,
}

pub struct Place {
    pub section: Section,
    /// It names the method's progress bar, and its fold if it has one.
    title: Text,
    hint: Option<Text>,
    is_folded: bool,
    /// A heading of its own in a report, where its section's would say too little.
    heading: Option<Text>,
}

/// The sections that apply to what is open.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Outline {
    /// In order.
    pub sections: Vec<OutlineSection>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OutlineSection {
    pub section: Section,
    pub frame: Frame,
    pub title: Text,
    pub hint: Option<Text>,
    pub entries: Vec<OutlineEntry>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct OutlineEntry {
    pub method: MethodName,
    pub title: Text,
    pub hint: Option<Text>,
    pub is_folded: bool,
    /// What stands in the method's place, while it lacks something.
    pub needs: Option<Text>,
}

impl OutlineEntry {
    fn has_need_of(&self, other: &Self) -> bool {
        self.needs.is_some() && self.needs == other.needs && !self.is_folded && !other.is_folded
    }
}

impl Section {
    fn frame(self) -> Frame {
        match self {
            Self::Opening | Self::Subject => Frame::None,
            Self::Why | Self::WhatIf | Self::Reliance => Frame::Card,
            // So that a new method never crowds the first screen.
            _ => Frame::Fold,
        }
    }

    fn title(self) -> Text {
        match self {
            Self::Why => say!(section_why),
            Self::Where => say!(section_where),
            Self::Substitution => say!(section_substitution),
            Self::Replaced => say!(section_replaced),
            Self::Attention => say!(section_attention),
            Self::Similar => say!(similar_question),
            Self::Patterns => say!(section_patterns),
            Self::Generated => say!(abele_question),
            Self::OtherMaps => say!(section_other_maps),
            Self::OverTime => say!(section_over_time_question),
            Self::NotMeasured => say!(section_not_measured),
            Self::WhatIf => say!(section_what_if),
            Self::Course => say!(section_course),
            Self::Peers => say!(section_peers),
            Self::Rules | Self::CodeRule => say!(section_rules),
            Self::Firmness => say!(section_firmness),
            Self::Opening | Self::Subject => Text::default(),
            Self::Reliance | Self::ClassMaps => say!(section_reliance),
            Self::Concepts => say!(section_concepts),
            Self::Effects => say!(section_effects),
            Self::Simplicity => say!(section_simplicity),
            Self::Performance => say!(section_performance),
            Self::Comparison => say!(section_comparison),
            Self::Groups => say!(section_groups),
            Self::Change => say!(section_change),
        }
    }

    fn hint(self) -> Option<Text> {
        match self {
            Self::Where => Some(say!(section_where_hint)),
            Self::Attention => Some(say!(section_attention_hint)),
            Self::Similar => Some(say!(similar_hint)),
            Self::Patterns => Some(say!(section_patterns_hint)),
            Self::Generated => Some(say!(abele_method)),
            Self::OtherMaps => Some(say!(section_other_maps_hint)),
            Self::WhatIf => Some(say!(section_what_if_hint)),
            Self::OverTime => Some(say!(section_over_time_hint)),
            Self::Course => Some(say!(section_course_hint)),
            Self::Peers => Some(say!(section_peers_hint)),
            Self::CodeRule => Some(say!(doctor_method)),
            Self::Rules => Some(say!(section_rules_hint)),
            Self::Firmness => Some(say!(section_firmness_hint)),
            _ => None,
        }
    }
}

impl Place {
    /// Shown whenever its section is.
    pub fn within(section: Section, title: Text) -> Option<Self> {
        Some(Self { section, title, hint: None, is_folded: false, heading: None })
    }

    /// The same, under a heading of its own. On the page its controls show that.
    pub fn headed(section: Section, title: Text) -> Option<Self> {
        Self::reported_under(section, title.clone(), title)
    }

    /// In a fold of its own inside its section.
    pub fn folded(section: Section, title: Text, hint: Option<Text>) -> Option<Self> {
        Some(Self { section, heading: Some(title.clone()), title, hint, is_folded: true })
    }

    /// Shown whenever its section is, and under its own heading in a report.
    pub fn reported_under(section: Section, title: Text, heading: Text) -> Option<Self> {
        Some(Self { section, title, hint: None, is_folded: false, heading: Some(heading) })
    }

    /// What the method answers, as its heading or its section asks it.
    pub(super) fn question(&self) -> Text {
        self.heading_after(None).unwrap_or_else(|| self.title.clone())
    }

    /// In a report, where nothing is folded.
    pub(super) fn heading_after(&self, last: Option<Section>) -> Option<Text> {
        if self.heading.is_some() {
            return self.heading.clone();
        }
        let is_first = last != Some(self.section);
        Some(self.section.title()).filter(|title| is_first && !title.is_empty())
    }
}

impl Scope {
    pub(super) fn placed_methods(
        self,
        workspace: &Workspace,
    ) -> impl Iterator<Item = (MethodName, Place)> {
        let own = MethodName::ALL
            .iter()
            .filter(move |name| name.scope() == self && workspace.offers(**name));
        own.filter_map(|&name| Some((name, name.place()?)))
    }
}

impl Workspace {
    /// What the page offers for a patient or for the cohort.
    pub fn outline(&self, request: &Request, scope: Scope) -> Result<Outline> {
        self.outline_of(request, scope.placed_methods(self))
    }

    /// What it still offers for a patient whose result is withheld, if anything.
    pub(crate) fn outline_while_withheld(&self, request: &Request) -> Option<Outline> {
        let methods = Scope::Patient.placed_methods(self);
        self.outline_of(request, methods.filter(|(name, _)| *name == MethodName::Course)).ok()
    }

    fn outline_of(
        &self,
        request: &Request,
        methods: impl Iterator<Item = (MethodName, Place)>,
    ) -> Result<Outline> {
        let mut contexts = Contexts::new(self, request);
        let mut sections: Vec<OutlineSection> = Vec::new();
        for (method, Place { section, title, hint, is_folded, .. }) in methods {
            if section == Section::Opening {
                continue;
            }
            let needs = match method.applies(&mut contexts)? {
                Applies::No => continue,
                Applies::Yes => None,
                Applies::Needs(what) => Some(what),
            };
            let entry = OutlineEntry { method, title, hint, is_folded, needs };
            match sections.iter_mut().find(|listed| listed.section == section) {
                // Methods that lack the same thing say so once.
                Some(listed) if listed.entries.iter().any(|other| other.has_need_of(&entry)) => {}
                Some(listed) => listed.entries.push(entry),
                None => sections.push(OutlineSection {
                    section,
                    frame: section.frame(),
                    title: section.title(),
                    hint: section.hint(),
                    entries: vec![entry],
                }),
            }
        }
        Ok(Outline { sections })
    }
}
