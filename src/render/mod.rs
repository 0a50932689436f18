//! Draws a frame from the actors' latest views, and presents it in the window. Drawing never
//! modifies game state.

mod accessibility;
mod advice_text;
mod background;
mod biomes;
mod canvas;
mod colors;
mod command_text;
mod compositor;
mod effects;
mod entities;
mod extrapolation;
pub(crate) mod font;
mod game_over;
mod ghost;
mod hints;
mod hud;
mod lab_view;
mod layer;
mod leaderboard;
pub(crate) mod mono_font;
mod pacer;
mod pages;
mod playfield;
mod prefetch;
mod presenter;
mod progress;
mod replay;
mod scene;
mod settings_pages;
mod strings;
mod tile_map;
mod tiles;
mod tutorial;
pub(crate) mod widgets;

pub use accessibility::AccessibleText;
pub use canvas::Canvas;
pub use compositor::Compositor;
use extrapolation::{ExtrapolationFactor, Views};
pub use font::has_glyph;
pub use pacer::{AnimationState, Pacer, PresentMode};
pub(crate) use presenter::{
    DeviceLost, RendererKind, Viewport, open_gpu_presenter, open_software_presenter,
};
pub use presenter::{Presenter, Scaler};
pub use scene::Scene;
pub(crate) use strings::Text;
