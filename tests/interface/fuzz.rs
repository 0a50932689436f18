//! A property test that sends random input sequences to the user interface.

use dino_run::internal::messages::TimerInterval;
use dino_run::internal::model::{OverlayMode, Page, RoundPhase};
use dino_run::internal::render::{Compositor, Scene};
use dino_run::internal::state::{StartupConfig, UiEvent};
use dino_run::lab::LABS;
use proptest::prelude::*;

use crate::common::{create_proptest_config, generate_input, generate_point};
use crate::fixture::UiFixture;

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn ui_invariants_hold_for_any_input_sequence(
        steps in prop::collection::vec(
            (generate_input(), prop::option::weighted(0.1, generate_point()), 0..400u64),
            0..150,
        ),
    ) {
        let mut fixture = UiFixture::from_config(StartupConfig {
            labs: LABS.iter().map(|lab| lab.get_first_page()).collect(),
            ..StartupConfig::default()
        });
        for (input, pointer_position, delay_ms) in steps {
            if let Some(point) = pointer_position {
                fixture.send_event(UiEvent::PointerMoved(point));
            }
            fixture.send_input(input).advance_ms(delay_ms);
            if delay_ms < 20 {
                fixture.simulate_crash();
            }
            let screen = fixture.get_screen();
            let active_round = screen.round.filter(|round| round.phase.get_crash_time().is_none());
            prop_assert_eq!(
                active_round.map(|round| round.spec),
                fixture.round_manager.current.as_ref().map(|round| round.spec)
            );
            prop_assert_eq!(
                fixture.ui.get_timer_interval() != TimerInterval::Stopped,
                screen.get_phase() == Some(RoundPhase::Running)
            );
            prop_assert!(screen.page != Page::Round || screen.round.is_some());
            prop_assert!(screen.buttons.is_empty() || screen.focus_index < screen.buttons.len());
        }
        let truncated_count = Compositor::default()
            .draw_frame(&Scene::new(fixture.get_screen()), OverlayMode::Off, fixture.now)
            .truncated_label_count;
        prop_assert_eq!(truncated_count, 0);
    }
}
