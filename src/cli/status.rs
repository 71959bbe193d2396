//! The exit status of a run, and the errors that end a run early.

use std::process::ExitCode;

use crate::runtime::disk::PathError;
use crate::session::Tally;

/// The variants are ordered from best to worst, so that the worst of several statuses is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    GaveUp,
    /// A file has an error, or a check has failed.
    Failed,
    /// The command was used wrongly, or a path could not be read or written.
    Unusable,
}

impl Status {
    pub fn of(tally: &Tally, deny_warnings: bool) -> Self {
        if tally.errors > 0 || (deny_warnings && tally.warnings > 0) {
            Status::Failed
        } else if tally.gave_up > 0 {
            Status::GaveUp
        } else {
            Status::Fine
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        ExitCode::from(match status {
            Status::Fine => 0,
            Status::Failed => 1,
            Status::Unusable => 2,
            Status::GaveUp => 3,
        })
    }
}

/// An error message that ends the run at once, with [`Status::Unusable`].
pub(super) struct Failure(pub String);

pub(super) type Run<T = Status> = Result<T, Failure>;

impl From<PathError> for Failure {
    fn from(error: PathError) -> Self {
        Failure(error.message)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Failure(error.to_string())
    }
}
