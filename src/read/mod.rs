//! Text in, boards and queries out.
