//! The pointer's channel is unordered relative to the input channel.

use std::time::Instant;

use dino_run::internal::messages::Timestamped;
use dino_run::internal::model::{Command, Page, RoundPhase};

use crate::common::{TestKey, wait_until};
use crate::fixture::{FixtureConfig, RuntimeFixture};

#[test]
fn pointer_move_changes_focus_unless_older_than_last_input() {
    for is_stale in [true, false] {
        let fixture = RuntimeFixture::spawn(FixtureConfig::default());
        let time_before_key = Instant::now();
        fixture.wait_for_messages(1, "director", "reports");
        fixture.tap_key(TestKey::Escape);
        let pause_screen = fixture.wait_for_screen("the pause screen", |screen| {
            screen.get_phase() == Some(RoundPhase::Paused)
        });
        let menu_button =
            pause_screen.buttons.iter().find(|button| button.command == Command::Menu).unwrap();

        let move_time = if is_stale { time_before_key } else { Instant::now() };
        fixture.window.pointer.post_message(Timestamped(menu_button.rect.get_center(), move_time));
        wait_until("the move", || fixture.count_received("director", "pointer") == 1);
        fixture.tap_key(TestKey::Enter);

        let screen = fixture.wait_for_screen("the pause to end", |screen| {
            screen.get_phase() != Some(RoundPhase::Paused)
        });
        assert_eq!(screen.page, if is_stale { Page::Round } else { Page::Menu });
    }
}
