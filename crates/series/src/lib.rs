//! Shapelets and SAX words of time series.
