//! Owns the framebuffer. Wakes for a message or for the next frame, and draws the latest views.

use runtime::{Inbox, PolledInbox, ShutdownError};

use crate::frame_renderer::{FrameRenderer, WindowState};
use crate::messages::{AnyView, LabView, RedrawRequest};
use crate::model::Screen;

/// The messages that wake the render thread before its next frame is due.
pub enum ToRender {
    Screen(Box<Screen>),
    Window(WindowState),
    Redraw(RedrawRequest),
    Lab(Box<LabView>),
}

pub struct Actor {
    pub inbox: Inbox<ToRender>,
    /// Views are not needed until the next frame, so they do not wake this thread.
    pub view_inbox: PolledInbox<AnyView>,
}

impl Actor {
    /// Draws each frame with `renderer` when it is due, until shutdown.
    pub fn run_loop(mut self, mut renderer: FrameRenderer) -> Result<(), ShutdownError> {
        loop {
            let first_message = self.inbox.recv_until(renderer.get_next_frame_time())?;
            for message in first_message.into_iter().chain(self.inbox.take_pending_messages()) {
                match message {
                    ToRender::Screen(screen) => renderer.set_screen(*screen),
                    ToRender::Window(state) => renderer.set_window_state(state),
                    ToRender::Redraw(request) => renderer.request_redraw(request),
                    ToRender::Lab(view) => renderer.set_lab_view(*view),
                }
            }
            // A frame never waits for a view. If an actor has sent none, its last one is reused.
            self.view_inbox.take_pending_messages().for_each(|view| renderer.add_view(view));
            renderer.draw_frame_if_due();
        }
    }
}
