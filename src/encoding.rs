//! The text encodings that files come in.

/// We write UTF-8, but a file may come from Windows in UTF-16.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The encoding of a text that starts with these bytes; two are enough.
    pub fn of(start: &[u8]) -> Self {
        // Without a byte order mark, UTF-16 shows by the zero half of its first character.
        match start {
            [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    /// Two bytes of UTF-16 as one code unit.
    pub fn join(self, bytes: [u8; 2]) -> u16 {
        if self == Self::Utf16Be { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
