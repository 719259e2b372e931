//! Any one placement.
