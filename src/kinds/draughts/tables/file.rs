//! The file format of a table: a header line, a directory of blocks, and the blocks. Each block is compressed
//! separately, so that a probe has to read only one. docs/tables.md specifies the format.

use std::ops::Range;

use zlib_rs::crc32::crc32;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Inflate, InflateFlush, Status, Strategy};

use super::value::{NO_POSITION, Value};
use crate::runtime::{Budget, Stop, TABLE_SIGNATURE};

/// Must be increased whenever the format, the index function or the rules of a game change.
const VERSION: u32 = 1;

/// How many entries a block holds.
pub(crate) const BLOCK: usize = 4096;
pub(super) type Block = [Value; BLOCK];
const WINDOW_BITS: u8 = BLOCK.ilog2() as u8;

/// The bytes that the directory has for each block: the offset of the block's end, and its CRC-32.
const DIRECTORY_ENTRY: usize = 8;
const CHECKSUM: usize = 4;
/// The largest size of a compressed block. Deflate adds a few bytes to data that it cannot compress.
const MAX_COMPRESSED: usize = BLOCK + 64;

/// A function that fills a buffer from an offset in a table's file, and returns `None` if it cannot.
pub trait Source: Fn(usize, &mut [u8]) -> Option<()> {}

impl<T: Fn(usize, &mut [u8]) -> Option<()>> Source for T {}

/// The part of a file before its first block: the header line, the directory and their checksum.
pub struct Directory {
    bytes: Vec<u8>,
    /// The length of the header line, in bytes.
    header: usize,
    entries: usize,
}

fn header(name: &str) -> String {
    format!("{TABLE_SIGNATURE}, version {VERSION}, {name}\n")
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(*bytes[at..].first_chunk().expect("the directory has its full length"))
}

/// Returns the contents of the file for the table called `name`.
pub(super) fn encode(name: &str, values: &[Value], budget: Budget) -> Result<Vec<u8>, Stop> {
    let mut start = header(name).into_bytes();
    let mut file = vec![0; start.len() + values.len().div_ceil(BLOCK) * DIRECTORY_ENTRY + CHECKSUM];
    // Run-length matching is twice as fast as a search for all repeats, and makes the files a fifth larger.
    let (strategy, window_bits) = (Strategy::Rle, -i32::from(WINDOW_BITS));
    let mut deflate =
        Deflate::new_with_config(DeflateConfig { strategy, window_bits, mem_level: 7, ..Default::default() });
    let mut compressed = [0; MAX_COMPRESSED];
    for block in values.chunks(BLOCK) {
        budget.check()?;
        deflate.reset();
        let status = deflate.compress(block, &mut compressed, DeflateFlush::Finish);
        assert!(matches!(status, Ok(Status::StreamEnd)), "there is room for any block");
        let compressed = &compressed[..deflate.total_out() as usize];
        file.extend(compressed);
        let end = u32::try_from(file.len()).expect("no table is near 4 GiB");
        start.extend([end, crc32(0, compressed)].map(u32::to_le_bytes).as_flattened());
    }
    start.extend(crc32(0, &start).to_le_bytes());
    file[..start.len()].copy_from_slice(&start);
    Ok(file)
}

impl Directory {
    /// Reads the directory of the table called `name`. Returns `None` if the file is unreadable or damaged, or its
    /// header has another name or version.
    pub fn read(name: &str, entries: usize, source: impl Source) -> Option<Self> {
        let header = header(name);
        let length = header.len() + entries.div_ceil(BLOCK) * DIRECTORY_ENTRY;
        let mut bytes = vec![0; length + CHECKSUM];
        source(0, &mut bytes)?;
        let is_sound =
            bytes.starts_with(header.as_bytes()) && crc32(0, &bytes[..length]) == word(&bytes, length);
        is_sound.then_some(Self { bytes, header: header.len(), entries })
    }

    pub fn blocks(&self) -> usize {
        self.entries.div_ceil(BLOCK)
    }

    pub fn file_length(&self) -> usize {
        self.span(self.blocks() - 1).end
    }

    /// The range of bytes that a compressed block occupies in the file.
    fn span(&self, block: usize) -> Range<usize> {
        let end = |block: usize| word(&self.bytes, self.header + block * DIRECTORY_ENTRY) as usize;
        block.checked_sub(1).map_or(self.bytes.len(), end)..end(block)
    }

    /// Reads a compressed block into `buffer`. Returns `None` if the block is truncated or fails its checksum.
    fn compressed<'a>(&self, block: usize, source: impl Source, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let span = self.span(block);
        let compressed = buffer.get_mut(..span.len())?;
        source(span.start, compressed)?;
        let checksum = word(&self.bytes, self.header + (block + 1) * DIRECTORY_ENTRY - CHECKSUM);
        (crc32(0, compressed) == checksum).then_some(compressed)
    }

    pub(crate) fn is_sound(&self, block: usize, source: impl Source) -> bool {
        self.compressed(block, source, &mut [0; MAX_COMPRESSED]).is_some()
    }

    /// Reads and decompresses a block. Returns `None` if the block is truncated or damaged.
    pub fn decode(&self, block: usize, source: impl Source) -> Option<Box<Block>> {
        let mut buffer = [0; MAX_COMPRESSED];
        let compressed = self.compressed(block, source, &mut buffer)?;
        let (mut values, mut inflate) = (Box::new([NO_POSITION; BLOCK]), Inflate::new(false, WINDOW_BITS));
        let status = inflate.decompress(compressed, &mut values[..], InflateFlush::Finish).ok()?;
        let is_whole = inflate.total_out() as usize == BLOCK.min(self.entries - block * BLOCK);
        (status == Status::StreamEnd && is_whole).then_some(values)
    }
}
