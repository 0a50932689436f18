//! The input to drawing: the screen, and the latest view from each actor.

use std::time::Instant;

use rules::{Mode, TickReport};

use super::effects::CRASH_DURATION;
use super::{ExtrapolationFactor, Views, replay};
use crate::messages::{AnyView, LabDisplay, LabView, TimerEvent, View};
use crate::model::{Page, RoundPhase, Screen};

/// All the state that a frame is drawn from.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The latest UI state from the director.
    pub screen: Screen,
    views: Views,
    lab: Option<(LabView, Views)>,
}

impl Scene {
    /// Creates a scene with no views.
    pub fn new(screen: Screen) -> Self {
        Self { screen, views: Views::default(), lab: None }
    }

    /// Replaces the previous view from the same actor.
    pub fn add_view(&mut self, view: AnyView) {
        match view {
            AnyView::Timer(view) => self.views.timer_event = Some(view),
            AnyView::Dinosaur(view) => self.views.dinosaur = Some(view),
            AnyView::Ghost(view) => self.views.ghost = Some(view),
            AnyView::Lane(lane, view) => self.views.lanes[lane.get_index()] = Some(view),
            AnyView::Scenery(view) => self.views.scenery = Some(view),
            AnyView::Score(view) => self.views.score = Some(view),
        }
    }

    /// Replaces the lab view, and derives the playfield's views from its tick report, if it has
    /// one.
    pub fn set_lab_view(&mut self, lab: LabView) {
        let views = match &lab.display {
            LabDisplay::Game(report, timer_event) => Views::from_report(report, *timer_event),
            LabDisplay::CloseUp(report, _) => {
                Views::from_report(report, TimerEvent::from_deadline(Instant::now()))
            }
            LabDisplay::Chart(_) | LabDisplay::Program(_) => Views::default(),
        };
        self.lab = Some((lab, views));
    }

    /// Replaces all views with those of the tick in `report`, which `timer_event` started.
    pub fn add_report(&mut self, report: &TickReport, timer_event: TimerEvent) {
        self.views = Views::from_report(report, timer_event);
    }

    /// Returns the view that `select_view` selects, with its extrapolation factor at `now`. Returns
    /// `None` if it has not arrived, or belongs to a round or lab that is no longer current.
    pub(super) fn get_view<T>(
        &self,
        now: Instant,
        select_view: impl FnOnce(&Views) -> &Option<View<T>>,
    ) -> Option<(&View<T>, ExtrapolationFactor)> {
        let (views, round) = match &self.lab {
            Some((_, views)) if self.get_lab_view().is_some() => {
                (views, views.timer_event.as_ref()?.tick_context.round_id)
            }
            _ => (&self.views, self.screen.round?.spec.id),
        };
        let view =
            select_view(views).as_ref().filter(|view| view.tick_context.round_id == round)?;
        let timer_event = views
            .timer_event
            .as_ref()
            .filter(|event| event.tick_context.round_id == round && self.is_ticking());
        Some((
            view,
            timer_event
                .map(|event| ExtrapolationFactor::from_time(now, view.tick_context, event))
                .unwrap_or_default(),
        ))
    }

    /// Returns the lab view, or `None` unless it is for the lab and variant on the current page.
    pub fn get_lab_view(&self) -> Option<&LabView> {
        self.lab.as_ref().map(|(lab, _)| lab).filter(|lab| self.screen.page == Page::Lab(lab.page))
    }

    /// Returns the current round's mode, or `Easy` if there is no round.
    pub fn get_mode(&self) -> Mode {
        self.screen.round.map_or(Mode::Easy, |round| round.spec.mode)
    }

    /// Whether a frame after `now` could differ from one at `now` without a redraw request.
    pub fn is_animating(&self, now: Instant) -> bool {
        let crash_time = self.screen.get_phase().and_then(RoundPhase::get_crash_time);
        self.is_ticking()
            || crash_time.is_some_and(|time| now < time + CRASH_DURATION)
            || replay::compute_time_range(&self.screen).is_some_and(|(_, end_time)| now < end_time)
    }

    /// Whether a round is running, or a lab is displaying a running game.
    pub(super) fn is_ticking(&self) -> bool {
        self.get_lab_view().is_some_and(|lab| matches!(lab.display, LabDisplay::Game(..)))
            || self.screen.get_phase() == Some(RoundPhase::Running)
    }
}
