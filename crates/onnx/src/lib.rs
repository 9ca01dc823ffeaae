//! Reads an ONNX network into the engine's graph.
