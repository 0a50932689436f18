//! Button positions, in page pixels. Hit testing and rendering both use them, so they always agree.

use rules::{Biome, CourseOrigin, CourseRequest, Mode, Point, Rect, RoundSpec};

use super::Ui;
use crate::model::{
    Button, Command, Control, CourseCodeInput, InputDevice, LabAction, LabKind, LabPage, Layout,
    PROGRAM_THREAD_COUNT, Page, RoundPhase, Setting, get_practice_rect,
};

pub(super) const LABS_PER_PAGE: usize = 4 * LABS_PER_COLUMN;
pub(super) const LABS_PER_COLUMN: usize = 4;

const MORE_BUTTON_RECT: Rect = Rect::new(573, 222, 90, 24);
const BACK_BUTTON_RECT: Rect = Rect::new(669, 222, 90, 24);
const PAUSE_BUTTON_RECT: Rect = Rect::new(706, 268, 86, 28);

impl Ui {
    /// Returns the current page's buttons, in keyboard focus order.
    pub(super) fn compute_buttons(&self) -> Vec<Button> {
        use Command::*;
        match (self.page, self.get_phase()) {
            (Page::Menu, _) => {
                let daily = PlayCourse(Mode::Journey, CourseRequest::Today);
                [
                    create_column(Rect::new(520, 12, 250, 25), Mode::ALL.map(Play)),
                    create_column(
                        Rect::new(520, 136, 122, 25),
                        [daily, Practice, CodeInput, Leaderboard],
                    ),
                    create_column(Rect::new(648, 136, 122, 25), [Labs, Settings]),
                    create_column(Rect::new(648, 229, 122, 25), [Quit]),
                ]
                .concat()
            }
            (Page::Practice, _) => {
                let reached_biomes = &Biome::ALL[..=self.scores.progress.furthest_biome as usize];
                let create_button =
                    |&biome| Button { command: PlayBiome(biome), rect: get_practice_rect(biome) };
                reached_biomes
                    .iter()
                    .map(create_button)
                    .chain(create_row(BACK_BUTTON_RECT, [Back]))
                    .collect()
            }
            (Page::Round, Some(RoundPhase::Paused)) => {
                create_row(Rect::new(244, 96, 100, 26), [Resume, Settings, Menu])
            }
            (Page::Round, Some(RoundPhase::Over { .. })) if let Some(round) = self.round => {
                create_result_buttons(round.spec)
            }
            (Page::Round, Some(RoundPhase::Running))
                if self.active_device == InputDevice::Pointer =>
            {
                create_row(PAUSE_BUTTON_RECT, [Pause])
            }
            (Page::Round, _) => Vec::new(),
            (Page::Leaderboard(_), _) => [
                create_row(Rect::new(41, 12, 175, 24), Mode::ALL.map(LeaderboardTab)),
                create_row(BACK_BUTTON_RECT, [Back]),
            ]
            .concat(),
            (Page::CodeInput(code_input), _) => create_code_keypad(code_input),
            (Page::Settings, _) => {
                create_form_buttons(&Setting::ALL.map(ChangeSetting), KeyBindings)
            }
            (Page::KeyBindings(_), _) => create_form_buttons(&Control::ALL.map(Rebind), ResetKeys),
            (Page::Labs(first_index), _) => {
                let page_labs = self.config.labs.iter().skip(first_index).take(LABS_PER_PAGE);
                let page_labs: Vec<_> = page_labs.copied().map(Lab).collect();
                let columns = (0..).zip(page_labs.chunks(LABS_PER_COLUMN));
                let labs = columns.flat_map(|(column_index, labs)| {
                    create_column(
                        Rect::new(41 + 181 * column_index, 16, 175, 34),
                        labs.iter().copied(),
                    )
                });
                let more_button = Button { command: NextLabListPage, rect: MORE_BUTTON_RECT };
                labs.chain((self.config.labs.len() > LABS_PER_PAGE).then_some(more_button))
                    .chain(create_row(BACK_BUTTON_RECT, [Back]))
                    .collect()
            }
            (Page::Lab(page), _) if page.kind == LabKind::Program => create_program_buttons(),
            (Page::Lab(page), _) => create_lab_buttons(page),
        }
    }
}

/// Rewind is leftmost. It has the initial focus after practice, and is otherwise last in focus
/// order, so that the first command is equivalent to the jump key.
fn create_result_buttons(spec: RoundSpec) -> Vec<Button> {
    use Command::{Leaderboard, Menu, NewCourse, Restart, Rewind, SameCourse};
    let mut buttons = if spec.mode == Mode::Classic {
        [
            create_row(Rect::new(590, 229, 200, 25), [Rewind]),
            create_row(Rect::new(598, 191, 89, 25), [Restart, Menu]),
        ]
        .concat()
    } else {
        let restart_commands = match spec.origin {
            CourseOrigin::Random => [(Restart, 100), (SameCourse, 160)],
            CourseOrigin::Chosen | CourseOrigin::Daily => [(SameCourse, 160), (NewCourse, 100)],
        };
        let commands = [(Rewind, 100)]
            .into_iter()
            .chain(restart_commands)
            .chain([(Leaderboard, 108), (Menu, 74)]);
        let create_button = |x: &mut i32, (command, width)| {
            Some(Button {
                command,
                rect: Rect::new(std::mem::replace(x, *x + width + 6), 72, width, 24),
            })
        };
        commands.scan(117, create_button).collect()
    };
    if !spec.is_practice() {
        buttons.rotate_left(1);
    }
    buttons
}

/// An on-screen keypad for pointers and gamepads. Play has the initial focus, so that Enter submits
/// a typed code.
fn create_code_keypad(CourseCodeInput { mode, seed }: CourseCodeInput) -> Vec<Button> {
    use Command::{AppendDigit, Back, EraseDigit, PlayCourse, SetCodeMode};
    let actions = [
        PlayCourse(mode, seed.map_or(CourseRequest::Random, CourseRequest::Seed)),
        PlayCourse(mode, CourseRequest::Today),
        Back,
    ];
    let digits = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map(AppendDigit).into_iter().chain([EraseDigit]);
    [
        create_row(Rect::new(184, 214, 140, 28), actions),
        create_row(Rect::new(109, 104, 141, 28), Mode::ALL.map(SetCodeMode)),
        create_row(Rect::new(51, 142, 58, 32), digits),
    ]
    .concat()
}

/// Arranges `rows` in two columns, with buttons for `extra_command` and Back below them.
fn create_form_buttons(rows: &[Command], extra_command: Command) -> Vec<Button> {
    let (left, right) = rows.split_at(rows.len() / 2);
    let create_column_at =
        |x, rows: &[Command]| create_column(Rect::new(x, 46, 350, 28), rows.iter().copied());
    [
        create_column_at(44, left),
        create_column_at(406, right),
        create_row(Rect::new(257, 214, 140, 28), [extra_command, Command::Back]),
    ]
    .concat()
}

/// Each thread's entire column is its step button. The other buttons are beside the playfield.
fn create_lab_buttons(page: LabPage) -> Vec<Button> {
    use Command::{Back, NextVariant, PerformLabAction};
    let column_count = page.lab.columns.len();
    let width = (Layout::WIDE_SIZE.width as i32 - 6) / column_count.max(1) as i32 - 6;
    let thread_buttons = create_row(
        Rect::new(6, 352, width, 340),
        (0..column_count).map(|index| PerformLabAction(LabAction::Step(index))),
    );
    let (upper_rect, lower_rect) = (Rect::new(810, 226, 111, 30), Rect::new(810, 262, 149, 30));
    let actions: &[LabAction] = match page.kind {
        LabKind::Stepped | LabKind::Program => {
            &[LabAction::Undo, LabAction::Restart, LabAction::ShowFailure, LabAction::ExploreAll]
        }
        LabKind::FreeRunning => &[LabAction::Restart],
    };
    let action_buttons = create_row(upper_rect, actions.iter().copied().map(PerformLabAction));
    [
        thread_buttons,
        action_buttons,
        create_row(lower_rect, [PerformLabAction(LabAction::ToggleAutoRun), NextVariant, Back]),
    ]
    .concat()
}

/// Each thread's card is its step button. All buttons are beside the source.
fn create_program_buttons() -> Vec<Button> {
    use Command::{Back, PerformLabAction};
    use LabAction::{ExploreAll, Restart, ShowFailure, Step, Undo};
    // `main` has the last index, and the first card.
    let step_indices =
        (0..PROGRAM_THREAD_COUNT).cycle().skip(PROGRAM_THREAD_COUNT - 1).take(PROGRAM_THREAD_COUNT);
    [
        create_column(Rect::new(904, 4, 370, 56), step_indices.map(Step).map(PerformLabAction)),
        create_row(
            Rect::new(904, 648, 119, 30),
            [Undo, Restart, ShowFailure].map(PerformLabAction),
        ),
        create_row(Rect::new(904, 684, 182, 30), [PerformLabAction(ExploreAll), Back]),
    ]
    .concat()
}

fn create_column(first_rect: Rect, commands: impl IntoIterator<Item = Command>) -> Vec<Button> {
    create_spaced_buttons(first_rect, Point { x: 0, y: first_rect.h + 6 }, commands)
}

fn create_row(first_rect: Rect, commands: impl IntoIterator<Item = Command>) -> Vec<Button> {
    create_spaced_buttons(first_rect, Point { x: first_rect.w + 6, y: 0 }, commands)
}

fn create_spaced_buttons(
    first_rect: Rect,
    offset: Point,
    commands: impl IntoIterator<Item = Command>,
) -> Vec<Button> {
    let rects = std::iter::successors(Some(first_rect), |rect| Some(rect.translate_by(offset)));
    commands.into_iter().zip(rects).map(|(command, rect)| Button { command, rect }).collect()
}
