//! Click and drag handling for the volume sliders.

use rules::Point;

use super::Ui;
use crate::messages::InputSource;
use crate::model::{Button, Command, Setting, Volume};

#[derive(Clone, Copy, Debug)]
pub(super) struct VolumeDrag {
    pub source: InputSource,
    setting: Setting,
}

/// Returns the unclamped level at `point`: 0 just left of the slider, and negative over its label.
fn compute_level(button: Button, point: Point) -> i32 {
    let slider = button.compute_value_area();
    (point.x - slider.x).div_euclid(slider.w / i32::from(Volume::MAX_LEVEL)) + 1
}

impl Ui {
    /// Handles a press of `source` at `point`, inside the `button` of the volume `setting`. A press
    /// on the label does nothing.
    pub(super) fn start_drag(
        &mut self,
        source: InputSource,
        setting: Setting,
        button: Button,
        point: Point,
    ) {
        let level = compute_level(button, point);
        if level >= 0 {
            self.drag = Some(VolumeDrag { source, setting });
            self.change_setting(setting, Some(level));
        }
    }

    /// Sets the dragged volume from `point`, which may be outside the slider.
    pub(super) fn update_drag(&mut self, VolumeDrag { setting, .. }: VolumeDrag, point: Point) {
        let button = self
            .compute_buttons()
            .into_iter()
            .find(|button| button.command == Command::ChangeSetting(setting));
        if let Some(level) = button.map(|button| compute_level(button, point))
            && self.settings.get_volume(setting) != Some(Volume::from_clamped(level))
        {
            self.change_setting(setting, Some(level));
        }
    }
}
