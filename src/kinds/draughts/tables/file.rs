//! The file format of a table: a header line, a directory of blocks, and the blocks. Each block is compressed
//! separately, so that a probe has to read only one. docs/tables.md specifies the format.

use std::ops::Range;

use zlib_rs::crc32::crc32;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Inflate, InflateFlush, Status, Strategy};

use crate::runtime::TABLE_SIGNATURE;

/// Must be increased whenever the format, an index function or the rules of a game change.
const VERSION: u32 = 1;

const WINDOW_BITS: u8 = 12;
/// The bytes that the directory has for each block: the offset of the block's end, and its CRC-32.
pub(super) const DIRECTORY_ENTRY: usize = 8;
const CHECKSUM: usize = 4;
/// A whole file is checked by reading this many blocks at a time.
const BLOCKS_PER_READ: usize = 256;
/// No compressed block is larger than this.
const MAX_COMPRESSED: usize = 1 << 17;

/// A function that fills a buffer from an offset in a table's file, and returns `None` if it cannot.
pub trait Source: Fn(usize, &mut [u8]) -> Option<()> {}

impl<T: Fn(usize, &mut [u8]) -> Option<()>> Source for T {}

/// The part of a file before its first block: the header line, the directory and their checksum.
pub struct Directory {
    bytes: Vec<u8>,
    /// The length of the header line, in bytes.
    header: usize,
}

/// Compresses blocks.
pub(super) struct Packer {
    deflate: Deflate,
    buffer: Vec<u8>,
}

fn header(name: &str) -> String {
    format!("{TABLE_SIGNATURE}, version {VERSION}, {name}\n")
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(*bytes[at..].first_chunk().expect("the directory has its full length"))
}

impl Packer {
    pub(super) fn new() -> Self {
        // Run-length matching is twice as fast as a search for all repeats, and makes the files a fifth larger.
        let (strategy, window_bits) = (Strategy::Rle, -i32::from(WINDOW_BITS));
        let config = DeflateConfig { strategy, window_bits, mem_level: 7, ..Default::default() };
        Self { deflate: Deflate::new_with_config(config), buffer: vec![0; MAX_COMPRESSED] }
    }

    pub(super) fn pack(&mut self, block: &[u8]) -> Box<[u8]> {
        self.deflate.reset();
        let status = self.deflate.compress(block, &mut self.buffer, DeflateFlush::Finish);
        assert!(matches!(status, Ok(Status::StreamEnd)), "there is room for any block");
        self.buffer[..self.deflate.total_out() as usize].into()
    }
}

/// Returns the contents of the file for the table called `name`, whose compressed blocks are `blocks`.
pub(super) fn assemble(name: &str, blocks: Vec<Box<[u8]>>) -> Vec<u8> {
    let mut file = header(name).into_bytes();
    let mut end = file.len() + blocks.len() * DIRECTORY_ENTRY + CHECKSUM;
    for block in &blocks {
        end += block.len();
        let end = u32::try_from(end).expect("no table is near 4 GiB");
        file.extend([end, crc32(0, block)].map(u32::to_le_bytes).as_flattened());
    }
    file.reserve_exact(end - file.len());
    file.extend(crc32(0, &file).to_le_bytes());
    blocks.into_iter().for_each(|block| file.extend_from_slice(&block));
    file
}

impl Directory {
    /// Reads the directory of the table called `name`. Returns `None` if the file is unreadable or damaged, or its
    /// header has another name or version. The table's `blocks` are counted only if there is such a file.
    pub fn read(name: &str, blocks: impl FnOnce() -> usize, source: impl Source) -> Option<Self> {
        let header = header(name);
        source(0, &mut [0])?;
        let length = header.len() + blocks() * DIRECTORY_ENTRY;
        let mut bytes = vec![0; length + CHECKSUM];
        source(0, &mut bytes)?;
        let is_sound =
            bytes.starts_with(header.as_bytes()) && crc32(0, &bytes[..length]) == word(&bytes, length);
        is_sound.then_some(Self { bytes, header: header.len() })
    }

    pub fn blocks(&self) -> usize {
        (self.bytes.len() - self.header) / DIRECTORY_ENTRY
    }

    pub fn file_length(&self) -> usize {
        self.span(self.blocks() - 1).end
    }

    /// The range of bytes that a compressed block occupies in the file.
    fn span(&self, block: usize) -> Range<usize> {
        let end = |block: usize| word(&self.bytes, self.header + block * DIRECTORY_ENTRY) as usize;
        block.checked_sub(1).map_or(self.bytes.len(), end)..end(block)
    }

    /// Whether all the blocks are whole, and have the right checksums.
    pub(super) fn is_sound(&self, source: impl Source + Copy) -> bool {
        let group = |first: usize| first..self.blocks().min(first + BLOCKS_PER_READ);
        (0..self.blocks())
            .step_by(BLOCKS_PER_READ)
            .all(|first| self.compressed(group(first), source).is_some())
    }

    /// Reads some compressed blocks. Returns `None` if any is truncated or fails its checksum.
    fn compressed(&self, mut blocks: Range<usize>, source: impl Source) -> Option<Vec<u8>> {
        let Range { start, end } = self.span(blocks.start).start..self.span(blocks.end - 1).end;
        let mut compressed =
            vec![0; end.checked_sub(start).filter(|&length| length <= blocks.len() * MAX_COMPRESSED)?];
        source(start, &mut compressed)?;
        let is_right = |block: usize| {
            let span = self.span(block);
            let checksum = word(&self.bytes, self.header + (block + 1) * DIRECTORY_ENTRY - CHECKSUM);
            compressed
                .get(span.start.wrapping_sub(start)..span.end.wrapping_sub(start))
                .is_some_and(|bytes| crc32(0, bytes) == checksum)
        };
        blocks.all(is_right).then_some(compressed)
    }

    /// Reads a block and decompresses it into `buffer`. Returns its length, or `None` if it is truncated or damaged.
    pub(super) fn unpack(&self, block: usize, source: impl Source, buffer: &mut [u8]) -> Option<usize> {
        let (compressed, mut inflate) =
            (self.compressed(block..block + 1, source)?, Inflate::new(false, WINDOW_BITS));
        let status = inflate.decompress(&compressed, buffer, InflateFlush::Finish).ok()?;
        (status == Status::StreamEnd).then_some(inflate.total_out() as usize)
    }
}
