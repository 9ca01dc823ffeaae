//! Histories of coded visits, and the trees of their codes.
