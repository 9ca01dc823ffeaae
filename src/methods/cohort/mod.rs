//! The methods that show how a model behaves over a cohort.

pub mod ale;
pub mod at_threshold;
pub mod compare_cohorts;
pub mod compare_models;
pub mod compare_performance;
pub mod compare_periods;
mod drift;
pub mod effects;
pub mod evaluate;
pub mod importance;
pub mod nomogram;
pub mod pairs;
pub mod partial_dependence;
pub mod periods;
pub mod prototypes;
pub mod recalibration;
pub mod reliance;
pub mod reversals;
pub mod rule_list;
pub mod sensitivity;
pub mod shap_dependence;
pub mod subgroups;
pub mod subject;
pub mod surrogate;
