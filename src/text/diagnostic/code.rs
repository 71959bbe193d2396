//! The stable codes of diagnostics. Their explanations come from docs/diagnostics.md, which is compiled in.

use super::Severity;

const MANUAL: &str = include_str!("../../../docs/diagnostics.md");

macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($($variant,)*)* }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Code::$variant => $name,)*)* }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Code::$variant => Severity::$severity,)*)* }
            }
        }
    };
}

codes! {
    Error {
        BadEncoding = "bad-encoding",
        CrosswordFile = "crossword-file",
        OverLimit = "over-limit",
        UnclosedBrace = "unclosed-brace",
        UnexpectedBrace = "unexpected-brace",
        MissingBrace = "missing-brace",
        UnclosedString = "unclosed-string",
        BadEscape = "bad-escape",
        TouchingComment = "touching-comment",
        UnexpectedText = "unexpected-text",
        DecimalComma = "decimal-comma",
        NegativeNumber = "negative-number",
        BadNumber = "bad-number",
        UnknownKind = "unknown-kind",
        OutsideBlock = "outside-block",
        MissingName = "missing-name",
        DuplicateName = "duplicate-name",
        UnknownStatement = "unknown-statement",
        DuplicateStatement = "duplicate-statement",
        MissingStatement = "missing-statement",
        UnknownValue = "unknown-value",
        EmptyList = "empty-list",
        UnknownLayout = "unknown-layout",
        UnknownCell = "unknown-cell",
        UnknownMove = "unknown-move",
        CircularMove = "circular-move",
        BadScramble = "bad-scramble",
        BadColour = "bad-colour",
        RepeatedCell = "repeated-cell",
        WrongRowLength = "wrong-row-length",
        MisplacedGap = "misplaced-gap",
        WrongTileCount = "wrong-tile-count",
        BadItem = "bad-item",
        BadUse = "bad-use",
        UnknownPiece = "unknown-piece",
        SplitPiece = "split-piece",
        WrongShape = "wrong-shape",
        MissingNumber = "missing-number",
        BadSquare = "bad-square",
        NoPiece = "no-piece",
        WrongTurn = "wrong-turn",
        BadFen = "bad-fen",
        IllegalPosition = "illegal-position",
        UnknownNode = "unknown-node",
        BadMaze = "bad-maze",
        SpacesAsFloor = "spaces-as-floor",
        MisplacedStatement = "misplaced-statement",
        IllegalStep = "illegal-step",
        BadVariation = "bad-variation",
        UnfinishedSolution = "unfinished-solution",
        WrongCost = "wrong-cost",
        NotCheapest = "not-cheapest",
        SpoiledSolution = "spoiled-solution",
        WrongTry = "wrong-try",
        WrongCount = "wrong-count",
        UnknownCount = "unknown-count",
        Cooked = "cooked",
        Dual = "dual",
        IdlePiece = "idle-piece",
        NoLastMove = "no-last-move",
        WrongTile = "wrong-tile",
        Solvable = "solvable",
        NoSolution = "no-solution",
        SnapshotDiffers = "snapshot-differs",
        SnapshotMissing = "snapshot-missing",
        BadSnapshot = "bad-snapshot",
        BadCase = "bad-case",
        BreaksStatement = "breaks-statement",
        BadLine = "bad-line",
        BadGrid = "bad-grid",
        NothingToImport = "nothing-to-import",
        CannotImport = "cannot-import",
        CannotExport = "cannot-export",
        BadWords = "bad-words",
    }
    Warning {
        EmptyFile = "empty-file",
        IdleMove = "idle-move",
        SameMove = "same-move",
        UnknownTile = "unknown-tile",
        MissingTiles = "missing-tiles",
        EstimateTooHigh = "estimate-too-high",
        InconsistentEstimate = "inconsistent-estimate",
        SamePlace = "same-place",
        DoubtfulBoard = "doubtful-board",
        Unsolvable = "unsolvable",
        GaveUp = "gave-up",
        UnsuitedAlgorithm = "unsuited-algorithm",
        OrphanSnapshot = "orphan-snapshot",
        SkippedInput = "skipped-input",
        TooManyCases = "too-many-cases",
        DoubtfulRecord = "doubtful-record",
        TooManyPieces = "too-many-pieces",
        WrongArcCount = "wrong-arc-count",
        TooLargeToDraw = "too-large-to-draw",
        UncheckedClaim = "unchecked-claim",
    }
}

impl Code {
    /// Whether the code reports text that could not be read, as opposed to text that was read but makes no sense.
    pub fn is_syntax(self) -> bool {
        use Code::*;
        matches!(
            self,
            BadEncoding
                | CrosswordFile
                | UnclosedBrace
                | UnexpectedBrace
                | MissingBrace
                | UnclosedString
                | BadEscape
                | TouchingComment
                | UnexpectedText
                | DecimalComma
                | NegativeNumber
                | SpacesAsFloor
                | UnknownKind
                | OutsideBlock
                | MissingName
                | UnknownStatement
        )
    }

    /// The code's section of the manual, in Markdown, without its heading.
    pub fn explanation(self) -> &'static str {
        let mut sections = MANUAL.split("\n### ").filter_map(|section| section.split_once('\n'));
        let body = sections.find(|(heading, _)| heading.trim() == self.name()).map_or("", |(_, body)| body);
        body.split("\n## ").next().unwrap_or(body).trim()
    }
}
