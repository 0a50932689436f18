//! What `tests/` uses. It is not a public interface, and any of it can change.

pub mod actors {
    pub use crate::actors::{
        DirectorConfig, IoResources, ToStorage, ToWindow, WINDOW_THREAD_NAME, WindowChannels,
        spawn_game_actors,
    };
}

pub mod audio {
    pub use crate::audio::{Clip, Clips, Mixer};
}

pub mod cli {
    pub use crate::cli::{compute_screen_after, create_round_config, run_on_threads};
}

pub mod frame_renderer {
    pub use crate::frame_renderer::{FrameRenderer, WindowState};
}

pub mod gamepad {
    pub use crate::gamepad::{GamepadTranslator, read_gamepad_events};
}

pub mod messages {
    pub use crate::messages::{
        AnyView, DiffKind, FaultInjectionStatus, FinishedRun, GhostRequest, GhostResponse, Input,
        InputSource, LabCommand, LabSolved, LabView, MusicState, RedrawRequest, RunRecord,
        TimerEvent, TimerInterval, Timestamped, View,
    };
}

pub mod model {
    pub use crate::model::{
        Bindings, Button, Command, Control, CourseCodeInput, ErrorNotice, GhostSummary,
        InputMapping, InvalidLines, KeyName, KeyPress, LabAction, LabInfo, LabKind, LabPage,
        Language, Layout, Leaderboard, LeaderboardState, OverlayMode, Page, Progress, RankedRun,
        RoundOutcome, RoundPhase, RunDuration, RunRank, ScoreSummary, Screen, Setting, Settings,
        Size, StoredRun, Timestamp, Volume, WindowPlacement,
    };
}

pub mod overlay {
    pub use crate::overlay::{
        InputLatencyTrace, OverlayPage, OverlayRenderer, OverlaySelection, OverlayState,
        ThreadGraph, TimeSelection, TimelineMode, draw_cores_page, format_late_path,
        format_tick_path, get_thread_color,
    };
}

pub mod render {
    pub use crate::render::{
        AccessibleText, AnimationState, Canvas, Compositor, Pacer, PresentMode, Presenter, Scaler,
        Scene, has_glyph,
    };
}

pub mod state {
    pub use crate::state::ui::{Ui, UiEffect, UiEvent};
    pub use crate::state::{
        InitialPage, RoundManager, RoundRequest, StartupConfig, TickMode, TickScheduler,
    };
}

pub mod storage {
    pub use crate::storage::{
        GhostDirectory, LineErrors, OutputFile, ScoreFile, ScoreLine, SettingsFile, SolvedLabsFile,
        Store, format_ghost, parse_ghost, parse_settings,
    };
}
