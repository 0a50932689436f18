//! The connection to the display server through which softbuffer presents.

use std::sync::Arc;

use anyhow::Result;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;

pub(super) trait DisplayConnection: HasDisplayHandle + Send + Sync {
    /// Sends any buffered requests, without waiting for a reply.
    fn flush_requests(&self) -> Result<()> {
        Ok(())
    }
}

impl DisplayConnection for Window {}

#[cfg(all(unix, not(target_vendor = "apple")))]
impl DisplayConnection for x11rb::xcb_ffi::XCBConnection {
    fn flush_requests(&self) -> Result<()> {
        Ok(x11rb::connection::Connection::flush(self)?)
    }
}

/// Whether `window` is on an X server, and not on Wayland or another system.
pub(super) fn is_on_x11(window: &Window) -> bool {
    window.display_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Xlib(_)))
}

/// Returns `window`'s own connection, except on X11, where it opens a new one. There the server
/// replies to every frame, and on a shared socket each reply would wake the window thread.
pub(super) fn open_connection(window: &Arc<Window>) -> Result<Arc<dyn DisplayConnection>> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    if is_on_x11(window) {
        return Ok(Arc::new(x11rb::xcb_ffi::XCBConnection::connect(None)?.0));
    }
    Ok(window.clone())
}
