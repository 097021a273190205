//! The first stage: bytes to text, with one kind of line end.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

const FIRST_READ: usize = 4 << 10;
pub(super) const LARGEST_READ: usize = 128 << 10;

type Decode = fn(&mut Decoder, &[u8]) -> String;

/// Decodes UTF-8, or the encoding that a byte-order mark names.
pub(super) struct Decoding<R> {
    input: R,
    /// `None` once the input has ended. The function is called through a pointer so that a program which reads only
    /// text leaves out the decoder, whose tables for other encodings would be a quarter of a WebAssembly module.
    decoder: Option<(Decoder, Decode)>,
    bytes: Vec<u8>,
    /// Whether the last character was a carriage return, whose line feed may be yet to come.
    after_return: bool,
}

impl Decoding<io::Empty> {
    /// An input that has ended, and what it would have made of `text`.
    pub(super) fn of_text(text: &str) -> (Self, String) {
        let mut ended = Self { input: io::empty(), decoder: None, bytes: Vec::new(), after_return: false };
        let mut plain = String::with_capacity(text.len());
        ended.append_with_line_feeds(text.strip_prefix('\u{feff}').unwrap_or(text), &mut plain);
        (ended, plain)
    }
}

impl<R: Read> Decoding<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, decoder: Some((UTF_8.new_decoder(), decode)), bytes: vec![0; FIRST_READ], after_return: false }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.decoder.is_none()
    }

    /// Reads once, and appends the text to `text`.
    pub(super) fn read_into(&mut self, text: &mut String) -> io::Result<()> {
        let Some((decoder, decode)) = &mut self.decoder else { return Ok(()) };
        let count = match self.input.read(&mut self.bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        let fresh = decode(decoder, &self.bytes[..count]);
        if count == 0 {
            self.decoder = None;
        } else if count == self.bytes.len() {
            self.bytes.resize((2 * count).min(LARGEST_READ), 0);
        }
        self.append_with_line_feeds(&fresh, text);
        Ok(())
    }

    fn append_with_line_feeds(&mut self, mut fresh: &str, text: &mut String) {
        while !fresh.is_empty() {
            if self.after_return {
                fresh = fresh.strip_prefix('\n').unwrap_or(fresh);
            }
            let carriage_return = memchr::memchr(b'\r', fresh.as_bytes());
            self.after_return = carriage_return.is_some();
            let Some(at) = carriage_return else { return text.push_str(fresh) };
            text.push_str(&fresh[..at]);
            text.push('\n');
            fresh = &fresh[at + 1..];
        }
    }
}

/// No bytes is the end of the input.
fn decode(decoder: &mut Decoder, bytes: &[u8]) -> String {
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).expect("a read is small"));
    let _all_read = decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
    text
}

/// The text of a whole file: UTF-8, or the encoding that its byte-order mark names.
#[must_use]
pub fn to_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    UTF_8.decode(bytes).0
}
