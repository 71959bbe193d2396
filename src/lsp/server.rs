//! The server, from `initialize` to `shutdown`.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use gen_lsp_types::{
    ApplyWorkspaceEditRequest, DidChangeConfigurationNotification, DidChangeWatchedFilesNotification,
    DidChangeWorkspaceFoldersNotification, DidCloseTextDocumentNotification, DidRenameFilesNotification,
    FileChangeType, InitializedNotification, InlayHintRefreshRequest, LspRequestMethod, MessageType,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, SemanticTokensRefreshRequest,
    ShowMessageNotification, ShowMessageParams, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, json};

use super::buffers::Buffers;
use super::client::{Client, Initialize};
use super::context::{Context, Target};
use super::dispatch::{self, Dispatcher};
use super::file_system::FileSystem;
use super::incoming::Incoming;
use super::notifications::{is, params_of};
use super::outbox::Outbox;
use super::publisher::Publisher;
use super::settings::Settings;
use super::update::Update;
use super::watches::{self, OutsideWatches};
use super::{commands, picture, requests};
use crate::editor::{Mismatch, Previewer};
use crate::runtime::{Clock, Host, Instant};
use crate::session::{Background, Limits};

/// After an answer arrives, the server waits before it tells the client, so that many answers are announced together.
/// The wait is eight times as long as the last announcement took, and at least this long.
const MIN_ANNOUNCE_DELAY: Duration = Duration::from_millis(25);
/// The longest wait before an announcement, however large the file.
const MAX_ANNOUNCE_DELAY: Duration = Duration::from_secs(3);
/// How often used files are compared with the disk. Many clients watch nothing, and none watches everything.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// What the server needs from its host.
pub struct Environment {
    pub host: Arc<dyn Host>,
    /// The clock by which announcements are spaced. The searches go by the clock of `host`.
    pub clock: Clock,
    pub files: Arc<dyn FileSystem>,
    /// Called after each answer, from the thread that found it. It must bring about a call of [`Server::note_answer`].
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

impl Environment {
    fn background(&self, limits: Limits) -> io::Result<Background> {
        let wake = self.wake.clone();
        Background::new(self.host.clone(), limits, move || wake())
    }
}

pub struct Server {
    environment: Environment,
    pub out: Outbox,
    client: Client,
    buffers: Buffers,
    publisher: Publisher,
    /// This is `None` until the client is ready to watch files, and for a client that cannot.
    watches: Option<OutsideWatches>,
    /// Whether a used file has changed, and the client has yet to be told to ask for hints and tokens again.
    owes_refresh: bool,
    settings: Settings,
    background: Background,
    /// This is `None` until the client asks for a preview.
    previewer: Option<Previewer>,
    /// When the answers that have arrived are to be announced, if there are any.
    announce_at: Option<Instant>,
    announce_delay: Duration,
    poll_at: Option<Instant>,
    shut_down: bool,
}

impl Server {
    /// Answers the request `initialize`.
    pub fn initialize(request: Request, environment: Environment, out: Outbox) -> io::Result<Self> {
        let params: Initialize = serde_json::from_value(request.params).unwrap_or_default();
        let settings = Settings::DEFAULT.changed_by(&params.initialization_options);
        let client = Client::new(&params, environment.files.clone());
        let background = environment.background(settings.limits)?;
        out.respond(request.id, requests::initialize_result(&client))?;
        Ok(Self {
            out,
            client,
            buffers: Buffers::new(environment.files.clone()),
            publisher: Publisher::default(),
            watches: None,
            owes_refresh: false,
            settings,
            background,
            previewer: None,
            announce_at: None,
            announce_delay: MIN_ANNOUNCE_DELAY,
            poll_at: None,
            shut_down: false,
            environment,
        })
    }

    pub fn is_shut_down(&self) -> bool {
        self.shut_down
    }

    /// The searches of the open files. They are replaced when the settings change.
    pub fn background(&self) -> &Background {
        &self.background
    }

    pub fn receive(&mut self, message: Incoming) -> io::Result<()> {
        match message {
            Incoming::Message(Message::Request(request)) => self.request(request),
            Incoming::Malformed(id, code) => self.out.malformed(&id, code),
            Incoming::Message(Message::Notification(mut note)) if !self.shut_down => {
                self.guarded(|server| server.notification(&mut note)).unwrap_or(Ok(()))
            }
            Incoming::Update(update) if !self.shut_down => self.update(update),
            _ => Ok(()),
        }
    }

    /// Takes note that a search has found something new, or has ended.
    pub fn note_answer(&mut self) {
        self.announce_at.get_or_insert(self.environment.clock.now() + self.announce_delay);
    }

    /// Takes note that a saved file has been created, changed or removed.
    pub fn note_change(&mut self, uri: &Uri) {
        self.buffers.changed_on_disk(uri, false);
    }

    /// Analyses what has changed, and tells the client. The host calls this only when no message is waiting, since
    /// one may make the news out of date. Returns how soon it must be called again, even if no message comes.
    pub fn settle(&mut self) -> io::Result<Option<Duration>> {
        if self.shut_down {
            return Ok(None);
        }
        let clock = self.environment.clock;
        if self.poll_at.take_if(|at| *at <= clock.now()).is_some() {
            self.buffers.poll();
        }
        self.guarded(Self::analyse);
        let announce = self.announce_at.take_if(|at| *at <= clock.now()).is_some();
        let (published, time) = clock.measure(|| self.guarded(|server| server.publish(announce)));
        published.transpose()?;
        if announce {
            self.announce_delay = (8 * time).clamp(MIN_ANNOUNCE_DELAY, MAX_ANNOUNCE_DELAY);
        }
        let now = clock.now();
        self.poll_at =
            self.poll_at.or(Some(now + POLL_INTERVAL)).filter(|_| !self.buffers.dependencies.is_empty());
        Ok(self.announce_at.into_iter().chain(self.poll_at).min().map(|at| at.since(now)))
    }

    /// Runs `work`, and returns `None` if it panics. So a panic fails one message rather than the server.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    fn analyse(&mut self) {
        let analysed = self.buffers.analyse(self.settings.any, &mut self.background);
        self.publisher.unpublished.extend(analysed.uris);
        self.owes_refresh |= analysed.by_a_used_file;
    }

    fn request(&mut self, request: Request) -> io::Result<()> {
        let result = match LspRequestMethod::from(request.method.as_str()) {
            _ if self.shut_down => Err((ErrorCode::InvalidRequest, "the server is shutting down".into())),
            LspRequestMethod::Initialize => {
                Err((ErrorCode::InvalidRequest, "the server is already initialized".into()))
            }
            LspRequestMethod::Shutdown => {
                (self.shut_down, self.buffers) = (true, Buffers::new(self.environment.files.clone()));
                Ok(Value::Null)
            }
            LspRequestMethod::WorkspaceExecuteCommand if self.client.needs_commands() => {
                match dispatch::read(&request.params)
                    .and_then(|asked| commands::execute(asked, &self.buffers))
                {
                    Ok(edit) => {
                        Ok(self.out.request::<ApplyWorkspaceEditRequest>(edit).map(|()| Value::Null)?)
                    }
                    Err(refusal) => Err(refusal),
                }
            }
            method => {
                let answer = self.guarded(|server| {
                    server.analyse();
                    let context = Context { buffers: &server.buffers, client: &server.client };
                    let preview = &mut |target: &Target, params: &Value| {
                        picture::preview(
                            target,
                            params,
                            server.previewer.get_or_insert_default(),
                            &mut server.background,
                        )
                    };
                    requests::answer(Dispatcher::new(&request, &context).on_method(picture::PREVIEW, preview))
                });
                answer.unwrap_or_else(|| {
                    Err((ErrorCode::InternalError, format!("`{method}` failed; this is a fault in puz")))
                })
            }
        };
        match result {
            Ok(value) => self.out.respond(request.id, value),
            Err((code, message)) => self.out.refuse(request.id, code, &message),
        }
    }

    /// Applies an update, and warns the author if it leaves a file that can no longer be edited.
    fn update(&mut self, update: Update) -> io::Result<()> {
        let (uri, mismatch) = match update {
            Update::Text(text) => (Some(text.uri.clone()), self.buffers.set_text(text)),
            Update::Missed(uri) => {
                let is_new = self.buffers.miss_update(uri.as_ref());
                (uri, is_new.then_some(Mismatch::MissedChange))
            }
        };
        // Bad encoding needs no warning, because it has a diagnostic.
        let Some(mismatch) = mismatch.filter(|&mismatch| mismatch != Mismatch::BadEncoding) else {
            return Ok(());
        };
        let message =
            format!("puz cannot edit {}: {mismatch}", uri.map_or("an open file".into(), |uri| uri.0));
        self.out.notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Warning, message })
    }

    fn notification(&mut self, note: &mut Notification) -> io::Result<()> {
        if is::<InitializedNotification>(note) && self.client.watches_files {
            self.watches.get_or_insert_default();
            watches::watch_workspace(&mut self.out)?;
        } else if let Some(closed) = params_of::<DidCloseTextDocumentNotification>(note) {
            let uri = closed.text_document.uri;
            self.buffers.close(&uri);
            let cleared = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            self.out.notify::<PublishDiagnosticsNotification>(cleared)?;
        } else if let Some(watched) = params_of::<DidChangeWatchedFilesNotification>(note) {
            for event in watched.changes {
                self.buffers.changed_on_disk(&event.uri, event.kind == FileChangeType::Deleted);
            }
        } else if let Some(renamed) = params_of::<DidRenameFilesNotification>(note) {
            renamed.files.iter().for_each(|file| self.buffers.changed_on_disk(&file.old_uri, true));
            renamed.files.iter().for_each(|file| self.buffers.changed_on_disk(&file.new_uri, false));
        } else if is::<DidChangeWorkspaceFoldersNotification>(note) {
            let folders = |list: &str| note.params["event"][list].as_array().into_iter().flatten();
            folders("removed").for_each(|folder| self.client.roots.remove(&folder["uri"]));
            folders("added").for_each(|folder| self.client.roots.add(&folder["uri"]));
        } else if let Some(configuration) = params_of::<DidChangeConfigurationNotification>(note) {
            let settings = self.settings.changed_by(&configuration.settings);
            if settings != self.settings {
                (self.settings, self.background) = (settings, self.environment.background(settings.limits)?);
                self.buffers.outdate_all();
                self.previewer.iter_mut().for_each(|previewer| *previewer = Previewer::default());
            }
        }
        Ok(())
    }

    fn publish(&mut self, answers_arrived: bool) -> io::Result<()> {
        if let Some(watches) = &mut self.watches {
            watches.update(
                std::mem::take(&mut self.buffers.dependencies.folder_changes),
                &self.client,
                &*self.environment.files,
                &mut self.out,
            )?;
        }
        let context = Context { buffers: &self.buffers, client: &self.client };
        self.publisher.publish(answers_arrived, &context, &self.out)?;
        // A client asks again after its own edits, but cannot know of a change to a used file.
        let used_file_changed = std::mem::take(&mut self.owes_refresh);
        if (answers_arrived || used_file_changed) && self.client.refreshes_hints {
            self.out.request::<InlayHintRefreshRequest>(())?;
        }
        if (answers_arrived || used_file_changed) && self.previewer.is_some() {
            self.out.notify_of(picture::PREVIEW_CHANGED, json!({}))?;
        }
        if used_file_changed && self.client.refreshes_tokens {
            self.out.request::<SemanticTokensRefreshRequest>(())?;
        }
        Ok(())
    }
}
