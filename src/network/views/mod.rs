//! What people see of a network on a signal or an image. Each view is a method.

pub mod abele;
mod atlas;
pub mod by_example;
pub mod class_maps;
pub mod concepts;
mod decided;
pub mod doctor_xai;
mod drawn;
pub mod firmness;
pub mod further;
pub mod history;
pub mod items;
pub mod logo;
pub mod marks;
pub mod miniature;
pub mod other_maps;
pub mod regions;
pub mod replaced;
pub mod shares;
pub mod spread;
mod steps;
pub mod substitution;
pub mod waves;
pub mod windows;
pub mod words;
