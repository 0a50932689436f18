//! A one-line label for each message type, for the overlay and the trace.

use std::fmt::Debug;

use rules::{
    CollisionResult, CrashReview, Cue, HighScores, Hit, Obstacle, Point, Pose, PoseUpdate,
    Recording, RoundId, Scenery, Score, Tick, TickContext, TickReport,
};
use runtime::telemetry::{LabeledMessage, LatencyMarker, MessageLabel};

use super::{
    AudioState, DeviceFailed, FaultInjectionStatus, FinishedRun, GhostRequest, GhostResponse,
    GhostTick, Input, LabCommand, LabSolved, LabView, LeaderboardRequest, RedrawRequest,
    TimerEvent, TimerInterval, Timestamped, ToggleFullScreen, View,
};
use crate::model::{ErrorNotice, InputMapping, Page, ScoreSummary, Screen, Settings, SoundDevice};

/// Lets this crate label the types of `rules`. See [`LabeledMessage`].
pub struct LabelMarker;

macro_rules! impl_labels {
    ($($message:ty, $binding:pat => $label:expr;)*) => {
        $(impl LabeledMessage<LabelMarker> for $message {
            fn create_label(&self) -> MessageLabel {
                let $binding = self;
                $label
            }
        })*
    };
}

impl_labels! {
    Tick, tick => create_tick_label(tick.tick_context, format!("jump {:?}, duck {:?}, new obstacles {}", tick.keys.jump, tick.keys.duck, tick.spawns.len()));
    (TickContext, PoseUpdate), (tick_context, pose_update) => create_tick_label(*tick_context, match pose_update {
        PoseUpdate::Dinosaur(pose, _) => format_pose(pose),
        PoseUpdate::Lane(lane, obstacles) => format!("{} {}", lane.get_name(), format_positions(obstacles)),
    });
    CollisionResult, result => create_tick_label(result.tick_context, format_hit(result.hit));
    TickReport, report => create_tick_label(report.collision_result.tick_context, format!("score {}, {}", report.score.points, format_hit(report.collision_result.hit)));
    View<TimerEvent>, view => create_tick_label(view.tick_context, format!("period {:?}", view.state.period));
    View<Pose>, view => create_tick_label(view.tick_context, format_pose(&view.state));
    View<Option<Pose>>, view => create_tick_label(view.tick_context, view.state.as_ref().map_or("no pose".into(), format_pose));
    GhostTick, tick => create_tick_label(tick.tick_context, format!("a run of {} ticks", tick.ghost.samples.len()));
    View<Vec<Obstacle>>, view => create_tick_label(view.tick_context, format_positions(&view.state));
    View<Scenery>, view => create_tick_label(view.tick_context, format!("darkness {}", view.state.darkness));
    View<(Score, Option<Hit>)>, view => create_tick_label(view.tick_context, format!("score {}", view.state.0.points));
    (u64, Pose), (tick, pose) => MessageLabel { tick: Some(*tick), ..MessageLabel::new(format!("tick {tick}: {}", format_pose(pose))) };

    Timestamped<Input>, Timestamped(input, time) => MessageLabel { latency_marker: Some(LatencyMarker::KeyPress { press_time: *time }), ..match input {
        Input::Press(source, InputMapping { control: Some(control), .. }) => MessageLabel::new(format!("{control:?}, by {source:?}")),
        Input::Press(source, InputMapping { menu_action: Some(action), .. }) => MessageLabel::new(format!("{action:?}, by {source:?}")),
        _ => create_debug_label(input),
    } };
    RedrawRequest, request => MessageLabel { latency_marker: request.key_press_time.map(|press_time| LatencyMarker::Redraw { press_time }), ..MessageLabel::new("draw now") };
    (RoundId, Cue), (round, cue) => MessageLabel { latency_marker: (*cue == Cue::Jump).then_some(LatencyMarker::AudioCue), ..MessageLabel::new(format!("{cue:?}, round {}", round.0)) };

    TimerEvent, event => MessageLabel::new(format!("period {:?}", event.period));
    AudioState, state => MessageLabel::new(format!("{:?}, muted {}, round {}", state.music_state, state.settings.muted, state.round.0));
    FinishedRun, run => MessageLabel::new(format!("round {}, score {}, {:?}", run.round.spec.id.0, run.last_report.score.points, run.round.spec.ranking));
    Screen, screen => match screen.page {
        Page::Lab(page) => MessageLabel::new(page.lab.name),
        page => MessageLabel::new(format!("{page:?}, focus {}", screen.focus_index)),
    };
    ScoreSummary, summary => MessageLabel::new(format!("furthest {:?}, streak {}", summary.progress.furthest_biome, summary.progress.streak_day_count));
    Recording, recording => MessageLabel::new(format!("round {}, {} ticks", recording.spec.id.0, recording.last_tick));
    CrashReview, review => create_debug_label(review.replay.rescue.as_ref().map(|rescue| rescue.advice));
    LabView, view => MessageLabel::new(format!("{}, step {}", view.page.lab.name, view.schedule.len()));
    LabCommand, command => match command {
        LabCommand::Open(page) => MessageLabel::new(format!("Open {}", page.lab.name)),
        LabCommand::Perform(_, action) => create_debug_label(action),
        LabCommand::Close => create_debug_label(command),
    };
    GhostRequest, GhostRequest(round, course) => MessageLabel::new(format!("{course}, round {}", round.0));
    GhostResponse, GhostResponse(round, ghost) => MessageLabel::new(format!("score {}, round {}", ghost.points, round.0));
    LeaderboardRequest, _ => MessageLabel::new("read the scores");
    DeviceFailed, _ => MessageLabel::new("the device failed");
    TimerInterval, interval => create_debug_label(interval);
    Timestamped<Point>, Timestamped(point, _) => create_debug_label(point);
    FaultInjectionStatus, status => create_debug_label(status);
    ErrorNotice, notice => create_debug_label(notice);
    SoundDevice, device => create_debug_label(device);
    LabSolved, lab => create_debug_label(lab);
    Settings, settings => create_debug_label(settings);
    HighScores, high_scores => create_debug_label(high_scores);
    ToggleFullScreen, toggle => create_debug_label(toggle);
}

fn create_debug_label(message: impl Debug) -> MessageLabel {
    MessageLabel::new(format!("{message:?}"))
}

fn create_tick_label(tick_context: TickContext, text: String) -> MessageLabel {
    MessageLabel {
        tick: Some(tick_context.tick),
        ..MessageLabel::new(format!("tick {}: {text}", tick_context.tick))
    }
}

fn format_pose(pose: &Pose) -> String {
    format!("{:?} at height {}", pose.frame, pose.height)
}

fn format_positions(obstacles: &[Obstacle]) -> String {
    format!("at {:?}", obstacles.iter().map(|obstacle| obstacle.x).collect::<Vec<_>>())
}

fn format_hit(hit: Option<Hit>) -> String {
    hit.map_or("no hit".into(), |hit| format!("hit a {}", hit.lane.get_name()))
}
