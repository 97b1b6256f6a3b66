//! From bytes to text, and the places in it.

/// The text of UTF-8, or of UTF-16 after a byte-order mark, if it takes at most `limit` bytes.
/// The bytes are used up, so that they are not held beside the text and its cells.
pub fn decode(bytes: Vec<u8>, limit: u64) -> Option<String> {
    if bytes.len() as u64 > limit {
        return None;
    }
    String::from_utf8(bytes).map_or_else(|error| transcode(error.as_bytes(), limit), Some)
}

/// A byte that is not UTF-8 becomes a replacement character, which takes three.
fn transcode(bytes: &[u8], limit: u64) -> Option<String> {
    // The decoder touches all the space that it is offered, so it is offered a little at a time.
    const CHUNK: usize = 1 << 14;
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut text = String::new();
    for chunk in bytes.chunks(CHUNK).chain([&[][..]]) {
        let mut piece = String::with_capacity(4 * CHUNK);
        let _ = decoder.decode_to_string(chunk, &mut piece, chunk.is_empty());
        text += &piece;
        if text.len() as u64 > limit {
            return None;
        }
    }
    Some(text)
}

/// Whether a line ends here, by Unicode.
#[inline]
pub fn is_break(char: char) -> bool {
    matches!(char, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Space of any kind, invisible marks included.
#[inline]
pub fn is_space(char: char) -> bool {
    char.is_whitespace() || matches!(char, '\u{feff}' | '\u{200b}' | '\x1a')
}

/// The text after the line break that it starts with.
pub fn past_break(text: &str) -> &str {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix(is_break)).unwrap_or(text)
}

/// Every line, field and token is a slice of the text, and so knows its own place.
#[derive(Clone, Copy, Default)]
pub struct Text<'a>(pub &'a str);

impl<'a> Text<'a> {
    pub fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    pub fn before(self, part: &str) -> &'a str {
        &self.0[..self.offset(part)]
    }

    pub fn onward(self, part: &str) -> &'a str {
        &self.0[self.offset(part)..]
    }

    pub fn after(self, part: &str) -> &'a str {
        &self.onward(part)[part.len()..]
    }

    /// From the start of `first` to the start of `next`.
    pub fn until(self, first: &str, next: &str) -> &'a str {
        &self.0[self.offset(first)..self.offset(next)]
    }

    /// The number of the line on which `part` starts.
    pub fn line(self, part: &str) -> usize {
        let before = self.before(part);
        before.split(is_break).count() - before.matches("\r\n").count()
    }
}
