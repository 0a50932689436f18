//! The render thread's presenter: wraps the real one, and tells the window thread when that has
//! lost its device or may have read its events.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, bounded, never};
use winit::event_loop::EventLoopProxy;

use super::UserEvent;
use crate::model::Size;
use crate::render::{Canvas, DeviceLost, PresentMode, Presenter};
use crate::storage::CrashMarker;

pub(super) struct Surface {
    /// `None` from the loss of a device until its replacement arrives.
    presenter: Option<Box<dyn Presenter>>,
    replacement_receiver: Receiver<Box<dyn Presenter>>,
    event_proxy: EventLoopProxy<UserEvent>,
    /// Held until the first frame has been presented, which can crash a driver too.
    crash_marker: Option<CrashMarker>,
}

impl Surface {
    /// Wraps `presenter`. `crash_marker` is dropped after the first frame is presented
    /// successfully.
    pub(crate) fn new(
        presenter: Box<dyn Presenter>,
        event_proxy: EventLoopProxy<UserEvent>,
        crash_marker: Option<CrashMarker>,
    ) -> Self {
        Self {
            presenter: Some(presenter),
            replacement_receiver: never(),
            event_proxy,
            crash_marker,
        }
    }

    /// Drops the lost presenter, and returns the event that requests a new one. Only the main
    /// thread can open a presenter, and only after the old one is dropped.
    fn request_replacement(&mut self) -> UserEvent {
        let lost_presenter = self.presenter.take();
        let (reply_sender, replacement_receiver) = bounded(1);
        self.replacement_receiver = replacement_receiver;
        // wgpu can panic when it drops a surface whose last frame was never presented.
        let _ = catch_unwind(AssertUnwindSafe(|| drop(lost_presenter)));
        UserEvent::DeviceLost(reply_sender)
    }
}

impl Presenter for Surface {
    fn get_description(&self) -> String {
        self.presenter.as_ref().map_or(String::new(), |presenter| presenter.get_description())
    }

    fn get_present_mode(&self) -> PresentMode {
        self.presenter
            .as_ref()
            .map_or(PresentMode::Mailbox, |presenter| presenter.get_present_mode())
    }

    fn invalidate_frame(&mut self) {
        self.presenter.iter_mut().for_each(|presenter| presenter.invalidate_frame());
    }

    fn present_frame(&mut self, canvas: &Canvas, window_size: Size) -> Result<()> {
        self.presenter =
            self.presenter.take().or_else(|| self.replacement_receiver.try_recv().ok());
        let presenter = self
            .presenter
            .as_mut()
            .context("no presenter: the lost device has not been replaced yet")?;
        let result = presenter.present_frame(canvas, window_size);
        self.crash_marker.take_if(|_| result.is_ok());
        if result.as_ref().is_err_and(|error| error.is::<DeviceLost>()) {
            let event = self.request_replacement();
            let _ = self.event_proxy.send_event(event);
        } else if presenter.can_consume_window_events() {
            let _ = self.event_proxy.send_event(UserEvent::Poll);
        }
        result
    }
}
