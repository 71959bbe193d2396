//! Encodes the two parts of an outcome that are not plain data, so that it can pass from one worker to another.

use std::fmt;
use std::io::{Read, Result, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::list::List;
use super::refutation::Refutation;
use crate::text::words::Words;

/// A refutation of any kind, reduced to its words, in English.
#[derive(Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
struct Worded {
    for_author: String,
    for_readers: String,
}

impl fmt::Display for Worded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.for_author)
    }
}

impl Refutation for Worded {
    fn for_readers(&self, _: &Words) -> String {
        self.for_readers.clone()
    }
}

impl BorshSerialize for dyn Refutation {
    fn serialize<W: Write>(&self, writer: &mut W) -> Result<()> {
        Worded { for_author: self.to_string(), for_readers: self.for_readers(Words::english()) }
            .serialize(writer)
    }
}

pub(super) fn refutation(reader: &mut impl Read) -> Result<Arc<dyn Refutation>> {
    Ok(Arc::new(Worded::deserialize_reader(reader)?))
}

/// The solutions are written in full. An editor lists at most two.
impl BorshSerialize for List {
    fn serialize<W: Write>(&self, writer: &mut W) -> Result<()> {
        (Vec::from_iter(self.iter()), self.stop()).serialize(writer)
    }
}

pub(super) fn list(reader: &mut impl Read) -> Result<Option<Arc<List>>> {
    Ok(Option::deserialize_reader(reader)?.map(|(lines, stop)| Arc::new(List::Lines(lines, stop))))
}
