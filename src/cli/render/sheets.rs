//! Writes a folder of sheets and slides for each `.puz` file, and removes the pictures that are out of date.
//!
//! Only our own output is ever replaced or removed; see [`output`]. An old picture *leaks* an answer if it shows a
//! solution while this run writes exercises without solutions.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::changes::Changes;
use super::rendering::Rendering;
use crate::cli::workspace::{Occupant, Origin, file_names, output};
use crate::picture::{sheet, slides};
use crate::runtime::disk::{identity, paths_in};
use crate::session::{Entry, Solved};
use crate::syntax::Names;
use crate::text::diagnostic::Diagnostic;

const EXTENSION: &str = "svg";

/// Where one file's pictures go.
struct Plan {
    origin: Origin,
    folder: PathBuf,
    /// For each puzzle of the file, selected or not, the paths of its sheet, its slide of the search tree, and its
    /// slide of the order in which the nodes are taken.
    paths: Vec<[PathBuf; 3]>,
}

impl Plan {
    fn paths_of(&self, file: &Solved, entry: &Entry) -> &[PathBuf; 3] {
        &self.paths[file.document.puzzles.partition_point(|other| other.span < entry.puzzle.span)]
    }
}

impl Rendering<'_> {
    /// Writes the pictures, or nothing at all if one of them would replace a foreign file. `inputs` are the paths that
    /// the user asked to render.
    pub(super) fn write_sheets(&self, files: &mut [Solved], inputs: &[PathBuf]) -> Changes {
        let (mut changes, earlier) = (Changes::default(), self.earlier_folders());
        let plans = self.plans(files, &earlier);
        for (file, plan) in files.iter().zip(&plans) {
            for entry in file.entries.iter().filter(|entry| entry.puzzle.model.is_some()) {
                for path in plan.paths_of(file, entry).iter().take(if has_slides(entry) { 3 } else { 1 }) {
                    if let Occupant::Foreign(reason) = Occupant::of(path) {
                        changes.refuse(path, reason);
                    }
                }
            }
        }
        if !changes.errors.is_empty() {
            return changes;
        }
        let mut stale = self.orphans(&earlier, &plans, inputs);
        for (index, (file, plan)) in files.iter_mut().zip(&plans).enumerate() {
            let first = changes.written.len();
            self.draw(index, file, plan, &mut changes);
            stale.extend(self.stale(file, plan, &changes.written[first..]));
        }
        for path in stale {
            match output::remove(&path) {
                Ok(()) => changes.removed.push(path),
                Err(error) => changes.errors.push(error),
            }
        }
        if !self.shows_answers {
            // Look for answers that are left beside the exercises. Only folders that had answers or were drawn in part
            // are read, so that rendering one file does not get slower with the number of other files' pictures.
            let partly_drawn =
                files.iter().zip(&plans).filter(|(file, _)| file.entries.len() < file.document.puzzles.len());
            let to_check = earlier.iter().filter(|(_, origin)| origin.shows_answer).map(|(folder, _)| folder);
            let to_check = BTreeSet::from_iter(to_check.chain(partly_drawn.map(|(_, plan)| &plan.folder)));
            let has_answers = |folder: &&PathBuf| {
                output::own_files(pictures_in(folder)).any(|(_, origin)| origin.shows_answer)
            };
            changes.with_answers = to_check.into_iter().filter(has_answers).cloned().collect();
        }
        changes
    }

    /// Returns the output folders that already hold our own pictures, each with the origin of its first picture.
    fn earlier_folders(&self) -> Vec<(PathBuf, Origin)> {
        let mut folders = Vec::from_iter(paths_in(self.out));
        folders.sort();
        folders
            .into_iter()
            .filter_map(|folder| Some((folder.clone(), output::own_files(pictures_in(&folder)).next()?.1)))
            .collect()
    }

    /// Chooses each file's folder. A file keeps the folder that it had in an earlier run. Otherwise it gets the first
    /// of `stem`, `stem-2` and so on that holds no pictures of another file.
    fn plans(&self, files: &[Solved], earlier: &[(PathBuf, Origin)]) -> Vec<Plan> {
        let (mut taken, mut folders_by_source) = (Names::default(), HashMap::<_, Vec<_>>::default());
        for (folder, origin) in earlier.iter().filter(|(_, origin)| !origin.has_lost_its_sources()) {
            let name = folder.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
            taken.reserve(&name);
            folders_by_source.entry(&origin.sources).or_default().push(name);
        }
        let stems = Vec::from_iter(files.iter().map(|file| file.document.source.stem()));
        let plan = |((file, stem), preferred): ((&Solved, &Cow<str>), String)| {
            let sources = Vec::from_iter(file.document.source.path.as_deref().map(identity));
            let plain = file_names(&[stem]).remove(0);
            let mut own = folders_by_source
                .get(&sources)
                .into_iter()
                .flatten()
                .filter(|name| is_numbered_form(name, &plain));
            let name = own.next().map_or_else(
                || if taken.reserve(&preferred) { preferred } else { taken.claim(&plain) },
                |name| name.to_string(),
            );
            let folder = self.out.join(name);
            let origin = Origin { sources, shows_answer: self.shows_answers, is_partial: false };
            Plan { origin, paths: picture_paths(file, &folder), folder }
        };
        files.iter().zip(&stems).zip(file_names(&stems)).map(plan).collect()
    }

    fn draw(&self, index: usize, file: &mut Solved, plan: &Plan, changes: &mut Changes) {
        let draw = |entry: &Entry| {
            let Some(subject) = self.subject(index, entry) else { return Vec::new() };
            let sheet = sheet(subject);
            let order = sheet.is_ok().then(|| slides::order(subject)).flatten();
            let pictures =
                [Some(sheet), slides::tree(subject), order].into_iter().zip(plan.paths_of(file, entry));
            let saved = pictures.filter_map(|(picture, path)| {
                let saved = picture?.map(|svg| (path.clone(), output::save(path, &plan.origin, &svg)));
                Some(saved.map_err(|reason| reason.diagnostic(entry.puzzle)))
            });
            saved.collect()
        };
        for drawn in file.entries.par_iter().flat_map_iter(draw).collect::<Vec<_>>() {
            match drawn {
                Ok((path, written)) => changes.record(path, written),
                Err(warning) => file.diagnostics.push(warning),
            }
        }
    }

    /// Returns our own pictures in a file's folder that are out of date: all that have not just been `written`, except
    /// the pictures of puzzles that `--only` has left out. While the file has errors, a puzzle may be missing only for
    /// the moment, so its picture stays unless it leaks an answer.
    fn stale(&self, file: &Solved, plan: &Plan, written: &[PathBuf]) -> Vec<PathBuf> {
        let mut current = HashSet::from_iter(plan.paths.iter().flatten());
        file.entries
            .iter()
            .flat_map(|entry| plan.paths_of(file, entry))
            .for_each(|path| _ = current.remove(path));
        current.extend(written);
        let has_errors = file.document.diagnostics.iter().any(Diagnostic::is_error);
        let others = output::own_files(pictures_in(&plan.folder).filter(|path| !current.contains(path)));
        let own = others
            .filter(|(_, origin)| origin.sources == plan.origin.sources || origin.has_lost_its_sources());
        own.filter(|(_, origin)| !has_errors || self.would_leak(origin)).map(|(path, _)| path).collect()
    }

    /// Returns the pictures to remove because their `.puz` file is gone. If the file was in a folder that is being
    /// rendered, that is all of its pictures, and otherwise only the pictures that leak an answer.
    fn orphans(&self, earlier: &[(PathBuf, Origin)], plans: &[Plan], inputs: &[PathBuf]) -> Vec<PathBuf> {
        let (in_use, inputs) = (
            HashSet::from_iter(plans.iter().map(|plan| &plan.folder)),
            Vec::from_iter(inputs.iter().map(|path| identity(path))),
        );
        let was_rendered = |origin: &Origin| {
            origin.sources.iter().any(|source| inputs.iter().any(|input| source.starts_with(input)))
        };
        let abandoned = earlier
            .iter()
            .filter(|(folder, origin)| origin.has_lost_its_sources() && !in_use.contains(folder));
        let pictures = abandoned.flat_map(|(folder, _)| output::own_files(pictures_in(folder)));
        let stale = pictures.filter(|(_, origin)| {
            origin.has_lost_its_sources() && (was_rendered(origin) || self.would_leak(origin))
        });
        stale.map(|(path, _)| path).collect()
    }
}

/// Returns the sorted paths of all SVG files in a folder, both our own and foreign ones.
fn pictures_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let pictures = paths_in(folder).filter(|path| path.extension().is_some_and(|own| own == EXTENSION));
    BTreeSet::from_iter(pictures).into_iter()
}

fn has_slides(entry: &Entry) -> bool {
    entry.outcome.as_ref().is_some_and(|outcome| outcome.run.as_ref().is_some_and(|run| run.is_traced))
}

/// Whether `name` is `stem`, or `stem-2` or the like.
fn is_numbered_form(name: &str, stem: &str) -> bool {
    let is_number = |rest: &str| rest.strip_prefix('-').is_some_and(|digits| digits.parse::<usize>().is_ok());
    name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || is_number(rest))
}

/// Returns the [`Plan::paths`] of a file. Names are given to all its puzzles, selected or not, so that `--only` changes
/// no picture's name.
fn picture_paths(file: &Solved, folder: &Path) -> Vec<[PathBuf; 3]> {
    let sheets = file_names(&Vec::from_iter(file.document.puzzles.iter().map(|puzzle| &puzzle.name)));
    let slides =
        ["tree", "order"].map(|slide| Vec::from_iter(sheets.iter().map(|name| format!("{name}.{slide}"))));
    let (count, names) = (sheets.len(), file_names(&[sheets, slides.concat()].concat()));
    let path = |index: usize| folder.join(format!("{}.{EXTENSION}", names[index]));
    (0..count).map(|puzzle| [0, 1, 2].map(|picture| path(picture * count + puzzle))).collect()
}
