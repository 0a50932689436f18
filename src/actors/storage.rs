//! Owns the files. Disk I/O can block indefinitely, so no tick waits for this thread.

use rules::HighScores;
use runtime::{Address, Inbox, ShutdownError};

use crate::messages::{FinishedRun, GhostRequest, GhostResponse, LabSolved, LeaderboardRequest};
use crate::model::{ErrorNotice, ScoreSummary, Settings};
use crate::storage::Store;

/// A variant for each of the storage thread's channels.
pub enum ToStorage {
    /// Saves the run's score and ghost, and replies with the new leaderboard.
    SaveRun(Box<FinishedRun>),
    /// Writes the settings file.
    SaveSettings(Settings),
    /// Adds the lab to the file of solved labs.
    SaveSolvedLab(LabSolved),
    /// Rereads the score file, and replies with the leaderboard.
    ReadLeaderboard(LeaderboardRequest),
    /// Replies with the course's ghost, if it has one.
    FindGhost(GhostRequest),
}

pub struct Actor {
    pub inbox: Inbox<ToStorage>,
    pub leaderboards_to_director: Address<ScoreSummary>,
    pub ghosts_to_director: Address<GhostResponse>,
    pub errors_to_director: Address<ErrorNotice>,
    pub to_score: Address<HighScores>,
}

impl Actor {
    /// Serves requests until shutdown, then saves what arrives until every sender is dropped.
    pub fn run_loop(mut self, mut store: Store) -> Result<(), ShutdownError> {
        store.remove_stale_files();
        while let Ok(message) = self.inbox.recv_until(store.get_sync_deadline()) {
            let notice = match message {
                Some(ToStorage::SaveSettings(settings)) => store.save_settings(settings).err(),
                Some(ToStorage::SaveSolvedLab(lab)) => store.save_solved_lab(lab).err(),
                Some(ToStorage::SaveRun(run)) => {
                    store.add_records(run.create_records());
                    let score_error = self.sync_leaderboard(&mut store)?;
                    let save_error = store.save_ghosts().err();
                    // Messages on different channels are unordered, so the next round may have
                    // requested this run's ghost before the run arrived.
                    let read_error = self.send_ghost(&store)?;
                    score_error.or(save_error).or(read_error)
                }
                Some(ToStorage::FindGhost(request)) => {
                    store.ghost_request = Some(request);
                    self.send_ghost(&store)?
                }
                // `None` is the deadline for retrying a locked file, or midnight.
                Some(ToStorage::ReadLeaderboard(LeaderboardRequest)) | None => {
                    self.sync_leaderboard(&mut store)?
                }
            };
            if let Some(notice) = notice {
                self.errors_to_director.send(notice)?;
            }
        }
        // Storage outlives the director, which sends the unfinished round as it exits.
        for message in self.inbox.drain() {
            match message {
                ToStorage::SaveSettings(settings) => _ = store.save_settings(settings),
                ToStorage::SaveSolvedLab(lab) => _ = store.save_solved_lab(lab),
                ToStorage::SaveRun(run) => store.add_records(run.create_records()),
                ToStorage::ReadLeaderboard(_) | ToStorage::FindGhost(_) => {}
            }
        }
        store.flush_and_close();
        Ok(())
    }

    fn sync_leaderboard(&self, store: &mut Store) -> Result<Option<ErrorNotice>, ShutdownError> {
        let (summary, notice) = store.sync_scores();
        self.to_score.send(summary.compute_high_scores())?;
        self.leaderboards_to_director.send(summary)?;
        Ok(notice)
    }

    fn send_ghost(&self, store: &Store) -> Result<Option<ErrorNotice>, ShutdownError> {
        let (response, notice) = store.find_ghost();
        if let Some(response) = response {
            self.ghosts_to_director.send(response)?;
        }
        Ok(notice)
    }
}
