//! Reads signals and images, and prepares them for a network.
