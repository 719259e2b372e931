//! Random placements, heat maps and estimates.
