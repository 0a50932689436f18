//! What to do differently, as data. The game turns it into a line of text.

/// One change to the player's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    /// How the input changes.
    pub change: Change,
    /// The move that is changed, omitted or added.
    pub subject: Move,
    /// The tick on which that move starts, after the change.
    pub tick: u64,
}

/// How advice changes the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Press this many ticks later, or earlier if it is negative.
    Shift(i64),
    /// Release the key later.
    HoldLonger,
    /// Release the key earlier.
    ReleaseSooner,
    /// Do not make this move.
    Omit,
    /// Make this move too.
    Add,
    /// Make this move instead of the last one, which used the same key.
    Replace,
    /// Make this move instead of the last one, which used the other key.
    SwapKey,
    /// Make this move instead of the last several.
    ReplaceSeveral,
    /// No change of one move is enough. This move starts a sequence that is.
    StartSequence,
}

/// What a press does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A tap of the jump key.
    Hop,
    /// The jump key, held.
    Jump,
    /// The duck key, on the ground.
    Duck,
    /// The duck key, in the air.
    Dive,
}
