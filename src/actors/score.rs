//! Owns the score and the high scores. Its report closes the ring, which ends the tick.

use rules::{
    CollisionResult, Cue, HighScores, Hit, PerRound, RoundId, Score, ScoreTracker, TickReport,
};
use runtime::{Address, Inbox, ShutdownError};

use crate::messages::View;

pub(crate) enum ToScore {
    CollisionResult(CollisionResult),
    HighScores(HighScores),
}

pub(crate) struct Actor {
    pub inbox: Inbox<ToScore>,
    pub to_director: Address<TickReport>,
    pub to_render: Address<View<(Score, Option<Hit>)>>,
    pub to_audio: Address<(RoundId, Cue)>,
}

impl Actor {
    /// Sends one report for each collision result, until shutdown. Ignores earlier rounds.
    pub(crate) fn run_loop(mut self) -> Result<(), ShutdownError> {
        let mut tracker = PerRound::<ScoreTracker>::default();
        let mut high_scores = HighScores::default();
        loop {
            match self.inbox.recv()? {
                ToScore::HighScores(stored) => high_scores = stored,
                ToScore::CollisionResult(result) => {
                    let (tick_context, hit) = (result.tick_context, result.hit);
                    let Some(tracker) = tracker.get_or_reset(tick_context.round_id) else {
                        continue;
                    };

                    let (report, cue) = tracker.score_tick(result, high_scores);

                    if let Some(cue) = cue {
                        self.to_audio.send((tick_context.round_id, cue))?;
                    }
                    self.to_render.send(View { tick_context, state: (report.score, hit) })?;
                    self.to_director.send(report)?;
                }
            }
        }
    }
}
