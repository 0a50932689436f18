//! The accessibility tree: the page's labels and buttons. It is built only while a screen reader is
//! active.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use accesskit::{
    Action, ActionData, ActionRequest, Live, Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate,
};
use rules::Rect;

use crate::messages::Input;
use crate::model::{Button, Command, Page, Screen, Volume};
use crate::render::{AccessibleText, Text};

const ROOT_ID: NodeId = NodeId(0);

/// Orca 43 ignores live regions, and speaks only the node that gains focus. So on Linux a new
/// announcement changes the IDs of the page's nodes, and is included in their descriptions.
const ANNOUNCES_VIA_FOCUS: bool = cfg!(target_os = "linux");

fn format_page_name(AccessibleText { title, announcements, .. }: &AccessibleText) -> String {
    let announcements = announcements.iter().filter(|_| ANNOUNCES_VIA_FOCUS);
    announcements.fold(title.clone(), |name, line| format!("{name}. {line}"))
}

/// A screen reader announces only new nodes, so the same `key` needs a different ID on each page.
fn compute_node_id(page_name: &str, key: impl Hash) -> NodeId {
    NodeId(BuildHasherDefault::<DefaultHasher>::default().hash_one((page_name, key)))
}

fn compute_button_id(page_name: &str, button: Button) -> NodeId {
    compute_node_id(page_name, format!("{:?}", button.command))
}

/// Builds the whole tree for `screen`. `map_to_window` converts bounds from canvas pixels to window
/// pixels, for magnifiers and touch exploration.
pub(super) fn create_tree(screen: &Screen, map_to_window: impl Fn(Rect) -> Rect) -> TreeUpdate {
    let accessible_text = AccessibleText::from_screen(screen);
    let page_name = format_page_name(&accessible_text);
    // One live node, because several that change together are announced in any order.
    let announcement =
        Some(accessible_text.announcements.join(". ")).filter(|text| !text.is_empty());
    let lines = accessible_text
        .announcements
        .iter()
        .filter(|_| accessible_text.announcements.len() > 1)
        .chain(&accessible_text.lines);
    let mut nodes = Vec::new();
    for (text, live) in announcement
        .iter()
        .map(|text| (text, Live::Polite))
        .chain(lines.map(|text| (text, Live::Off)))
    {
        let mut node = Node::new(Role::Label);
        node.set_value(text.as_str());
        node.set_live(live);
        nodes.push((compute_node_id(&page_name, text), node));
    }
    for (index, &button) in screen.buttons.iter().enumerate() {
        let mut node = create_button_node(screen, button.command);
        // On a round's result, focus starts on the first button, so only that one describes the
        // result.
        if page_name != accessible_text.title && (index == 0 || screen.page != Page::Round) {
            node.set_description(page_name.as_str());
        }
        let rect = map_to_window(button.rect);
        let [x0, y0, x1, y1] = [rect.x, rect.y, rect.get_right(), rect.get_bottom()].map(f64::from);
        node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
        nodes.push((compute_button_id(&page_name, button), node));
    }

    let (page_id, mut page, mut root) =
        (compute_node_id(&page_name, ()), Node::new(Role::Pane), Node::new(Role::Window));
    page.set_label(page_name.as_str());
    page.set_children(nodes.iter().map(|&(id, _)| id).collect::<Vec<_>>());
    root.set_label(env!("CARGO_PKG_NAME"));
    root.set_children([page_id]);
    nodes.extend([(page_id, page), (ROOT_ID, root)]);
    let focus = screen
        .buttons
        .get(screen.focus_index)
        .map_or(page_id, |&button| compute_button_id(&page_name, button));
    TreeUpdate { nodes, tree: Some(TreeInfo::new(ROOT_ID)), tree_id: TreeId::ROOT, focus }
}

fn create_button_node(screen: &Screen, command: Command) -> Node {
    let localize = |text: Text| text.to_string(screen.language);
    let (volume, toggle) = match command {
        Command::ChangeSetting(setting) => {
            (screen.settings.get_volume(setting), screen.settings.get_toggle(setting))
        }
        _ => (None, None),
    };
    let mut node = Node::new(Role::Button);
    node.set_label(localize(Text::Label(command)));
    node.set_description(localize(Text::Description(command)));
    node.add_action(Action::Focus);
    node.add_action(Action::Click);
    if let Some(volume) = volume {
        node.set_role(Role::Slider);
        node.set_numeric_value(volume.get_level().into());
        node.set_min_numeric_value(0.0);
        node.set_max_numeric_value(Volume::MAX_LEVEL.into());
        node.set_numeric_value_step(1.0);
        for action in [Action::SetValue, Action::Increment, Action::Decrement] {
            node.add_action(action);
        }
    } else if let Some(is_on) = toggle {
        node.set_role(Role::CheckBox);
        node.set_toggled(is_on.into());
    } else if let Some(value) = Text::get_button_value(command, screen) {
        node.set_label(format!("{}: {}", localize(Text::Label(command)), localize(value)));
    }
    node
}

/// Converts a screen reader's `request` to an input. Returns `None` if its target is not a button
/// on `screen`, or does not support the action.
pub(super) fn translate_action_request(screen: &Screen, request: ActionRequest) -> Option<Input> {
    let page_name = format_page_name(&AccessibleText::from_screen(screen));
    let button = screen
        .buttons
        .iter()
        .find(|&&button| compute_button_id(&page_name, button) == request.target_node)?;
    let set_volume = |compute_level: &dyn Fn(i32) -> i32| {
        let Command::ChangeSetting(setting) = button.command else { return None };
        Some(Input::SetVolume(
            setting,
            compute_level(screen.settings.get_volume(setting)?.get_level()),
        ))
    };
    match (request.action, request.data) {
        (Action::Focus, _) => Some(Input::FocusButton(button.command)),
        (Action::Click, _) => Some(Input::ActivateButton(button.command)),
        (Action::Increment, _) => set_volume(&|level| level + 1),
        (Action::Decrement, _) => set_volume(&|level| level - 1),
        (Action::SetValue, Some(ActionData::NumericValue(level))) => {
            set_volume(&|_| level.round() as i32)
        }
        _ => None,
    }
}
