//! The picture beside the text: the puzzle at the cursor, and the edits that are made in its picture.

mod analysis_board;
mod changes;
mod previewer;
mod rows;
mod shown;
#[cfg(test)]
mod tests;

pub use changes::{Change, edit_picture};
pub use previewer::{Preview, Previewer};
