//! The readers: what was written reads back, however it was saved, and a fault is placed.

mod faults;
mod round_trip;
mod saving;
