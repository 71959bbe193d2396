//! Writes and recognises the output files of `render`.
//!
//! Each file ends with a comment that names the sources that it was made from, and has a checksum of the file's name
//! and contents. A file is *our own* if that checksum is right. Any other file is *foreign*: someone else has written,
//! edited or renamed it, so `render` must not replace or remove it.

use std::fs::{self, File};
use std::io::{self, BufWriter, IntoInnerError, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};

use url::form_urlencoded;
use zlib_rs::crc32::crc32;

use super::write::{Overwrite, remove_if_there, write};
use crate::runtime::disk::{PathError, identity, place};

/// The text before and after the fields of the closing comment.
const COMMENT: (&str, &str) = ("<!-- puz render ", " -->");
/// The closing comment is looked for only within this many bytes of the end of a file.
const MAX_COMMENT_BYTES: u64 = 256 << 10;

/// What the closing comment of an output file records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The files and folders that the output was made from, each as its [`identity`]. Standard input is not listed.
    pub sources: Vec<PathBuf>,
    /// Whether the output is a sheet or a slide that shows a solution.
    pub shows_answer: bool,
    /// Whether the output is a page or a booklet that lacks some puzzles, because they had errors.
    pub is_partial: bool,
}

impl Origin {
    pub(crate) fn has_lost_its_sources(&self) -> bool {
        !self.sources.is_empty() && self.sources.iter().all(|source| !source.exists())
    }
}

/// What is already at a path where output is to be written.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    Nothing,
    Own(Origin),
    /// Holds the reason why the file may not be replaced, worded to follow its name, such as "is a symbolic link".
    Foreign(&'static str),
}

impl Occupant {
    pub(crate) fn of(path: &Path) -> Self {
        match path.symlink_metadata() {
            // Any other obstacle is reported when the file is written.
            Err(_) => Self::Nothing,
            Ok(metadata) if metadata.is_symlink() => Self::Foreign("is a symbolic link"),
            Ok(metadata) if !metadata.is_file() => Self::Foreign("is not a regular file"),
            Ok(metadata) => Self::read(path, metadata.len()).unwrap_or(Self::Foreign("cannot be read")),
        }
    }

    fn read(path: &Path, length: u64) -> io::Result<Self> {
        let (mut file, mut tail) = (File::open(path)?, Vec::new());
        let tail_start = file.seek(SeekFrom::Start(length.saturating_sub(MAX_COMMENT_BYTES)))?;
        file.read_to_end(&mut tail)?;
        let Some(start) = memchr::memmem::rfind(&tail, COMMENT.0.as_bytes()) else {
            return Ok(Self::Foreign("has no mark of `puz render`"));
        };
        let mut checksum = Checksum::new(path, io::sink());
        file.rewind()?;
        io::copy(&mut file.take(tail_start + start as u64), &mut checksum)?;
        let fields = tail[start + COMMENT.0.len()..].trim_ascii_end().strip_suffix(COMMENT.1.as_bytes());
        let (mut origin, mut is_intact, folder) = (Origin::default(), false, folder_of(path));
        for (name, value) in form_urlencoded::parse(fields.unwrap_or_default()) {
            match &*name {
                "from" => origin.sources.push(resolved(&folder, Path::new(&*value))),
                "answer" => origin.shows_answer = true,
                "partial" => origin.is_partial = true,
                "crc" => is_intact = value == checksum.in_hex(),
                _ => {}
            }
        }
        Ok(if is_intact {
            Self::Own(origin)
        } else {
            Self::Foreign("has been edited or renamed since it was rendered")
        })
    }
}

/// Filters `paths` down to our own output files. Each file is read only when the iterator reaches it.
pub(crate) fn own_files(paths: impl IntoIterator<Item = PathBuf>) -> impl Iterator<Item = (PathBuf, Origin)> {
    paths.into_iter().filter_map(|path| match Occupant::of(&path) {
        Occupant::Own(origin) => Some((path, origin)),
        _ => None,
    })
}

/// Writes `text`, unless that would replace a foreign file.
pub(crate) fn save(path: &Path, origin: &Origin, text: &str) -> Result<(), PathError> {
    let mut bytes = Vec::new();
    with_comment(path, origin, &mut bytes, |out| out.write_all(text.as_bytes()))
        .map_err(|error| PathError::new("write", path, &error))?;
    replace(path, &bytes[..])
}

/// Like [`save`], for a text that may be too large for memory. `fill` writes the text piece by piece.
pub(crate) fn save_streamed<T>(
    path: &Path,
    origin: &Origin,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, PathError> {
    // The text is first written to an unnamed temporary file, so that an interruption cannot leave part of it behind.
    let gather = || {
        let folder = folder_of(path);
        fs::create_dir_all(&folder)?;
        let mut spool = BufWriter::new(tempfile::tempfile_in(folder)?);
        let filled = with_comment(path, origin, &mut spool, fill)?;
        let mut spool = spool.into_inner().map_err(IntoInnerError::into_error)?;
        spool.rewind().map(|()| (spool, filled))
    };
    let (spool, filled) = gather().map_err(|error| PathError::new("write", path, &error))?;
    replace(path, spool).map(|()| filled)
}

/// Removes one of our own output files, and also its folder if that is then empty.
pub(crate) fn remove(path: &Path) -> Result<(), PathError> {
    remove_if_there(path)?;
    let _ = path.parent().map(fs::remove_dir);
    Ok(())
}

fn replace(path: &Path, contents: impl Read) -> Result<(), PathError> {
    let is_free = || !matches!(Occupant::of(path), Occupant::Foreign(_));
    write(path, contents, Overwrite::Approved(&is_free)).map_err(|error| error.at(path))
}

fn with_comment<T>(
    path: &Path,
    origin: &Origin,
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let mut checksum = Checksum::new(path, out);
    let filled = fill(&mut checksum)?;
    let (mut fields, folder) = (form_urlencoded::Serializer::new(String::new()), folder_of(path));
    fields.extend_pairs(origin.sources.iter().map(|source| ("from", relative(&folder, source))));
    fields.extend_keys_only::<_, &str>(origin.shows_answer.then_some("answer"));
    fields.extend_keys_only::<_, &str>(origin.is_partial.then_some("partial"));
    // An XML comment may not hold two hyphens in a row.
    let fields = fields.append_pair("crc", &checksum.in_hex()).finish().replace("--", "-%2D");
    writeln!(checksum.out, "{}{fields}{}", COMMENT.0, COMMENT.1).map(|()| filled)
}

/// A writer that passes its bytes on to `out`, and computes the CRC-32 of a file's name and those bytes. Carriage
/// returns are left out of the checksum, since git may add them.
struct Checksum<W> {
    crc: u32,
    out: W,
}

impl<W: Write> Checksum<W> {
    fn new(path: &Path, out: W) -> Self {
        Self { crc: crc32(0, path.file_name().unwrap_or_default().as_encoded_bytes()), out }
    }

    fn in_hex(&self) -> String {
        format!("{:08x}", self.crc)
    }
}

impl<W: Write> Write for Checksum<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.crc = bytes.split(|&byte| byte == b'\r').fold(self.crc, crc32);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn folder_of(path: &Path) -> PathBuf {
    place(path).parent().map(identity).unwrap_or_default()
}

/// Returns `path` relative to `folder`, with `/` on every system, so that a project can be moved with its output.
fn relative(folder: &Path, path: &Path) -> String {
    let shared = folder.iter().zip(path).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into();
    }
    let up = folder.iter().skip(shared).map(|_| "..".into());
    Vec::from_iter(up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy()))).join("/")
}

/// The inverse of [`relative`].
fn resolved(folder: &Path, relative: &Path) -> PathBuf {
    let mut path = folder.to_path_buf();
    for part in relative.components() {
        if part == Component::ParentDir { _ = path.pop() } else { path.push(part) }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_ours_until_it_is_edited_or_renamed() {
        let root = tempfile::tempdir().unwrap();
        let [path, copy] = ["out/a/p.svg", "out/a/mine.svg"].map(|name| root.path().join(name));
        let sources = vec![identity(&root.path().join("my --> levels & more.puz"))];
        let origin = Origin { sources, shows_answer: true, is_partial: false };
        save(&path, &origin, "<svg>\n</svg>\n").unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert!(roxmltree::Document::parse(&text).is_ok(), "{text}");
        fs::write(&path, text.replace('\n', "\r\n")).unwrap();
        assert_eq!(Occupant::of(&path), Occupant::Own(origin.clone()));

        for (path, text) in
            [(&copy, text.clone()), (&path, text.replace("<svg>", "<svg>x")), (&path, text + "x")]
        {
            fs::write(path, &text).unwrap();
            assert!(save(path, &origin, "new").is_err());
            assert_eq!(fs::read_to_string(path).unwrap(), text);
        }
    }
}
