//! Thin boards of many lengths at once.
