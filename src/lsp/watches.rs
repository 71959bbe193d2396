//! Asks the client to report changes on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use gen_lsp_types::{
    DidChangeWatchedFilesNotification, Notification as _, Registration, RegistrationParams,
    RegistrationRequest, Unregistration, UnregistrationParams, UnregistrationRequest,
};
use serde_json::{Value, json};

use super::client::Client;
use super::file_system::FileSystem;
use super::outbox::Outbox;

const METHOD: &str = DidChangeWatchedFilesNotification::METHOD.as_str();
/// The protocol's `WatchKind` flags for creation and deletion.
const CREATED_OR_DELETED: u8 = 1 | 4;

/// Asks for every change to a `.puz` file, and for the creation or deletion of anything. The second is needed because
/// a renamed folder is reported only under its own name, and not under those of its files.
pub(super) fn watch_workspace(out: &mut Outbox) -> io::Result<()> {
    let watchers = json!([{"globPattern": "**/*.puz"}, {"globPattern": "**/*", "kind": CREATED_OR_DELETED}]);
    out.request::<RegistrationRequest>(RegistrationParams {
        registrations: vec![registration("puz", watchers)],
    })
}

/// The folders outside the workspace that hold used files.
#[derive(Default)]
pub(super) struct OutsideWatches {
    /// How many used files each folder holds, and the id of its watch if it has one.
    folders: HashMap<PathBuf, (isize, Option<String>)>,
}

impl OutsideWatches {
    /// Watches the folders that now hold a used file, and stops watching those that no longer do. `changes` gives the
    /// change in each folder's number of used files.
    pub(super) fn update(
        &mut self,
        changes: BTreeMap<PathBuf, isize>,
        client: &Client,
        file_system: &dyn FileSystem,
        out: &mut Outbox,
    ) -> io::Result<()> {
        let (mut registrations, mut unregisterations) = (Vec::new(), Vec::new());
        for (folder, change) in changes {
            let (files, id) = self.folders.entry(folder.clone()).or_default();
            *files += change;
            if *files == 0 {
                unregisterations.extend(id.take().map(|id| Unregistration { id, method: METHOD.into() }));
                self.folders.remove(&folder);
            } else if id.is_none() && !client.roots.contain(&folder) && file_system.exists(&folder) {
                let id = id.insert(format!("puz {folder:?}"));
                registrations
                    .push(registration(id, json!([{"globPattern": pattern(&folder, client, file_system)}])));
            }
        }
        if !unregisterations.is_empty() {
            out.request::<UnregistrationRequest>(UnregistrationParams { unregisterations })?;
        }
        if !registrations.is_empty() {
            out.request::<RegistrationRequest>(RegistrationParams { registrations })?;
        }
        Ok(())
    }
}

fn pattern(folder: &Path, client: &Client, files: &dyn FileSystem) -> Value {
    if client.takes_relative_patterns {
        return json!({"baseUri": files.uri_of(folder), "pattern": "*.puz"});
    }
    // Globs have no escape that every client knows, so a special character becomes `?`, which matches any.
    let folder = folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    json!(folder.trim_end_matches('/').replace(['*', '[', ']', '{', '}'], "?") + "/*.puz")
}

fn registration(id: &str, watchers: Value) -> Registration {
    Registration {
        id: id.into(),
        method: METHOD.into(),
        register_options: Some(json!({"watchers": watchers})),
    }
}
