//! The ways in which people and their programs save the same lines.

use fastrand::Rng;

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A way to keep the fields of a line apart, the same for a whole file.
pub fn joiner(rng: &mut Rng, may_touch: bool) -> impl Fn(&[String]) -> String + use<> {
    let between = ["", " ", "  ", "\t", ",", ", ", ";", "\u{a0}"];
    let between = pick(rng, &between[usize::from(!may_touch)..]);
    let (indent, quote) = (pick(rng, &["", "", "  ", "\t"]), pick(rng, &["", "", "\""]));
    let trail = pick(rng, &["", " "]);
    move |fields| {
        let quoted: Vec<_> = fields.iter().map(|field| format!("{quote}{field}{quote}")).collect();
        format!("{indent}{}{trail}", quoted.join(between))
    }
}

/// Picks the line ends, the letter case and the encoding.
pub fn save(rng: &mut Rng, lines: &[String]) -> Vec<u8> {
    let end = pick(rng, &["\n", "\r\n", "\r", "\r\r\n"]);
    // UTF-16 needs its byte order mark.
    let encoding = rng.u8(..4);
    let mark = if encoding < 2 || rng.bool() { "\u{feff}" } else { "" };
    let text = [mark, &lines.join(end), &end.repeat(rng.usize(..3))].concat();
    let text = pick(rng, &[str::to_owned, str::to_lowercase, str::to_uppercase])(&text);
    match encoding {
        0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}
