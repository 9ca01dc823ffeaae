//! The methods that explain one patient's prediction.

pub mod anchor;
pub mod counterfactuals;
pub mod course;
pub mod firmness;
pub mod handout;
pub mod lime;
pub mod lore;
pub mod main_reasons;
pub mod note;
pub mod ratios;
pub mod reasons;
pub mod rule;
pub mod scenarios;
pub mod shapes;
pub mod summary;
pub mod survival;
pub mod synergy;
pub mod unmeasured;
pub mod what_if;
