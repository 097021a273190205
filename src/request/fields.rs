//! Where the fields of a report go: to any serialiser, or straight into JSON.

use std::convert::Infallible;

use serde::Serialize;
use serde::ser::SerializeMap;

/// Takes named values, one after another.
pub(super) trait Fields {
    type Error;

    /// The name must need no escape in JSON.
    fn add(&mut self, name: &'static str, value: &impl Serialize) -> Result<(), Self::Error>;
}

impl<M: SerializeMap> Fields for M {
    type Error = M::Error;

    fn add(&mut self, name: &'static str, value: &impl Serialize) -> Result<(), M::Error> {
        self.serialize_entry(name, value)
    }
}

/// An object of one or more fields. It copies their names, where `serde_json` would search each for escapes.
pub(super) struct JsonObject<'a> {
    out: &'a mut Vec<u8>,
    before_next_field: u8,
}

impl<'a> JsonObject<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, before_next_field: b'{' }
    }

    pub(super) fn end(self) {
        self.out.push(b'}');
    }
}

impl Fields for JsonObject<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn add(&mut self, name: &'static str, value: &impl Serialize) -> Result<(), Infallible> {
        self.out.extend_from_slice(&[self.before_next_field, b'"']);
        self.out.extend_from_slice(name.as_bytes());
        self.out.extend_from_slice(b"\":");
        serde_json::to_writer(&mut *self.out, value).expect("strings and numbers serialise to memory");
        self.before_next_field = b',';
        Ok(())
    }
}
