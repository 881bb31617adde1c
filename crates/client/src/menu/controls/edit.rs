//! What a key asks of a text field.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Move(Motion),
    /// Moves the caret, and leaves the other end of the selection where it is.
    Select(Motion),
    /// The selection, or else what the motion passes over.
    Delete(Motion),
    SelectAll,
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Back,
    Forward,
    WordBack,
    WordForward,
    Start,
    End,
}

impl Edit {
    /// The arrow keys' edits are given for text that runs rightward. This is the same for the other kind.
    pub fn mirrored(self) -> Edit {
        let mirror = |motion| match motion {
            Motion::Back => Motion::Forward,
            Motion::Forward => Motion::Back,
            Motion::WordBack => Motion::WordForward,
            Motion::WordForward => Motion::WordBack,
            Motion::Start | Motion::End => motion,
        };
        match self {
            Edit::Move(motion) => Edit::Move(mirror(motion)),
            Edit::Select(motion) => Edit::Select(mirror(motion)),
            _ => self,
        }
    }
}
