//! From bytes to text, and the places in it.

/// The bytes that are decoded at a time, since the decoder touches all the space that it is offered.
const CHUNK: usize = 1 << 14;

/// The text of UTF-8, or of UTF-16 after a byte-order mark, if it takes at most `limit` bytes.
/// The bytes are used up, so that they are not held beside the text and its cells.
pub fn decode(bytes: Vec<u8>, limit: u64) -> Option<String> {
    if bytes.len() as u64 > limit {
        return None;
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Some(text),
        Err(error) => error.into_bytes(),
    };
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut text = String::new();
    for chunk in bytes.chunks(CHUNK).chain([&[][..]]) {
        let mut piece = String::with_capacity(4 * CHUNK);
        let _ = decoder.decode_to_string(chunk, &mut piece, chunk.is_empty());
        text += &piece;
        // A byte that is not UTF-8 becomes a replacement character, which takes three.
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
pub trait Text: AsRef<str> {
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.as_ref().as_ptr().addr()
    }

    fn before(&self, part: &str) -> &str {
        &self.as_ref()[..self.offset(part)]
    }

    fn onward(&self, part: &str) -> &str {
        &self.as_ref()[self.offset(part)..]
    }

    fn after(&self, part: &str) -> &str {
        &self.onward(part)[part.len()..]
    }

    /// From the start of `first` to the start of `next`.
    fn until(&self, first: &str, next: &str) -> &str {
        self.onward(first).before(next)
    }

    /// The number of the line on which `part` starts.
    fn line(&self, part: &str) -> usize {
        let before = self.before(part);
        before.split(is_break).count() - before.matches("\r\n").count()
    }
}

impl Text for str {}
