//! Every method, in one list. From it come the package's calls and their TypeScript types, the page's
//! sections and folds, and the reports' sections, all in this order.

mod cohort;
mod list;
mod method;
mod outline;
mod patient;
mod run;

use crate::network::views;
use list::methods;
pub(crate) use method::{Applies, Method};
pub use outline::{Outline, Place, Scope, Section};
pub(crate) use patient::main_reasons::{MainReason, MainReasons};
pub(crate) use patient::reasons::ReasonsOptions;
pub(crate) use patient::rule::interval as rule_interval;
pub use run::{Answer, Report, ReportPart};

/// They ask for nothing but a cohort's predictions, and so suit any model.
const OF_PREDICTIONS_ALONE: [MethodName; 4] =
    [MethodName::Subject, MethodName::Evaluate, MethodName::AtThreshold, MethodName::Recalibration];

/// They draw a signal or an image, and so suit no history, text or sequence.
const OF_RECORDINGS: [MethodName; 10] = {
    use MethodName::*;
    [Regions, MedianBeat, Waves, Windows, Replaced, Abele, MapFirmness, Marks, MapSpread, ClassMaps]
};

methods! {
    patient {
        Summary: patient::summary::SummaryOptions => patient::summary::PatientSummary,
        Reasons: patient::reasons::ReasonsOptions => patient::reasons::Reasons,
        Synergy: patient::synergy::SynergyOptions => patient::synergy::Synergies,
        Ratios: patient::ratios::RatiosOptions => patient::ratios::Ratios,
        Shapes: patient::shapes::ShapesOptions => patient::shapes::Shapes,
        WhatIf: patient::what_if::WhatIfOptions => patient::what_if::WhatIf,
        Scenarios: patient::scenarios::ScenariosOptions => patient::scenarios::Scenarios,
        Counterfactuals: patient::counterfactuals::CounterfactualsOptions => patient::counterfactuals::Counterfactuals,
        Survival: patient::survival::SurvivalOptions => patient::survival::RiskCurves,
        Course: patient::course::CourseOptions => patient::course::Course,
        Unmeasured: patient::unmeasured::UnmeasuredOptions => patient::unmeasured::Unmeasured,
        Anchor: patient::anchor::AnchorOptions => patient::anchor::Anchor,
        Lore: patient::lore::LoreOptions => patient::lore::Lore,
        Firmness: patient::firmness::FirmnessOptions => patient::firmness::Firmness,
        Lime: patient::lime::LimeOptions => crate::explain::LocalFit,
        Note: patient::note::NoteOptions => patient::note::ChartNote,
        Handout: patient::handout::HandoutOptions => patient::handout::Handout,
    }
    cohort {
        Subject: cohort::subject::SubjectOptions => cohort::subject::CohortSubject,
        Reliance: cohort::reliance::RelianceOptions => cohort::reliance::Reliance,
        Importance: cohort::importance::ImportanceOptions => cohort::importance::Importance,
        Sensitivity: cohort::sensitivity::SensitivityOptions => cohort::sensitivity::Sensitivity,
        Reversals: cohort::reversals::ReversalsOptions => cohort::reversals::Reversals,
        Effects: cohort::effects::EffectsOptions => cohort::effects::Effects,
        PartialDependence: cohort::partial_dependence::PartialDependenceOptions => cohort::partial_dependence::Dependence,
        Ale: cohort::ale::AleOptions => cohort::ale::Ale,
        ShapDependence: cohort::shap_dependence::ShapDependenceOptions => cohort::shap_dependence::ShapDependence,
        Pairs: cohort::pairs::PairsOptions => cohort::pairs::Pairs,
        Nomogram: cohort::nomogram::NomogramOptions => cohort::nomogram::Nomogram,
        Surrogate: cohort::surrogate::SurrogateOptions => cohort::surrogate::Surrogate,
        RuleList: cohort::rule_list::RuleListOptions => cohort::rule_list::RuleList,
        Prototypes: cohort::prototypes::PrototypesOptions => cohort::prototypes::Prototypes,
        Evaluate: cohort::evaluate::EvaluateOptions => cohort::evaluate::Evaluation,
        AtThreshold: cohort::at_threshold::AtThresholdOptions => cohort::at_threshold::AtThreshold,
        ComparePerformance: cohort::compare_performance::ComparePerformanceOptions => cohort::compare_performance::PerformanceComparison,
        CompareModels: cohort::compare_models::CompareModelsOptions => cohort::compare_models::ModelComparison,
        Recalibration: cohort::recalibration::RecalibrationOptions => cohort::recalibration::RecalibrationTrial,
        Subgroups: cohort::subgroups::SubgroupsOptions => cohort::subgroups::Subgroups,
        Periods: cohort::periods::PeriodsOptions => cohort::periods::Periods,
        ComparePeriods: cohort::compare_periods::ComparePeriodsOptions => cohort::compare_periods::PeriodDrift,
        CompareCohorts: cohort::compare_cohorts::CompareCohortsOptions => cohort::compare_cohorts::CohortDrift,
    }
    case {
        CaseSummary: crate::network::CaseSummaryOptions => crate::network::CaseSummary,
        ItemReasons: views::items::reasons::ItemReasonsOptions => views::items::reasons::ItemReasons,
        Regions: views::regions::RegionsOptions => views::regions::Regions,
        Timeline: views::history::timeline::TimelineOptions => views::history::timeline::VisitShares,
        ShadedText: views::words::ShadedTextOptions => views::words::ShadedText,
        Logo: views::logo::LogoOptions => views::logo::SequenceLogo,
        Substitution: views::substitution::SubstitutionOptions => views::substitution::Substitutions,
        CaseText: views::words::CaseTextOptions => views::words::CaseText,
        MedianBeat: views::waves::MedianBeatOptions => views::waves::ShadedBeat,
        Waves: views::waves::WavesOptions => views::shares::Shares,
        Windows: views::windows::WindowsOptions => views::windows::WindowCourse,
        FurtherInputs: views::further::FurtherInputsOptions => views::further::FurtherInputs,
        EditedHistory: views::history::what_if::EditedHistoryOptions => views::history::what_if::EditedHistory,
        AfterVisits: views::history::course::AfterVisitsOptions => views::history::course::AfterVisits,
        CodePeers: views::history::peers::CodePeersOptions => views::history::peers::CodePeers,
        Replaced: views::replaced::ReplacedOptions => views::replaced::Replaced,
        Attention: views::items::attention::AttentionOptions => views::items::attention::AttentionReadings,
        Relevance: views::items::attention::RelevanceOptions => views::items::attention::AttentionReadings,
        Retain: views::items::retain::RetainOptions => views::items::retain::Retain,
        ItemFirmness: views::items::firmness::ItemFirmnessOptions => views::items::firmness::ItemFirmness,
        SimilarCases: views::by_example::similar::SimilarCasesOptions => views::by_example::similar::SimilarCases,
        Shapelets: views::by_example::patterns::ShapeletsOptions => views::by_example::patterns::TracePatterns,
        SaxWords: views::by_example::patterns::SaxWordsOptions => views::by_example::patterns::TracePatterns,
        Abele: views::abele::AbeleOptions => views::abele::GeneratedExamples,
        DoctorXai: views::doctor_xai::DoctorXaiOptions => views::doctor_xai::CodeRule,
        MapFirmness: views::firmness::MapFirmnessOptions => views::firmness::MapFirmness,
        Marks: views::marks::MarksOptions => views::marks::MarksOverlap,
        MapSpread: views::spread::MapSpreadOptions => views::spread::MapSpread,
        OtherMaps: views::other_maps::OtherMapsOptions => views::other_maps::OtherMaps,
        OtherMap: views::other_maps::OtherMapOptions => views::other_maps::OtherMap,
        ItemLime: views::items::lime::ItemLimeOptions => views::items::lime::ItemLime,
    }
    cases {
        ItemImportance: views::items::cohort::ItemImportanceOptions => views::items::cohort::ItemImportance,
        ClassMaps: views::class_maps::ClassMapsOptions => views::class_maps::ClassMaps,
        Tcav: views::concepts::tcav::TcavOptions => views::concepts::tcav::Tcav,
        Cace: views::concepts::cace::CaceOptions => views::concepts::cace::Cace,
        Ace: views::concepts::ace::AceOptions => views::concepts::ace::Ace,
    }
}
