//! Finds an ECG's beats and waves.
