//! The views that histories, texts and DNA share.

mod shading;

pub use shading::Shading;
